package result

import (
	"reflect"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
)

// Query implements session.Pane.
func (p *Pane) Query(request *api.Request) {
	view := p.Session.View()
	if request.Script = view.Tab == session.TabScript; request.Script {
		return
	}
	p.asked = p.move
	first := p.viewport.First()
	if p.move.jump {
		first = p.move.to
	}
	window := p.viewport.WindowAt(first)
	if p.list.tab != "" && (p.list.tab != view.Tab || p.loads != p.Session.Loads()) {
		// Every row is drawn anew, so those below the screen wait for the next answer.
		window.Count = first - window.From + p.viewport.MostRowsInView()
	}
	if view.Why {
		request.Why, request.InFull = view.Key, p.choices.inFull == view.Key
	}
	if view.Tab == session.TabDiff {
		request.Diff = p.choices.diffQuery(p.Session, window)
		return
	}
	request.Rows = p.choices.rowsQuery(p.Session, window)
	request.Rows.Follow = p.move.follow
	// A change can move the rows in view anywhere, so the window follows one of them.
	// Only one key can be located, though, and an open card needs that for its own.
	if key := p.anchor().key; request.Summary && !p.move.jump && !p.move.follow && key != "" && (key == view.Key || !view.Why) {
		request.Rows.Reveal, request.Rows.Follow = key, true
	}
}

// Receive implements session.Pane.
func (p *Pane) Receive(asked *api.Request, reply *api.Reply) {
	anchor, before, cursor, why := p.anchor(), p.list, p.cursor, p.why
	switch {
	case asked.Script:
		p.receiveScript(reply.Script)
		return
	case asked.Rows != nil && reply.Rows != nil:
		p.list, p.window = rowsList(p.Session, asked.Rows, reply.Rows), asked.Rows.Window
	case asked.Diff != nil && reply.Diff != nil:
		p.list, p.window = diffList(p.Session, asked.Diff, reply.Diff), asked.Diff.Window
		p.scriptDiff = reply.Diff.Script
	default:
		return
	}
	if p.loads != p.Session.Loads() {
		p.loads, p.cursor = p.Session.Loads(), none
	}
	p.cursor = p.locateCursor(asked, reply)
	p.receiveWhy(asked, reply)

	made := p.asked
	if p.move == made {
		p.move = move{serial: made.serial}
	}
	if made.pick {
		p.pick(made.to)
	}
	var changed []int
	switch {
	case !asked.Summary:
	case p.list.overlaps(before):
		// A wash repaints for many frames, which the row being typed in can do without.
		changed = slices.DeleteFunc(p.list.changedSince(before), func(index int) bool { return index == p.cursor })
	case asked.Rows != nil && asked.Rows.Follow && reply.Rows.Revealed == none:
		made.jump = true // other layers altogether start at their top
	}
	// Most key presses move no row. Settling would then only make the browser lay out the page twice.
	unmoved := made == move{serial: made.serial} && p.cursor == cursor && p.why == why && p.list.hasRowsOf(before)
	p.list.keep(before)
	p.viewport.Slide(p.list.from-before.from, len(before.lines))
	p.pinned = p.list.pinnedAt(p.viewport.FirstWhole())
	p.Update()
	p.ctx.Defer(func(app.Context) {
		if !unmoved {
			p.settle(anchor, made)
		}
		p.viewport.Wash(changed, rowID)
	})
}

// locateCursor returns the index of the selected row in a list that has just come.
func (p *Pane) locateCursor(asked *api.Request, reply *api.Reply) int {
	key := p.Session.View().Key
	switch line, drawn := p.list.at(p.cursor); {
	case drawn && line.selectable() == key && (key != "" || !p.asked.jump):
		return p.cursor // a diff can list a key twice, and a row with no key is known by its index alone
	case key != "" && asked.Rows != nil && asked.Rows.Reveal == key:
		return reply.Rows.Revealed
	case !drawn && !asked.Summary && !p.asked.jump && !p.asked.follow:
		return p.cursor // it has only scrolled away
	}
	return p.list.indexOfKey(key)
}

func (p *Pane) receiveWhy(asked *api.Request, reply *api.Reply) {
	s, why := p.Session, reply.Why
	if p.changes = nil; reply.Diff != nil {
		p.changes = reply.Diff.Opened
	}
	if why == nil && len(p.changes) > 0 {
		why = &api.Why{Key: p.changes[0].Key, Dotted: p.changes[0].Dotted, Rule: "No layer sets it any more."}
	}
	if !reflect.DeepEqual(p.why, why) {
		p.why = why
	}
	switch view := s.View(); {
	case !view.Why || asked.Why != view.Key:
	case why != nil:
		s.Select(why.Key, true) // a link may spell the key in another way
	case p.asked.follow:
		s.Select(view.Key, false)
		s.Say("No layer sets `" + view.Key + "`.")
	}
}
