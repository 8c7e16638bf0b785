package result

import (
	"slices"

	"github.com/confblame/confblame/web/result/viewport"
)

// move is what the user's last action asks of the scroll position.
type move struct {
	// jump puts the row with the index `to` first; pick selects that row too.
	jump, pick bool
	to         int
	// follow brings the selected row and its card into view.
	follow bool
	// serial tells a move from a like one that was asked for while its answer was on the way.
	serial int
}

// moveTo asks for the rows that a move needs.
func (p *Pane) moveTo(next move) {
	next.serial = p.move.serial + 1
	p.move = next
	p.refresh()
}

// anchor is a row that is to stay where it is on screen while those above it change.
type anchor struct {
	id, key string
	top     float64
}

// anchor picks the selected row if it is in view, else the first in view.
func (p *Pane) anchor() anchor {
	v := &p.viewport
	index := v.First()
	if p.cursor >= index && v.Top(p.cursor) < v.Offset+v.Height {
		index = p.cursor
	}
	if line, drawn := p.list.at(index); drawn && v.Offset > 0 {
		return anchor{line.id(), line.selectable(), v.Top(index)}
	}
	return anchor{}
}

// settle lays out what has just been drawn, and scrolls as little as it can.
func (p *Pane) settle(anchor anchor, move move) {
	v := &p.viewport
	why, cardAt := p.card()
	rowHeight := v.RowHeight
	if !v.LayOut(p.list.total, cardAt) {
		// A phone is showing another pane. The move is made when this one is back.
		v.Postponed = v.Postponed || move.follow
		if move.jump {
			v.Offset = v.Top(move.to) - viewport.Padding
		}
		return
	}
	offset := v.Offset
	if move.jump && !move.pick {
		offset = v.Top(move.to) - viewport.Padding
	} else if at := p.list.indexOfID(anchor.id); at != none {
		offset += v.Top(at) - anchor.top
	}
	// Rows get another height when a phone is turned, and all of them move.
	if (move.follow || move.pick || v.Postponed || v.RowHeight != rowHeight && !move.jump) && (p.cursor != none || why != nil) {
		offset = v.Revealing(p.cursor, offset, len(p.pinned))
	}
	v.Postponed = false
	v.ScrollTo(offset)
	p.scrolled()
}

func (p *Pane) onScroll() {
	if p.viewport.Measure() {
		p.scrolled()
	}
}

// onScrollEnd makes new elements while nothing moves, so that the next scroll need not rewrite any.
func (p *Pane) onScrollEnd() {
	if !selectingText(p.viewport.Rows) && p.viewport.Recentre(p.list.from) {
		p.redraw()
	}
}

// scrolled asks for the rows that are coming into view, and pins their parents.
func (p *Pane) scrolled() {
	v := &p.viewport
	v.Place(p.list.from)
	if pinned := p.list.pinnedAt(v.FirstWhole()); !slices.Equal(pinned, p.pinned) {
		p.pinned = pinned
		p.redraw()
	}
	if p.list.tab != "" && !v.CoveredBy(p.list.from, len(p.list.lines), p.list.total) && v.WindowAt(v.First()) != p.window {
		p.refresh()
	}
}
