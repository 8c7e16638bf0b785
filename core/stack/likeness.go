package stack

import "strings"

// Likeness is the share of their lines that two texts have in common, from 0 to 1.
func Likeness(a, b string) float64 {
	left, all, common := map[string]int{}, 0, 0
	for line := range strings.Lines(a) {
		left[strings.TrimSpace(line)]++
		all++
	}
	for line := range strings.Lines(b) {
		if left[strings.TrimSpace(line)]--; left[strings.TrimSpace(line)] >= 0 {
			common += 2
		}
		all++
	}
	return float64(common) / float64(max(all, 1))
}
