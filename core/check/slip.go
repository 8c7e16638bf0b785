package check

import (
	"slices"
	"unicode"
)

// IsSlip reports whether written is meant but for one slip of the fingers: two
// neighbouring letters swapped, or a letter dropped or doubled inside a word.
// Any other difference may be on purpose, as in `ipv6` for `ipv4`, `port` for `ports`,
// or `_cores` for a key that is switched off. It does not count `-` against `_`.
func IsSlip(written, meant string) bool {
	w, m := []rune(Hyphenated(written)), []rune(Hyphenated(meant))
	at := 0
	for at < len(w) && at < len(m) && w[at] == m[at] {
		at++
	}
	switch len(w) - len(m) {
	case 0:
		return at+1 < len(m) && w[at] == m[at+1] && w[at+1] == m[at] &&
			unicode.IsLetter(m[at]) && unicode.IsLetter(m[at+1]) && slices.Equal(w[at+2:], m[at+2:])
	case -1:
		// Of a double letter, either one may be the one that was dropped.
		isInside := continuesWord(m, at) && (continuesWord(m, at+1) || m[at] == m[at-1])
		return isInside && slices.Equal(w[at:], m[at+1:])
	case 1:
		return continuesWord(m, at-1) && w[at] == w[at-1] && slices.Equal(w[at+1:], m[at:])
	}
	return false
}

// continuesWord reports whether a name has a letter at i that is not the first of its word.
func continuesWord(name []rune, i int) bool {
	return i > 0 && i < len(name) && unicode.IsLetter(name[i-1]) && unicode.IsLetter(name[i]) &&
		(!unicode.IsUpper(name[i]) || unicode.IsUpper(name[i-1]))
}
