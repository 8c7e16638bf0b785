package viewport

import "testing"

func TestEveryHeightInARowFindsThatRow(t *testing.T) {
	for _, cardAt := range []int{None, 0, 4, 9} {
		g := geometry{total: 10, RowHeight: 22, CardAt: cardAt, gap: 150}
		for index := range g.total {
			for _, y := range []float64{g.Top(index), g.Top(index+1) - 1} {
				if got := g.indexAt(y); got != index {
					t.Errorf("card below row %d: height %v is in row %d, want %d", cardAt, y, got, index)
				}
			}
		}
	}
}

func TestRevealScrollsAsLittleAsItCan(t *testing.T) {
	const offset, inset, height = 1000, 40, 400
	for _, c := range []struct {
		name       string
		index      int
		gap, after float64
	}{
		{"in view", 60, 0, 1000},
		{"just below", 70, 0, 1036},
		{"under the pinned rows", 50, 0, 960},
		{"with a card that is cut off", 65, 100, 1036},
		{"with a card taller than the pane", 60, 900, 1168},
		{"far away, so centred", 500, 0, 9822},
	} {
		g := geometry{total: 1000, RowHeight: 20, CardAt: c.index, gap: c.gap}
		if got := g.reveal(c.index, offset, inset, height); got != c.after {
			t.Errorf("%s: offset %v, want %v", c.name, got, c.after)
		}
	}
}
