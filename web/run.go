// Package web is the confblame page: its frame, and how it starts. The panes are in
// the packages below it, and share one session.Session.
package web

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/embed"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// Run draws the page and never returns.
func Run() {
	storage.Prepare()
	app.RouteWithRegexp(".*", &root{})
	app.RunWhenOnBrowser()
}

// root starts the session, and draws the workbench or, where the link asks for it, the embed.
type root struct {
	app.Compo

	session *session.Session
	opener  *opener
	// drawing says that there is something to draw, and revealed that it is whole and can be seen.
	drawing, revealed bool
}

func (r *root) OnMount(ctx app.Context) {
	// go-app would take over links and the history, to route among pages that this site does not have.
	app.Window().Set("onclick", nil)
	app.Window().Set("onpopstate", nil)

	link, _ := stack.ParseLink(fragment())
	embedded := link != nil && link.Embed || link == nil && asksForEmbed(fragment())
	ask := client.New().Ask
	r.session = session.New(session.Host{Ask: ask, Later: later(ctx), Drawn: drawn(ctx), ReadOnly: embedded, Follow: follow})
	r.session.On(r, session.OnState|session.OnStack|session.OnMessage, r.follow)
	r.opener = startOpener(r, r.session, ask)
}

// follow keeps up with the session. The panes are drawn under the cover while the engine works on its first answer.
func (r *root) follow() {
	s := r.session
	// An attribute is cheaper than drawing the root twice for each key press.
	r.JSValue().Call("setAttribute", "data-state", string(s.State()))
	if !r.drawing && (s.Loads() > 0 || s.Failed()) {
		r.drawing = true
		r.Update()
	}
	if !r.revealed && (s.State() == session.Ready || s.Failed()) {
		r.revealed = true
		client.Reveal()
	}
}

func later(ctx app.Context) func(func()) {
	return func(run func()) {
		ctx.Dispatcher().Dispatch(app.Dispatch{Mode: app.Next, Function: func(app.Context) {
			run()
			ui.Flush(ctx)
		}})
	}
}

func drawn(ctx app.Context) func(func()) {
	return func(run func()) {
		ctx.Dispatcher().Dispatch(app.Dispatch{Mode: app.Defer, Function: func(app.Context) { run() }})
		ui.Flush(ctx)
	}
}

func (r *root) Render() app.UI {
	page := app.Div().Class("app").DataSet("testid", "app").DataSet("state", string(session.Loading))
	switch {
	case !r.drawing:
		return page
	case !r.session.ReadOnly():
		return page.Body(&workbench{Session: r.session, opener: r.opener})
	}
	var view app.UI
	if !r.session.IsEmpty() {
		view = &embed.View{Session: r.session, Masked: r.session.Stack().Masked}
	}
	return page.Class("embedded").Body(&notices{Session: r.session}, view)
}
