package share

import (
	"fmt"
	"io"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

// Ticket systems refuse long texts, so a report leaves out what is past these sizes.
const (
	longestQuotedFile    = 20_000
	longestShortenedFile = 10 * longestQuotedFile
	longestQuotedLink    = 8000
	mostQuotedProblem    = 100
)

// WriteBlame writes the blame table and the problems of a result that is already masked.
func (e Sender) WriteBlame(w io.Writer, r *view.View) error {
	if err := report.WriteMarkdownBlame(w, r.Dialect.Syntax, r.Merged); err != nil {
		return err
	}
	var m report.Markdown
	writeProblems(r, &m)
	e.endMarkdown(r, &m)
	_, err := io.WriteString(w, "\n"+m.String())
	return err
}

// ticket reports on a stack that is already masked.
func (e Sender) ticket(r *view.View, key string, share *api.Share) string {
	var m report.Markdown
	writeProblems(r, &m)
	if why := r.Why(key); why != nil {
		m.Paragraph("## " + report.Code(why.Key))
		m.Paragraph(report.Prose(why.Rule))
		m.Table("Source", "Value", "Fate")
		for _, d := range why.Definitions {
			m.Row(report.Code(report.Where(d.File, d.Line, d.Variable)), report.Code(d.Value), d.Label)
		}
	}
	writeLayers(r, &m)
	e.endMarkdown(r, &m)
	switch {
	case len(share.URL) > longestQuotedLink:
	case !strings.Contains(share.URL, "://"):
		m.Paragraph("To open it, paste this link into any copy of confblame:")
		m.Fenced("", report.Printable(share.URL))
	default:
		m.Link("Open in confblame", share.URL)
	}
	return m.String()
}

// writeLayers quotes each file that sets something or has a problem.
func writeLayers(r *view.View, m *report.Markdown) {
	m.Paragraph("## Layers, lowest first")
	matters := map[string]bool{}
	for _, layer := range r.Layers {
		if loaded := layer.Loaded; loaded != nil && (loaded.Root == nil || len(loaded.Root.Children) > 0) {
			matters[layer.Name] = true
		}
	}
	for _, problem := range r.Problems {
		if problem.File != nil {
			matters[problem.File.Name] = true
		}
	}
	var absent []string
	idle := 0
	for _, layer := range r.Layers {
		language, text := "", strings.TrimSpace(layer.Text)
		if layer.IsYAML() {
			language, text = "yaml", withoutLongComments(layer.Text)
		} else if layer.Name != stack.Environment {
			text = layer.Text // its lines are blamed by number
		}
		switch {
		case layer.Skipped == dialect.Absent:
			absent = append(absent, report.Code(layer.Name))
		case layer.Loaded == nil || layer.Origin == api.FromDefaults || layer.Document > 1:
		case !matters[layer.Name] && layer.Origin != api.FromChecks:
			idle++
		case len(text) > longestQuotedFile:
			m.Paragraph(report.Code(layer.Name) + " is too long to quote.")
		default:
			m.Paragraph(report.Code(layer.Name))
			m.Fenced(language, text)
		}
	}
	if idle > 0 {
		m.Paragraph("Left out for setting nothing: " + check.Plural(idle, "layer") + ".")
	}
	if absent != nil {
		m.Paragraph("Looked for, but absent: " + strings.Join(absent, ", ") + ".")
	}
}

var (
	longComment = lazy.Pattern(`(?m)(?:^[ \t]*(?:#.*)?\r?\n){8,}`)
	// In a block scalar, a line that starts with # is a part of the value.
	blockScalar = lazy.Pattern(`(?m)^[^#\n]*\s[|>][-+\d]*\s*(?:#.*)?$`)
)

// withoutLongComments shortens a file such as a tool's commented defaults, of which a user has switched on a few lines.
func withoutLongComments(text string) string {
	if len(text) > longestShortenedFile || blockScalar().MatchString(text) {
		return text
	}
	var out strings.Builder
	at, line := 0, 1
	for _, run := range longComment().FindAllStringIndex(text, -1) {
		first := line + strings.Count(text[at:run[0]], "\n")
		line = first + strings.Count(text[run[0]:run[1]], "\n")
		fmt.Fprintf(&out, "%s# (lines %d to %d are comments)\n", text[at:run[0]], first, line-1)
		at = run[1]
	}
	return out.String() + text[at:]
}

func writeProblems(r *view.View, m *report.Markdown) {
	m.Paragraph("## Problems")
	if problems := r.Listed(); len(problems) == 0 {
		m.Paragraph("None.")
	} else {
		m.Table("Severity", "Where", "Problem")
		for _, p := range problems[:min(len(problems), mostQuotedProblem)] {
			m.Row(p.Severity, report.Code(report.Where(p.File, p.Line, p.Variable)), report.Prose(p.Message))
		}
		if more := len(problems) - mostQuotedProblem; more > 0 {
			m.Paragraph(fmt.Sprintf("And %d more.", more))
		}
	}
}

func (e Sender) endMarkdown(r *view.View, m *report.Markdown) {
	if masked := Placeholders(r); masked != nil {
		var places []string
		for _, place := range masked {
			places = append(places, report.Code(place))
		}
		m.Paragraph("Masked as secrets: " + strings.Join(places, ", ") + ".")
	}
	m.Paragraph(report.Prose(fmt.Sprintf("Made by confblame %s with the rules of %s.", e.Version, r.Dialect.Dialect.Rules)))
}
