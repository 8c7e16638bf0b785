package report

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// AppendString appends a JSON string.
func AppendString(buf []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			escaped, _ := json.Marshal(text) // a string cannot fail
			return append(buf, escaped...)
		}
	}
	return append(append(append(buf, '"'), text...), '"')
}

// largestExact is 2^53, beyond which JSON readers round integers.
const largestExact = "9007199254740992"

// isJSONLiteral reports whether a scalar's canonical text stands in JSON without quotes.
func isJSONLiteral(n *tree.Node) bool {
	switch n.Kind {
	case tree.Null, tree.Bool:
		return true
	case tree.Int:
		digits := strings.TrimPrefix(n.Text, "-")
		return len(digits) < len(largestExact) || len(digits) == len(largestExact) && digits <= largestExact
	case tree.Float:
		return !strings.Contains(n.Text, "n") // .inf, -.inf and .nan
	}
	return false
}

// AppendJSON appends a value as compact JSON.
func AppendJSON(buf []byte, n *tree.Node) []byte {
	if n.IsScalar() {
		if isJSONLiteral(n) {
			return append(buf, n.Text...)
		}
		return AppendString(buf, n.Text)
	}
	buf = append(buf, brackets(n)[0])
	for i, child := range n.Children {
		if i > 0 {
			buf = append(buf, ',')
		}
		if n.Kind == tree.Map {
			buf = append(AppendString(buf, child.Key), ':')
		}
		buf = AppendJSON(buf, child)
	}
	return append(buf, brackets(n)[1])
}

// WriteBlameJSON writes the whole result, one blame row a line. problems is a JSON array.
func WriteBlameJSON(w io.Writer, dialect string, root *tree.Node, problems []byte) error {
	out := output{to: w}
	out.add(`{"dialect":`)
	out.buf = AppendString(out.buf, dialect)
	out.add(",\n\"merged\":")
	out.buf = AppendJSON(out.buf, root)
	out.add(",\n\"blame\":[")
	separator := ""
	merge.Leaves(root, func(path tree.Path, c merge.Cursor) {
		out.add(separator)
		out.endLine()
		separator = ","

		out.add(`{"path":[`)
		for i, step := range path {
			if i > 0 {
				out.add(",")
			}
			if step.InList {
				out.buf = strconv.AppendInt(out.buf, int64(step.Index), 10)
			} else {
				out.buf = AppendString(out.buf, step.Key)
			}
		}
		out.add(`],"type":"`, c.Node.Kind.String(), `",`)
		out.addDefinition(c.Node)
		out.add(`,"overrides":[`)
		for i, d := range c.Beaten() {
			if i > 0 {
				out.add(",")
			}
			out.add("{")
			out.addDefinition(d.Node)
			out.add("}")
		}
		out.add("]}")
	})
	out.add("],\n\"problems\":")
	out.buf = append(out.buf, problems...)
	out.add("}\n")
	return out.flush()
}

func (o *output) addDefinition(n *tree.Node) {
	buf := AppendJSON(append(o.buf, `"value":`...), n)
	if n.Tag != "" {
		buf = AppendString(append(buf, `,"tag":`...), n.Tag)
	}
	buf = AppendString(append(buf, `,"file":`...), n.File.Name)
	if name := Variable(n.File, n.Blamed().Line); name != "" {
		buf = AppendString(append(buf, `,"variable":`...), name)
	}
	buf = strconv.AppendInt(append(buf, `,"line":`...), int64(n.Blamed().Line), 10)
	o.buf = strconv.AppendInt(append(buf, `,"column":`...), int64(n.Blamed().Column), 10)
}
