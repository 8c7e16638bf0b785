package result

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// contextPicker chooses the context in which the result is seen, where there are any.
type contextPicker struct {
	app.Compo
	Session *session.Session
	Context *api.Context
	Names   []string
	Chosen  string
	// IsUnknown says that the files lack the chosen one. Names alone do not tell, since that list has a limit.
	IsUnknown bool
}

// Render implements app.Composer.
func (p *contextPicker) Render() app.UI {
	if p.Context == nil || p.Context.OnlyScript || p.Chosen == "" && (len(p.Names) == 0 || p.Session.ReadOnly()) {
		return app.Text("")
	}
	options := []app.UI{app.Option().Attr("value", "").Selected(p.Chosen == "").Text("None: " + p.Context.None)}
	if p.Chosen != "" && !slices.Contains(p.Names, p.Chosen) {
		text := p.Chosen
		if p.IsUnknown {
			text += " (not in these files)"
		}
		options = append(options, app.Option().Value(p.Chosen).Selected(true).Text(text))
	}
	for _, name := range p.Names {
		options = append(options, app.Option().Value(name).Selected(name == p.Chosen).Text(name))
	}
	return app.Label().Class("context-picker").Body(
		app.Span().Text(capitalized(p.Context.Noun)),
		app.Select().Class("field").DataSet("testid", p.Context.Name).Disabled(p.Session.ReadOnly()).OnChange(p.onChange).Body(options...),
		ui.Icon(ui.IconDown),
	)
}

func (p *contextPicker) onChange(ctx app.Context, _ app.Event) {
	name := ""
	if ctx.JSSrc().Get("selectedIndex").Int() > 0 {
		name = ctx.JSSrc().Get("value").String()
	}
	p.Session.ChooseContext(name)
}

// contextNoun is what the dialect in use calls a context.
func contextNoun(s *session.Session) string {
	if context := s.Dialect().Context; context != nil {
		return context.Noun
	}
	return "context"
}

func capitalized(noun string) string { return strings.ToUpper(noun[:1]) + noun[1:] }
