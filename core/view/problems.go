package view

import (
	"cmp"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Listed returns every problem as `blame --json` has it.
func (v *View) Listed() []api.Problem {
	listed := make([]api.Problem, len(v.Problems))
	for i := range v.Problems {
		listed[i] = v.listed(&v.Problems[i])
	}
	return listed
}

// Shown returns some problems with their spans and fixes.
func (v *View) Shown(window api.Window) []api.Problem {
	from, to := window.Clip(len(v.Problems))
	shown := make([]api.Problem, 0, to-from)
	for i := from; i < to; i++ {
		shown = append(shown, v.shown(&v.Problems[i]))
	}
	return shown
}

func (v *View) listed(p *check.Problem) api.Problem {
	place := v.placeAt(p.File, p.At)
	return api.Problem{
		Severity: string(p.Severity), Code: p.Code.Name, Message: strings.TrimSpace(p.Title + ". " + v.detail(p)),
		File: place.File, Line: place.Line, Column: place.Column, Variable: place.Variable, Path: p.Path.Values(), Suggestion: p.Suggestion,
	}
}

func (v *View) detail(p *check.Problem) string {
	if v.VersionNote == nil {
		return v.withMeant(p)
	}
	return strings.TrimSpace(v.withMeant(p) + " " + v.VersionNote(p))
}

// withMeant adds to a problem's detail the value that applies at the key that the author meant.
func (v *View) withMeant(p *check.Problem) string {
	if len(p.Meant) == 0 {
		return p.Detail
	}
	_, meant := v.Rules.Locate(v.Merged, p.Meant)
	if meant.Node == nil || !report.HasOneSource(meant.Node) {
		return p.Detail
	}
	source := "from " + report.Source(meant.Node)
	if v.isDefault(meant.Node) {
		source = "by default"
	}
	const length = 60
	value := report.Brief(v.Dialect.Syntax, meant.Node, length)
	return p.Detail + " `" + meant.Node.Key + "` stays `" + value + "` " + source + "."
}

func label(p *check.Problem) string {
	return cmp.Or(p.Label, strings.ReplaceAll(p.Code.Name, "-", " "))
}

// mostFixes is how many alternatives a reader is asked to weigh.
const mostFixes = 2

func (v *View) shown(p *check.Problem) api.Problem {
	problem := v.listed(p)
	shown := &api.Shown{Layer: v.LayerIndex(p.File), Title: p.Title, Detail: v.detail(p), Label: label(p), Span: v.span(p)}
	if p.Fixes != nil && v.isEditable(p.File) {
		shown.Fixes = toFixes(p.File, p.Fixes())
	}
	if p.Code.IsUnknown() && !p.Refused && p.Suggestion == "" && len(p.Path) > 0 {
		shown.Fixes = append(shown.Fixes, api.Fix{Title: "Allow this key", Allow: p.Path.String()})
	}
	shown.Fixes = shown.Fixes[:min(len(shown.Fixes), mostFixes)]
	problem.Shown = shown
	return problem
}

func (v *View) isEditable(file *tree.File) bool {
	layer := v.LayerIndex(file)
	return layer != api.NoLayer && !v.Layers[layer].ReadOnly && v.Layers[layer].Origin != api.FromDefaults && v.Layers[layer].Origin != api.FromSettings
}

// span returns the text at fault: a key or value of YAML, else the rest of the line.
func (v *View) span(p *check.Problem) api.Span {
	layer := v.LayerIndex(p.File)
	if layer == api.NoLayer || p.At.Line == 0 {
		return api.Span{}
	}
	start := p.File.Offset(p.At)
	end := max(p.File.LineStart(p.At.Line)+len(p.File.Line(p.At.Line)), start)
	if p.Node != nil && p.Node.File == p.File && v.Layers[layer].IsYAML() {
		locate := edit.KeySpan
		if p.OnValue {
			locate = edit.ValueSpan
		}
		if from, to := locate(p.Node); from < to && p.File.Pos(from).Line == p.At.Line {
			start, end = from, min(to, end)
		}
	}
	return spanOf(p.File, start, end)
}

func spanOf(file *tree.File, start, end int) api.Span {
	from, to := file.Pos(start), file.Pos(end)
	return api.Span{Line: int(from.Line), Column: int(from.Column), EndLine: int(to.Line), EndColumn: int(to.Column)}
}

// ToEdits returns edits of a file in order, with their lines and columns.
func ToEdits(file *tree.File, edits []edit.Edit) []api.Edit {
	converted := make([]api.Edit, len(edits))
	for i, e := range edit.Sorted(edits) {
		converted[i] = api.Edit{Span: spanOf(file, e.Start, e.End), Start: e.Start, End: e.End, Text: e.Text}
	}
	return converted
}

func toFixes(file *tree.File, fixes []check.Fix) []api.Fix {
	var converted []api.Fix
	for _, fix := range fixes {
		converted = append(converted, api.Fix{
			Title: fix.Title, Safe: fix.Safe, File: file.Name, Edits: ToEdits(file, fix.Edits), RenameTo: fix.RenameTo, AsUTF8: fix.AsUTF8,
		})
	}
	return converted
}

// Troubles reports whether a problem that passes a test is about the entry at a path in the
// file of that name, or about an unknown or old key above it. The file may be another result's.
func (v *View) Troubles(file *tree.File, path tree.Path, test func(*check.Problem) bool) bool {
	if v.problemsByEntry == nil {
		v.problemsByEntry = map[[2]string][]*check.Problem{}
		for i := range v.Problems {
			if p := &v.Problems[i]; p.File != nil {
				entry := [2]string{p.File.Name, p.Path.String()}
				v.problemsByEntry[entry] = append(v.problemsByEntry[entry], p)
			}
		}
	}
	for depth := range len(path) + 1 {
		for _, p := range v.problemsByEntry[[2]string{file.Name, path[:depth].String()}] {
			if (depth == len(path) || p.Code.IsUnknown() || p.Code == check.RenamedKey) && test(p) {
				return true
			}
		}
	}
	return false
}
