package share

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Button opens the Share popover.
type Button struct {
	app.Compo
	Session *session.Session
}

// Render implements app.Composer.
func (b *Button) Render() app.UI {
	return &ui.Popover{
		Trigger: ui.Trigger{Text: "Share", Icon: ui.IconLink, Class: "btn pri", TestID: "share"},
		Class:   "share",
		Content: func() app.UI { return &card{Session: b.Session} },
	}
}
