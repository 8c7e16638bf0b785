package diff

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/multiline"
)

// Window returns the changes that are on screen.
func Window(v *view.View, changes []Change, query api.DiffQuery) *api.Diff {
	if needle := check.Fold(strings.TrimSpace(query.Find)); needle != "" {
		changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !mentions(v, c, needle) })
	}
	from, to := query.Clip(len(changes))
	diff := &api.Diff{Total: len(changes), From: from, Counts: map[string]int{}, Changes: []api.Change{}}
	opened, _ := tree.ParsePath(query.Open) // no key, no path
	for _, c := range changes {
		if diff.Counts[c.Group]++; slices.Equal(c.Path, opened) {
			diff.Opened = append(diff.Opened, detailed(v, c, query.InFull))
		}
	}
	for _, c := range changes[from:to] {
		diff.Changes = append(diff.Changes, row(v, c))
	}
	return diff
}

// mentions reports whether a change holds a folded text, in its key, a value, or the two as a line.
func mentions(v *view.View, c Change, needle string) bool {
	holds := func(text string) bool { return strings.Contains(check.Fold(text), needle) }
	inLine := func(n *tree.Node) bool {
		return n != nil && holds(c.Path.Dotted()+": "+v.Dialect.Syntax.Write(n))
	}
	return holds(c.Path.String()) || inLine(c.Old) || inLine(c.New)
}

func row(v *view.View, c Change) api.Change {
	change := api.Change{Group: c.Group, Key: c.Path.String(), Dotted: c.Path.Dotted(), Old: sideOf(v, c.Old), New: sideOf(v, c.New), Winner: sideOf(v, c.Winner)}
	change.Reason = c.Reason
	if c.Old != nil && c.New != nil {
		change.Old.Value, change.New.Value = contrast(v, c)
	}
	return change
}

// sideOf places a value in the present texts. A value of the baseline may have moved there, or be gone.
func sideOf(v *view.View, n *tree.Node) *api.Side {
	if n == nil {
		return nil
	}
	side := &api.Side{Place: *v.Place(n), Value: v.Brief(n)}
	if side.Layer != api.NoLayer {
		return side
	}
	// The baseline has its own Files, so the value is looked for in each document of that name.
	for _, layer := range v.Documents(n.File.Name) {
		if layer.Line <= side.Line || side.Layer == api.NoLayer {
			side.Layer, side.Gone = v.LayerIndex(layer.File), layer.Text != n.File.Text
		}
	}
	if side.Gone = side.Gone || side.Layer == api.NoLayer; side.Gone {
		if now := stillWritten(v, n); now != nil {
			side.Place, side.Gone = *v.Place(now), false
		}
	}
	return side
}

// stillWritten returns the entry of the present text that says what an entry of the baseline said, or nil.
func stillWritten(v *view.View, n *tree.Node) *tree.Node {
	for _, layer := range slices.Backward(v.Documents(n.File.Name)) {
		if layer.Loaded != nil && layer.Loaded.Document != nil {
			if now := layer.Loaded.Document.Root.Find(n.WrittenPath()); tree.Equal(now, n.Written()) {
				return now
			}
		}
	}
	return nil
}

// mostCompared is how many lines of a comparison a card shows before the reader asks for the rest.
const mostCompared = 200

func detailed(v *view.View, c Change, inFull bool) api.ChangeDetail {
	detail := api.ChangeDetail{Change: row(v, c), Lines: Lines(v, c)}
	if detail.Lines == nil && c.Group != api.GroupMoved && c.Reason == "" {
		detail.Lines = slices.Concat(signed(v, api.SignRemoved, c.Old), signed(v, api.SignAdded, c.New))
	}
	if !inFull {
		detail.Cut, detail.Lines = len(detail.Lines) > mostCompared, detail.Lines[:min(len(detail.Lines), mostCompared)]
		for i, line := range detail.Lines {
			detail.Lines[i].Text = report.Shorten(line.Text, multiline.LongestLine)
			detail.Cut = detail.Cut || detail.Lines[i] != line
		}
	}
	if detail.Old != nil && detail.Old.Gone {
		detail.Earlier = excerpt(c.Old.File, detail.Old.Line)
	}
	return detail
}

func signed(v *view.View, sign string, n *tree.Node) []api.DiffLine {
	if n == nil {
		return nil
	}
	var lines []api.DiffLine
	for _, text := range multiline.Lines(v.Dialect.Syntax, n) {
		lines = append(lines, api.DiffLine{Sign: sign, Text: text})
	}
	return lines
}

// excerpt returns the lines of a file around one of them.
func excerpt(file *tree.File, line int) *api.Excerpt {
	const around = 3
	e := &api.Excerpt{FirstLine: max(line-around, 1)}
	for at := int32(e.FirstLine); int(at) <= line+around && file.LineStart(at) < len(file.Text); at++ {
		e.Lines = append(e.Lines, report.Shorten(file.Line(at), view.BriefLength))
	}
	return e
}
