package problems

import (
	"cmp"
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

const maxFixes = 2

// item is one problem, which is drawn again only when it changes.
type item struct {
	app.Compo
	Session *session.Session
	Problem api.Problem
	Layer   api.Layer
	Current bool
	// Refusal says why the file could not be read. The engine knows only that it has no text.
	Refusal string
}

func placeOf(problem api.Problem) api.Place {
	return api.Place{Layer: problem.Shown.Layer, File: problem.File, Line: problem.Line, Column: problem.Column}
}

func (i *item) Render() app.UI {
	problem, shown := i.Problem, i.Problem.Shown
	var fixes []app.UI
	for n, fix := range shown.Fixes[:min(len(shown.Fixes), maxFixes)] {
		preview := func(app.Context, app.Event) { i.Session.Preview(&i.Problem.Shown.Fixes[n]) }
		// A move, not an entry: a button that appears under a resting pointer must not disturb typing.
		button := app.Button().Class("btn sm").OnClick(func(_ app.Context, e app.Event) { i.apply(n, e) }).
			OnMouseMove(preview).OnFocus(preview).OnMouseLeave(i.endPreview).OnBlur(i.endPreview).Body(ui.Prose(fix.Title))
		if n == 0 {
			button.DataSet("testid", "fix")
		}
		fixes = append(fixes, button)
	}
	class := problem.Severity
	if i.Current {
		class += " current"
	}
	return app.Li().Class("problem", class).DataSet("testid", "problem").DataSet("severity", problem.Severity).
		DataSet("file", problem.File).DataSet("line", problem.Line).DataSet("code", problem.Code).Body(
		ui.SeverityIcon(problem.Severity),
		app.Div().Body(
			app.Div().Class("problem-top").Body(
				app.H3().Body(app.Span().Class("sr").Text(problem.Severity+": "), ui.Prose(shown.Title)),
				app.Button().Class("problem-place").Title(problem.File).OnClick(i.onJump).Body(where(i.Session, problem)...),
			),
			app.P().Body(ui.Prose(cmp.Or(i.Refusal, shown.Detail))),
			app.Div().Class("fixes").Body(fixes...),
		),
	)
}

// where draws a problem's chip and file:line.
func where(s *session.Session, problem api.Problem) []app.UI {
	layer := s.Layer(problem.Shown.Layer)
	var chip, line app.UI
	if layer.Name != "" {
		chip = ui.Chip(layer, s.Colour(layer))
	}
	if problem.Variable != "" {
		return []app.UI{chip, app.Span().Text("$" + problem.Variable)}
	}
	if problem.Line > 0 {
		line = app.Em().Text(":" + strconv.Itoa(problem.Line))
	}
	return []app.UI{chip, app.Span().Text(cmp.Or(layer.Label, problem.File)), line}
}

func (i *item) onJump(app.Context, app.Event) { i.Session.Jump(placeOf(i.Problem)) }

func (i *item) endPreview(app.Context, app.Event) { i.Session.Preview(nil) }

func (i *item) apply(n int, click app.Event) {
	// By the second click of a double click, the next problem has moved under the pointer.
	if click.Get("detail").Int() > 1 {
		return
	}
	fix := i.Problem.Shown.Fixes[n]
	// The button is about to go, or to stand for another problem.
	i.JSValue().Call("closest", ".problem-list").Call("focus")
	if len(fix.Edits) > 0 {
		i.Session.Open(fix.File)
	}
	i.Session.ApplyFix(fix)
}
