package rail

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/ui"
)

// withCommand lists the dialects whose command is on offer: the one in use, or any while no tool is.
func withCommand(s *session.Session) (dialects []api.Dialect) {
	all := s.Catalog().Dialects
	for _, d := range all {
		if d.Hint != "" && (d.Name == s.Dialect().Name || s.Dialect().Name == all[0].Name) {
			dialects = append(dialects, d)
		}
	}
	return dialects
}

func renderCommand(s *session.Session, d api.Dialect) app.UI {
	return app.Div().Class("command").Body(
		app.Code().TabIndex(0).Role("group").Aria("label", "The command").Text(d.Hint),
		app.Button().Class("ghost").Body(ui.Icon(ui.IconCopy), app.Text("Copy")).
			OnClick(func(app.Context, app.Event) { share.Copy(s, d.Hint, "Copied the command") }, d.Name),
	)
}

// commandDialog offers a dialect's command, and takes its output. Its owner draws it.
type commandDialog struct{ dialect *api.Dialect }

func (c *commandDialog) items(s *session.Session) (items []ui.Item) {
	for _, d := range withCommand(s) {
		items = append(items, ui.Item{Text: "What " + d.Title + " loads on a machine…", Icon: ui.IconTerminal, Do: func(app.Context) { c.dialect = &d }})
	}
	return items
}

func (c *commandDialog) render(s *session.Session) app.UI {
	if c.dialect == nil {
		return nil
	}
	d := *c.dialect
	// The event of the paste itself has no clipboard left by the time that it is handled.
	onInput := func(ctx app.Context, e app.Event) {
		if e.Get("inputType").String() == "insertFromPaste" {
			c.dialect = nil
			s.Paste(e.Get("target").Get("value").String())
			ui.Flush(ctx)
		}
	}
	return &ui.Dialog{
		Title: "What " + d.Title + " loads on a machine", Class: "ask", OnClose: func(app.Context) { c.dialect = nil },
		Content: func() app.UI {
			return app.Div().Body(
				app.P().Text("Run this where "+d.Title+" runs. It installs nothing, changes nothing and sends nothing."),
				renderCommand(s, d),
				app.Textarea().Class("field").Rows(2).Placeholder("Paste what it prints here").Aria("label", "What the command printed").OnInput(onInput),
			)
		},
	}
}
