package python

import "github.com/confblame/confblame/core/tree"

// IsEmpty reports whether Python takes a value as false.
func IsEmpty(n *tree.Node) bool {
	if number, ok := n.Number(); ok {
		return number == 0
	}
	return n == nil || n.Kind == tree.Null || IsFalse(n) || n.Text == "" && n.IsLeaf()
}

// IsFalse reports whether a value is the boolean false.
func IsFalse(n *tree.Node) bool { return n.Is(tree.Bool) && n.Text == "false" }
