package diagnose

import (
	"sort"
	"strings"

	"github.com/confblame/confblame/core/yaml/scan"
)

// lookahead is more tokens than yaml.v3 takes in past the one at which it fails.
const lookahead = 2000

// context is how many tokens before a fault are read with it, beside its parents.
const context = 30

// Culprit returns the offset of the token at which yaml.v3 failed after it had read so many
// bytes, as its own line number is often wrong. It searches by halves for the shortest text that
// fails alike. Only the last tokens that were read take part, so the cost does not grow with the file.
func Culprit(o *scan.Outline, read int, failsAlike func(text string) bool) int {
	last := o.TokenAt(read)
	if last == scan.None {
		return 0
	}
	failsBy := func(from, token int) bool {
		first, opening := excerpt(o, from)
		// A key without its colon would be a fault of its own.
		for token+1 < len(o.Tokens) && o.Tokens[token].Kind.IsProperty() {
			token++
		}
		if o.Is(token+1, scan.Colon) && !o.Tokens[token].InFlow && !o.StartsLine(token+1) && o.Tokens[token].Kind != scan.Colon {
			token++
		}
		return failsAlike(selfContained(opening + o.Text[first:o.Tokens[token].End]))
	}
	// Each text that passes lets the next one start later, so all of them together are about as long as the first.
	from := max(last-lookahead, 0)
	for from < last {
		if middle := (from + last) / 2; failsBy(from-context, middle) {
			last = middle
		} else {
			from = middle + 1
		}
	}
	return o.Tokens[last].Start
}

// excerpt returns the offset of the entry around a token, and a text that can stand
// for all before it: the keys of its parents, without their other entries.
func excerpt(o *scan.Outline, token int) (offset int, opening string) {
	entry := scan.None
	if token > 0 {
		entry = o.EntryAt(token)
	}
	if entry == scan.None {
		return 0, ""
	}
	// The next entry to start is as near, where the token is a comma between two.
	if next := sort.Search(len(o.Entries), func(i int) bool { return o.Entries[i].First > token }); next < len(o.Entries) && o.Entries[next].First <= token+2 {
		entry = next
	}
	start := func(entry int) int { return o.Tokens[o.Entries[entry].First].Start }
	for parent := o.Entries[entry].Parent; parent != scan.None; parent = o.Entries[parent].Parent {
		opening = o.Text[start(parent):start(parent+1)] + opening
	}
	return start(entry), o.Text[:start(0)] + opening
}

// selfContained closes a text's open brackets, and turns its aliases into words.
func selfContained(text string) string {
	out := []byte(text)
	var closers []byte
	var t scan.Token
	for scanner := scan.New(text); scanner.Next(&t); {
		switch {
		case t.Kind == scan.Alias && scan.IsAnchorName(text[t.Start+1:t.End]):
			copy(out[t.Start:], `"`+strings.Repeat(" ", t.End-t.Start-2)+`"`)
		case t.Kind == scan.Open:
			closers = append(closers, closerOf(text[t.Start]))
		case t.Kind == scan.Close && len(closers) > 0:
			closers = closers[:len(closers)-1]
		}
	}
	for i := range closers {
		out = append(out, ' ', closers[len(closers)-1-i])
	}
	return string(append(out, '\n'))
}

func closerOf(opener byte) byte {
	if opener == '[' {
		return ']'
	}
	return '}'
}

// openBracket returns the innermost bracket that is open at a token, and whether it
// ever gets its own closing bracket. It returns scan.None outside brackets.
func openBracket(o *scan.Outline, token int) (opener int, closed bool) {
	var open []int
	opener = scan.None
	for i, t := range o.Tokens {
		if i == token {
			if len(open) == 0 {
				break
			}
			opener = open[len(open)-1]
		}
		if t.Kind == scan.Open {
			open = append(open, i)
		} else if last := len(open) - 1; t.Kind == scan.Close && last >= 0 {
			if open[last] == opener {
				return opener, o.Source(i)[0] == closerOf(o.Source(opener)[0])
			}
			open = open[:last]
		}
	}
	if token == len(o.Tokens) && len(open) > 0 {
		opener = open[len(open)-1]
	}
	return opener, false
}
