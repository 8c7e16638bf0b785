package checks

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/startup"
	"github.com/confblame/confblame/core/tree"
)

// checkIgnored reports each value that stands above a mapping, which it cannot replace.
func (c *stackChecker) checkIgnored() {
	if c.Stack.IsOn(release.Replace) {
		return
	}
	// The merge after an edit shares most nodes with the one before, and nodes never change, so those need no second look.
	if memo := startup.MemoOf(c.Result); !c.findIgnored(c.Merged, memo.Clean) {
		memo.Clean = c.Merged
	}
	startup.OverDefaultMappings(c.Merged, c.dask.Defaults(), c.reportIgnored)
}

func (c *stackChecker) findIgnored(mapping, clean *tree.Node) (found bool) {
	for i, entry := range mapping.Children {
		var before *tree.Node
		if clean.Is(tree.Map) && i < len(clean.Children) {
			before = clean.Children[i]
		}
		if entry == before {
			continue
		}
		if found = !c.dask.HighestFirst && c.checkEmptied(entry) || found; entry.Kind != tree.Map {
			continue
		}
		for _, d := range entry.History {
			if d.Fate == tree.Ignored {
				found = true
				c.reportIgnored(d.Node, entry)
			}
		}
		found = c.findIgnored(entry, before) || found
	}
	return found
}

func (c *stackChecker) reportIgnored(value, mapping *tree.Node) {
	// A heading with nothing below it asks for the defaults, and gets them.
	if c.isDefault(value) || !c.dask.GivesWay(value) || c.isDefault(mapping) && (value.Kind == tree.Null && value.Raw == "" || mapping.IsLeaf() && python.IsEmpty(value)) {
		return
	}
	if !c.dask.HighestFirst {
		c.warn(value, NoEffect, "default returns", "`"+value.Key+"` is a mapping, so it does not become "+check.Describe(value.Kind, value.Text),
			"Dask drops what lower layers set there, and then puts its default mapping back.").OfferRemoval(false)
		return
	}
	c.warn(value, NoEffect, "no effect", "`"+value.Key+"` is a mapping, so "+check.Describe(value.Kind, value.Text)+" has no effect",
		"Nothing but another mapping changes a mapping: Dask keeps the one from "+c.source(mapping)+".").OfferRemoval(false)
}
