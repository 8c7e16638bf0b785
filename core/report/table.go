package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// blameRow is a leaf's key, value, source and what it overrides, as text.
type blameRow [4]string

var blameHeadings = blameRow{"Key", "Value", "Set by", "Overrides"}

// beatenLength keeps a row readable where a whole mapping was overridden.
const beatenLength = 60

func overrides(q Quoter, c merge.Cursor) string {
	var text strings.Builder
	for i, d := range c.Beaten() {
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(Brief(q, d.Node, beatenLength))
		text.WriteString(" (")
		text.WriteString(Source(d.Node))
		text.WriteString(")")
	}
	return text.String()
}

func blameRows(q Quoter, root *tree.Node, emit func(blameRow)) {
	merge.Leaves(root, func(path tree.Path, c merge.Cursor) {
		emit(blameRow{path.String(), q.Write(c.Node), Source(c.Node), overrides(q, c)})
	})
}

// Style wraps text in terminal codes, or leaves it alone.
type Style struct{ Start, End string }

// Wrap returns the styled text.
func (s Style) Wrap(text string) string { return s.Start + text + s.End }

// WriteTable writes blame in aligned columns, with the headings and the losers in the quiet style.
func WriteTable(w io.Writer, q Quoter, root *tree.Node, quiet Style) error {
	rows := []blameRow{blameHeadings}
	blameRows(q, root, func(row blameRow) { rows = append(rows, row) })
	var widths [3]int
	for _, row := range rows {
		for column, limit := range [3]int{widestColumn, widestColumn / 2, widestColumn} {
			if width := utf8.RuneCountInString(row[column]); width <= limit {
				widths[column] = max(widths[column], width)
			}
		}
	}
	out := output{to: w}
	for i, row := range rows {
		if i == 0 {
			out.add(quiet.Start)
		}
		out.addPadded(row[0], widths[0])
		out.addPadded(row[1], widths[1])
		if row[3] == "" {
			out.add(row[2])
		} else {
			out.addPadded(row[2], widths[2])
			out.add(quiet.Start, row[3], quiet.End)
		}
		out.endLine()
	}
	return out.flush()
}

// WriteCSV writes blame for a spreadsheet.
func WriteCSV(w io.Writer, q Quoter, root *tree.Node) error {
	out := csv.NewWriter(w)
	// The writer keeps its first error for Error.
	_ = out.Write([]string{"key", "value", "type", "file", "line", "column", "overrides"})
	merge.Leaves(root, func(path tree.Path, c merge.Cursor) {
		n, at := c.Node, c.Node.Blamed()
		value := n.Text
		if !n.IsScalar() {
			value = brackets(n)
		} else if !isJSONLiteral(n) {
			value = inert(value)
		}
		_ = out.Write([]string{
			inert(path.String()), value, n.Kind.String(), inert(n.File.Name),
			strconv.Itoa(int(at.Line)), strconv.Itoa(int(at.Column)), inert(overrides(q, c)),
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
