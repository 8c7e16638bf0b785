package dask

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// In Python an anchored mapping and its aliases are one dict, so a rename in one shows in all.

func isSameDict(a, b *tree.Node) bool {
	return a.Is(tree.Map) && b.Is(tree.Map) && (a.Written() == b.Written() || a.ValueAt == b.ValueAt && a.ValueAt.Line > 0)
}

func holds(n, dict *tree.Node) bool {
	return isSameDict(n, dict) || n.Kind == tree.Map && slices.ContainsFunc(n.Children, func(child *tree.Node) bool { return holds(child, dict) })
}

// shareChanges brings the aliases of each mapping on a path up to date.
func (d *draft) shareChanges(keys []string) {
	for depth := len(keys); depth > 0; depth-- {
		if changed := d.get(keys[:depth]); changed.Is(tree.Map) {
			d.root = withEntriesOf(d.root, changed)
		}
	}
	clear(d.places) // what is shared must be copied before the next change
}

// withEntriesOf gives each alias of a mapping below n that mapping's entries. It returns n itself if there is none.
func withEntriesOf(n, changed *tree.Node) *tree.Node {
	children := changed.Children
	if !isSameDict(n, changed) {
		children = slices.Clone(n.Children)
		for i, child := range children {
			children[i] = withEntriesOf(child, changed)
		}
	}
	if slices.Equal(children, n.Children) {
		return n
	}
	n = n.Clone()
	n.Children = slices.Clone(children)
	return n
}
