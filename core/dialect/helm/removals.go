package helm

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/dialect/helm/coalesce"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// The checks of what removes less than it is meant to, or more. In each, n is the
// entry in the user's tree and final the one that the templates see.

func (c *checker) null(path tree.Path, n, final *tree.Node) {
	switch {
	case n.Kind == tree.Null && final.Kind == tree.Map && c.chartAt(path) != nil && c.chartAt(path[:len(path)-1]).Defaults.Get(n.Key) != nil:
		c.warn(n, keptValue, "does not disable", "A null does not remove the subchart "+check.Subject(n),
			"Helm drops only what the parent chart sets for it, and then fills in the subchart's own defaults. Its condition or tags switch it off.")
	case n.Kind == tree.Null && final.Kind == tree.Null && c.chart != nil:
		if i := slices.IndexFunc(n.History, func(d tree.Definition) bool { return !isEmpty(d.Node) }); i >= 0 {
			c.warn(n, keptValue, "stays null", check.Subject(n)+" is not deleted, but stays as a null",
				"A null deletes only a default of the chart. This one replaces the value at "+report.Source(n.History[i].Node)+
					", and a template that writes out the mapping writes the key too. To be rid of it, remove it there.")
		}
	case n.Kind == tree.Map && slices.ContainsFunc(final.Children, c.inChart):
		for _, d := range n.History {
			if d.Node.Kind == tree.Null && d.Fate == tree.Overridden && !c.isBare(d.Node) {
				c.warn(d.Node, keptValue, "undone", "The null at "+check.Subject(n)+" deletes nothing",
					"The mapping at "+report.Source(n)+" replaces it before Helm looks at the chart, so the chart's keys stay. Set each of those to null instead.")
			}
		}
	}
}

// chartAt returns the chart whose values are at a path, or nil.
func (c *checker) chartAt(path tree.Path) *chart.Chart {
	found := c.chart
	for i := 0; i < len(path) && found != nil; i++ {
		found = found.Subchart(path[i].Key)
	}
	return found
}

func (c *checker) isBare(null *tree.Node) bool { return null.Raw == "" && !c.isSetting(null) }

// parentNulls reports the nulls in a chart's defaults that fail to delete a subchart's.
func (c *checker) parentNulls(parent *chart.Chart, part *tree.Node) {
	tree.Walk(parent.Defaults, func(path tree.Path, n *tree.Node) bool {
		sub := parent.Subchart(path[0].Key)
		if sub == nil || sub.Disabled {
			return false
		}
		final := part.Find(path)
		if n.Kind == tree.Null && !c.isBare(n) && final != nil && !isEmpty(final) && c.inChart(final) && len(c.layerOf[final.File].Under) > len(parent.Path) {
			c.warn(n, keptValue, "deletes nothing", "The null at "+check.Subject(n)+" does not delete the subchart's default",
				"Helm 4 drops a chart's nulls unless your own values have the key `"+sub.Path.Dotted()+"`, so the value at "+report.Source(final)+" applies. Write the null in your values.")
		}
		return n.Kind == tree.Map
	})
}

// emptying reports each `{}` that is written over keys.
func (c *checker) emptying(path tree.Path, n, final *tree.Node) {
	if n.Kind != tree.Map || final.IsLeaf() || n.Key == coalesce.Global || c.chartAt(path) != nil {
		return
	}
	var empties []*tree.Node
	for _, d := range append([]tree.Definition{{Node: final}}, final.History...) {
		switch written := d.Node.Written(); {
		case d.Fate.Lost():
		case written.IsLeaf() && !c.inChart(written):
			empties = append(empties, written)
		case slices.ContainsFunc(written.Children, func(entry *tree.Node) bool { return !isEmpty(entry) && final.Get(entry.Key) != nil }):
			for _, empty := range empties {
				problem := c.warn(empty, keptValue, "empties nothing", "`{}` does not empty "+check.Subject(n),
					"Mappings merge, so the keys at "+report.Source(written)+" stay. A null deletes them.")
				problem.OfferValue("null", false)
			}
			empties = nil
		}
	}
}

// bareKeys reports each key without a value that deletes a mapping, as happens when all below it is commented out.
func (c *checker) bareKeys() {
	for null := range c.Deleted.All() {
		if null.Kind != tree.Null || c.inChart(null) || !c.isBare(null) {
			continue
		}
		if i := slices.IndexFunc(null.History, func(d tree.Definition) bool { return len(d.Node.Entries()) > 0 }); i >= 0 {
			lower := null.History[i].Node
			c.warn(null, lostDefault, "deletes the mapping", check.Subject(null)+" has no value, which deletes its mapping",
				"A key with nothing after it is null, so the whole mapping at "+report.Source(lower)+" goes. Remove the line to keep that, or write `null` if it is meant.").OfferRemoval(false)
		}
	}
}

// settings reports a list that `--set` fails to empty, and one that an index starts afresh.
func (c *checker) settings() {
	for _, a := range c.assignments {
		n := a.Value
		if isBraces := len(n.Children) == 1 && n.Children[0].Text == ""; a.Kind == stack.Set && (isBraces || n.Text == "[]") {
			problem := c.warn(n, keptValue, "not empty", check.Subject(n)+" does not become an empty list",
				"To `--set`, `[]` is text, and `{}` is a list of one empty text. `--set-json` takes `[]` for an empty list.")
			problem.Suggestion = "--set-json " + a.Path.Dotted() + "=[]"
		}
		first := slices.IndexFunc(a.Path, func(step tree.Step) bool { return step.InList })
		if first < 0 {
			continue
		}
		// The list is as the index started it if the lowest definition that it holds is one with an index.
		list := c.Merged.Find(a.Path[:first])
		if !list.Is(tree.List) {
			continue
		}
		started := list.Written()
		for _, d := range list.History {
			if !d.Fate.Lost() {
				started = d.Node
			}
		}
		if lower := c.defaultOf(list); started == n.Root().Find(a.Path[:first]) && lower.Is(tree.List) && !covers(list, lower) {
			c.warn(started, lostDefault, "drops the default", "The index drops the chart's list "+check.Subject(list),
				"A setting never sees the chart, so it starts a new list in place of the one at "+report.Source(lower)+". Give the whole list in a file.")
		}
	}
}

// covers reports whether n has a value wherever lower has one.
func covers(n, lower *tree.Node) bool {
	for i, child := range lower.Children {
		if other := n.Child(lower.StepTo(i)); other == nil || other.Kind == tree.Null || !covers(other, child) {
			return false
		}
	}
	return true
}
