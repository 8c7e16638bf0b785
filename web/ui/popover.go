package ui

import (
	"cmp"
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Trigger is the button that opens a menu or a popover.
type Trigger struct {
	// Text is shown. Label names a button that has no text, or says more than it.
	Text, Label string
	Icon        Glyph
	// Chevron adds the arrow that promises a list.
	Chevron bool
	// Class is "ghost" if empty.
	Class    string
	TestID   string
	Disabled bool
}

func (t Trigger) render() app.HTMLButton {
	var body []app.UI
	if t.Icon != "" {
		body = append(body, Icon(t.Icon))
	}
	if t.Text != "" {
		body = append(body, app.Span().Text(t.Text))
	}
	if t.Chevron {
		body = append(body, Icon(IconDown))
	}
	button := app.Button().Type("button").Class(cmp.Or(t.Class, "ghost")).Disabled(t.Disabled).Body(body...)
	if t.Label != "" {
		button.Aria("label", t.Label).Title(t.Label)
	}
	if t.TestID != "" {
		button.DataSet("testid", t.TestID)
	}
	return button
}

// Popover is a button with a card that opens beside it. The browser closes the card
// on Esc or a click outside, and gives the focus back.
type Popover struct {
	app.Compo
	Trigger Trigger
	// Class is added to the card.
	Class string
	// Role is "dialog" if empty.
	Role string
	// Content is called only while the card is open. Its first control takes the focus.
	Content func() app.UI

	id   string
	open bool
}

var popovers int

// OnInit gives the card an id for its button to name.
func (p *Popover) OnInit() {
	popovers++
	p.id = "popover-" + strconv.Itoa(popovers)
}

// Render implements app.Composer.
func (p *Popover) Render() app.UI {
	role := cmp.Or(p.Role, "dialog")
	card := app.Div().ID(p.id).Class("popover", p.Class).Attr("popover", "auto").Role(role).TabIndex(-1).
		Aria("label", cmp.Or(p.Trigger.Label, p.Trigger.Text)).
		On("beforetoggle", p.onBeforeToggle).On("toggle", p.onToggle).OnKeyDown(p.onKey).OnClick(keepInside)
	if p.open {
		card.Body(p.Content())
	}
	return app.Div().Class("anchor").Body(
		p.Trigger.render().Attr("popovertarget", p.id).Aria("haspopup", role).Aria("expanded", p.open),
		card,
	)
}

// keepInside hides an event from the row or card in which the popover stands.
func keepInside(_ app.Context, e app.Event) { e.Call("stopPropagation") }

func (p *Popover) onBeforeToggle(ctx app.Context, e app.Event) {
	card, button := ctx.JSSrc(), p.JSValue().Get("firstElementChild")
	if p.open = e.Get("newState").String() == "open"; p.open {
		place(card, button)
	} else if holdsFocus(card) {
		button.Call("focus") // the content is gone before the browser would do this
	}
	Flush(ctx)
}

func (p *Popover) onToggle(ctx app.Context, _ app.Event) {
	card := ctx.JSSrc()
	if !p.open || holdsFocus(card) {
		return
	}
	if first := card.Call("querySelector", "button:enabled, input:enabled"); first.Truthy() {
		card = first
	}
	card.Call("focus")
}

func holdsFocus(element app.Value) bool {
	return element.Call("contains", Document().Get("activeElement")).Bool()
}

func (p *Popover) onKey(ctx app.Context, e app.Event) {
	keepInside(ctx, e)
	if p.Role == "menu" {
		onMenuKey(ctx.JSSrc(), e)
	}
}

// place pins a card to the corner of its button that has the most room.
func place(card, button app.Value) {
	const gap, margin = 4, 8
	box, page := button.Call("getBoundingClientRect"), Document().Get("documentElement")
	width, height := page.Get("clientWidth").Float(), app.Window().Get("innerHeight").Float()
	left, right := box.Get("left").Float(), width-box.Get("right").Float()
	top, bottom := box.Get("bottom").Float()+gap, height-box.Get("top").Float()+gap

	inset := [4]string{Px(top), "auto", "auto", Px(left)}
	if top > height*0.6 {
		inset[0], inset[2], top = "auto", Px(bottom), bottom
	}
	if left > right {
		inset[1], inset[3], left = Px(right), "auto", right
	}
	SetStyle(card, "--inset", inset[0]+" "+inset[1]+" "+inset[2]+" "+inset[3])
	SetStyle(card, "--room-x", Px(width-left-margin))
	SetStyle(card, "--room-y", Px(height-top-margin))
}

// closePopover closes the popover that holds an element.
func closePopover(inside app.Value) {
	if card := inside.Call("closest", ":popover-open"); card.Truthy() {
		card.Call("hidePopover")
	}
}
