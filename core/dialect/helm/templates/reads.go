package templates

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// usage says what templates do with a path.
type usage uint8

const (
	named usage = 1 << iota
	// tested is a use that depends on whether the value is empty.
	tested
	// whole is a use that may depend on anything in the value.
	whole
	// printed is a use that writes a number in Go's default form.
	printed
	// typed is a use that asks for the value's type.
	typed
)

// site is a place in a file, in bytes.
type site struct {
	file   *File
	offset int
}

// mark is what one walk found of a path.
type mark struct {
	usage            usage
	namedAt, wholeAt []site
}

type marks map[*object]*mark

// at returns the mark of a path, which it adds if there is none.
func (m marks) at(path *object) *mark {
	if m[path] == nil {
		m[path] = &mark{}
	}
	return m[path]
}

func (m marks) add(others marks) {
	for path, other := range others {
		found := m.at(path)
		found.usage |= other.usage
		found.namedAt, found.wholeAt = withSites(found.namedAt, other.namedAt...), withSites(found.wholeAt, other.wholeAt...)
	}
}

// mostSites is how many lines are remembered for a path.
const mostSites = 50

func withSites(sites []site, more ...site) []site {
	for _, at := range more {
		if at.file != nil && len(sites) < mostSites && !slices.Contains(sites, at) {
			sites = append(sites, at)
		}
	}
	return sites
}

// Reads says what the templates do with one path in the values. The zero Reads is that of an unread key.
type Reads struct {
	analysis *Analysis
	// marks are those of the chart's files, and then those of the values.
	marks []marks
	paths []*object
	usage usage
	// wholeAbove are the marks of the parents that are used whole, and wholeHere the path's own.
	wholeAbove, wholeHere []*mark
}

// Key steps to an entry of the mapping, or to an item of the list.
func (r Reads) Key(key string) Reads {
	if r.analysis == nil {
		return r
	}
	r.analysis.mutex.Lock()
	defer r.analysis.mutex.Unlock()
	var paths []*object
	for _, path := range r.paths {
		for _, next := range [...]*object{path.keys[key], path.anyKey} {
			if next != nil {
				paths = append(paths, next)
			}
		}
	}
	r.wholeAbove = slices.Concat(r.wholeAbove, r.wholeHere)
	return r.reach(paths)
}

func (r Reads) reach(paths []*object) Reads {
	r.paths, r.usage, r.wholeHere = paths, r.usage&whole, nil
	for found := range r.eachMark {
		if r.usage |= found.usage; found.usage&whole != 0 {
			r.wholeHere = append(r.wholeHere, found)
		}
	}
	return r
}

func (r Reads) eachMark(yield func(*mark) bool) {
	for _, path := range r.paths {
		for _, of := range r.marks {
			if found := of[path]; found != nil && !yield(found) {
				return
			}
		}
	}
}

// Or joins the reads of two paths that hold the same value, as a global does in each subchart.
func (r Reads) Or(other Reads) Reads {
	if r.analysis == nil {
		return other
	}
	r.usage |= other.usage
	r.wholeAbove = slices.Concat(r.wholeAbove, other.wholeAbove)
	usage := r.usage
	r = r.reach(slices.Concat(r.paths, other.paths))
	r.usage = usage
	return r
}

// IsRead reports whether a template names the key, or uses a parent whole.
func (r Reads) IsRead() bool { return r.usage != 0 }

// IsTested reports whether a template asks if the value is empty.
func (r Reads) IsTested() bool { return r.usage&tested != 0 }

// IsPrinted reports whether a template writes the value directly, or through `quote`, `toString` or `print`.
func (r Reads) IsPrinted() bool { return r.usage&printed != 0 }

// IsTyped reports whether a template asks for the value's type, and so is ready for several.
func (r Reads) IsTyped() bool { return r.usage&typed != 0 }

// Names lists the entries that templates name, in order.
func (r Reads) Names() []string {
	if r.analysis == nil {
		return nil
	}
	r.analysis.mutex.Lock()
	defer r.analysis.mutex.Unlock()
	names := map[string]bool{}
	for _, path := range r.paths {
		for name, next := range path.keys {
			if r.marks[0][next] != nil {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Line is a line of a chart's file that reads a key.
type Line struct {
	File   string
	Number int
	Text   string
}

// Lines lists where the key is named or a parent is used whole, in order.
func (r Reads) Lines() []Line {
	var sites []site
	for found := range r.eachMark {
		sites = append(sites, found.namedAt...)
	}
	for _, found := range r.wholeAbove {
		sites = append(sites, found.wholeAt...)
	}
	var lines []Line
	for _, at := range sites {
		before, after := at.file.Text[:at.offset], at.file.Text[at.offset:]
		end, _, _ := strings.Cut(after, "\n")
		text := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:] + end)
		lines = append(lines, Line{at.file.Name, strings.Count(before, "\n") + 1, text})
	}
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Number-b.Number) })
	return slices.Compact(lines)
}
