package yamltest

import (
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// Dump spells out a value with all its kinds, in order: `{string<a>:[integer<1>]}`.
func Dump(n *tree.Node) string {
	switch {
	case n == nil:
		return "null<null>"
	case n.IsScalar():
		return n.Tag + n.Kind.String() + "<" + n.Text + ">"
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		if parts[i] = Dump(child); n.Kind == tree.List {
			continue
		}
		colon := ":"
		if child.Has(tree.Override) {
			colon = "::"
		}
		parts[i] = child.KeyKind.String() + "<" + child.Key + ">" + colon + parts[i]
	}
	if n.Kind == tree.List {
		return n.Tag + "[" + strings.Join(parts, ",") + "]"
	}
	return n.Tag + "{" + strings.Join(parts, ",") + "}"
}
