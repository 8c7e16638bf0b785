package tree

import "iter"

// Entries returns a mapping's entries. It is empty if n is nil or no mapping.
func (n *Node) Entries() []*Node {
	if !n.Is(Map) {
		return nil
	}
	return n.Children
}

// Items returns a list's items. It is empty if n is nil or no list.
func (n *Node) Items() []*Node {
	if !n.Is(List) {
		return nil
	}
	return n.Children
}

// All yields n, which may be nil, and every node below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { _ = n == nil || n.yieldAll(yield) }
}

func (n *Node) yieldAll(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.yieldAll(yield) {
			return false
		}
	}
	return true
}

// Walk visits the nodes below root, parents first, and goes below a node only if
// visit returns true. The path is valid only during the call. Root may be nil.
func Walk(root *Node, visit func(Path, *Node) bool) {
	var path Path
	var walk func(*Node)
	walk = func(n *Node) {
		for i, child := range n.Children {
			if path = append(path, n.StepTo(i)); visit(path, child) {
				walk(child)
			}
			path = path[:len(path)-1]
		}
	}
	if root != nil {
		walk(root)
	}
}

// Root returns the top of the file in which the node was written.
func (n *Node) Root() *Node {
	for n = n.Written(); n.Parent != nil; {
		n = n.Parent.Written()
	}
	return n
}
