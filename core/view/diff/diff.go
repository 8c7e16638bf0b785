// Package diff compares the effective values of two merged stacks.
package diff

import (
	"cmp"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// Change is one key that differs between two stacks; api.Change describes the fields.
type Change struct {
	Group            string
	Path             tree.Path
	Old, New, Winner *tree.Node
	Reason           string
}

// Between lists the changes from a baseline to v, group by group. Parts that the two share cost nothing.
func Between(baseline, v *view.View) []Change {
	d := differ{View: v, byGroup: map[string][]Change{}, edited: map[string]bool{}}
	for _, layer := range v.Layers {
		before := baseline.Named(layer.Name)
		if layer.Loaded != nil && layer.Origin != api.FromDefaults && (before == nil || before.Loaded == nil || before.Text != layer.Text) {
			d.edited[layer.Name] = true
		}
	}
	d.children(baseline.Merged, v.Merged)
	by := d.byGroup
	changes := slices.Concat(by[api.GroupChanged], by[api.GroupAdded], by[api.GroupRemoved], by[api.GroupMoved], by[api.GroupMasked])
	if IsUpgrade(baseline, v) {
		return asUpgrade(baseline, v, changes)
	}
	return changes
}

type differ struct {
	*view.View
	// edited names the layers that are new or have another text.
	edited  map[string]bool
	path    tree.Path
	byGroup map[string][]Change
}

func (d *differ) add(group string, before, after, winner *tree.Node) {
	d.byGroup[group] = append(d.byGroup[group], Change{Group: group, Path: slices.Clone(d.path), Old: before, New: after, Winner: winner})
}

func isParent(n *tree.Node) bool { return n.Is(tree.Map) && !n.IsLeaf() }

// children compares two mappings, either of which may be nil.
func (d *differ) children(before, after *tree.Node) {
	visit := func(key string, before, after *tree.Node) {
		d.path = append(d.path, tree.Step{Key: key})
		d.entry(before, after)
		d.path = d.path[:len(d.path)-1]
	}
	olds, news, paired := before.Entries(), after.Entries(), 0
	for i, n := range news {
		var old *tree.Node
		if i < len(olds) && olds[i].Key == n.Key {
			old = olds[i]
		} else {
			old = d.counterpart(n, after, before)
		}
		if old != nil {
			paired++
		}
		if old != n {
			visit(n.Key, old, n)
		}
	}
	for i := 0; i < len(olds) && paired < len(olds); i++ {
		if d.counterpart(olds[i], before, after) == nil {
			visit(olds[i].Key, olds[i], nil)
		}
	}
}

// counterpart returns the other mapping's entry for the same key, in either spelling.
func (d *differ) counterpart(n, parent, other *tree.Node) *tree.Node {
	found := d.Rules.Entry(other, n.Key)
	if found != nil && found.Key != n.Key && parent.Get(found.Key) != nil {
		return nil
	}
	return found
}

func (d *differ) entry(before, after *tree.Node) {
	if after != nil {
		d.masked(before, after)
	}
	switch {
	case before != nil && after != nil && before.Tag != after.Tag:
		d.add(api.GroupChanged, before, after, nil)
	case (isParent(before) || isParent(after)) && (before == nil || before.Kind == tree.Map) && (after == nil || after.Kind == tree.Map):
		d.children(before, after)
	case before == nil:
		d.add(api.GroupAdded, nil, after, nil)
	case after == nil:
		null, _ := d.Deletion(d.path)
		d.add(api.GroupRemoved, before, nil, null)
	case !tree.Equal(before, after):
		d.add(api.GroupChanged, before, after, nil)
	case before.File.Name != after.File.Name:
		d.add(api.GroupMoved, before, after, nil)
	}
}

// masked adds the losing definitions that an edit added, changed or took away.
func (d *differ) masked(before, after *tree.Node) {
	for _, lost := range (merge.Cursor{Node: after}).Beaten() {
		if name := lost.Node.File.Name; d.edited[name] {
			if earlier := definedIn(name, before); !anyEqual(earlier, lost.Node) {
				d.add(api.GroupMasked, cmp.Or(earlier...), lost.Node, after)
			}
		}
	}
	for _, lost := range (merge.Cursor{Node: before}).Beaten() {
		if name := lost.Node.File.Name; d.edited[name] {
			if left := definedIn(name, after); len(left) < len(definedIn(name, before)) && !anyEqual(left, lost.Node) {
				d.add(api.GroupMasked, lost.Node.Written(), nil, after)
			}
		}
	}
}

// definedIn returns what one file says of a merged entry, which may be nil. Each of its documents may say something.
func definedIn(name string, n *tree.Node) (written []*tree.Node) {
	if n == nil {
		return nil
	}
	for _, d := range append([]tree.Definition{{Node: n}}, n.History...) {
		if d.Node.File.Name == name {
			written = append(written, d.Node.Written())
		}
	}
	return written
}

func anyEqual(written []*tree.Node, n *tree.Node) bool {
	return slices.ContainsFunc(written, func(other *tree.Node) bool { return tree.Equal(other, n.Written()) })
}
