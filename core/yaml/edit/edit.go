// Package edit changes a layer's text by the smallest edits, so that comments,
// quoting and line ends survive. Its functions take nodes of any tree, work on them
// as they were written, and return nil where the change cannot be made safely.
package edit

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces the bytes from Start up to, but not including, End.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns the text with the edits made. They may come in any order but
// must not overlap; insertions at one offset keep their order.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, e := range Sorted(edits) {
		out.WriteString(text[done:e.Start])
		out.WriteString(e.Text)
		done = e.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// Sorted returns the edits in the order of the text.
func Sorted(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
}
