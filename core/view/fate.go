package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// verdict is what became of a definition, in the words that every view uses.
type verdict struct {
	// fate is one of api's Fate constants.
	fate string
	// alone stands by itself. beside stands in a margin, before the winner's layer if there is a winner.
	alone, beside string
	// standIn is the entry of another key that the tool takes in the definition's place.
	standIn *tree.Node
	// reason says why a definition that came through the merge has no effect all the same.
	reason string
}

// mergeVerdicts has the verdict for each outcome of the merge.
var mergeVerdicts = [...]verdict{
	tree.InEffect:   {fate: api.FateInEffect, alone: "in effect"},
	tree.Merged:     {fate: api.FateMerged, alone: "merged"},
	tree.Joined:     {fate: api.FateJoined, alone: "joined"},
	tree.Overridden: {fate: api.FateOverridden, alone: "overridden", beside: "overridden by"},
	tree.Cut:        {fate: api.FateOverridden, alone: "dropped by ::", beside: "dropped by"},
	tree.Ignored:    {fate: api.FateIgnored, alone: "no effect", beside: "cannot replace"},
	tree.Repeated:   {fate: api.FateOverridden, alone: "repeated key", beside: "repeated in"},
	tree.Deleted:    {fate: api.FateOverridden, alone: "deleted by null", beside: "deleted by"},
	tree.Displaced:  {fate: api.FateOverridden, alone: "overridden by its old name", beside: "overridden by its old name in"},
}

// judge decides the fate of a definition of the key at a path. The history card, the rows and
// the margin all ask here. Winning the merge is not enough: the tool must also read the key
// and each key above it.
func (v *View) judge(path tree.Path, d tree.Definition) verdict {
	// Most stacks have nothing to find on the way, and a step into a wide mapping is slow.
	if d.Fate.Lost() || !v.hasUnknown() && len(v.unused()) == 0 {
		return mergeVerdicts[d.Fate]
	}
	n := v.Merged
	for _, step := range path {
		if n = n.Child(step); n == nil {
			break
		}
		for _, problem := range v.problemsAt()[n.Written()] {
			if problem.Code.IsUnknown() {
				return verdict{fate: api.FateIgnored, alone: "never read", beside: "never read", reason: v.listed(problem).Message}
			}
		}
		if passedOver, found := v.unused()[n]; found {
			return passedOver
		}
	}
	return mergeVerdicts[d.Fate]
}

func (v *View) findUnknown() bool {
	return slices.ContainsFunc(v.Problems, func(p check.Problem) bool { return p.Code.IsUnknown() })
}

// findUnused returns the verdict on each merged entry that the tool does not take.
func (v *View) findUnused() map[*tree.Node]verdict {
	if v.Dialect.Unused == nil {
		return nil
	}
	verdicts := map[*tree.Node]verdict{}
	for _, u := range v.Dialect.Unused(&v.Result) {
		alone, beside := "no effect", "no effect"
		if u.Instead != nil {
			if alone = "loses to `" + u.Instead.Key + "`"; u.Instead.Key == u.Node.Key {
				alone = "loses to `" + u.Instead.WrittenPath().String() + "`"
			}
			beside = alone + " in"
		}
		verdicts[u.Node] = verdict{fate: api.FateIgnored, alone: alone, beside: beside, standIn: u.Instead, reason: u.Rule}
	}
	return verdicts
}
