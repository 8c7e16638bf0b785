package web

import (
	"math/rand/v2"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// trail gives each jump to a source an entry in the browser's history, so that Back returns.
// An entry holds only numbers: the browser keeps its history on the disk.
type trail struct {
	session *session.Session
	// visit tells the entries of the work that is loaded from all others. It is 0 while none is.
	visit int
	views []session.View
	at    int
}

func (t *trail) leave() { t.visit = 0 }

func (t *trail) begin() {
	t.visit, t.views, t.at = 1+rand.IntN(1<<30), make([]session.View, 1), 0
	t.write("replaceState")
}

func (t *trail) write(method string) {
	app.Window().Get("history").Call(method, map[string]any{"visit": t.visit, "at": t.at}, "")
}

func (t *trail) isOnTrail() bool {
	state := app.Window().Get("history").Get("state")
	return state.Truthy() && state.Get("visit").Truthy() && state.Get("visit").Int() == t.visit
}

func (t *trail) follow(owner session.Component) {
	s := t.session
	s.On(owner, session.OnJump, func() {
		if s.Jumped().Line > 0 && t.visit != 0 {
			t.write("replaceState")
			t.views = append(t.views[:t.at], s.View(), session.View{})
			t.at++
			t.write("pushState")
		}
	})
	ui.Listen(app.Window(), "popstate", func(app.Event) {
		s.Later(func() {
			if !t.isOnTrail() {
				return
			}
			t.views[t.at] = s.View()
			t.at = min(app.Window().Get("history").Get("state").Get("at").Int(), len(t.views)-1)
			if _, stillThere := s.LayerNamed(t.views[t.at].Open); stillThere {
				s.SetView(t.views[t.at])
			}
		})
	})
}
