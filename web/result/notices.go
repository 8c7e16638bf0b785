package result

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// outOfDate says that the rows are not those of the text, while a layer does not parse.
func (p *Pane) outOfDate() app.UI {
	s := p.Session
	broken := s.Summary().Broken
	if broken == nil {
		return nil
	}
	where := badgeOf(s, *broken).Label
	if broken.Line > 0 {
		where += ":" + strconv.Itoa(broken.Line)
	}
	return app.P().Class("out-of-date").DataSet("testid", "out-of-date").Body(
		ui.Icon(ui.IconWarning),
		app.Span().Body(
			app.B().Text("Out of date: "),
			app.Button().Type("button").Text(where).OnClick(p.onBroken),
			app.Text(" does not parse"),
		),
	)
}

func (p *Pane) onBroken(app.Context, app.Event) {
	if broken := p.Session.Summary().Broken; broken != nil {
		p.Session.Jump(*broken)
	}
}

// nothing says why a view has no rows, and offers the way out.
func (p *Pane) nothing() app.UI {
	s, l := p.Session, p.list
	if l.tab == "" || l.tab == session.TabScript || l.total > 0 {
		return app.Text("")
	}
	var title, detail app.UI
	var actions []app.UI
	action := func(text string, do func()) app.HTMLButton {
		button := app.Button().Type("button").Class("btn sm").Text(text).OnClick(func(app.Context, app.Event) { do() }, text)
		actions = append(actions, button)
		return button
	}
	_, ofLayer := s.LayerNamed(p.choices.file)
	switch {
	case s.Summary().NoResult != "":
		title, detail = app.Text("No result"), ui.Prose(s.Summary().NoResult+". Choose another "+contextNoun(s)+".")
	case l.tab == session.TabBlame && (p.choices.only != "" || ofLayer):
		title = app.Text("No value passes these filters")
		action("Clear the filters", func() {
			p.choices.only, p.choices.file = "", ""
			p.refilter()
		})
	case l.find != "":
		subject := "No key matches "
		if l.tab == session.TabDiff {
			subject = "No change matches "
		}
		title = app.Span().Body(app.Text(subject), app.Code().Text(l.find))
		for _, key := range l.nearest {
			detail = app.Text("The nearest keys:")
			action(key, func() { s.SetFind(key) }).Class("near")
		}
		action("Clear the search", func() { s.SetFind("") })
	case l.tab == session.TabDiff:
		title = app.Text("No effective change")
		detail = app.Text("Every value is the same as in the baseline. Edit a layer, or compare with another baseline.")
	case s.Summary().Leaves > 0:
		title = app.Text("No layer sets a value")
		action("Show the defaults", func() { p.showAll(true) })
	default:
		title, detail = app.Text("Nothing to merge yet"), app.Text("Each value appears here with the line that set it.")
	}
	return app.Div().Class("nothing").DataSet("testid", "nothing").Body(
		app.H3().Body(title), app.P().Body(detail), app.Div().Body(actions...),
	)
}
