package main

import (
	"bufio"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/confblame/confblame/core/report"
)

// terminal is an output stream with the styles that it can show. Write errors surface at Flush.
type terminal struct {
	*bufio.Writer
	bold, quiet, red, yellow, green report.Style
	isScreen                        bool
	// width is the screen's number of columns, or 0.
	width int
}

func newTerminal(w io.Writer) *terminal {
	t := &terminal{Writer: bufio.NewWriter(w)}
	file, isFile := w.(*os.File)
	if t.isScreen = isFile && term.IsTerminal(int(file.Fd())); t.isScreen && os.Getenv("NO_COLOR") == "" {
		style := func(code string) report.Style { return report.Style{Start: "\x1b[" + code + "m", End: "\x1b[0m"} }
		t.bold, t.quiet, t.red, t.yellow, t.green = style("1"), style("2"), style("1;31"), style("1;33"), style("32")
	}
	if t.isScreen {
		t.width, _, _ = term.GetSize(int(file.Fd())) // 0 if it is unknown
	}
	return t
}

// line prints texts that are already printable.
func (t *terminal) line(texts ...string) {
	_, _ = t.WriteString(strings.TrimRight(strings.Join(texts, ""), " ") + "\n") // see Flush
}

func (t *terminal) note(text string) { t.line("confblame: ", report.Printable(text)) }

// styledRow is a line of a table.
type styledRow struct {
	style report.Style
	cells []string
	// below are lines that stand under the row, indented.
	below []string
}

// table prints indented, aligned rows.
func (t *terminal) table(indent string, rows []styledRow) {
	const widest = 60
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row.cells {
			row.cells[i] = report.Printable(cell)
			if width := utf8.RuneCountInString(row.cells[i]); width <= widest {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		var text strings.Builder
		for i, cell := range row.cells {
			text.WriteString(cell + strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell), 0)+2))
		}
		t.line(indent, row.style.Wrap(strings.TrimRight(text.String(), " ")))
		for _, line := range row.below {
			t.line(indent, "    ", row.style.Wrap(report.Printable(line)))
		}
	}
}
