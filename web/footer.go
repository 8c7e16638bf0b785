package web

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/ui"
)

// footer has the status line, and the bars that come and go with typing: down here they move nothing.
type footer struct {
	app.Compo
	Session *session.Session

	// declined is the suggested dialect that the user has waved away.
	declined string
}

func (f *footer) OnMount(app.Context) { f.Session.Watch(f, session.OnSummary|session.OnStack) }

func (f *footer) Render() app.UI {
	s, summary := f.Session, f.Session.Summary()
	hint := func(key, text string) app.UI {
		return app.Span().Class("key-hint").Body(app.Kbd().Text(key), app.Text(text))
	}
	return app.Footer().Body(
		app.Div().Class("bars").Body(f.renderBar(), f.renderPlaceholders()),
		app.Div().Class("status").Body(
			app.Span().Title("confblame "+s.Catalog().Version).Text("Rules of "+s.Dialect().Rules),
			app.Span().Text(ui.Count(summary.Set, "key")+" set by "+ui.Count(s.LayersInUse(), "layer")),
			app.Span().Class("sp"),
			hint("F8", "next problem"), hint("Enter", "why this value"), hint("?", "shortcuts"),
		),
	)
}

// renderPlaceholders marks a masked stack for as long as it is one, wherever it was opened from.
func (f *footer) renderPlaceholders() app.UI {
	if text := share.Placeholders(f.Session); text != "" {
		return &bar{Notice: session.Notice{ID: "placeholders", Text: text, Lasting: true}}
	}
	return nil
}

func (f *footer) renderBar() app.UI {
	s := f.Session
	suggested := s.DialectNamed(s.Summary().LooksLike)
	switch {
	case s.IsExample():
		return &bar{Notice: session.Notice{
			ID: "example", Text: "This is an example. Paste or drop your own to replace it.", Lasting: true,
			Actions: []session.Action{{Title: "Start empty", Do: s.StartEmpty}},
		}}
	case suggested.Name != "" && suggested.Name != f.declined:
		return &bar{Dismiss: func() { f.declined = suggested.Name }, Notice: session.Notice{
			ID: "dialect", Text: "This looks like " + suggested.Title + " config, which merges by other rules than " + s.Dialect().Title + ".",
			Actions: []session.Action{{Title: "Switch to " + suggested.Title, Do: func() { s.ChooseDialect(suggested.Name) }}},
		}}
	}
	return nil
}

// screenBar switches among the panes of a phone.
type screenBar struct {
	app.Compo
	Session *session.Session
}

func (b *screenBar) OnMount(app.Context) { b.Session.Watch(b, session.OnSummary|session.OnScreen) }

func (b *screenBar) Render() app.UI {
	s, summary := b.Session, b.Session.Summary()
	button := func(screen, text string, mark app.UI) app.HTMLButton {
		return app.Button().Aria("current", s.View().Screen == screen).
			OnClick(func(app.Context, app.Event) { s.ShowScreen(screen) }).Body(mark, app.Text(text))
	}
	mark := ui.Icon(ui.IconCheck)
	if total := summary.Errors + summary.Warnings; total > 0 {
		severity := "warning"
		if summary.Errors > 0 {
			severity = "error"
		}
		mark = app.Span().Class("cnt", severity).Body(ui.SeverityIcon(severity), app.Text(ui.Number(total)+" "))
	}
	return app.Nav().Class("screens").Aria("label", "Panes").Body(
		button(session.ScreenLayers, "Layers", ui.Icon(ui.IconLayers)),
		button(session.ScreenEditor, "Edit", ui.Icon(ui.IconEdit)),
		button(session.ScreenResult, "Result", ui.Icon(ui.IconMinimize)),
		button(session.ScreenProblems, "Problems", mark).DataSet("testid", "tab-problems"),
	)
}
