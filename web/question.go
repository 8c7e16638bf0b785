package web

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/ui"
)

// question asks before an action that cannot be undone.
type question struct {
	title, text string
	// yes is the title of the button that calls do.
	yes string
	do  func()
}

func (q *question) render(closed func()) app.UI {
	no := func(app.Context) { closed() }
	return &ui.Dialog{
		Title: q.title, Class: "question", OnClose: no,
		Content: func() app.UI { return app.P().Text(q.text) },
		Actions: func() []app.UI {
			return []app.UI{
				app.Button().Class("btn").Text("Cancel").AutoFocus(true).OnClick(func(ctx app.Context, _ app.Event) { no(ctx) }),
				app.Button().Class("btn danger").Text(q.yes).OnClick(func(app.Context, app.Event) {
					closed()
					q.do()
				}),
			}
		},
	}
}
