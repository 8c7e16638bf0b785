package coalesce

import (
	"slices"

	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/tree"
)

// value is a node that can be changed in place, like the maps that Helm works on. Helm lets
// charts share some of those, so that one's defaults show in another, and so do values.
// A mapping copies its entries only once they are asked for.
type value struct {
	node *tree.Node
	// entries is nil until the mapping is opened. keys has their order, deleted ones included.
	entries map[string]*value
	keys    []string
	// deleted are the nulls that took a key out.
	deleted []*tree.Node
	// busy ends a walk through a mapping that an import has put inside itself.
	busy bool
}

func (v *value) is(kind tree.Kind) bool { return v != nil && v.node.Kind == kind }

func (v *value) open() {
	if v.entries == nil {
		count := len(v.node.Children)
		v.entries, v.keys = make(map[string]*value, count), make([]string, count)
		entries := make([]value, count)
		for i, child := range v.node.Children {
			entries[i].node = child
			v.entries[child.Key], v.keys[i] = &entries[i], child.Key
		}
	}
}

// get returns an entry, or nil. v may be nil or no mapping.
func (v *value) get(key string) *value {
	if !v.is(tree.Map) {
		return nil
	}
	v.open()
	return v.entries[key]
}

func (v *value) find(path tree.Path) *value {
	for _, step := range path {
		v = v.get(step.Key)
	}
	return v
}

func (v *value) set(key string, entry *value) {
	v.open()
	if _, known := v.entries[key]; !known {
		v.keys = append(v.keys, key)
	}
	v.entries[key] = entry
}

// all yields the entries of a mapping.
func (v *value) all(yield func(string, *value) bool) {
	v.open()
	for _, key := range v.keys {
		if entry := v.entries[key]; entry != nil && !yield(key, entry) {
			return
		}
	}
}

// beats records that the entry at a key has won over lower. A mapping stays the same one for all who share it.
func (v *value) beats(key string, lower *value, fate tree.Fate) {
	entry := v.entries[key]
	if n := values.Over(entry.node, lower.node, fate); entry.is(tree.Map) {
		entry.node = n
	} else {
		v.entries[key] = &value{node: n}
	}
}

// remove lets the null at a key delete it, together with the lower value.
func (v *value) remove(key string, lower *value) {
	null := values.Over(v.entries[key].node, lower.node, tree.Deleted)
	null.History = slices.Clone(null.History)
	for i, d := range null.History {
		if d.Fate == tree.Overridden {
			null.History[i].Fate = tree.Deleted
		}
	}
	v.entries[key], v.deleted = nil, append(v.deleted, null)
}

// orderAfter puts the keys that lower has first, in its order, as a reader of the chart expects them.
func (v *value) orderAfter(lower *value) {
	keys := make([]string, 0, len(v.keys))
	for _, key := range lower.keys {
		if _, known := v.entries[key]; known {
			keys = append(keys, key)
		}
	}
	for _, key := range v.keys {
		if _, taken := lower.entries[key]; !taken {
			keys = append(keys, key)
		}
	}
	v.keys = keys
}

// tree returns the value as it is now.
func (v *value) tree() *tree.Node {
	if v.entries == nil || v.busy {
		return v.node
	}
	v.busy = true
	children := make([]*tree.Node, 0, len(v.keys))
	for key, entry := range v.all {
		child := entry.tree()
		if child.Key != key {
			child = child.WithKey(key)
		}
		children = append(children, child)
	}
	if v.busy = false; slices.Equal(children, v.node.Children) {
		return v.node
	}
	return v.node.WithChildren(children)
}

// deletions returns dialect.Result.Deleted for the mapping, or nil.
func (v *value) deletions() *tree.Node {
	if v.entries == nil {
		return nil
	}
	var children []*tree.Node
	for _, null := range v.deleted {
		// A subchart's key comes back after a null, and with it the subchart's own defaults.
		if back := v.entries[null.Key]; back != nil {
			null = null.Clone()
			null.History = slices.DeleteFunc(slices.Clone(null.History), func(d tree.Definition) bool {
				return d.Node == back.node.Written() || slices.ContainsFunc(back.node.History, func(alive tree.Definition) bool { return alive.Node == d.Node })
			})
		}
		children = append(children, null)
	}
	for key, entry := range v.all {
		if below := entry.deletions(); below != nil {
			below.Key, children = key, append(children, below)
		}
	}
	if children == nil {
		return nil
	}
	return &tree.Node{Kind: tree.Map, Children: children}
}

// withoutNulls returns a mapping without the nulls in it, at any depth. Lists keep theirs.
func withoutNulls(n *tree.Node) *tree.Node {
	var kept []*tree.Node
	for i, child := range n.Entries() {
		clean := withoutNulls(child)
		if kept == nil && (clean != child || child.Kind == tree.Null) {
			kept = append(make([]*tree.Node, 0, len(n.Children)), n.Children[:i]...)
		}
		if kept != nil && child.Kind != tree.Null {
			kept = append(kept, clean)
		}
	}
	if kept == nil {
		return n
	}
	return n.WithChildren(kept)
}
