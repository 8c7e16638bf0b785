package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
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
	tree.Displaced:  {fate: api.FateOverridden, alone: "overridden by its old name", beside: "overridden by its old name in"},
}

// judge decides the fate of a definition of the key at a path. The history card, the rows and
// the margin all ask here. Winning the merge is not enough: the tool must also read the key
// and each key above it.
func (v *View) judge(path tree.Path, d tree.Definition) verdict {
	if d.Fate.Lost() {
		return mergeVerdicts[d.Fate]
	}
	n := v.Merged
	for depth, step := range path {
		if n = n.Child(step); n == nil {
			break
		}
		if problem := v.unreadAt(n); problem != nil {
			return verdict{fate: api.FateIgnored, alone: "never read", beside: "never read", reason: v.listed(problem).Message}
		}
		if v.Dialect.Instead == nil {
			continue
		}
		if standIn, rule := v.Dialect.Instead(&v.Result, path[:depth+1], n); standIn != nil {
			return passedOver(n, standIn, rule)
		}
	}
	return mergeVerdicts[d.Fate]
}

func passedOver(n, standIn *tree.Node, rule string) verdict {
	words := "loses to `" + standIn.Key + "`"
	if standIn.Key == n.Key {
		words = "loses to `" + standIn.WrittenPath().String() + "`"
	}
	return verdict{fate: api.FateIgnored, alone: words, beside: words + " in", standIn: standIn, reason: rule}
}

// countPassedOver counts, for each layer, the values that win the merge but lose to another key.
// A problem speaks of one of the two keys, so only the mappings that hold a problem are searched.
func (v *View) countPassedOver() []int {
	counts := make([]int, len(v.Layers))
	if v.Dialect.Instead == nil {
		return counts
	}
	searched := map[*tree.Node]bool{}
	for _, problem := range v.Problems {
		if len(problem.Path) == 0 {
			continue
		}
		last := len(problem.Path) - 1
		parent := v.Merged.Find(problem.Path[:last])
		if parent == nil || searched[parent] {
			continue
		}
		searched[parent] = true
		path := slices.Clone(problem.Path)
		for i, n := range parent.Children {
			path[last] = parent.StepTo(i)
			if standIn, _ := v.Dialect.Instead(&v.Result, path, n); standIn == nil || v.unreadAt(n) != nil {
				continue
			}
			for layer, share := range v.sharesOf(n) {
				counts[layer] += int(share.won)
			}
		}
	}
	return counts
}

// sharesOf counts each layer's leaves in a merged entry.
func (v *View) sharesOf(n *tree.Node) []share {
	t := tally{layers: make([]share, len(v.Layers))}
	v.countEntry(v.memo, &t, merge.Cursor{Node: n}, false)
	return t.layers
}

// unreadAt returns the problem which says that nothing reads a merged entry's key, or nil.
func (v *View) unreadAt(n *tree.Node) *check.Problem {
	if v.unread == nil {
		v.unread = map[*tree.Node]*check.Problem{}
		for i := range v.Problems {
			if p := &v.Problems[i]; p.Node != nil && p.Code.IsUnknown() {
				v.unread[p.Node.Written()] = p
			}
		}
	}
	return v.unread[n.Written()]
}
