package share

import (
	"fmt"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/view"
)

// Ticket systems refuse long texts, so a report leaves out what is past these sizes.
const (
	longestQuotedFile = 20_000
	longestQuotedLink = 8000
	mostQuotedProblem = 100
)

// Blame returns the blame table and the problems of a result that is already masked.
func (e Sender) Blame(r *view.View) string {
	var m report.Markdown
	m.Paragraph("## Blame")
	m.Blame(r.Dialect.Syntax, r.Merged)
	e.endMarkdown(r, &m)
	return m.String()
}

// ticket reports on a stack that is already masked.
func (e Sender) ticket(r *view.View, key string, share *api.Share) string {
	var m report.Markdown
	if why := r.Why(key); why != nil {
		m.Paragraph("## " + report.Code(why.Key))
		m.Paragraph(report.Prose(why.Rule))
		m.Table("Source", "Value", "Fate")
		for _, d := range why.Definitions {
			m.Row(report.Code(report.Place(d.File, d.Line)), report.Code(d.Value), d.Label)
		}
	}
	m.Paragraph("## Layers, lowest first")
	for _, layer := range r.Layers {
		switch {
		case layer.Loaded == nil || layer.Origin == api.FromDefaults || layer.Document > 1:
		case len(layer.Text) > longestQuotedFile:
			m.Paragraph(report.Code(layer.Name) + " is too long to quote.")
		case layer.IsYAML():
			m.Paragraph(report.Code(layer.Name))
			m.Fenced("yaml", layer.Text)
		default:
			m.Paragraph(report.Code(layer.Name))
			m.Fenced("", layer.Text)
		}
	}
	e.endMarkdown(r, &m)
	switch {
	case len(share.URL) > longestQuotedLink:
	case !strings.Contains(share.URL, "://"):
		m.Paragraph("To open it, paste this link into any copy of confblame:")
		m.Fenced("", report.Printable(share.URL))
	default:
		m.Paragraph("[Open in confblame](<" + strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C").Replace(report.Printable(share.URL)) + ">)")
	}
	return m.String()
}

func (e Sender) endMarkdown(r *view.View, m *report.Markdown) {
	m.Paragraph("## Problems")
	if problems := r.Listed(); len(problems) == 0 {
		m.Paragraph("None.")
	} else {
		m.Table("Severity", "Where", "Problem")
		for _, p := range problems[:min(len(problems), mostQuotedProblem)] {
			m.Row(p.Severity, report.Code(report.Place(p.File, p.Line)), report.Prose(p.Message))
		}
		if more := len(problems) - mostQuotedProblem; more > 0 {
			m.Paragraph(fmt.Sprintf("And %d more.", more))
		}
	}
	if masked := Placeholders(r); masked != nil {
		var places []string
		for _, place := range masked {
			places = append(places, report.Code(place))
		}
		m.Paragraph("Masked as secrets: " + strings.Join(places, ", ") + ".")
	}
	m.Paragraph(report.Prose(fmt.Sprintf("Made by confblame %s with the rules of %s.", e.Version, r.Dialect.Dialect.Rules)))
}
