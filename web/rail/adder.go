package rail

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

const blankName = "layer.yaml"

// adder is the Add layer menu.
type adder struct {
	app.Compo
	Session *session.Session

	templates templatePicker
	command   commandDialog
}

func (a *adder) Render() app.UI {
	return app.Div().Class("adder").Body(
		ui.Menu(ui.Trigger{Text: "Add layer", Icon: ui.IconPlus, Class: "btn"}, a.items),
		app.P().Text("or paste YAML, or drop files and folders anywhere"),
		a.templates.render(a.Session),
		a.command.render(a.Session),
	)
}

func (a *adder) items() []ui.Item {
	s := a.Session
	return append([]ui.Item{
		{Text: "Blank", Icon: ui.IconEdit, Do: func(app.Context) { s.AddBlank(stack.Config, blankName) }},
		{Text: "Files…", Icon: ui.IconFile, Do: func(app.Context) { clickInput("add-files") }},
		{Text: "Folder…", Icon: ui.IconFolder, Do: func(app.Context) { clickInput("add-folder") }},
		{Text: "Template…", Icon: ui.IconLayers, Do: func(app.Context) { a.templates.open = true }},
	}, append(DialectItems(s), a.command.items(s)...)...)
}

// DialectItems are the entries of the Add layer menu that the dialect in use declares.
func DialectItems(s *session.Session) (items []ui.Item) {
	for _, kind := range s.Dialect().SourceKinds {
		if kind.Title != "" {
			items = append(items, kindItem(s, kind))
		}
	}
	return items
}

// kindItem adds a source of one of the dialect's own kinds.
func kindItem(s *session.Session, kind api.SourceKind) ui.Item {
	switch {
	case stack.Source{Kind: kind.Name}.IsSetting():
		return ui.Item{Text: kind.Title, Icon: ui.IconTerminal, Do: func(app.Context) { s.AddSettings() }}
	case kind.Folder: // the dialect knows its own folders when they arrive
		return ui.Item{Text: kind.Title + "…", Icon: ui.IconFolder, Do: func(app.Context) { clickInput("add-folder") }}
	}
	return ui.Item{Text: kind.Title, Icon: ui.IconTerminal, Do: func(app.Context) { s.AddBlank(kind.Name, kind.Title) }}
}

// Empty fills the page while there are no layers.
type Empty struct {
	app.Compo
	Session *session.Session

	templates templatePicker
}

// OnMount keeps the dialect's hints current.
func (e *Empty) OnMount(app.Context) { e.Session.Watch(e, session.OnSummary) }

// Render implements app.Composer.
func (e *Empty) Render() app.UI {
	button := func(icon ui.Glyph, text string, do func()) app.UI {
		return app.Button().Class("btn").OnClick(func(ctx app.Context, _ app.Event) {
			do()
			ui.Flush(ctx)
		}).Body(ui.Icon(icon), app.Text(text))
	}
	return app.Section().ID("start").Class("empty").Aria("label", "Start").Body(
		app.Div().Body(
			ui.Logo(),
			app.H2().Text("Drop config files or a folder here"),
			app.P().Text("See what they add up to, and which line decides each value. Nothing leaves this browser."),
			app.Div().Class("empty-actions").Body(
				button(ui.IconEdit, "Paste YAML", func() { e.Session.AwaitPastes(blankName) }),
				button(ui.IconFile, "Choose files", func() { clickInput("add-files") }),
				button(ui.IconFolder, "Choose folder", func() { clickInput("add-folder") }),
				button(ui.IconLayers, "Start from a template", func() { e.templates.open = true }),
			),
			e.renderHints(),
		),
		e.templates.render(e.Session),
	)
}

func (e *Empty) renderHints() app.UI {
	dialect := e.Session.Dialect()
	var hints []app.UI
	if len(dialect.Locations) > 0 {
		hints = append(hints, app.H3().Text("Where "+dialect.Title+" keeps its files"), app.Ul().Body(
			app.Range(dialect.Locations).Slice(func(i int) app.UI { return app.Li().Body(app.Code().Text(dialect.Locations[i])) }),
		))
	}
	for _, d := range withCommand(e.Session) {
		hints = append(hints, app.H3().Text("Run this where "+d.Title+" runs, and paste what it prints"), renderCommand(e.Session, d))
	}
	return app.Div().Class("empty-hints").Body(hints...)
}
