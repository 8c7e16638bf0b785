package embed

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// maxLines is how much of a layer is shown, around the line that was asked for.
const maxLines = 400

// layerText shows a layer's lines with their fates.
type layerText struct {
	app.Compo
	Session *session.Session
	At      api.Place

	marks api.Marks
	// lines start at the line first, of total.
	lines        []string
	first, total int
}

// OnMount implements app.Mounter.
func (t *layerText) OnMount(ctx app.Context) { t.OnUpdate(ctx) }

// OnUpdate implements app.Updater.
func (t *layerText) OnUpdate(ctx app.Context) {
	first := max(1, t.At.Line-maxLines/2)
	query := &api.MarksQuery{File: t.At.File, FromLine: first, ToLine: first + maxLines - 1}
	t.Session.Ask(api.Request{Marks: query}, func(reply api.Reply) {
		if reply.Marks == nil || !t.Mounted() {
			return
		}
		layer, _ := t.Session.LayerNamed(query.File)
		text, _ := t.Session.Text(layer)
		if reply.Marks.Text != nil {
			text = *reply.Marks.Text
		}
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) // the engine counts all three
		all := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		t.marks, t.first, t.total = *reply.Marks, first, len(all)
		t.lines = all[min(first-1, len(all)):min(query.ToLine, len(all))]
		t.Update()
		ctx.Defer(func(app.Context) { t.centre() })
	})
}

// centre does not use scrollIntoView, which would move the parent page too.
func (t *layerText) centre() {
	box, top := t.JSValue(), 0
	if line := box.Call("querySelector", ".here"); line.Truthy() {
		top = line.Get("offsetTop").Int() - box.Get("clientHeight").Int()/2
		// The link that led here is hidden now, and would take the keyboard's place with it.
		box.Call("focus", map[string]any{"preventScroll": true})
	}
	box.Set("scrollTop", top)
}

// Render implements app.Composer.
func (t *layerText) Render() app.UI {
	layer, _ := t.Session.LayerNamed(t.marks.File)
	marks, problems := map[int]api.Mark{}, map[int]api.Problem{}
	for _, mark := range t.marks.Lines {
		marks[mark.Line] = mark
	}
	for _, problem := range t.marks.Problems {
		if problems[problem.Line].Severity != "error" {
			problems[problem.Line] = problem
		}
	}
	lines := make([]app.UI, len(t.lines))
	for i, text := range t.lines {
		number := t.first + i
		line := app.Div().Class("text-line").DataSet("fate", marks[number].Fate)
		if number == t.At.Line {
			line.Class("here")
		}
		code := app.Code().Text(text)
		if written := strings.TrimLeft(text, " "); marks[number].Fate == api.FateOverridden {
			code.Body(app.Text(strings.TrimSuffix(text, written)), app.S().Text(written))
		}
		lines[i] = line.Body(app.Span().Class("number").Text(number), code, t.fate(marks[number], problems[number]))
	}
	if len(t.lines) < t.total {
		lines = append(lines, app.P().Text("This is part of "+ui.Count(t.total, "line")+". Open in confblame for all of them."))
	}
	return app.Div().Class("layer-text", ui.ColourClass(t.Session.Colour(layer))).Role("region").TabIndex(0).
		Aria("label", "Text of "+t.At.File).Body(lines...)
}

func (t *layerText) fate(mark api.Mark, problem api.Problem) app.UI {
	fate := app.Span().Class("line-fate")
	switch {
	case problem.Shown != nil:
		return fate.Class("cnt", problem.Severity).Title(problem.Message).Body(ui.SeverityIcon(problem.Severity), ui.Prose(problem.Shown.Label))
	case mark.Label == "":
		return nil
	case mark.Other == nil:
		return fate.Body(ui.Prose(mark.Label))
	}
	other := t.Session.Layer(mark.Other.Layer)
	return fate.Body(ui.Prose(mark.Label), ui.Chip(other, t.Session.Colour(other)), app.Text(other.Label))
}
