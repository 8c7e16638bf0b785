package web

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/editor"
	"github.com/confblame/confblame/web/problems"
	"github.com/confblame/confblame/web/rail"
	"github.com/confblame/confblame/web/result"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// phoneQuery matches where layout.css shows one pane at a time.
const phoneQuery = "(width < 700px)"

// workbench lays out the panes. All stay mounted; the style sheet hides those that do not fit.
type workbench struct {
	app.Compo
	Session *session.Session
	opener  *opener

	// The shortcuts call into these two.
	editor   *editor.Pane
	problems *problems.Pane

	phone, offlineReady, showShortcuts bool
}

func (w *workbench) OnInit() {
	w.editor, w.problems = &editor.Pane{Session: w.Session}, &problems.Pane{Session: w.Session}
}

func (w *workbench) OnMount(app.Context) {
	s := w.Session
	s.Watch(w, session.OnStack|session.OnScreen)
	w.listenForShortcuts()

	query := app.Window().Call("matchMedia", phoneQuery)
	fit := func() {
		w.phone = query.Get("matches").Bool()
		w.problems.SetAlone(w.phone)
		w.Update()
	}
	fit()
	ui.Listen(query, "change", func(app.Event) { s.Later(fit) })

	client.OnOfflineReady(func() {
		s.Later(func() {
			w.offlineReady = true
			w.Update()
		})
	})
	client.OnUpdate(func() {
		s.Later(func() {
			s.Notify(session.Notice{ID: noticeUpdate, Text: "A new version of confblame is ready.", Actions: []session.Action{{Title: "Reload", Do: w.opener.reload}}})
		})
	})
}

func (w *workbench) Render() app.UI {
	s := w.Session
	page := app.Div().Class("workbench").DataSet("screen", s.View().Screen)
	var empty, shortcuts, screens app.UI
	if s.IsEmpty() {
		page.Class("is-empty")
		empty = &rail.Empty{Session: s}
	}
	if w.showShortcuts {
		shortcuts = shortcutsDialog(func() { w.showShortcuts = false })
	}
	if w.phone {
		screens = &screenBar{Session: s}
	}
	return page.Body(
		&topBar{Session: s, opener: w.opener, showShortcuts: w.openShortcuts},
		&notices{Session: s},
		app.Main().Body(
			&rail.Pane{Session: s, OfflineReady: w.offlineReady},
			&splitter{Split: railSplit},
			app.Div().Class("work").Body(
				app.Div().Class("middle").Body(w.editor, &splitter{Split: editorSplit}, w.problems),
				&splitter{Split: middleSplit},
				&result.Pane{Session: s},
			),
			empty,
		),
		&footer{Session: s},
		&toaster{Session: s},
		app.Div().Body(screens),
		shortcuts,
	)
}

func (w *workbench) openShortcuts() {
	w.showShortcuts = true
	w.Update()
}
