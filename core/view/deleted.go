package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// Deletion returns the null that deleted a key, or a mapping above it, and the
// definitions of the key that went with it. The null is nil if there is none.
func (v *View) Deletion(path tree.Path) (null *tree.Node, lost []tree.Definition) {
	for c, depth := (merge.Cursor{Node: v.Deleted}), 0; depth < len(path); depth++ {
		if c = c.Inside().Step(path[depth]); c.Node.Is(tree.Null) {
			null = c.Node
		}
		lost = c.Beaten()
	}
	return null, lost
}

// addDeletion tells the history of a key that a null deleted, and reports whether one did.
func (h historian) addDeletion() bool {
	null, lost := h.Deletion(h.path)
	if null == nil || len(lost) == 0 {
		return false
	}
	h.why.Rule = "It is not in the result: the null in `" + null.File.Name + "` deletes `" + null.Key + "`."
	h.why.Definitions = append(h.why.Definitions, h.describe(null, verdict{fate: api.FateInEffect, alone: "deletes `" + null.Key + "`"}))
	for _, d := range lost {
		h.why.Definitions = append(h.why.Definitions, h.definition(d))
	}
	return true
}

// rootOf returns the tree that a view lists. JSON has no way to strike a key through, so it leaves out the deleted ones.
func (v *View) rootOf(view string) *tree.Node {
	if view == api.ViewJSON || v.Deleted == nil {
		return v.Merged
	}
	if v.withDeleted == nil {
		v.deleters = map[*tree.Node]bool{}
		v.withDeleted = v.addDeleters(v.Merged, v.Deleted)
	}
	return v.withDeleted
}

// addDeleters returns a merged mapping that ends, at any depth, with the nulls that took its keys.
func (v *View) addDeleters(merged, deleted *tree.Node) *tree.Node {
	children := slices.Clone(merged.Children)
	for i, child := range children {
		if below := deleted.Get(child.Key); below.Is(tree.Map) && child.Kind == tree.Map {
			children[i] = v.addDeleters(child, below)
		}
	}
	for _, null := range deleted.Children {
		if null.Kind == tree.Null && len(null.History) > 0 && merged.Get(null.Key) == nil {
			children, v.deleters[null] = append(children, null), true
		}
	}
	return merged.WithChildren(children)
}
