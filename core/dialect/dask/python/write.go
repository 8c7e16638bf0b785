package python

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// Literal writes a value so that ast.literal_eval reads it back. Dates and NaN have no literal.
func Literal(n *tree.Node) (string, bool) {
	if n.IsScalar() {
		return pythonScalar(n.Kind, n.Text)
	}
	parts := make([]string, len(n.Children))
	for i, child := range n.Children {
		value, ok := Literal(child)
		if parts[i] = value; ok && n.Kind == tree.Map {
			var key string
			key, ok = pythonScalar(child.KeyKind, child.Key)
			parts[i] = key + ": " + value
		}
		if !ok {
			return "", false
		}
	}
	if n.Kind == tree.Map {
		return "{" + strings.Join(parts, ", ") + "}", true
	}
	return "[" + strings.Join(parts, ", ") + "]", true
}

func pythonScalar(kind tree.Kind, text string) (string, bool) {
	switch kind {
	case tree.String:
		return Quote(text), true
	case tree.Null:
		return "None", true
	case tree.Bool:
		return strings.ToUpper(text[:1]) + text[1:], true
	case tree.Binary:
		data, err := base64.StdEncoding.DecodeString(text)
		var escaped strings.Builder
		for _, b := range data {
			fmt.Fprintf(&escaped, `\x%02x`, b)
		}
		return `b"` + escaped.String() + `"`, err == nil
	}
	// A float too large to hold is Python's only literal for infinity.
	return strings.Replace(text, ".inf", "1e999", 1), kind != tree.Date && text != ".nan"
}

// Quote relies on Python having every escape that Go writes.
func Quote(text string) string { return strconv.Quote(text) }
