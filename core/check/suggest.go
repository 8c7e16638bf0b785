package check

import "strings"

// Hyphenated returns the form in which names that differ only in `-` against `_` are equal.
func Hyphenated(name string) string { return strings.ReplaceAll(name, "_", "-") }

// Fold returns the form in which names that differ only in case, or in `-`
// against `_`, are equal.
func Fold(name string) string { return Hyphenated(strings.ToLower(name)) }

// Nearest returns the candidate that name most likely misspells, or "" if none is near.
// It is sure, as an unasked rename must be, only of a Likely one that IsSlip explains.
func Nearest(name string, candidates []string) (nearest string, sure bool) {
	nearest, likely := closest(name, candidates)
	return nearest, likely && IsSlip(name, nearest)
}

// Likely returns the candidate that is nearer to name than any other, and
// near for its length; else "". That is enough to suspect a typo.
func Likely(name string, candidates []string) string {
	if nearest, likely := closest(name, candidates); likely {
		return nearest
	}
	return ""
}

func closest(name string, candidates []string) (nearest string, likely bool) {
	folded := Fold(name)
	best := min(max(len(folded)/3, 1), 3)
	tied := false
	for _, candidate := range candidates {
		distance := Distance(folded, Fold(candidate), best)
		switch {
		case distance > best:
		case nearest == "" || distance < best:
			nearest, best, tied = candidate, distance, false
		case Fold(candidate) != Fold(nearest):
			tied = true
		}
	}
	return nearest, nearest != "" && !tied && best <= min(len(folded)/4, 2)
}

// Distance counts the bytes to insert, delete, change or swap to turn a into b.
// Any result above limit only means "more than limit". Time is linear in the length.
func Distance(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if limit <= 0 || len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	rest := min(Distance(a[1:], b[1:], limit-1), Distance(a[1:], b, limit-1), Distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, Distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}
