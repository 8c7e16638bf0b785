package web

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/result"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

type topBar struct {
	app.Compo
	Session       *session.Session
	opener        *opener
	showShortcuts func()

	showSaved bool
	// asking is the question that is up, if one is.
	asking *question
}

func (t *topBar) OnMount(app.Context) {
	// The markup cannot say this: an option's state is the user's once they have touched it.
	choose := func() { t.JSValue().Call("querySelector", "select").Set("value", t.Session.Summary().Dialect) }
	t.Session.On(t, session.OnSummary, choose)
	choose()
}

func (t *topBar) Render() app.UI {
	s := t.Session
	dialects := s.Catalog().Dialects
	var dialog app.UI
	if t.showSaved {
		dialog = &savedWorkDialog{opener: t.opener, close: func() { t.showSaved = false }}
	} else if t.asking != nil {
		dialog = t.asking.render(func() { t.asking = nil })
	}
	return app.Header().Class("top").Body(
		app.Div().Class("top-start").Body(
			app.H1().Body(ui.Logo(), app.Span().Text("confblame")),
			app.Span().Class("dialect").Body(
				app.Select().Class("btn").Aria("label", "Dialect").Title("Whose rules to merge and check by").DataSet("testid", "dialect").OnChange(t.onDialect).Body(
					app.Range(dialects).Slice(func(i int) app.UI {
						return app.Option().Value(dialects[i].Name).Selected(dialects[i].Name == s.Summary().Dialect).Text(dialects[i].Title)
					}),
				),
				ui.Icon(ui.IconDown),
			),
			&versionPicker{Session: s},
			ui.Menu(ui.Trigger{Text: "Examples", Chevron: true, Class: "ghost examples"}, t.exampleItems),
		),
		&result.Find{Session: s},
		app.Div().Class("top-end").Body(
			ui.Menu(ui.Trigger{Icon: ui.IconMoon, Label: "Theme", Class: "ghost roomy"}, themeItems),
			ui.Menu(ui.Trigger{Icon: ui.IconMore, Label: "Menu", TestID: "menu"}, t.menuItems),
			&share.Download{Session: s},
			&share.Button{Session: s},
		),
		dialog,
	)
}

func (t *topBar) onDialect(ctx app.Context, _ app.Event) {
	t.Session.ChooseDialect(ctx.JSSrc().Get("value").String())
}

func (t *topBar) exampleItems() []ui.Item {
	s := t.Session
	var items []ui.Item
	for _, example := range s.Catalog().Examples {
		items = append(items, ui.Item{Text: example.Title, Hint: example.Summary, Do: func(app.Context) { s.OpenExample(example) }})
	}
	return items
}

func themeItems() []ui.Item {
	current := storage.ReadPreferences().Theme
	item := func(text, theme string) ui.Item {
		return ui.Item{Text: text, Choice: true, Checked: theme == current, Do: func(app.Context) {
			storage.ChangePreferences(func(p *storage.Preferences) { p.Theme = theme })
			ui.SetTheme(theme)
		}}
	}
	return []ui.Item{item("Follow the system", ""), item("Light", "light"), item("Dark", "dark")}
}

func (t *topBar) menuItems() []ui.Item {
	s := t.Session
	items := []ui.Item{
		{Text: "Undo", Hint: s.UndoTitle(), Keys: modifier() + "Z", Disabled: s.UndoTitle() == "", Do: func(app.Context) { s.Undo() }},
		{Text: "Redo", Hint: s.RedoTitle(), Keys: modifier() + "Shift+Z", Disabled: s.RedoTitle() == "", Do: func(app.Context) { s.Redo() }},
		{Text: "Start empty", Do: func(app.Context) { s.StartEmpty() }},
		{Text: "Saved work…", Hint: "Open, rename or delete a stack", Do: func(app.Context) { t.showSaved = true }},
		{},
		{Text: "Keyboard shortcuts", Keys: "?", Do: func(app.Context) { t.showShortcuts() }},
	}
	if address := client.SingleFileURL(); address != "" {
		items = append(items, ui.Item{Text: "Download confblame as one file", Hint: "Opens by double-click, with no network", Do: func(app.Context) {
			share.DownloadSingleFile(s, address)
		}})
	}
	items = append(items,
		ui.Item{},
		ui.Item{Text: "Do not remember", Hint: "For a shared machine: removes what is saved, and saves nothing more", Toggle: true,
			Checked: storage.ReadPreferences().Forgetful, Do: t.toggleRemembering},
		ui.Item{Text: "Forget everything…", Hint: "Deletes all saved work, and clears every tab", Icon: ui.IconClose, Do: t.askToForget},
	)
	// A phone's top bar has no room for these two menus.
	if app.Window().Call("matchMedia", phoneQuery).Get("matches").Bool() {
		items = append(append(items, ui.Item{}, ui.Item{Text: "Examples"}), t.exampleItems()...)
		items = append(append(items, ui.Item{}, ui.Item{Text: "Theme"}), themeItems()...)
	}
	return items
}

func (t *topBar) toggleRemembering(app.Context) {
	if storage.ReadPreferences().Forgetful {
		t.opener.keeper.SetForgetful(false)
		return
	}
	t.asking = &question{
		title: "Stop remembering?", yes: "Do not remember", do: func() { t.opener.keeper.SetForgetful(true) },
		text: "This deletes every stack that is saved in this browser, and cannot be undone. Each tab keeps its open layers until it closes or reloads.",
	}
}

func (t *topBar) askToForget(app.Context) {
	t.asking = &question{
		title: "Forget everything?", yes: "Forget everything", do: t.opener.keeper.Forget,
		text: "This deletes every stack that is saved in this browser, and clears every open tab of confblame. It cannot be undone.",
	}
}
