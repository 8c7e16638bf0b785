package experiment

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// CircularOrder is the problem of an executable that must run both before and after another.
var CircularOrder = &check.Code{Name: "circular-order", Meaning: "An executable stands twice in an experiment's order, which makes that order circular."}

// repeats returns a visit that reports each name that this or an outer level has used. The levels' lists join, repeats included.
func repeats(namesIn func(level *tree.Node) []*tree.Node, report func(name, first *tree.Node)) func(levels) {
	var byDepth [Own + 1]map[string]*tree.Node
	return func(l levels) {
		depth := l.depth()
		byDepth[depth] = nil
		for _, name := range namesIn(l.last()) {
			if !name.Is(tree.String) {
				continue
			}
			if i := slices.IndexFunc(byDepth[:depth+1], func(names map[string]*tree.Node) bool { return names[name.Text] != nil }); i >= 0 {
				report(name, byDepth[i][name.Text])
				continue
			}
			if byDepth[depth] == nil {
				byDepth[depth] = map[string]*tree.Node{}
			}
			byDepth[depth][name.Text] = name
		}
	}
}

func criteriaNames(level *tree.Node) []*tree.Node {
	return scoped.EntriesNamed(level.Get("success_criteria").Items(), "name")
}

func (c *checker) criterionTwice(name, first *tree.Node) {
	problem := c.Report(shape.AtBuild, name, sections.NameClash, "Two success criteria are called "+check.AsCode(name.Text),
		"A criterion does not override its namesake, here the one at "+scoped.PlaceOf(first)+".")
	problem.OnValue, problem.Label = true, "name taken"
}

// executableNames returns those that a level puts in the order. Each gets an edge to its neighbours, so a second
// mention always closes a circle. An injected builtin is left out, since it may have had no neighbours.
func executableNames(level *tree.Node) []*tree.Node {
	internals := level.Get("internals")
	injected := scoped.EntriesNamed(internals.Get("executable_injection").Items(), "name")
	return slices.Concat(internals.Get("executables").Items(),
		slices.DeleteFunc(injected, func(name *tree.Node) bool { return strings.Contains(name.Text, "::") }))
}

func (c *checker) executableTwice(name, first *tree.Node) {
	problem := c.Report(shape.AtBuild, name, CircularOrder, check.AsCode(name.Text)+" stands twice in the order of executables",
		"An executable runs once, and "+scoped.PlaceOf(first)+" has given it a place already. To run it again, define a second one.")
	problem.OnValue, problem.Label = true, "circular order"
}
