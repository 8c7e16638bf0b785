package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// rename is a pair of dotted keys.
type rename struct{ old, new string }

func splitLast(dotted string) (parents []string, last string) {
	keys := strings.Split(dotted, ".")
	return keys[:len(keys)-1], keys[len(keys)-1]
}

// renameInLayer applies dask's renames to one layer, as dask.config.rename does.
// It returns no tree if that stops Dask. With aliases set, the layer may hold some.
func renameInLayer(root *tree.Node, e editor, aliases bool) (*tree.Node, []check.Problem) {
	d := newDraft(root)
	for _, r := range layerRenames {
		parents, last := splitLast(r.old)
		if parent := d.get(parents); parent != nil && parent.IsScalar() {
			return nil, []check.Problem{scalarAboveOldKey(parent, r, e)}
		}
		value, from := d.pop(parents, last)
		if value == nil {
			continue
		}
		if aliases {
			d.root = shareChange(d.root, from)
		}
		if d.hasTwinOf(r) {
			continue
		}
		parents, last = splitLast(r.new)
		to, obstacle := d.open(parents, value)
		if obstacle != nil {
			return nil, []check.Problem{renameBlocked(obstacle, r, e)}
		}
		if d.set(to, last, value.Clone(), tree.Displaced); aliases {
			d.root = shareChange(d.root, to)
		}
	}
	return d.root, nil
}

// pop removes the entry at a path, and returns it with the mapping that held it.
func (d *draft) pop(parents []string, last string) (value, from *tree.Node) {
	if value = d.entry(d.get(parents), last); value != nil {
		from, _ = d.open(parents, value)
		d.remove(from, value)
	}
	return value, from
}

// hasTwinOf reports whether the top level has the old name in its other spelling only.
// Dask then fails to find the name in its table, and drops the value that it has just removed.
func (d *draft) hasTwinOf(r rename) bool {
	twin := d.entry(d.root, r.old)
	return twin != nil && twin.Key != r.old
}

// shareChange gives each alias of a changed mapping the same entries, as in
// Python they are one dict. It returns n itself where n holds none.
func shareChange(n, changed *tree.Node) *tree.Node {
	if n == changed {
		return n
	}
	children := n.Children
	if n.Kind == tree.Map && n.ValueAt == changed.ValueAt && n.ValueAt.Line > 0 {
		children = slices.Clone(changed.Children)
	} else {
		for i, child := range n.Children {
			if shared := shareChange(child, changed); shared != child {
				if &children[0] == &n.Children[0] {
					children = slices.Clone(children)
				}
				children[i] = shared
			}
		}
	}
	if slices.Equal(children, n.Children) {
		return n
	}
	n = n.Clone()
	n.Children = children
	return n
}

// renameAfterMerge applies distributed's renames to the merged tree.
func renameAfterMerge(result *dialect.Result) (*tree.Node, []check.Problem) {
	d := newDraft(result.Merged)
	for _, r := range lateRenames {
		value, _ := d.pop(splitLast(r.old))
		if value == nil || d.hasTwinOf(r) {
			continue
		}
		parents, last := splitLast(r.new)
		to, obstacle := d.open(parents, value)
		for ; obstacle != nil; to, obstacle = d.open(parents, value) {
			// Dask's defaults have put a mapping there by now, whether or not they are shown.
			mapping := &tree.Node{Kind: tree.Map, File: value.File, At: value.At, Parent: obstacle.Parent}
			d.set(to, obstacle.Key, mapping, tree.Ignored)
		}
		d.set(to, last, value.Clone(), tree.Displaced)
	}
	return d.root, nil
}

// currentName follows an old dotted key through dask's chain of renames.
func currentName(dotted string) string {
	for _, r := range layerRenames {
		if r.old == dotted {
			dotted = r.new
		}
	}
	return dotted
}
