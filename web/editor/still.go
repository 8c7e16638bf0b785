package editor

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// stillText stands in for CodeMirror where the page is drawn at build time.
func (p *Pane) stillText() (lines []app.UI) {
	if !app.IsServer {
		return nil
	}
	text, _ := p.Session.Text(p.layer)
	for line := range strings.Lines(text) {
		lines = append(lines, app.Div().DataSet("line", len(lines)+1).Text(strings.TrimRight(line, "\r\n")))
	}
	return lines
}
