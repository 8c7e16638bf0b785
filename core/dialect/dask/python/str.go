package python

import (
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

var (
	floatSpelling = strings.NewReplacer(".0e", "e", ".inf", "inf", ".nan", "nan")
	singleQuoting = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "'", `\'`)
)

// Str writes a value as Python's str does.
func Str(n *tree.Node) string {
	switch n.Kind {
	case tree.String, tree.Int:
		return n.Text
	case tree.Float:
		return floatSpelling.Replace(n.Text)
	case tree.Date:
		return strings.Replace(n.Text, "T", " ", 1)
	case tree.List, tree.Map:
		parts := make([]string, len(n.Children))
		for i, child := range n.Children {
			if parts[i] = repr(child); n.Kind == tree.Map {
				parts[i] = repr(KeyOf(child)) + ": " + parts[i]
			}
		}
		if n.Kind == tree.Map {
			return "{" + strings.Join(parts, ", ") + "}"
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	text, _ := pythonScalar(n.Kind, n.Text)
	return text
}

// KeyOf returns an entry's key as a value that is written in the same place.
func KeyOf(entry *tree.Node) *tree.Node {
	key := entry.Clone()
	key.Kind, key.Text, key.Children = entry.KeyKind, entry.Key, nil
	return key
}

func repr(n *tree.Node) string {
	if n.Kind != tree.String {
		return Str(n)
	}
	quoted := strconv.Quote(n.Text)
	if strings.Contains(n.Text, "'") && !strings.Contains(n.Text, `"`) {
		return quoted
	}
	return "'" + singleQuoting.Replace(quoted[1:len(quoted)-1]) + "'"
}
