// Package result draws what a stack adds up to: the Merged, Blame, Diff and Script views
// and the why card. Only the rows near the screen are asked for and drawn.
package result

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/result/viewport"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Pane is the result: its tabs, its tools and the rows of the tab that is up.
type Pane struct {
	app.Compo
	Session *session.Session
	// Bare leaves out the tabs, for a page that has its own.
	Bare bool

	ctx      app.Context
	choices  choices
	viewport viewport.Viewport
	stop     []func()

	// list and why are the last answers, and window is what list was asked with.
	list   list
	why    *api.Why
	window api.Window
	// loads is the session's count of them when list came.
	loads int
	// changes are what Diff says of the key whose card is open.
	changes []api.ChangeDetail
	// script is the Script tab's last answer, and scriptDiff how Diff says that it changes.
	script     *api.Script
	scriptDiff []api.DiffLine
	// cursor is the index of the selected row, or none.
	cursor int
	pinned []*line

	// move is how the next answer is to be scrolled to; asked is what the last request made of it.
	move, asked move
	// left remembers the first row in view of each tab.
	left map[string]int
}

// OnInit implements app.Initializer.
func (p *Pane) OnInit() {
	p.cursor, p.left = none, map[string]int{}
	p.viewport.CardAt = none
	p.move = move{follow: true}
}

// OnMount implements app.Mounter.
func (p *Pane) OnMount(ctx app.Context) {
	p.ctx = ctx
	p.viewport.Attach(p.JSValue().Call("querySelector", ".scroller"))
	p.stop = []func(){
		ui.Listen(p.viewport.Scroller, "scroll", func(app.Event) { p.soon(p.onScroll) }),
		ui.Listen(p.viewport.Scroller, "scrollend", func(app.Event) { p.soon(p.onScrollEnd) }),
		ui.WatchSize(func() { p.soon(func() { p.settle(p.anchor(), move{}) }) }, p.viewport.Scroller, p.viewport.Slot),
	}
	s := p.Session
	s.Watch(p, session.OnSummary|session.OnStack|session.OnTab|session.OnKey)
	s.On(p, session.OnKey, p.onKey)
	s.On(p, session.OnTab, p.onTab)
	s.On(p, session.OnFind, p.refilter)
	s.Attach(p)
}

// OnDismount implements app.Dismounter.
func (p *Pane) OnDismount() {
	for _, stop := range p.stop {
		stop()
	}
}

// soon runs do on the UI goroutine, without the redraw that a go-app handler brings.
func (p *Pane) soon(do func()) {
	p.ctx.Dispatcher().Dispatch(app.Dispatch{Mode: app.Next, Source: p, Function: func(app.Context) { do() }})
}

func (p *Pane) redraw() {
	p.Update()
	ui.Flush(p.ctx)
}

func (p *Pane) refresh() { p.Session.Refresh(p) }

func (p *Pane) onKey() {
	if view := p.Session.View(); view.Why {
		p.choices.unfoldTo(view.Key)
	}
	next := p.move
	next.follow = true
	p.moveTo(next)
}

func (p *Pane) onTab() {
	p.left[p.list.tab] = p.viewport.First()
	p.moveTo(move{jump: true, to: p.left[p.Session.View().Tab], follow: true})
}

// refilter starts at the top of a list that now holds other rows. An open card would
// stand among rows that have nothing to do with it, so it closes.
func (p *Pane) refilter() {
	if view := p.Session.View(); view.Why && p.why != nil && p.why.Key == view.Key {
		p.Session.Select(view.Key, false)
	}
	p.moveTo(move{jump: true})
}

// card returns the history to show, and the row below which it stands. A key with
// no row in this view has its card above the first.
func (p *Pane) card() (*api.Why, int) {
	view := p.Session.View()
	if !view.Why || p.why == nil || p.why.Key != view.Key || p.cursor == none && p.list.tab == session.TabDiff {
		return nil, none
	}
	return p.why, p.cursor
}

// Render implements app.Composer. Children keep their places, since go-app matches by position.
func (p *Pane) Render() app.UI {
	s := p.Session
	class, head := "result bare", app.Text("")
	if !p.Bare {
		class, head = "result pane", p.head()
	}
	if s.Summary().Broken != nil {
		class += " stale"
	}
	layers, card := badges(s), app.Text("")
	if why, _ := p.card(); why != nil {
		card = &whyCard{Pane: p, Session: s, Why: why, Changes: p.changes, Badges: layers}
	}
	// No line number is much longer than the count of values.
	label := longestLabel(layers) + len(strconv.Itoa(s.Summary().Set))
	scroller := app.Div().Class("scroller", "shows-"+p.list.tab).Style("--label", strconv.Itoa(label)).
		OnClick(p.onClick).OnKeyDown(p.onKeyDown)
	if p.list.tab == session.TabMerged {
		scroller.DataSet("testid", "merged")
	}
	return app.Section().ID("result").Class(class).Aria("label", "Result").Body(
		head,
		&contextPicker{Session: s, IsUnknown: s.Summary().NoResult != "", Context: s.Dialect().Context, Names: s.Summary().Contexts, Chosen: s.Dialect().ContextOf(s.Stack())},
		p.toolbar(),
		app.Div().Class("floating").Body(p.outOfDate()),
		scroller.Body(
			app.Div().Class("canvas").Body(
				app.Div().Class("pinned").Aria("hidden", true).Body(p.pinnedRows()...),
				p.rows(),
				app.Div().Class("card-slot").Body(card),
			),
			p.nothing(),
		),
		p.scriptView(strconv.Itoa(label)),
	)
}

func (p *Pane) rows() app.UI {
	why, _ := p.card()
	// Empty texts stand for rows that have scrolled away, so that the others keep their elements.
	children := make([]app.UI, p.viewport.Lead, p.viewport.Lead+len(p.list.lines))
	for i := range children {
		children[i] = app.Text("")
	}
	for i, line := range p.list.lines {
		selected := p.list.from+i == p.cursor
		children = append(children, &row{Line: line, At: position{p.list.from + i, selected, selected && why != nil}})
	}
	rows := app.Div().Class("rows").OnFocus(p.onFocus).Body(children...)
	if len(p.list.lines) == 0 {
		return rows
	}
	rows.TabIndex(0).Aria("label", TabTitle(p.list.tab))
	if p.list.tab == session.TabMerged {
		rows.Role("tree")
	} else {
		rows.Role("treegrid").Aria("rowcount", p.list.total)
	}
	if _, drawn := p.list.at(p.cursor); drawn {
		rows.Aria("activedescendant", rowID(p.cursor))
	}
	return rows
}

func (p *Pane) pinnedRows() []app.UI {
	rows := make([]app.UI, len(p.pinned))
	for i, line := range p.pinned {
		rows[i] = &row{Line: line, At: position{Index: none}}
	}
	return rows
}
