package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// Groups lists the kinds of change in the order of a diff.
var Groups = []string{api.GroupChanged, api.GroupAdded, api.GroupRemoved, api.GroupMoved, api.GroupMasked}

// Change is one key that differs between two stacks; api.Change describes the fields.
type Change struct {
	Group            string
	Path             tree.Path
	Old, New, Winner *tree.Node
}

// Changes compares the effective values with those of a baseline. Parts that the
// two share cost nothing.
func (v *View) Changes(baseline *View) []Change {
	d := differ{View: v, byGroup: map[string][]Change{}, edited: map[string]bool{}}
	for _, layer := range v.Layers {
		before := baseline.Named(layer.Name)
		if layer.Loaded != nil && layer.Origin != api.FromDefaults && (before == nil || before.Loaded == nil || before.Text != layer.Text) {
			d.edited[layer.Name] = true
		}
	}
	d.children(baseline.Merged, v.Merged)
	var changes []Change
	for _, group := range Groups {
		changes = append(changes, d.byGroup[group]...)
	}
	return changes
}

type differ struct {
	*View
	// edited names the layers that are new or have another text.
	edited  map[string]bool
	path    tree.Path
	byGroup map[string][]Change
}

func (d *differ) add(group string, before, after, winner *tree.Node) {
	d.byGroup[group] = append(d.byGroup[group], Change{group, slices.Clone(d.path), before, after, winner})
}

func isParent(n *tree.Node) bool { return n.Is(tree.Map) && !n.IsLeaf() }

// children compares two mappings, either of which may be nil.
func (d *differ) children(before, after *tree.Node) {
	visit := func(key string, before, after *tree.Node) {
		d.path = append(d.path, tree.Step{Key: key})
		d.entry(before, after)
		d.path = d.path[:len(d.path)-1]
	}
	var olds, news []*tree.Node
	if before != nil {
		olds = before.Children
	}
	if after != nil {
		news = after.Children
	}
	paired := 0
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
		d.maskedDeletions(before, after)
	}
	switch {
	case before != nil && after != nil && before.Tag != after.Tag:
		d.add(api.GroupChanged, before, after, nil)
	case (isParent(before) || isParent(after)) && (before == nil || before.Kind == tree.Map) && (after == nil || after.Kind == tree.Map):
		d.children(before, after)
	case before == nil:
		d.add(api.GroupAdded, nil, after, nil)
	case after == nil:
		d.add(api.GroupRemoved, before, nil, nil)
	case !tree.Equal(before, after):
		d.add(api.GroupChanged, before, after, nil)
	case before.File.Name != after.File.Name:
		d.add(api.GroupMoved, before, after, nil)
	}
}

// masked adds the losing definitions that an edit added or changed.
func (d *differ) masked(before, after *tree.Node) {
	var earlier []tree.Definition
	if before != nil {
		earlier = append(earlier, tree.Definition{Node: before})
		earlier = append(earlier, before.History...)
	}
	for _, lost := range (merge.Cursor{Node: after}).Beaten() {
		name := lost.Node.File.Name
		if !d.edited[name] {
			continue
		}
		var old *tree.Node
		for _, e := range earlier {
			if e.Node.File.Name == name && (old == nil || tree.Equal(e.Node.Written(), lost.Node.Written())) {
				old = e.Node.Written()
			}
		}
		if !tree.Equal(old, lost.Node.Written()) {
			d.add(api.GroupMasked, old, lost.Node, after)
		}
	}
}

// definedIn returns what one file says of a merged entry. Each of its documents may say something.
func definedIn(name string, n *tree.Node) []*tree.Node {
	var written []*tree.Node
	for _, d := range append([]tree.Definition{{Node: n}}, n.History...) {
		if d.Node.File.Name == name {
			written = append(written, d.Node.Written())
		}
	}
	return written
}

// maskedDeletions adds the losing definitions that an edit took away.
func (d *differ) maskedDeletions(before, after *tree.Node) {
	for _, lost := range (merge.Cursor{Node: before}).Beaten() {
		name := lost.Node.File.Name
		if !d.edited[name] {
			continue
		}
		left := definedIn(name, after)
		if len(left) < len(definedIn(name, before)) && !slices.ContainsFunc(left, func(n *tree.Node) bool { return tree.Equal(n, lost.Node.Written()) }) {
			d.add(api.GroupMasked, lost.Node.Written(), nil, after)
		}
	}
}
