package result

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Find is the search box that filters every view of the result.
type Find struct {
	app.Compo
	Session *session.Session
}

// OnMount implements app.Mounter.
func (f *Find) OnMount(app.Context) {
	f.Session.Watch(f, session.OnSummary)
	f.Session.On(f, session.OnFind, f.showText)
	f.showText()
}

// showText sets the value by hand, since go-app would trim it under the user's caret.
func (f *Find) showText() {
	input, text := f.JSValue().Call("querySelector", "input"), f.Session.View().Find
	if input.Get("value").String() != text {
		input.Set("value", text)
	}
}

// Render implements app.Composer.
func (f *Find) Render() app.UI {
	prompt := "Find a key or value"
	if f.Session.Dialect().Takes(stack.Env) {
		prompt = "Find a key, value or variable"
	}
	return app.Div().Class("find").Role("search").Body(
		ui.Icon(ui.IconSearch),
		app.Input().ID("find").Class("field").Type("search").DataSet("testid", "filter").Placeholder(prompt).Aria("label", prompt).
			Attr("autocomplete", "off").Attr("autocapitalize", "off").Attr("spellcheck", "false").OnInput(f.onInput).OnKeyDown(f.onKey),
		app.Kbd().Aria("hidden", true).Text("/"),
	)
}

func (f *Find) onInput(ctx app.Context, _ app.Event) {
	f.Session.SetFind(ctx.JSSrc().Get("value").String())
}

func (f *Find) onKey(_ app.Context, e app.Event) {
	switch key := e.Get("key").String(); {
	case key == "Escape" && f.Session.View().Find != "":
		f.Session.SetFind("")
	case key == "Escape", key == "Enter", key == "ArrowDown":
		focusRows()
	default:
		return
	}
	e.PreventDefault()
}
