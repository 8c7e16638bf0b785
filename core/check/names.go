package check

import (
	"cmp"
	"slices"
)

// fewNames is the number of names that are all compared with a misspelt one.
const fewNames = 128

// Names finds the nearest of any number of names in constant time.
type Names struct {
	// byStart has them all. Past fewNames it is sorted, and byEnd has them sorted from their ends.
	byStart, byEnd []string
}

// IndexNames prepares names for the search.
func IndexNames(names []string) Names {
	if len(names) <= fewNames {
		return Names{byStart: names}
	}
	return Names{slices.Sorted(slices.Values(names)), slices.SortedFunc(slices.Values(names), compareFromEnd)}
}

func compareFromEnd(a, b string) int {
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a[i] != b[j] {
			return cmp.Compare(a[i], b[j])
		}
	}
	return cmp.Compare(len(a), len(b))
}

// Nearest returns the name that a text most likely misspells. Among many it tries those that start
// or end most like the text, as one slip leaves one end intact, and it is then never sure.
func (n Names) Nearest(text string) (nearest string, sure bool) {
	if n.byEnd == nil {
		return Nearest(text, n.byStart)
	}
	start, _ := slices.BinarySearch(n.byStart, text)
	end, _ := slices.BinarySearchFunc(n.byEnd, text, compareFromEnd)
	nearest, _ = Nearest(text, slices.Concat(Around(n.byStart, start, fewNames/4), Around(n.byEnd, end, fewNames/4)))
	return nearest, false
}

// Around returns up to count items that surround a position.
func Around[T any](items []T, position, count int) []T {
	start := max(min(position-count/2, len(items)-count), 0)
	return items[start:min(start+count, len(items))]
}
