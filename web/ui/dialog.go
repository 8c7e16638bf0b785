package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// Dialog is a modal card, open for as long as it is drawn. Esc, its close button and
// a click outside call OnClose, which should stop drawing it. The focus then goes back.
type Dialog struct {
	app.Compo
	Title string
	// Class is added to the card.
	Class string
	// Content scrolls; Actions, which may be nil, are the buttons below it.
	Content func() app.UI
	Actions func() []app.UI
	OnClose func(app.Context)

	opener app.Value
}

// OnMount opens the dialog. A control with the autofocus attribute takes the focus.
func (d *Dialog) OnMount(app.Context) {
	d.opener = Document().Get("activeElement")
	d.JSValue().Call("showModal")
}

// OnDismount gives the focus back, unless something else has taken it.
func (d *Dialog) OnDismount() {
	if d.opener != nil && Document().Get("activeElement").Equal(Document().Get("body")) {
		d.opener.Call("focus")
	}
}

// Render implements app.Composer.
func (d *Dialog) Render() app.UI {
	var actions app.UI
	if d.Actions != nil {
		actions = app.Div().Class("dialog-actions").Body(d.Actions()...)
	}
	return app.Dialog().Class("dialog", d.Class).Aria("label", d.Title).
		On("close", d.close).OnMouseDown(d.onPress).OnKeyDown(keepInside).Body(
		app.Div().Class("head").Body(
			app.H2().Text(d.Title),
			app.Span().Class("sp"),
			app.Button().Type("button").Class("ghost").Aria("label", "Close").OnClick(d.close).Body(Icon(IconClose)),
		),
		app.Div().Class("dialog-body").TabIndex(0).Body(d.Content()),
		actions,
	)
}

func (d *Dialog) close(ctx app.Context, _ app.Event) {
	d.OnClose(ctx)
	Flush(ctx)
}

// onPress sees the dialog itself as the target only on the backdrop.
func (d *Dialog) onPress(ctx app.Context, e app.Event) {
	if e.Get("target").Equal(d.JSValue()) {
		e.PreventDefault()
		d.close(ctx, e)
	}
}
