package problems

import (
	"slices"

	"github.com/confblame/confblame/core/api"
)

// cursor is where F8 has got to in a list that changes. It starts before the first problem.
type cursor struct {
	index int
	// on says that it is on the problem at index, and not in the gap before it.
	on bool
	// problem is the one that it is on, once that has been drawn.
	problem *api.Problem
}

func (c *cursor) isOn(index int) bool { return c.on && c.index == index }

// step goes to the next (+1) or previous (-1) problem, round the ends of the list.
func (c *cursor) step(direction, total int) {
	next := c.index + direction
	if !c.on && direction > 0 {
		next = c.index
	}
	switch {
	case next >= total && direction > 0:
		next = 0
	case next >= total || next < 0:
		next = total - 1
	}
	*c = cursor{index: next, on: true}
}

// follow finds the cursor's problem in a new window of the list. If
// that is gone, the cursor rests in the gap which it left.
func (c *cursor) follow(from int, window []api.Problem, total int) {
	scrolledAway := c.index < from || c.index >= from+len(window) && c.index < total
	if c.problem == nil || scrolledAway {
		return
	}
	isSame := func(p api.Problem) bool {
		return p.File == c.problem.File && p.Code == c.problem.Code && slices.Equal(p.Path, c.problem.Path)
	}
	if at := c.index - from; at < len(window) && isSame(window[at]) {
		return
	}
	if at := slices.IndexFunc(window, isSame); at >= 0 {
		c.index = from + at
	} else {
		*c = cursor{index: c.index}
	}
}
