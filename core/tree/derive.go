package tree

import "slices"

// WithChildren returns a copy of a collection with other entries or items.
func (n *Node) WithChildren(children []*Node) *Node {
	n = n.Clone()
	n.Children = children
	return n
}

// WithKey returns a copy of an entry under a new key, which overrides nothing.
func (n *Node) WithKey(key string) *Node {
	n = n.Clone()
	n.Key, n.Flags = key, n.Flags&^Override
	return n
}

// With returns a copy of a mapping with the entry in the place of its namesake, or else at the end.
func (n *Node) With(entry *Node) *Node {
	entries := slices.Clone(n.Children)
	if i := slices.Index(entries, n.Get(entry.Key)); i >= 0 {
		entries[i] = entry
		return n.WithChildren(entries)
	}
	return n.WithChildren(append(entries, entry))
}

// Without returns a copy of a collection that lacks one child.
func (n *Node) Without(child *Node) *Node {
	return n.WithChildren(slices.DeleteFunc(slices.Clone(n.Children), func(other *Node) bool { return other == child }))
}

// Under returns the value inside a new mapping for each step of a path.
func (n *Node) Under(path Path) *Node {
	for _, step := range slices.Backward(path) {
		n = &Node{Kind: Map, Children: []*Node{n.WithKey(step.Key)}}
	}
	return n
}
