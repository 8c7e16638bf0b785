package dask

import (
	"sync/atomic"
	"weak"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// lastWithoutIgnored is a merged tree in which no value was ignored. The merge after
// an edit shares most nodes with it, and nodes never change, so those need no second look.
var lastWithoutIgnored atomic.Value

// checkIgnored reports each value that stands above a mapping, which it cannot replace.
func (c *stackChecker) checkIgnored() {
	if c.Stack.IsOn(Replace) {
		return
	}
	last, _ := lastWithoutIgnored.Load().(weak.Pointer[tree.Node])
	if !c.findIgnored(c.Merged, last.Value()) {
		lastWithoutIgnored.Store(weak.Make(c.Merged))
	}
	c.checkOverDefaultMappings(c.Merged, defaults())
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

// checkOverDefaultMappings does the same where the mapping is a default that the stack does not show.
func (c *stackChecker) checkOverDefaultMappings(merged, builtIn *tree.Node) {
	for _, mapping := range builtIn.Children {
		if mapping.Kind != tree.Map {
			continue
		}
		if entry := mappingsWin.Entry(merged, mapping.Key); entry.Is(tree.Map) {
			c.checkOverDefaultMappings(entry, mapping)
		} else if entry != nil {
			c.reportIgnored(entry, mapping)
		}
	}
}

func (c *stackChecker) reportIgnored(value, mapping *tree.Node) {
	// A heading with nothing below it asks for the defaults, and gets them.
	if c.isDefault(value) || c.isDefault(mapping) && (value.Kind == tree.Null && value.Raw == "" || mapping.IsLeaf() && isEmpty(value)) {
		return
	}
	problem := check.At(value, check.Warning, noEffect, "`"+value.Key+"` is a mapping, so "+describe(value.Kind, value.Text)+" has no effect",
		"Nothing but another mapping changes a mapping: Dask keeps the one from "+c.source(mapping)+".")
	problem.Label, problem.Fixes = "no effect", offerRemoval(c.editorOf(value), value, false)
	c.problems = append(c.problems, problem)
}
