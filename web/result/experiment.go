package result

import (
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// experimentPicker chooses the experiment whose view of the stack is shown, where there are any.
type experimentPicker struct {
	app.Compo
	Session     *session.Session
	Experiments []string
	Chosen      string
}

// Render implements app.Composer.
func (e *experimentPicker) Render() app.UI {
	if e.Chosen == "" && (len(e.Experiments) == 0 || e.Session.ReadOnly()) {
		return app.Text("")
	}
	options := []app.UI{app.Option().Attr("value", "").Selected(e.Chosen == "").Text("None: what all experiments start from")}
	if e.Chosen != "" && !slices.Contains(e.Experiments, e.Chosen) {
		options = append(options, app.Option().Value(e.Chosen).Selected(true).Text(e.Chosen+" (not in the workspace)"))
	}
	for _, name := range e.Experiments {
		options = append(options, app.Option().Value(name).Selected(name == e.Chosen).Text(name))
	}
	return app.Label().Class("experiment").Body(
		app.Span().Text("Experiment"),
		app.Select().Class("field").DataSet("testid", "experiment").Disabled(e.Session.ReadOnly()).OnChange(e.onChange).Body(options...),
		ui.Icon(ui.IconDown),
	)
}

func (e *experimentPicker) onChange(ctx app.Context, _ app.Event) {
	name := ""
	if ctx.JSSrc().Get("selectedIndex").Int() > 0 {
		name = ctx.JSSrc().Get("value").String()
	}
	chooseExperiment(e.Session, name)
}

func chooseExperiment(s *session.Session, name string) {
	s.Change("Choose an experiment", func(next *stack.Stack) { next.Experiment = name })
}
