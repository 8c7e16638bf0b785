package storage

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// try turns an exception of the browser, which reaches Go as a panic, into an error.
func try(call func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = errors.New(strings.TrimPrefix(fmt.Sprint(thrown), "JavaScript error: "))
		}
	}()
	call()
	return nil
}

// global reads a property of the window that throws where storage is blocked. From
// a call that is a panic; from a plain read it would end the program.
func global(name string) app.Value {
	return app.Window().Get("Reflect").Call("get", app.Window(), name)
}

// Prepare must run before go-app starts, which reads localStorage without that care.
func Prepare() {
	usable := false
	_ = try(func() { usable = global("localStorage").Truthy() })
	if !usable {
		app.Window().Get("Object").Call("defineProperty", app.Window(), "localStorage", map[string]any{"value": map[string]any{}})
	}
}

// readItem gives an empty text where the storage area is blocked or has no such item.
func readItem(area, key string) (text string) {
	_ = try(func() {
		if item := global(area).Call("getItem", key); item.Truthy() {
			text = item.String()
		}
	})
	return text
}

// writeItem removes an item whose text is empty. It fails in silence: what it keeps is
// a convenience, and never the user's text.
func writeItem(area, key, text string) {
	_ = try(func() {
		if text == "" {
			global(area).Call("removeItem", key)
		} else {
			global(area).Call("setItem", key, text)
		}
	})
}

const (
	tabKey    = "confblame-tab"
	paintTime = 16 * time.Millisecond
	// quietTime is the pause in another tab's typing after which a visible one catches up.
	quietTime = 500 * time.Millisecond
)

// window is the Browser of a real page.
type window struct {
	database
	channel app.Value
}

func (window) Recall() string        { return readItem("sessionStorage", tabKey) }
func (window) Note(notes string)     { writeItem("sessionStorage", tabKey, notes) }
func (w window) Tell(message string) { _ = try(func() { w.channel.Call("postMessage", message) }) }
func (window) Now() time.Time        { return time.Now() }
func (window) Forgetful() bool       { return ReadPreferences().Forgetful }
func (window) SetForgetful(on bool)  { ChangePreferences(func(p *Preferences) { p.Forgetful = on }) }

func (window) ShowsDialog() bool {
	return ui.Document().Call("querySelector", "dialog[open], :popover-open").Truthy()
}

// Open calls ready, with a keeper that is tied to the page's events, once the database is open or has been refused.
func Open(owner session.Component, s *session.Session, ready func(*Keeper)) {
	openDatabase(func(db database) {
		s.Later(func() {
			w := &window{database: db}
			k := NewKeeper(owner, s, w)
			quiet := followOtherTabs(s, k)
			// Without a channel, a tab still finds out at its next write what the others have done.
			_ = try(func() {
				w.channel = global("BroadcastChannel").New("confblame")
				ui.Listen(w.channel, "message", func(e app.Event) {
					message := e.Get("data").String()
					s.Later(func() { k.Hear(message) })
					quiet.Reset(quietTime)
				})
			})
			s.On(owner, session.OnState|session.OnTab, func() { saveOncePainted(s, k) })
			// A phone may end a hidden page without a word, and an engine that fails is never ready.
			ui.Listen(ui.Document(), "visibilitychange", func(app.Event) { k.Save() })
			ui.Listen(app.Window(), "pagehide", func(app.Event) { k.Close() })
			ready(k)
		})
	})
}

// followOtherTabs has a visible tab catch up when the user comes to it, and when the timer that it returns runs out.
func followOtherTabs(s *session.Session, k *Keeper) (quiet *time.Timer) {
	catchUp := func() {
		s.Later(func() {
			if !ui.Document().Get("hidden").Bool() && k.CatchUp() {
				quiet.Reset(quietTime)
			}
		})
	}
	ui.Listen(app.Window(), "focus", func(app.Event) { catchUp() })
	ui.Listen(ui.Document(), "visibilitychange", func(app.Event) { catchUp() })
	return time.AfterFunc(quietTime, catchUp)
}

func saveOncePainted(s *session.Session, k *Keeper) {
	if s.State() != session.Ready {
		return
	}
	time.AfterFunc(paintTime, func() {
		s.Later(func() {
			if s.State() == session.Ready {
				k.Save()
			}
		})
	})
}
