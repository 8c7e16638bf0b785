package terminal

import (
	"fmt"
	"unicode/utf8"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
)

// BlamedScript prints each line after its first source, and any others below that.
func (t *Terminal) BlamedScript(lines []api.ScriptLine) {
	label := func(source api.ScriptSource) string { return report.Where(source.File, source.Line, source.Variable) }
	width := 0
	for _, line := range lines {
		for _, source := range line.Telling() {
			width = max(width, utf8.RuneCountInString(label(source)))
		}
	}
	row := func(label, text string) { t.Line(t.Quiet.Wrap(fmt.Sprintf("%-*s |", width, label)), " ", text) }
	for _, line := range lines {
		sources := line.Telling()
		if len(sources) == 0 {
			row("", report.Printable(line.Text))
			continue
		}
		row(label(sources[0]), report.Printable(line.Text))
		for _, source := range sources[1:] {
			row(label(source), t.Quiet.Wrap("  ↳ and "+report.Printable(source.Name)))
		}
	}
}
