package result

import (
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
	// maxLead bounds the placeholders before the first row.
	maxLead = 200
	// maxCanvas is below the tallest element that any browser lays out. A longer list scrolls faster than its bar.
	maxCanvas = 15_000_000
)

// viewport is the scrolling element, and the part of the list that it shows.
type viewport struct {
	geometry
	scroller, canvas, rows, slot app.Value

	// offset is the height in the list of the top edge, and scrollTop the same in the canvas.
	offset, scrollTop float64
	height            float64
	// covered is the height that a bottom sheet hides.
	covered float64
	hidden  bool
	// postponed says that the selected row is to be shown once the pane is.
	postponed bool
	// lead counts the placeholders before the first row that is drawn.
	lead   int
	styles map[string]float64
}

func (v *viewport) attach(scroller app.Value) {
	v.scroller, v.styles = scroller, map[string]float64{}
	v.canvas = scroller.Get("firstElementChild")
	v.rows, v.slot = scroller.Call("querySelector", ".rows"), v.canvas.Get("lastElementChild")
	v.height = app.Window().Get("innerHeight").Float()
	v.layOut(0, none)
}

// first is the index of the row at the top edge, and firstWhole that of the first one not cut by it.
func (v *viewport) first() int      { return v.indexAt(v.offset) }
func (v *viewport) firstWhole() int { return v.indexAt(v.offset + v.rowHeight - 1) }

func (v *viewport) rowsInView() int {
	const leastRowHeight = 22
	return int(math.Ceil(v.height / max(v.rowHeight, leastRowHeight)))
}

func (v *viewport) windowAt(first int) api.Window {
	const step = overscan / 2
	return api.Window{From: max(0, first/step*step-overscan), Count: v.rowsInView() + 2*overscan + step}
}

// coveredBy reports whether a list has the rows in view, with some to spare.
func (v *viewport) coveredBy(l list) bool {
	const spare = overscan / 2
	first := v.first()
	return l.from <= max(0, first-spare) && l.from+len(l.lines) >= min(l.total, first+v.rowsInView()+spare)
}

// slide lets the rows that two windows share keep their elements, and so a text selection.
// After a jump, or once the placeholders have run out, the elements get new contents instead.
func (v *viewport) slide(before, after list) {
	if shift := after.from - before.from; max(shift, -shift) < len(before.lines)/2 {
		v.lead = max(0, min(v.lead+shift, maxLead))
	}
}

// recentre restores the room to slide both ways, and reports whether it had run short.
func (v *viewport) recentre(from int) bool {
	const least = maxLead / 8
	short := v.lead < min(from, least) || v.lead > maxLead-least
	if short {
		v.lead = min(from, maxLead/2)
	}
	return short
}

func (v *viewport) speed() float64 {
	return max(1, (v.length()+v.covered-v.height)/(maxCanvas-v.height))
}

// measure reads the scroll position, and reports whether the pane is on screen.
func (v *viewport) measure() bool {
	height := v.scroller.Get("clientHeight").Float()
	wasHidden := v.hidden
	if v.hidden = height == 0; v.hidden {
		return false
	}
	v.height = height
	if top := v.scroller.Get("scrollTop").Float(); top != v.scrollTop {
		if v.scrollTop = top; !wasHidden {
			v.offset = top * v.speed()
		}
	}
	return true
}

// layOut sizes the canvas for the rows and the card, and reports whether the pane is on screen.
func (v *viewport) layOut(total, cardAt int) bool {
	if !v.measure() {
		return false
	}
	v.setLength(v.canvas, "--width", v.scroller.Get("clientWidth").Float())
	length := app.Window().Call("getComputedStyle", v.scroller).Call("getPropertyValue", "--row").String()
	v.rowHeight, _ = strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(length), "px"), 64)
	v.total, v.cardAt, v.gap, v.covered = total, cardAt, v.slot.Get("offsetHeight").Float(), 0
	if sheet := v.slot.Get("firstElementChild"); v.gap == 0 && sheet.Truthy() {
		v.covered = sheet.Get("offsetHeight").Float()
	}
	v.setLength(v.canvas, "--gap", v.gap)
	v.setLength(v.canvas, "height", min(v.length()+v.covered, maxCanvas))
	return true
}

// revealing returns the offset at which a row shows below the pinned ones.
func (v *viewport) revealing(index int, offset float64, pinned int) float64 {
	return v.reveal(index, offset, float64(pinned)*v.rowHeight, v.height-v.covered)
}

func (v *viewport) scrollTo(offset float64) {
	v.offset = max(0, min(offset, v.length()+v.covered-v.height))
	// Setting it needlessly would stop a scroll that is under way.
	if top := v.offset / v.speed(); math.Abs(top-v.scrollTop) >= 1 {
		v.scroller.Set("scrollTop", top)
		v.scrollTop = v.scroller.Get("scrollTop").Float()
	}
}

// place moves the drawn rows, which start at from, and the card to where they belong.
func (v *viewport) place(from int) {
	shift := 0.0
	if v.speed() > 1 {
		shift = v.scrollTop - v.offset
	}
	v.setLength(v.rows, "top", v.top(from)+shift)
	v.setLength(v.slot, "margin-top", min(v.top(v.cardAt)+v.rowHeight+shift, maxCanvas-v.gap))
}

// setLength skips a value that is already set. Each property belongs to one element.
func (v *viewport) setLength(element app.Value, property string, length float64) {
	if old, set := v.styles[property]; !set || old != length {
		v.styles[property] = length
		ui.SetStyle(element, property, ui.Px(length))
	}
}

// wash flashes the rows at these indexes.
func (v *viewport) wash(indexes []int) {
	if len(indexes) == 0 || app.Window().Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool() {
		return
	}
	frames := app.Window().Get("Array").Call("of", map[string]any{"backgroundColor": "var(--wash)", "offset": 0})
	for _, index := range indexes {
		if row := app.Window().GetElementByID(rowID(index)); row.Truthy() {
			row.Call("animate", frames, 600)
		}
	}
}
