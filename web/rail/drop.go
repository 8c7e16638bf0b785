package rail

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// cardEdge is the part of a card's height, at its top and bottom, that counts as between cards.
const cardEdge = 0.2

// landing is where a drag would end if it were let go.
type landing struct {
	session.Target
	// onto is the layer whose text a file would replace.
	onto *api.Layer
	// element is marked with data-drop set to how.
	element app.Value
	how     string
}

// listenForDrops captures, so that a file dropped on the editor becomes a layer, not text.
// The browser wants its answers before the handler returns.
func (p *Pane) listenForDrops() {
	capture := func(event string, handle func(app.Event)) {
		app.Window().Call("addEventListener", event, ui.Callback(func(args []app.Value) { handle(app.Event{Value: args[0]}) }), true)
	}
	capture("dragstart", p.onDragStart)
	capture("dragover", p.onDragOver)
	capture("drop", p.onDrop)
	capture("dragleave", func(e app.Event) {
		if !e.Get("relatedTarget").Truthy() {
			mark(landing{})
		}
	})
	capture("dragend", func(app.Event) {
		p.dragged = nil
		mark(landing{})
	})
}

func closest(e app.Event, selector string) app.Value {
	target := e.Get("target")
	if !target.Get("closest").Truthy() {
		return app.Null()
	}
	return target.Call("closest", selector)
}

// layerOf returns the layer of a card, or a member of a folder's group.
func (p *Pane) layerOf(element app.Value) api.Layer {
	name := element.Get("dataset").Get("name")
	if !name.Truthy() {
		name = element.Get("dataset").Get("folder")
	}
	layer, _ := p.Session.LayerNamed(name.String())
	return layer
}

func (p *Pane) onDragStart(e app.Event) {
	if element := closest(e, ".card, .folder"); element.Truthy() {
		layer := p.layerOf(element)
		if !element.Call("matches", ".card").Bool() {
			layer.Fixed, layer.Origin = "", "" // the folder moves as a whole, within its slot
		}
		p.dragged = &layer
		e.Get("dataTransfer").Call("setData", "application/x-confblame-layer", layer.Name)
		e.Get("dataTransfer").Set("effectAllowed", "move")
	}
}

func hasFiles(e app.Event) bool {
	return e.Get("dataTransfer").Get("types").Call("includes", "Files").Bool()
}

func (p *Pane) landingOf(e app.Event) landing {
	s, dragged := p.Session, p.dragged
	card, slot := closest(e, ".card"), closest(e, "[data-scope]")
	if dragged == nil && card.Truthy() {
		layer, at := p.layerOf(card), heightFraction(e, card)
		alone := e.Get("dataTransfer").Get("items").Length() == 1
		if s.Editable(layer) && (layer.Missing || alone && at > cardEdge && at < 1-cardEdge) {
			return landing{onto: &layer, element: card, how: "onto"}
		}
	}
	if folder := closest(e, ".folder"); folder.Truthy() {
		card = folder
	}
	if card.Truthy() {
		layer := p.layerOf(card)
		if s.Ordered(s.Source(layer)) && (dragged == nil && layer.Scope == "" || dragged != nil && orderable(s, *dragged)) {
			gap, how := session.Gap{Layer: layer, Above: heightFraction(e, card) < 0.5}, "below"
			if gap.Above {
				how = "above"
			}
			return landing{Target: session.Target{Gap: &gap}, element: card, how: how}
		}
	}
	if slot.Truthy() {
		if scope := slot.Get("dataset").Get("scope").String(); dragged == nil || rescopable(s, *dragged) && dragged.Scope != scope {
			return landing{Target: session.Target{Scope: scope}, element: slot, how: "onto"}
		}
	}
	if dragged != nil {
		return landing{}
	}
	return landing{element: ui.Document().Get("body"), how: "anywhere"}
}

func heightFraction(e app.Event, element app.Value) float64 {
	box := element.Call("getBoundingClientRect")
	return (e.Get("clientY").Float() - box.Get("top").Float()) / box.Get("height").Float()
}

func mark(at landing) {
	if old := ui.Document().Call("querySelector", "[data-drop]"); old.Truthy() && (at.element == nil || !old.Equal(at.element)) {
		old.Call("removeAttribute", "data-drop")
	}
	if at.element != nil {
		at.element.Call("setAttribute", "data-drop", at.how)
	}
}

func (p *Pane) onDragOver(e app.Event) {
	if hasFiles(e) {
		p.dragged = nil
	} else if p.dragged == nil {
		return
	}
	at := p.landingOf(e)
	if mark(at); at.element != nil {
		e.PreventDefault()
	}
}

func (p *Pane) onDrop(e app.Event) {
	s, dragged := p.Session, p.dragged
	list := filesOf(client.TakeTransfer(e.Get("dataTransfer")))
	if list == nil && dragged == nil {
		return
	}
	e.PreventDefault()
	e.Call("stopPropagation")
	at := p.landingOf(e)
	p.dragged = nil
	mark(landing{})
	s.Later(func() {
		switch {
		case list != nil && at.onto != nil:
			s.ReplaceText(*at.onto, list)
		case list != nil:
			s.AddFiles(list, at.Target)
		case at.Gap != nil:
			s.Move(*dragged, *at.Gap)
		case at.Scope != "":
			s.MoveToScope(*dragged, at.Scope)
		}
	})
}

// listenForPastes makes layers of what is pasted outside any text field, and of what came while the page loaded.
func listenForPastes(s *session.Session) {
	add := func(brought app.Value) {
		if list := filesOf(brought); list != nil {
			s.AddFiles(list, session.Target{})
		} else {
			s.Paste(brought.Get("text").String())
		}
	}
	// Their order is their precedence, so a paste must not overtake a folder that is being read.
	client.OnBroughtEarly(func(brought app.Value) { s.Later(func() { s.InTurn(func() { add(brought) }) }) })
	ui.Listen(ui.Document(), "paste", func(e app.Event) {
		if e.Get("defaultPrevented").Bool() || closest(e, "input, textarea, .cm-editor, dialog").Truthy() {
			return
		}
		e.PreventDefault()
		brought := client.TakeTransfer(e.Get("clipboardData"))
		s.Later(func() { add(brought) })
	})
}
