package dask

import (
	"strings"

	"github.com/confblame/confblame/core/check"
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
	cycles := map[rename]*tree.Node{}
	for _, r := range layerRenames {
		parents, last := splitLast(r.old)
		if parent := d.get(parents); parent != nil && parent.IsScalar() {
			return nil, []check.Problem{scalarAboveOldKey(parent, r, e)}
		}
		value := d.pop(parents, last)
		if value == nil {
			continue
		}
		if aliases {
			d.shareChanges(parents)
		}
		if d.hasTwinOf(r) {
			continue
		}
		parents, last = splitLast(currentName(r.old))
		to, obstacle := d.open(parents, value)
		if obstacle != nil {
			return nil, []check.Problem{renameBlocked(obstacle, r, e)}
		}
		for depth := 1; aliases && depth <= len(parents); depth++ {
			if holds(value, d.get(parents[:depth])) {
				cycles[r] = value
			}
		}
		if d.set(to, last, value.Clone(), tree.Displaced); aliases {
			d.shareChanges(parents)
		}
	}
	for _, r := range layerRenames {
		// A later rename may have displaced the cycle.
		if value := cycles[r]; value != nil && isSameDict(value, lookUp(d.root, currentName(r.old))) {
			return nil, []check.Problem{movedIntoItself(value, r)}
		}
	}
	return d.root, nil
}

// pop removes and returns the entry at a path.
func (d *draft) pop(parents []string, last string) *tree.Node {
	value := d.entry(d.get(parents), last)
	if value != nil {
		from, _ := d.open(parents, value)
		d.remove(from, value)
	}
	return value
}

// hasTwinOf reports whether the top level has the old name in its other spelling only.
// Dask then fails to find the name in its table, and drops the value that it has just removed.
func (d *draft) hasTwinOf(r rename) bool {
	twin := d.entry(d.root, r.old)
	return twin != nil && twin.Key != r.old
}

// renameAfterMerge applies distributed's renames to the merged tree.
func renameAfterMerge(merged *tree.Node) *tree.Node {
	d := newDraft(merged)
	for _, r := range lateRenames {
		value := d.pop(splitLast(r.old))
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
	return d.root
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
