package checks

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

// checkIgnored reports each value that stands above a mapping, which it cannot replace.
func (c *stackChecker) checkIgnored() {
	if c.Stack.IsOn(release.Replace) {
		return
	}
	// The memo is an earlier merged tree in which no value was ignored. The merge after an
	// edit shares most nodes with it, and nodes never change, so those need no second look.
	clean, _ := (*c.Memo).(*tree.Node)
	if !c.findIgnored(c.Merged, clean) {
		*c.Memo = c.Merged
	}
	OverDefaultMappings(c.Merged, c.dask.Defaults(), c.reportIgnored)
}

func (c *stackChecker) findIgnored(mapping, clean *tree.Node) (found bool) {
	for i, entry := range mapping.Children {
		var before *tree.Node
		if clean.Is(tree.Map) && i < len(clean.Children) {
			before = clean.Children[i]
		}
		if entry == before || entry.Kind != tree.Map {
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

// OverDefaultMappings visits each value that won the merge only because the stack leaves out the default mapping below it.
func OverDefaultMappings(merged, builtIn *tree.Node, visit func(value, mapping *tree.Node)) {
	for _, mapping := range builtIn.Children {
		if mapping.Kind != tree.Map {
			continue
		}
		if entry := release.Spelling.Entry(merged, mapping.Key); entry.Is(tree.Map) {
			OverDefaultMappings(entry, mapping, visit)
		} else if entry != nil {
			visit(entry, mapping)
		}
	}
}

func (c *stackChecker) reportIgnored(value, mapping *tree.Node) {
	// A heading with nothing below it asks for the defaults, and gets them.
	if c.isDefault(value) || c.isDefault(mapping) && (value.Kind == tree.Null && value.Raw == "" || mapping.IsLeaf() && python.IsEmpty(value)) {
		return
	}
	c.warn(value, NoEffect, "no effect", "`"+value.Key+"` is a mapping, so "+check.Describe(value.Kind, value.Text)+" has no effect",
		"Nothing but another mapping changes a mapping: Dask keeps the one from "+c.source(mapping)+".").OfferRemoval(false)
}
