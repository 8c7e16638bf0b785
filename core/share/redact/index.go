package redact

import (
	"maps"
	"slices"
	"strings"
)

// shortestPart is the length from which a secret is also looked for inside other values.
const shortestPart = 4

// homeFolder is the reason for masking a user's name.
const homeFolder = "home folder"

// index finds known secrets again, in a time that does not grow with their number.
type index struct {
	reasons map[string]string
	// lengths has those of the secrets with each beginning, longest first.
	lengths map[string][]int
	// starts has their first two bytes, which spares most look-ups.
	starts *[256][256]bool
}

func indexSecrets(finders []*finder, options Options) index {
	x := index{map[string]string{}, map[string][]int{}, new([256][256]bool)}
	for _, f := range finders {
		for _, found := range f.found {
			if value := found.String(); !found.unsure || isDistinctive(value) {
				x.add(value, found.reason)
			}
		}
	}
	for _, value := range slices.Sorted(maps.Keys(options.Choices)) {
		if options.Choices[value] {
			x.add(value, "")
		}
	}
	for _, home := range options.Homes {
		x.add(home, homeFolder)
	}
	return x
}

func (x index) add(value, reason string) {
	if _, known := x.reasons[value]; known || value == "" {
		return
	}
	for second := range 256 {
		if len(value) == 1 || value[1] == byte(second) {
			x.starts[value[0]][second] = true
		}
	}
	if x.reasons[value] = reason; len(value) < shortestPart {
		return
	}
	lengths := x.lengths[value[:shortestPart]]
	if i, known := slices.BinarySearchFunc(lengths, len(value), func(a, b int) int { return b - a }); !known {
		x.lengths[value[:shortestPart]] = slices.Insert(lengths, i, len(value))
	}
}

// findAgain marks the known secrets wherever else they stand.
func (f *finder) findAgain(x index) {
	for _, s := range f.sites {
		if source := f.Text.Text[s.at:s.to]; !x.mayBeIn(source) && !s.isEncoded(source) {
			continue
		}
		for _, found := range x.in(s.read(f.Text.Text).passage) {
			if !f.NamesKeys || isDistinctive(found.String()) {
				f.found = append(f.found, found)
			}
		}
	}
}

func (x index) mayBeIn(text string) bool {
	for i := range len(text) {
		if x.starts[text[i]][text[min(i+1, len(text)-1)]] {
			return true
		}
	}
	return false
}

// in returns the secrets in a passage. One that is an ordinary word, as `postgres`
// may be, counts only where it stands alone and is no key.
func (x index) in(p *passage) []finding {
	var found []finding
	for _, value := range p.values() {
		if reason, known := x.reasons[value.String()]; known && reason != homeFolder {
			found = append(found, finding{span: value, reason: reason})
		}
	}
	for at := 0; at+shortestPart <= len(p.text); at++ {
		if !x.starts[p.text[at]][p.text[at+1]] {
			continue
		}
		for _, length := range x.lengths[p.text[at:at+shortestPart]] {
			s := span{p, at, min(at+length, len(p.text))}
			reason, known := x.reasons[s.String()]
			if reason == homeFolder {
				s, known = userIn(s)
			} else if known {
				known = isDistinctive(s.String()) || !p.rigid && standsAlone(s)
			}
			if known {
				found, at = append(found, finding{span: s, reason: reason}), s.end-1
				break
			}
		}
	}
	return found
}

// userIn returns the last part of a home folder, unless the path goes on to another name.
func userIn(home span) (user span, ends bool) {
	after := strings.TrimPrefix(home.text[home.end:], ".")
	return home.from(strings.LastIndexAny(home.String(), `/\`) + 1), after == "" || !isNameByte(after[0])
}

// standsAlone reports whether a span is no part of a longer word, a path or a variable's name.
func standsAlone(s span) bool {
	before, after := s.text[:s.start], strings.TrimPrefix(s.text[s.end:], ".")
	joins := func(c byte) bool { return isNameByte(c) || strings.IndexByte("/{}$", c) >= 0 }
	return (before == "" || !joins(before[len(before)-1])) && (after == "" || !joins(after[0]))
}
