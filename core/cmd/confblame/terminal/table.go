package terminal

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/report"
)

// Row is a line of a table.
type Row struct {
	Style report.Style
	Cells []string
	// Below are lines that stand under the row, indented.
	Below []string
}

// Table prints indented, aligned rows.
func (t *Terminal) Table(indent string, rows []Row) { t.tableOf(indent, slices.Values(rows)) }

// tableOf goes through the rows twice and keeps none, since a list may have a million items.
func (t *Terminal) tableOf(indent string, rows iter.Seq[Row]) {
	const widest = 60
	widths := map[int]int{}
	for row := range rows {
		for i, cell := range row.Cells {
			if width := utf8.RuneCountInString(report.Printable(cell)); width <= widest {
				widths[i] = max(widths[i], width)
			}
		}
	}
	var text []byte
	for row := range rows {
		text = text[:0]
		for i, cell := range row.Cells {
			cell = report.Printable(cell)
			text = append(append(text, cell...), strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell), 0)+2)...)
		}
		t.Line(indent, row.Style.Wrap(strings.TrimRight(string(text), " ")))
		for _, line := range row.Below {
			t.Line(indent, "    ", row.Style.Wrap(report.Printable(line)))
		}
	}
}
