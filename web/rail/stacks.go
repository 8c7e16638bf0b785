package rail

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/ui"
)

// stackChooser offers the stacks that a dropped repository names.
func (p *Pane) stackChooser() app.UI {
	names, shown := p.Session.StackNames()
	if names == nil {
		return app.Text("")
	}
	options := make([]app.UI, len(names))
	for i, name := range names {
		options[i] = app.Option().Value(name).Selected(name == shown).Text(name)
	}
	return app.Label().Class("stack-chooser").Body(
		app.Span().Text("Stack"),
		app.Select().Class("field").Aria("label", "Stack").DataSet("testid", "stack").OnChange(p.onStack).Body(options...),
		ui.Icon(ui.IconDown),
	)
}

func (p *Pane) onStack(ctx app.Context, _ app.Event) {
	p.Session.ChooseStack(ctx.JSSrc().Get("value").String())
}
