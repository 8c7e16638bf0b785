// Package problems is the pane that lists a stack's problems and applies their fixes.
package problems

import (
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Pane lists errors, then warnings, by layer and line.
type Pane struct {
	app.Compo
	Session *session.Session

	// wanted is the first problem to ask for, and from the first of those drawn.
	wanted, from     int
	problems         []api.Problem
	cursor           cursor
	reviewing, alone bool
	resting          *time.Timer
}

// OnMount attaches the pane.
func (p *Pane) OnMount(app.Context) {
	s := p.Session
	s.Watch(p, session.OnSummary|session.OnStack)
	s.Attach(p)
	ui.Listen(p.list(), "scroll", func(app.Event) { s.Later(p.onScroll) })
}

// SetAlone says whether the pane has a screen to itself, which a button elsewhere brings up.
func (p *Pane) SetAlone(alone bool) {
	p.alone = alone
	p.Update()
}

func (p *Pane) list() app.Value { return p.JSValue().Call("querySelector", ".problem-list") }

func (p *Pane) total() int { return p.Session.Summary().Errors + p.Session.Summary().Warnings }

// Step goes to the next (+1) or previous (-1) problem, in the list and in the editor.
func (p *Pane) Step(direction int) {
	s, total := p.Session, p.total()
	if total == 0 {
		s.Say("No problems")
		return
	}
	p.cursor.step(direction, total)
	p.centreOn(p.cursor.index)
	s.WhenAnswered(func() {
		problem, drawn := p.at(p.cursor.index)
		if !drawn {
			return
		}
		p.cursor.problem = &problem
		s.Jump(placeOf(problem))
		s.Announce(problem.Severity + " " + ui.Number(p.cursor.index+1) + " of " + ui.Number(total) + ": " + problem.Message)
		p.Update()
		s.Drawn(func() {
			if item := p.list().Call("querySelector", ".current"); item.Truthy() {
				item.Call("scrollIntoView", map[string]any{"block": "nearest"})
			}
		})
	})
}

// FixCurrent applies the first fix of the problem that Step went to. While the user
// is in the editor, that must be a problem with a whole file, which has no line to be on.
func (p *Pane) FixCurrent() {
	inEditor := ui.Document().Call("querySelector", "#editor:focus-within").Truthy()
	problem, drawn := p.at(p.cursor.index)
	if drawn && p.cursor.isOn(p.cursor.index) && len(problem.Shown.Fixes) > 0 && (!inEditor || problem.Line == 0) {
		p.Session.ApplyFix(problem.Shown.Fixes[0])
	} else {
		p.Session.Say("No fix here")
	}
}

func (p *Pane) at(index int) (api.Problem, bool) {
	if index < p.from || index >= p.from+len(p.problems) {
		return api.Problem{}, false
	}
	return p.problems[index-p.from], true
}

// Render implements app.Composer.
func (p *Pane) Render() app.UI {
	summary := p.Session.Summary()
	items := make([]app.UI, len(p.problems))
	fixable := false
	for i, problem := range p.problems {
		layer := p.Session.Layer(problem.Shown.Layer)
		items[i] = &item{Session: p.Session, Problem: problem, Layer: layer, Current: p.cursor.isOn(p.from + i), Refusal: p.Session.Refusal(layer)}
		fixable = fixable || len(problem.Shown.Fixes) > 0
	}
	var review, dialog app.UI
	if fixable || p.total() > len(p.problems) {
		review = app.Button().Class("ghost").OnClick(p.onReview).Body(ui.Icon(ui.IconCheck), app.Text("Review all fixes"))
	}
	if p.reviewing {
		dialog = &reviewDialog{Session: p.Session, close: p.closeReview}
	}
	title := app.Button().TabIndex(-1).OnClick(p.onTitle).Text("Problems")
	if !p.alone {
		title.DataSet("testid", "tab-problems")
	}
	body := p.renderNone()
	if p.total() > 0 {
		body = app.Ul().Style("padding-block", p.undrawn()).Body(items...)
	}
	return app.Section().ID("problems").Class("pane problems").Aria("label", "Problems").Body(
		app.Div().Class("head").Body(
			app.H2().Body(title),
			app.Span().Class("counts").Body(count(summary.Errors, "error"), count(summary.Warnings, "warning")),
			app.Span().Class("sp").Body(review),
		),
		app.Div().Class("problem-list").TabIndex(0).Role("group").Aria("label", "List of problems").Body(body),
		dialog,
	)
}

func count(n int, severity string) app.UI {
	if n == 0 {
		return nil
	}
	number, noun, _ := strings.Cut(ui.Count(n, severity), " ")
	return app.Span().Class("cnt", severity).Body(ui.SeverityIcon(severity), app.Text(number+" "), app.Span().Class("noun").Text(noun))
}

func (p *Pane) renderNone() app.UI {
	s := p.Session
	checked := "Checked: " + s.Dialect().Checks + "."
	if !s.Stack().Validates() {
		checked = "Only the syntax was checked. Switch on Check keys and values in the layers' options."
	}
	return app.Div().Class("no-problems").Body(
		ui.Icon(ui.IconCheck),
		app.Div().Body(app.H3().Text("No problems in "+ui.Count(s.LayersInUse(), "layer")), app.P().Body(ui.Prose(checked))),
	)
}

func (p *Pane) onTitle(app.Context, app.Event) { p.list().Call("focus") }

func (p *Pane) onReview(ctx app.Context, _ app.Event) {
	p.reviewing = true
	ui.Flush(ctx)
}

func (p *Pane) closeReview() {
	p.reviewing = false
	p.Update()
}
