// Package share takes a stack and its result out of the page: links, reports,
// downloads and the clipboard.
package share

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Copy puts text on the clipboard, and then says done.
func Copy(s *session.Session, text, done string) {
	const refused = "The browser did not allow copying. Try again, or select the text."
	window := app.Window()
	switch clipboard := window.Get("navigator").Get("clipboard"); {
	case ui.Copy(text):
		s.Say(done)
	case !clipboard.Truthy():
		s.Say(refused)
	default:
		writes := window.Get("Array").Call("of", clipboard.Call("writeText", text))
		window.Get("Promise").Call("allSettled", writes).Then(func(outcomes app.Value) {
			if outcomes.Index(0).Get("status").String() != "fulfilled" {
				done = refused
			}
			s.Later(func() { s.Say(done) })
		})
	}
}

// CopyButton copies the whole effective config in a format.
func CopyButton(s *session.Session, format string) app.UI {
	return app.Button().Type("button").Class("ghost copy").Aria("label", "Copy the effective config").Disabled(broken(s)).
		Body(ui.Icon(ui.IconCopy), app.Span().Text("Copy")).
		OnClick(func(app.Context, app.Event) {
			export(s, format, func(file *api.Export) { Copy(s, file.Text, "Copied the effective config") })
		}, format)
}

// CopyLink copies a link to what is on screen, with secrets masked.
func CopyLink(s *session.Session) {
	s.Ask(api.Request{Share: query(s, false)}, func(reply api.Reply) {
		if reply.Share == nil {
			s.Say("No link was made: " + reply.Error)
			return
		}
		done := "Link copied. Anyone with it can read these files."
		if masked := len(reply.Share.Masked); masked > 0 {
			done = "Link copied, with " + ui.Count(masked, "secret") + " masked. Anyone with it can read these files."
		}
		Copy(s, reply.Share.URL, done)
	})
}

// Base returns the page's address without its fragment.
func Base() string {
	base, _, _ := strings.Cut(app.Window().Get("location").Get("href").String(), "#")
	return base
}

func query(s *session.Session, keepSecrets bool) *api.ShareQuery {
	view := s.View()
	query := &api.ShareQuery{Base: Base(), KeepSecrets: keepSecrets}
	if view.Why {
		query.Key = view.Key
	}
	if view.Tab != session.TabMerged {
		query.Tab = view.Tab
	}
	return query
}

func broken(s *session.Session) bool { return s.Summary().Broken != nil }

func export(s *session.Session, format string, use func(*api.Export)) {
	s.Ask(api.Request{Export: &api.ExportQuery{Format: format}}, func(reply api.Reply) {
		if reply.Export == nil {
			s.Say("Nothing was written: " + reply.Error)
			return
		}
		use(reply.Export)
	})
}
