package rail

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// templatePicker is the dialog that previews the bundled configs. Its owner draws it.
type templatePicker struct {
	open   bool
	chosen int
}

func (t *templatePicker) render(s *session.Session) app.UI {
	templates := s.Catalog().Templates
	if !t.open || len(templates) == 0 {
		return nil
	}
	add := func(app.Context, app.Event) {
		t.open = false
		s.AddTemplate(templates[t.chosen])
	}
	content := func() app.UI {
		choices := make([]app.UI, len(templates))
		for i, template := range templates {
			choices[i] = app.Label().OnDblClick(add).Body(
				app.Input().Type("radio").Name("template").Checked(i == t.chosen).AutoFocus(i == t.chosen).
					OnChange(func(app.Context, app.Event) { t.chosen = i }),
				app.Span().Body(app.B().Text(template.Name), app.Small().Text(template.Summary)),
			)
		}
		return app.Div().Class("template-picker").Body(
			app.Div().Role("radiogroup").Aria("label", "Templates").OnKeyDown(func(ctx app.Context, e app.Event) {
				if e.Get("key").String() == "Enter" {
					e.PreventDefault()
					add(ctx, e)
				}
			}).Body(choices...),
			app.Pre().TabIndex(0).Role("group").Aria("label", "Preview").Text(templates[t.chosen].Text),
		)
	}
	return &ui.Dialog{
		Title: "Start from a template", Class: "templates", Content: content,
		Actions: func() []app.UI { return []app.UI{app.Button().Class("btn pri").OnClick(add).Text("Add template")} },
		OnClose: func(app.Context) { t.open = false },
	}
}
