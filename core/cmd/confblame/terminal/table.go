package terminal

import (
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
func (t *Terminal) Table(indent string, rows []Row) {
	const widest = 60
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row.Cells {
			row.Cells[i] = report.Printable(cell)
			if width := utf8.RuneCountInString(row.Cells[i]); width <= widest {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		var text strings.Builder
		for i, cell := range row.Cells {
			text.WriteString(cell + strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell), 0)+2))
		}
		t.Line(indent, row.Style.Wrap(strings.TrimRight(text.String(), " ")))
		for _, line := range row.Below {
			t.Line(indent, "    ", row.Style.Wrap(report.Printable(line)))
		}
	}
}
