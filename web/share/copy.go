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
		settled(s, clipboard.Call("writeText", text), func(_ app.Value, ok bool) {
			if !ok {
				done = refused
			}
			s.Say(done)
		})
	}
}

// settled calls then with a promise's value, and whether it was kept.
func settled(s *session.Session, promise app.Value, then func(value app.Value, ok bool)) {
	window := app.Window()
	window.Get("Promise").Call("allSettled", window.Get("Array").Call("of", promise)).Then(func(outcomes app.Value) {
		outcome := outcomes.Index(0)
		s.Later(func() { then(outcome.Get("value"), outcome.Get("status").String() == "fulfilled") })
	})
}

// CopyButton copies the whole effective config in a format.
func CopyButton(s *session.Session, format string) app.UI {
	return app.Button().Type("button").Class("ghost copy").Aria("label", "Copy the effective config").Disabled(broken(s)).
		Body(ui.Icon(ui.IconCopy), app.Span().Text("Copy")).
		OnClick(func(app.Context, app.Event) {
			export(s, api.ExportQuery{Format: format}, func(file *api.Export) {
				done := "Copied the effective config"
				if warning := Placeholders(s); warning != "" {
					done += ". " + warning
				}
				Copy(s, file.Text, done)
			})
		}, format)
}

// CopyLink copies a link to what is on screen, with secrets masked.
func CopyLink(s *session.Session) {
	s.Ask(api.Request{Share: query(s)}, func(reply api.Reply) {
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

// publicBase returns where a link leads. The path of a local file would be dead for
// any reader and would name the user's folders, so it gives way to the bare name.
func publicBase(s *session.Session) string {
	if site := s.Catalog().Site; site != "" {
		return site
	}
	if base := Base(); strings.HasPrefix(base, "http") {
		return base
	}
	return singleFileName
}

func query(s *session.Session) *api.ShareQuery {
	view := s.View()
	query := &api.ShareQuery{Base: publicBase(s), LinkOnly: true}
	if view.Tab == session.TabDiff {
		query.Diff = s.Comparison()
	}
	if view.Why {
		query.Key = view.Key
	}
	if view.Tab != session.TabMerged {
		query.Tab = view.Tab
	}
	return query
}

func broken(s *session.Session) bool { return s.Summary().Broken != nil }

func export(s *session.Session, query api.ExportQuery, use func(*api.Export)) {
	request := api.Request{Export: &query}
	if query.Format != api.FormatStack {
		request.Stack = s.Exported()
	}
	s.Ask(request, func(reply api.Reply) {
		if reply.Export == nil {
			s.Say("Nothing was written: " + reply.Error)
			return
		}
		use(reply.Export)
	})
}
