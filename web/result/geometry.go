package result

import "math"

// none stands for no row.
const none = -1

// padding is the space above the first row and below the last, in pixels.
const padding = 8

// geometry places rows of one height, with a gap for the card below one of them.
type geometry struct {
	total     int
	rowHeight float64
	// gap follows the row cardAt, or comes first if that is none.
	cardAt int
	gap    float64
}

func (g geometry) top(index int) float64 {
	top := padding + float64(index)*g.rowHeight
	if index > g.cardAt {
		top += g.gap
	}
	return top
}

func (g geometry) length() float64 { return float64(g.total)*g.rowHeight + g.gap + 2*padding }

// indexAt returns the row at a height. The gap belongs to the row above it.
func (g geometry) indexAt(y float64) int {
	if g.rowHeight == 0 {
		return 0
	}
	index := int(math.Floor((y - padding) / g.rowHeight))
	if index > g.cardAt {
		index = max(g.cardAt, int(math.Floor((y-padding-g.gap)/g.rowHeight)))
	}
	return max(0, index)
}

// reveal returns the offset nearest to this one at which a row shows, and as much of its
// card as fits. inset is hidden at the top of the height. A row far away is centred.
func (g geometry) reveal(index int, offset, inset, height float64) float64 {
	if index == none {
		return 0
	}
	top, bottom := g.top(index), g.top(index+1)+padding
	if top < offset-height/2 || top > offset+height*1.5 {
		offset = (top + bottom - height) / 2
	}
	if top < offset+inset {
		return top - inset - padding
	}
	return min(max(offset, bottom-height), top-inset)
}
