// Package embed is the compact, read-only view of a stack for an iframe. It stores
// nothing and never takes the focus.
package embed

import (
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/result"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/ui"
)

// maxProblems is how many problems are listed; the full page has the rest.
const maxProblems = 50

// toastTime is how long a message stands in the foot.
const toastTime = 4 * time.Second

// View is the whole page of an embed.
type View struct {
	app.Compo
	Session *session.Session
	// Masked lists the "file:line" of each value that the sender masked.
	Masked []string

	// at is the place whose layer is up. Its File is empty while the result is.
	at       api.Place
	problems []api.Problem
	stop     func()
}

// OnMount implements app.Mounter.
func (v *View) OnMount(app.Context) {
	s := v.Session
	s.Watch(v, session.OnSummary|session.OnTab|session.OnMessage)
	s.On(v, session.OnMessage, func() {
		if toast := s.Toast(); toast != nil {
			time.AfterFunc(toastTime, func() {
				s.Later(func() {
					if s.Toast() == toast {
						s.DismissToast()
					}
				})
			})
		}
	})
	s.On(v, session.OnJump, func() {
		if place := s.Jumped(); place != nil {
			v.at = *place
			v.Update()
		}
	})
	s.Attach(v)
	v.stop = postHeight(v.JSValue())
}

// OnDismount implements app.Dismounter.
func (v *View) OnDismount() {
	if v.stop != nil {
		v.stop()
	}
}

// Query implements session.Pane.
func (v *View) Query(request *api.Request) { request.Problems = &api.Window{Count: maxProblems} }

// Receive implements session.Pane.
func (v *View) Receive(_ *api.Request, reply *api.Reply) {
	v.problems = reply.Problems
	v.Update()
}

// Render implements app.Composer.
func (v *View) Render() app.UI {
	s := v.Session
	class, text := "embed", app.Text("")
	if v.at.File != "" {
		class, text = "embed reading", &layerText{Session: s, At: v.at}
	}
	return app.Main().Class(class, "pane").DataSet("testid", "embed").Body(
		app.Div().Class("head").Body(v.tabs(), v.verdict(), share.CopyButton(s, api.FormatYAML)),
		&result.Pane{Session: s, Bare: true},
		text,
		app.Div().Class("embed-foot").Body(
			app.Span().Role("status").Title(strings.Join(v.Masked, "\n")).Body(ui.Prose(v.status())),
			app.A().Href(fullPage()).Target("_blank").Rel("noopener").OnClick(leaveToBrowser).
				Body(app.Text("Open in confblame"), ui.Icon(ui.IconArrow)),
		),
	)
}

func (v *View) tabs() app.UI {
	s := v.Session
	tabs := []app.UI{v.tab("").Text(result.TabTitle(s.View().Tab))}
	for _, layer := range slices.Backward(s.Summary().Layers) {
		if layer.Number > 0 && !layer.Off && layer.Document <= 1 {
			tabs = append(tabs, v.tab(layer.Name).Title(layer.Name).Body(ui.Chip(layer, s.Colour(layer)), app.Text(layer.Label)))
		}
	}
	if layer, up := s.LayerNamed(v.at.File); up && (layer.Number == 0 || layer.Off) {
		tabs = append(tabs, v.tab(layer.Name).Body(ui.Chip(layer, 0), app.Text(layer.Label)))
	}
	return ui.Tabs("The result and its layers", tabs...)
}

func (v *View) tab(file string) app.HTMLButton {
	return ui.Tab(v.at.File == file).OnClick(func(app.Context, app.Event) { v.at = api.Place{File: file} }, file)
}

// verdict counts the problems, and lists them on a click.
func (v *View) verdict() app.UI {
	summary := v.Session.Summary()
	trigger := ui.Trigger{Icon: ui.IconWarning, Class: "ghost cnt warning", Text: ui.Count(summary.Warnings, "warning")}
	switch {
	case summary.Dialect == "":
		return app.Text("")
	case summary.Errors+summary.Warnings == 0:
		return app.Span().Class("all-clear").Body(ui.Icon(ui.IconCheck), app.Text("No problems"))
	case summary.Errors > 0 && summary.Warnings > 0:
		trigger = ui.Trigger{Icon: ui.IconError, Class: "ghost cnt error", Text: ui.Count(summary.Errors+summary.Warnings, "problem")}
	case summary.Errors > 0:
		trigger = ui.Trigger{Icon: ui.IconError, Class: "ghost cnt error", Text: ui.Count(summary.Errors, "error")}
	}
	return ui.Menu(trigger, v.problemItems)
}

func (v *View) problemItems() []ui.Item {
	var items []ui.Item
	for _, problem := range v.problems {
		item := ui.Item{Icon: ui.IconWarning, Text: problem.Message, Hint: ui.Place(problem.File, problem.Line)}
		if problem.Variable != "" {
			item.Hint = "$" + problem.Variable
		}
		if problem.Severity == "error" {
			item.Icon = ui.IconError
		}
		item.Do = func(app.Context) { v.Session.Jump(api.Place{File: problem.File, Line: problem.Line}) }
		items = append(items, item)
	}
	return items
}

func (v *View) status() string {
	if toast := v.Session.Toast(); toast != nil {
		return toast.Text
	}
	if len(v.Masked) > 0 {
		return ui.Count(len(v.Masked), "secret") + " masked by the sender"
	}
	return ""
}

// fullPage returns this link without what makes it an embed.
func fullPage() string {
	parts := strings.Split(strings.TrimPrefix(app.Window().Get("location").Get("hash").String(), "#"), "&")
	parts = slices.DeleteFunc(parts, func(part string) bool {
		name, _, _ := strings.Cut(part, "=")
		return name == "embed" || name == "theme"
	})
	return share.Base() + "#" + strings.Join(parts, "&")
}

// leaveToBrowser keeps a click from go-app, which would open the link inside the frame.
func leaveToBrowser(_ app.Context, e app.Event) { e.Call("stopPropagation") }
