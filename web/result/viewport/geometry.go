package viewport

import "math"

// None stands for no row.
const None = -1

// Padding is the space above the first row and below the last, in pixels.
const Padding = 8

// geometry places rows of one height, with a gap for the card below one of them.
type geometry struct {
	total     int
	RowHeight float64
	// gap follows the row CardAt, or comes first if that is None.
	CardAt int
	gap    float64
}

// Top returns the height in the list at which a row starts.
func (g geometry) Top(index int) float64 {
	top := Padding + float64(index)*g.RowHeight
	if index > g.CardAt {
		top += g.gap
	}
	return top
}

func (g geometry) length() float64 { return float64(g.total)*g.RowHeight + g.gap + 2*Padding }

// indexAt returns the row at a height. The gap belongs to the row above it.
func (g geometry) indexAt(y float64) int {
	if g.RowHeight == 0 {
		return 0
	}
	index := int(math.Floor((y - Padding) / g.RowHeight))
	if index > g.CardAt {
		index = max(g.CardAt, int(math.Floor((y-Padding-g.gap)/g.RowHeight)))
	}
	return max(0, index)
}

// reveal returns the offset nearest to this one at which a row shows, and as much of its
// card as fits. inset is hidden at the top of the height. A row far away is centred.
func (g geometry) reveal(index int, offset, inset, height float64) float64 {
	if index == None {
		return 0
	}
	top, bottom := g.Top(index), g.Top(index+1)+Padding
	if top < offset-height/2 || top > offset+height*1.5 {
		offset = (top + bottom - height) / 2
	}
	if top < offset+inset {
		return top - inset - Padding
	}
	return min(max(offset, bottom-height), top-inset)
}
