package repo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/diff"
)

// GitHub takes comments of up to 65,536 characters, so a review leaves out what is past these sizes.
const (
	longestValue  = 120
	mostLines     = 12
	longestLink   = 8000
	roomForLinks  = 30_000
	roomForTables = 50_000
	roomForAll    = 60_000
)

// Comparison is what a change does to one stack.
type Comparison struct {
	Result
	// Earlier is the same stack before the change. It is nil if the baseline is something else.
	Earlier *view.View
	Changes []diff.Change
	// Note says what else there is to know, such as why nothing could be compared.
	Note string
	// Link opens the comparison in the page, if there is one.
	Link string
}

// Review returns Markdown for a pull request. The results must be masked already.
// notes are sentences about other stacks, and others are results of which only the problems are listed.
func Review(comparisons []Comparison, notes []string, others ...Result) string {
	var m report.Markdown
	m.Paragraph("## What this change does")
	var unchanged, unlisted []string
	results := others
	for _, c := range comparisons {
		results = append(results, c.Result)
		if len(c.Changes) == 0 && c.Note == "" {
			unchanged = append(unchanged, report.Code(c.Name))
			continue
		}
		if m.Len() > roomForTables {
			unlisted = append(unlisted, report.Code(c.Name))
			continue
		}
		if c.Name != "" {
			m.Paragraph("### " + report.Code(c.Name))
		}
		if c.Note != "" {
			m.Paragraph(report.Prose(c.Note))
		}
		if len(c.Changes) == 0 && strings.HasSuffix(c.Note, ":") {
			m.Paragraph("No effective change.")
		}
		c.table(&m)
		if c.Link != "" && len(c.Link) <= longestLink && m.Len() < roomForLinks {
			m.Link("Open in confblame", c.Link)
		}
	}
	if unlisted != nil {
		m.Paragraph("There is no room for the changes in " + someOf(unlisted) + ". `confblame diff` shows all.")
	}
	if len(unchanged) == 1 && unchanged[0] == "" {
		m.Paragraph("No effective change.")
	} else if len(unchanged) > 0 {
		m.Paragraph("No effective change in " + someOf(unchanged) + ".")
	}
	for i, note := range notes {
		if m.Len() > roomForAll {
			m.Paragraph(fmt.Sprintf("And %d more.", len(notes)-i))
			break
		}
		m.Paragraph(report.Prose(note))
	}
	problems := Problems(results)
	all := len(problems)
	problems = slices.DeleteFunc(problems, oldWarnings(comparisons))
	addProblems(&m, problems)
	if old := all - len(problems); old > 0 {
		m.Paragraph("Not listed: " + check.Plural(old, "warning") + " from before this change. `confblame check` shows all.")
	}
	return m.String()
}

// oldWarnings returns a test for the warnings that each of their stacks had before, wherever their lines were.
// A site may live with dozens, and they would bury what the change brings.
func oldWarnings(comparisons []Comparison) func(Problem) bool {
	identity := func(stack string, p api.Problem) string {
		return fmt.Sprintf("%q %s %v %s", stack, p.Code, p.Path, p.Shown.Title)
	}
	had := map[string]bool{}
	for _, c := range comparisons {
		if c.Earlier != nil {
			for _, p := range c.Earlier.Shown(api.Window{Count: len(c.Earlier.Problems)}) {
				had[identity(c.Name, p)] = true
			}
		}
	}
	return func(p Problem) bool {
		isNewIn := func(stack string) bool { return !had[identity(stack, p.Problem)] }
		return p.Severity == string(check.Warning) && !isNewIn(cmp.Or(p.Stacks...)) && !slices.ContainsFunc(p.Stacks, isNewIn)
	}
}

func (c Comparison) table(m *report.Markdown) {
	if len(c.Changes) > 0 {
		m.Table("Key", "Before", "After", "Source")
	}
	for i, change := range c.Changes {
		if m.Len() > roomForTables {
			m.Paragraph(fmt.Sprintf("And %d more.", len(c.Changes)-i))
			return
		}
		before, after := c.value(change.Old), c.value(change.New)
		if lines := diff.Lines(c.View, change); lines != nil {
			before, after = linesWith(lines, api.SignRemoved), linesWith(lines, api.SignAdded)
		}
		source := report.Code(report.Source(cmp.Or(change.New, change.Winner, change.Old)))
		switch change.Group {
		case api.GroupMasked:
			source = report.Code(report.Source(cmp.Or(change.New, change.Old))) +
				", with no effect: " + c.value(change.Winner) + " from " + report.Code(report.Source(change.Winner)) + " wins"
		case api.GroupStops:
			source += ", which stops working: " + report.Prose(change.Reason)
		case api.GroupStarts:
			source += ", which starts working"
		}
		m.Row(report.Code(change.Path.String()), before, after, source)
	}
}

func (c Comparison) value(n *tree.Node) string {
	if n == nil {
		return "not set"
	}
	return report.Code(report.Brief(c.Dialect.Syntax, n, longestValue))
}

// linesWith returns the lines that only one side of a list or a text has.
func linesWith(lines []api.DiffLine, sign string) string {
	var cells []string
	for _, line := range lines {
		if line.Sign == sign {
			cells = append(cells, report.Code(report.Shorten(line.Text, longestValue)))
		}
	}
	if more := len(cells) - mostLines; more > 0 {
		cells = append(cells[:mostLines], fmt.Sprintf("and %d more", more))
	}
	if cells == nil {
		return ""
	}
	return map[string]string{api.SignRemoved: "loses", api.SignAdded: "gains"}[sign] + "<br>" + strings.Join(cells, "<br>")
}

func addProblems(m *report.Markdown, problems []Problem) {
	if len(problems) > 0 {
		m.Paragraph("### Problems")
		m.Table("Severity", "Where", "Problem")
	}
	for i, p := range problems {
		if m.Len() > roomForAll {
			m.Paragraph(fmt.Sprintf("And %d more.", len(problems)-i))
			return
		}
		m.Row(p.Severity, report.Code(report.Place(p.File, p.Line)), report.Prose(p.Sentences()))
	}
}
