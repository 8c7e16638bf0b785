package terminal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// Problems prints each problem with its source line, then a summary that names the dialect.
func (t *Terminal) Problems(r *core.Result) {
	for _, p := range r.Shown(api.Window{Count: len(r.Problems)}) {
		t.problem(r.View, p, "")
	}
	t.Summary("", r)
}

// Shared prints the problems of several stacks.
func (t *Terminal) Shared(problems []repo.Problem) {
	for _, p := range problems {
		t.problem(p.In, p.Problem, p.Where())
	}
}

func (t *Terminal) problem(v *view.View, p api.Problem, stacks string) {
	style := t.yellow
	if p.Severity == string(check.Error) {
		style = t.red
	}
	where := "confblame"
	if p.Variable != "" {
		where = report.Where(p.File, p.Line, p.Variable)
	} else if p.Line > 0 {
		where = fmt.Sprintf("%s:%d", report.Place(p.File, p.Line), p.Column)
	} else if p.File != "" {
		where = report.Printable(p.File)
	}
	t.Line(t.Bold.Wrap(where+":"), " ", style.Wrap(p.Severity+":"), " ", report.Printable(p.Shown.Title), " ", t.Quiet.Wrap("["+p.Code+"]"))
	if p.Shown.Layer != api.NoLayer && p.Line > 0 {
		t.excerpt(v.Layers[p.Shown.Layer].File, p.Shown.Span, style)
	}
	if detail := strings.TrimSpace(p.Shown.Detail); detail != "" {
		t.Line("    ", report.Printable(detail))
	}
	for _, fix := range p.Shown.Fixes {
		if fix.Allow != "" {
			fix.Title = "If another package reads it: --allow " + report.ShellWord(fix.Allow)
		}
		t.Line("    ", t.Green.Wrap("fix:"), " ", report.Printable(fix.Title))
	}
	if len(p.Shown.Fixes) == 0 && p.Suggestion != "" && !strings.Contains(p.Message, p.Suggestion) {
		t.Line("    Did you mean `", report.Printable(p.Suggestion), "`?")
	}
	if stacks != "" {
		t.Line("    ", report.Printable(stacks))
	}
	t.Line()
}

// excerpt prints the line of a span, cut to what is near, and underlines the span.
func (t *Terminal) excerpt(file *tree.File, span api.Span, style report.Style) {
	const context = 60
	line := int32(span.Line)
	text, lineStart := file.Line(line), file.LineStart(line)
	offset := func(column int) int {
		return min(file.Offset(tree.Pos{Line: line, Column: int32(max(column, 1))})-lineStart, len(text))
	}
	part := func(from, to int) string {
		return report.Printable(strings.ReplaceAll(text[offset(from):offset(to)], "\t", "→"))
	}
	end := min(max(span.EndColumn, span.Column), span.Column+2*context)
	before, marked, after := part(span.Column-context, span.Column), part(span.Column, end), part(end, end+context)
	if span.Column-context > 1 {
		before = "…" + before
	}
	if offset(end+context) < len(text) {
		after += "…"
	}
	number := strconv.Itoa(span.Line)
	t.Line("    ", t.Quiet.Wrap(number+" | "), before, marked, after)
	t.Line("    ", t.Quiet.Wrap(strings.Repeat(" ", len(number))+" | "),
		strings.Repeat(" ", utf8.RuneCountInString(before)), style.Wrap(strings.Repeat("^", max(utf8.RuneCountInString(marked), 1))))
}

// Summary counts the problems and layers of a stack, which may have a name.
func (t *Terminal) Summary(name string, r *core.Result) {
	layers := 0
	for _, layer := range r.Layers {
		if layer.TakesPart() && layer.Origin != api.FromDefaults {
			layers++
		}
	}
	found := "No problems"
	if len(r.Problems) > 0 {
		found = check.Plural(r.Count(check.Error), "error") + " and " + check.Plural(r.Count(check.Warning), "warning")
	} else if !r.Stack.Validates() {
		found = "Nothing checked"
	}
	if name != "" {
		found = report.Printable(name) + ": " + found
	}
	t.Line(t.Quiet.Wrap(fmt.Sprintf("%s in %s. Dialect %s: %s.", found, check.Plural(layers, "layer"), r.Dialect.Name, r.Dialect.Dialect.Rules)))
	for _, d := range core.Dialects {
		if d.Name == r.LooksLike && !r.Unsure {
			t.Line("The keys look like ", d.Title, "'s; for its rules, add --dialect ", d.Name, ".")
		}
	}
}

// Annotations prints the problems as GitHub Actions' workflow commands. Logs are often public, so they must be masked.
func (t *Terminal) Annotations(problems []repo.Problem) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, p := range problems {
		properties := "title=" + p.Code
		if p.File != "" {
			properties += ",file=" + report.Printable(property.Replace(p.File))
		}
		if p.Line > 0 {
			properties += fmt.Sprintf(",line=%d,col=%d", p.Line, p.Column)
		}
		t.Line("::", p.Severity, " ", properties, "::", report.Printable(data.Replace(p.Sentences())))
	}
}
