// Package viewport scrolls a long list of which only the rows near the screen are drawn.
package viewport

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/ui"
)

const (
	// overscan rows are drawn beyond each edge of the screen, and the window moves in steps of half that.
	overscan = 16
	// leastRowHeight is the smallest --row of the style sheet.
	leastRowHeight = 22
	// unknownHeight is assumed where there is no screen, as at build time.
	unknownHeight = 1000
	// maxLead bounds the placeholders before the first row.
	maxLead = 200
	// maxCanvas is below the tallest element that any browser lays out. A longer list scrolls faster than its bar.
	maxCanvas = 15_000_000
)

// Viewport is the scrolling element, and the part of the list that it shows.
type Viewport struct {
	geometry
	Scroller, canvas, Rows, Slot app.Value

	// Offset is the height in the list of the top edge, and scrollTop the same in the canvas.
	Offset, scrollTop float64
	Height            float64
	// covered is the height that a bottom sheet hides.
	covered float64
	hidden  bool
	// Postponed says that the selected row is to be shown once the pane is.
	Postponed bool
	// Lead counts the placeholders before the first row that is drawn.
	Lead   int
	styles map[string]float64
}

// Attach takes over the scrolling element.
func (v *Viewport) Attach(scroller app.Value) {
	v.Scroller, v.styles = scroller, map[string]float64{}
	v.canvas = scroller.Get("firstElementChild")
	v.Rows, v.Slot = scroller.Call("querySelector", ".rows"), v.canvas.Get("lastElementChild")
	v.Height = cmp.Or(app.Window().Get("innerHeight").Float(), unknownHeight)
	v.LayOut(0, None)
}

// First is the index of the row at the top edge.
func (v *Viewport) First() int { return v.indexAt(v.Offset) }

// FirstWhole is the index of the first row that the top edge does not cut.
func (v *Viewport) FirstWhole() int { return v.indexAt(v.Offset + v.RowHeight - 1) }

// RowsInView is how many rows fit, in whole or in part.
func (v *Viewport) RowsInView() int {
	return int(math.Ceil(v.Height / max(v.RowHeight, leastRowHeight)))
}

// MostRowsInView is RowsInView for rows whose height is not known yet.
func (v *Viewport) MostRowsInView() int { return int(math.Ceil(v.Height / leastRowHeight)) }

// WindowAt returns the rows to draw while first is at the top edge.
func (v *Viewport) WindowAt(first int) api.Window {
	const step = overscan / 2
	first = first / step * step
	from := max(0, first-overscan)
	return api.Window{From: from, Count: first + step + v.RowsInView() + overscan - from}
}

// CoveredBy reports whether count rows, starting at from, include those in view, with some to spare.
func (v *Viewport) CoveredBy(from, count, total int) bool {
	const spare = overscan / 2
	first := v.First()
	return from <= max(0, first-spare) && from+count >= min(total, first+v.RowsInView()+spare)
}

// Slide moves a window of count rows by shift. The rows that stay keep their elements, and so a text selection.
// After a jump, or once the placeholders have run out, the elements get new contents instead.
func (v *Viewport) Slide(shift, count int) {
	if max(shift, -shift) < count/2 {
		v.Lead = max(0, min(v.Lead+shift, maxLead))
	}
}

// Recentre restores the room to slide both ways, and reports whether it had run short.
func (v *Viewport) Recentre(from int) bool {
	const least = maxLead / 8
	short := v.Lead < min(from, least) || v.Lead > maxLead-least
	if short {
		v.Lead = min(from, maxLead/2)
	}
	return short
}

func (v *Viewport) speed() float64 {
	return max(1, (v.length()+v.covered-v.Height)/(maxCanvas-v.Height))
}

// Measure reads the scroll position, and reports whether the pane is on screen.
func (v *Viewport) Measure() bool {
	height := v.Scroller.Get("clientHeight").Float()
	wasHidden := v.hidden
	if v.hidden = height == 0; v.hidden {
		return false
	}
	v.Height = height
	if top := v.Scroller.Get("scrollTop").Float(); top != v.scrollTop {
		if v.scrollTop = top; !wasHidden {
			v.Offset = top * v.speed()
		}
	}
	return true
}

// LayOut sizes the canvas for the rows and the card, and reports whether the pane is on screen.
func (v *Viewport) LayOut(total, cardAt int) bool {
	if !v.Measure() {
		return false
	}
	v.setLength(v.canvas, "--width", v.Scroller.Get("clientWidth").Float())
	length := app.Window().Call("getComputedStyle", v.Scroller).Call("getPropertyValue", "--row").String()
	v.RowHeight, _ = strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(length), "px"), 64)
	v.total, v.CardAt, v.gap, v.covered = total, cardAt, v.Slot.Get("offsetHeight").Float(), 0
	if sheet := v.Slot.Get("firstElementChild"); v.gap == 0 && sheet.Truthy() {
		v.covered = sheet.Get("offsetHeight").Float()
	}
	v.setLength(v.canvas, "--gap", v.gap)
	v.setLength(v.canvas, "height", min(v.length()+v.covered, maxCanvas))
	return true
}

// Revealing returns the offset at which a row shows below the pinned ones.
func (v *Viewport) Revealing(index int, offset float64, pinned int) float64 {
	return v.reveal(index, offset, float64(pinned)*v.RowHeight, v.Height-v.covered)
}

// ScrollTo puts a height of the list at the top edge, or as near as it can.
func (v *Viewport) ScrollTo(offset float64) {
	v.Offset = max(0, min(offset, v.length()+v.covered-v.Height))
	// Setting it needlessly would stop a scroll that is under way.
	if top := v.Offset / v.speed(); math.Abs(top-v.scrollTop) >= 1 {
		v.Scroller.Set("scrollTop", top)
		v.scrollTop = v.Scroller.Get("scrollTop").Float()
	}
}

// Place moves the drawn rows, which start at from, and the card to where they belong.
func (v *Viewport) Place(from int) {
	shift := 0.0
	if v.speed() > 1 {
		shift = v.scrollTop - v.Offset
	}
	v.setLength(v.Rows, "top", v.Top(from)+shift)
	v.setLength(v.Slot, "margin-top", min(v.Top(v.CardAt)+v.RowHeight+shift, maxCanvas-v.gap))
}

// setLength skips a value that is already set. Each property belongs to one element.
func (v *Viewport) setLength(element app.Value, property string, length float64) {
	if old, set := v.styles[property]; !set || old != length {
		v.styles[property] = length
		ui.SetStyle(element, property, ui.Px(length))
	}
}

// Wash flashes the rows at these indexes. idOf gives the ID of a row's element.
func (v *Viewport) Wash(indexes []int, idOf func(int) string) {
	if len(indexes) == 0 || app.Window().Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool() {
		return
	}
	frames := app.Window().Get("Array").Call("of", map[string]any{"backgroundColor": "var(--wash)", "offset": 0})
	for _, index := range indexes {
		if row := app.Window().GetElementByID(idOf(index)); row.Truthy() {
			row.Call("animate", frames, 600)
		}
	}
}
