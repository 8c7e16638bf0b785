package web

import (
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

const (
	toastTime = 7 * time.Second
	// quietTime is the pause in typing after which a new count of problems is spoken.
	quietTime = time.Second
)

// notices draws the session's notices as bars.
type notices struct {
	app.Compo
	Session *session.Session
}

func (n *notices) OnMount(app.Context) { n.Session.Watch(n, session.OnMessage) }

func (n *notices) Render() app.UI {
	var bars []app.UI
	for _, notice := range n.Session.Notices() {
		bars = append(bars, &bar{Notice: notice, Dismiss: func() { n.Session.Dismiss(notice.ID) }})
	}
	return app.Div().Class("bars").Body(bars...)
}

// bar is one notice. Its handlers read its fields, since go-app keeps the first of two like closures.
type bar struct {
	app.Compo
	Notice  session.Notice
	Dismiss func()
}

func (b *bar) Render() app.UI {
	icon, role, class := ui.IconInfo, "status", ""
	if b.Notice.Error {
		icon, role, class = ui.IconError, "alert", "error"
	}
	parts := append([]app.UI{ui.Icon(icon), ui.Prose(b.Notice.Text)}, buttons(func() []session.Action { return b.Notice.Actions })...)
	if !b.Notice.Lasting {
		parts = append(parts, app.Button().Class("ghost").Aria("label", "Dismiss").OnClick(b.onDismiss).Body(ui.Icon(ui.IconClose)))
	}
	return app.Div().Class("banner", class).Role(role).DataSet("notice", b.Notice.ID).Body(parts...)
}

func (b *bar) onDismiss(app.Context, app.Event) { b.Dismiss() }

func buttons(actions func() []session.Action) []app.UI {
	var all []app.UI
	for i, action := range actions() {
		all = append(all, app.Button().Class("btn sm").Text(action.Title).OnClick(func(app.Context, app.Event) {
			if now := actions(); i < len(now) {
				now[i].Do()
			}
		}, i))
	}
	return all
}

// toaster shows the toast, and holds the page's one live region.
type toaster struct {
	app.Compo
	Session *session.Session

	shown      *session.Toast
	spoken     string
	hide, tell *time.Timer
}

func (t *toaster) OnMount(app.Context) {
	s := t.Session
	t.hide, t.tell = t.timer(t.expire), t.timer(t.tellProblems)
	t.spoken = problemCount(s)
	s.On(t, session.OnSummary, func() { t.tell.Reset(quietTime) })
	s.On(t, session.OnMessage, func() {
		if s.Toast() != t.shown {
			t.shown = s.Toast()
			t.hide.Reset(toastTime)
		}
		t.Update()
	})
}

func (t *toaster) timer(run func()) *time.Timer {
	timer := time.AfterFunc(time.Hour, func() { t.Session.Later(run) })
	timer.Stop()
	return timer
}

func (t *toaster) expire() {
	if t.JSValue().Call("matches", ":hover, :focus-within").Bool() {
		t.hide.Reset(toastTime)
	} else {
		t.Session.DismissToast()
	}
}

func (t *toaster) tellProblems() {
	if count := problemCount(t.Session); count != t.spoken {
		t.spoken = count
		t.Session.Announce(count)
	}
}

func problemCount(s *session.Session) string {
	summary := s.Summary()
	if summary.Errors+summary.Warnings == 0 {
		return "No problems"
	}
	return ui.Count(summary.Errors, "error") + ", " + ui.Count(summary.Warnings, "warning")
}

func (t *toaster) Render() app.UI {
	var toast app.UI
	if t.shown != nil {
		toast = app.Div().Class("toast").Body(append([]app.UI{ui.Prose(t.shown.Text)}, buttons(t.actions)...)...)
	}
	return app.Div().Class("toaster").Body(
		app.Div().Class("sr").Aria("live", "polite").Aria("atomic", true).Text(ui.Plain(t.Session.Announcement())),
		toast,
	)
}

// actions are those of the toast, each of which also takes it away.
func (t *toaster) actions() []session.Action {
	var actions []session.Action
	if t.shown != nil {
		for _, action := range t.shown.Actions {
			actions = append(actions, session.Action{Title: action.Title, Do: func() {
				t.Session.DismissToast()
				action.Do()
			}})
		}
	}
	return actions
}
