package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// blameRow is a leaf's key, value, source and what it overrides, as text.
type blameRow [4][]byte

var blameHeadings = [...]string{"Key", "Value", "Set by", "Overrides"}

// beatenLength keeps a row readable where a whole mapping was overridden.
const beatenLength = 60

func appendOverrides(buf []byte, syntax *yaml.Syntax, c merge.Cursor) []byte {
	for i, d := range c.Beaten() {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		buf = append(buf, Brief(syntax, d.Node, beatenLength)...)
		buf = append(appendSource(append(buf, " ("...), d.Node), ')')
	}
	return buf
}

// blameRows calls emit for each leaf. The row is valid only during the call.
func blameRows(syntax *yaml.Syntax, root *tree.Node, emit func(*blameRow)) {
	var row blameRow
	// Neighbours mostly have one parent, whose path is then spelt only once.
	var parent tree.Path
	parentLength := 0
	merge.Leaves(root, func(path tree.Path, c merge.Cursor) {
		last := len(path) - 1
		if !slices.Equal(parent, path[:last]) {
			parent = append(parent[:0], path[:last]...)
			if row[0] = parent.Append(row[0][:0]); last > 0 {
				row[0] = append(row[0], '.')
			}
			parentLength = len(row[0])
		}
		row[0], row[1] = path[last:].Append(row[0][:parentLength]), append(row[1][:0], syntax.Write(c.Node)...)
		row[2], row[3] = appendSource(row[2][:0], c.Node), appendOverrides(row[3][:0], syntax, c)
		emit(&row)
	})
}

// Style wraps text in terminal codes, or leaves it alone.
type Style struct{ Start, End string }

// Wrap returns the styled text.
func (s Style) Wrap(text string) string { return s.Start + text + s.End }

// WriteCSV writes blame for a spreadsheet.
func WriteCSV(w io.Writer, syntax *yaml.Syntax, root *tree.Node) error {
	out := csv.NewWriter(w)
	// The writer keeps its first error for Error.
	_ = out.Write([]string{"key", "value", "type", "file", "line", "column", "overrides"})
	merge.Leaves(root, func(path tree.Path, c merge.Cursor) {
		n, at := c.Node, c.Node.Blamed()
		value := n.Text
		if n.Tag != "" {
			value = syntax.Write(n)
		} else if !n.IsScalar() {
			value = brackets(n)
		} else if !isJSONLiteral(n) {
			value = inert(value)
		}
		_ = out.Write([]string{
			inert(path.String()), value, n.Kind.String(), inert(n.File.Name),
			strconv.Itoa(int(at.Line)), strconv.Itoa(int(at.Column)), inert(string(appendOverrides(nil, syntax, c))),
		})
	})
	out.Flush()
	return out.Error()
}

// inert keeps a spreadsheet from running a cell as a formula.
func inert(cell string) string {
	if start := strings.TrimLeft(cell, " \t\r\n"); start != "" && strings.Contains("=+-@", start[:1]) {
		return "'" + Printable(cell)
	}
	return Printable(cell)
}
