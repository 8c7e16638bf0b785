// Package terminal prints the command's answers for people: problems, histories, changes and tables.
package terminal

import (
	"bufio"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/confblame/confblame/core/report"
)

// Terminal is an output stream with the styles that it can show. Write errors surface at Flush.
type Terminal struct {
	*bufio.Writer
	Bold, Quiet, Green, red, yellow report.Style
	isScreen                        bool
	// Width is the screen's number of columns, or 0.
	Width int
}

// New returns a terminal that has styles only if w is a screen.
func New(w io.Writer) *Terminal {
	t := &Terminal{Writer: bufio.NewWriter(w)}
	file, isFile := w.(*os.File)
	if t.isScreen = isFile && term.IsTerminal(int(file.Fd())); t.isScreen && os.Getenv("NO_COLOR") == "" {
		style := func(code string) report.Style { return report.Style{Start: "\x1b[" + code + "m", End: "\x1b[0m"} }
		t.Bold, t.Quiet, t.red, t.yellow, t.Green = style("1"), style("2"), style("1;31"), style("1;33"), style("32")
	}
	if t.isScreen {
		t.Width, _, _ = term.GetSize(int(file.Fd())) // 0 if it is unknown
	}
	return t
}

// Line prints texts that are already printable.
func (t *Terminal) Line(texts ...string) {
	_, _ = t.WriteString(strings.TrimRight(strings.Join(texts, ""), " ") + "\n") // see Flush
}

// Note prints a remark in the program's own name.
func (t *Terminal) Note(text string) { t.Line("confblame: ", report.Printable(text)) }

// Verbatim prints a text exactly for a program. On a screen it is made printable, since a stranger's link must not drive that.
func (t *Terminal) Verbatim(text string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		if t.isScreen {
			line = report.Printable(line)
		}
		_, _ = t.WriteString(line + "\n") // see Flush
	}
}
