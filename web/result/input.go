package result

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

func (p *Pane) onClick(ctx app.Context, e app.Event) {
	element := e.Get("target").Call("closest", ".row")
	if !element.Truthy() || selectingText(element) {
		return
	}
	defer ui.Flush(ctx)
	index := rowIndex(element.Get("id").String())
	line, drawn := p.list.at(index)
	if !drawn {
		p.clickPinned(element)
		return
	}
	act := ""
	if hit := e.Get("target").Call("closest", "[data-act]"); hit.Truthy() {
		act = hit.Get("dataset").Get("act").String()
	}
	switch over, notNumber := strconv.Atoi(act); {
	case act == actFold:
		p.fold(line, !line.folded)
	case act == actSource:
		p.Session.Jump(line.Place)
	case notNumber == nil && line.over[over].gone: // only the card still has that text
		p.cursor = index
		p.Session.Select(line.key, true)
	case notNumber == nil:
		p.Session.Jump(line.over[over].Place)
	default:
		p.activate(index, line)
	}
}

// selectingText reports whether some of an element's text is selected. A click then only ends a drag.
func selectingText(element app.Value) bool {
	selection := app.Window().Call("getSelection")
	return !selection.Get("isCollapsed").Bool() && selection.Call("containsNode", element, true).Bool()
}

func (p *Pane) clickPinned(element app.Value) {
	siblings := element.Get("parentElement").Get("children")
	for i, line := range p.pinned {
		if siblings.Index(i).Equal(element) {
			p.Session.Select(line.key, false)
			p.onKey() // it may have been selected already
		}
	}
}

// activate opens or closes a row's card, or shows the defaults that the row stands for.
func (p *Pane) activate(index int, line *line) {
	open := p.cursor == index && p.Session.View().Why
	p.cursor = index
	p.Session.Select(line.selectable(), !open && line.selectable() != "")
	if line.more > 0 && line.tab == session.TabMerged {
		p.choices.opened = append(p.choices.opened, line.key)
		p.moveTo(move{jump: true, pick: true, to: index}) // the row is about to go: select the one that takes its place
	}
}

func (p *Pane) fold(line *line, folded bool) {
	p.choices.setFolded(p.Session.View().Find, line.key, folded)
	if view := p.Session.View(); folded && view.Why {
		p.Session.Select(line.key, false)
	}
	p.refresh()
}

// pick selects the row at an index, fetching it first if it is not drawn.
func (p *Pane) pick(index int) {
	index = max(0, min(index, p.list.total-1))
	line, drawn := p.list.at(index)
	if !drawn {
		p.moveTo(move{jump: true, pick: true, to: index})
		return
	}
	p.cursor = index
	p.Session.Select(line.selectable(), false)
	p.Update()
	p.ctx.Defer(func(app.Context) { p.settle(anchor{}, move{follow: true}) })
}

// onFocus gives the keyboard a row to start from.
func (p *Pane) onFocus(ctx app.Context, _ app.Event) {
	if p.cursor == none && ctx.JSSrc().Call("matches", ":focus-visible").Bool() {
		p.pickFirstInView()
	}
}

func (p *Pane) pickFirstInView() { p.pick(p.viewport.FirstWhole() + len(p.pinned)) }

func (p *Pane) onKeyDown(ctx app.Context, e app.Event) {
	key, view := e.Get("key").String(), p.Session.View()
	switch {
	case e.Get("altKey").Bool() || e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool():
		return
	case key == "Escape" && view.Why:
		closeCard(p.Session)
	case !e.Get("target").Equal(p.viewport.Rows) || !p.navigate(key):
		return
	}
	e.PreventDefault()
	ui.Flush(ctx)
}

// navigate acts on a key of the tree pattern, and reports whether it was one.
func (p *Pane) navigate(key string) bool {
	page := max(1, p.viewport.RowsInView()-maxPinned)
	line, drawn := p.list.at(p.cursor)
	switch {
	case p.cursor == none && strings.HasPrefix(key, "Arrow"):
		p.pickFirstInView()
	case key == "ArrowDown":
		p.pick(p.cursor + 1)
	case key == "ArrowUp":
		p.pick(p.cursor - 1)
	case key == "PageDown":
		p.pick(p.cursor + page)
	case key == "PageUp":
		p.pick(p.cursor - page)
	case key == "Home":
		p.pick(0)
	case key == "End":
		p.pick(p.list.total - 1)
	case !drawn:
		return false
	case key == "Enter", key == " ":
		p.activate(p.cursor, line)
	case key == "ArrowRight":
		p.expand(line)
	case key == "ArrowLeft":
		p.collapse(line)
	default:
		return false
	}
	return true
}

func (p *Pane) expand(line *line) {
	switch {
	case line.folded:
		p.fold(line, false)
	case line.parent:
		p.pick(p.cursor + 1)
	case !p.Session.View().Why:
		p.activate(p.cursor, line)
	}
}

func (p *Pane) collapse(line *line) {
	switch view := p.Session.View(); {
	case view.Why:
		p.Session.Select(view.Key, false)
	case line.parent && !line.folded && line.key != "":
		p.fold(line, true)
	default:
		if parents := p.list.parentsOf(p.cursor); len(parents) > 0 {
			p.Session.Select(parents[len(parents)-1].key, false)
		}
	}
}

func closeCard(s *session.Session) {
	s.Select(s.View().Key, false)
	focusRows()
}

func focusRows() {
	if rows := ui.Document().Call("querySelector", "#result .rows"); rows.Truthy() {
		rows.Call("focus", map[string]any{"preventScroll": true})
	}
}
