package web

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// versionPicker chooses the release whose rules apply, where there is a choice.
type versionPicker struct {
	app.Compo
	Session *session.Session
}

func (p *versionPicker) OnMount(app.Context) {
	p.Session.Watch(p, session.OnSummary)
	// The markup cannot say this: an option's state is the user's once they have touched it.
	p.Session.On(p, session.OnSummary, func() {
		p.Session.Drawn(func() {
			if list := ui.Document().Call("getElementById", "tool-version"); list.Truthy() {
				list.Set("value", p.Session.Summary().ToolVersion)
			}
		})
	})
}

func (p *versionPicker) Render() app.UI {
	dialect, note := p.Session.Dialect(), p.Session.Summary().Note
	option := func(version, text string) app.UI {
		return app.Option().Value(version).Selected(version == dialect.Version).Text(text)
	}
	var options []app.UI
	if note != "" {
		options = append(options, option(dialect.Version, dialect.Version+" (as "+dialect.Versions[len(dialect.Versions)-1]+")"))
	}
	for _, version := range slices.Backward(dialect.Versions) {
		options = append(options, option(version, version))
	}
	if len(options) < 2 {
		return app.Text("")
	}
	return app.Span().Class("dialect version").Body(
		app.Select().ID("tool-version").Class("btn").Aria("label", "Version").Title(cmp.Or(note, "The release whose rules apply")).
			DataSet("testid", "tool-version").OnChange(p.onChange).Body(options...),
		ui.Icon(ui.IconDown),
	)
}

func (p *versionPicker) onChange(ctx app.Context, _ app.Event) {
	p.Session.ChooseVersion(ctx.JSSrc().Get("value").String())
}
