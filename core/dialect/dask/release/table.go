package release

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

//go:generate $CONFBLAME_DASK_PYTHON generate.py

// tableText has a section for each kind of knowledge, whose lines each belong to a span of releases.
//
//go:embed table.txt
var tableText string

// Versions are the releases of dask in the table, oldest first. Each has one of distributed with the same number.
var Versions = strings.Fields(strings.SplitN(tableText, "\n", 3)[1])

// span is the releases from since, up to but not including until, as places in Versions.
type span struct{ since, until int }

// spanOf takes two of the Versions. An empty one leaves that end open.
func spanOf(since, until string) span {
	s := span{0, len(Versions)}
	if since != "" {
		s.since = slices.Index(Versions, since)
	}
	if until != "" {
		s.until = slices.Index(Versions, until)
	}
	return s
}

func (s span) has(place int) bool { return s.since <= place && place < s.until }

type row struct {
	span
	text string
}

// rowsOf yields the rows of a section of the table.
func rowsOf(section string) iter.Seq[row] {
	_, rows, _ := strings.Cut(tableText, "["+section+"]\n")
	return func(yield func(row) bool) {
		for line := range strings.SplitSeq(rows, "\n") {
			since, rest, _ := strings.Cut(line, "\t")
			if until, text, isRow := strings.Cut(rest, "\t"); !isRow || !yield(row{spanOf(since, until), text}) {
				return
			}
		}
	}
}

// linesOf returns what a section of the table says of the release at a place in Versions.
func linesOf(section string, place int) (lines []string) {
	for row := range rowsOf(section) {
		if row.has(place) {
			lines = append(lines, row.text)
		}
	}
	return lines
}

// IsBefore reports whether the release is older than one of the Versions.
func (r *Release) IsBefore(version string) bool { return spanOf("", version).has(r.place) }

// readWithoutDefault are the keys that older releases read although their default files lack them.
var readWithoutDefault = []row{
	{spanOf("", "2023.2.1"), "shuffle"},
	{spanOf("", "2023.6.1"), "array.chunk-size"},
	{spanOf("", "2023.6.1"), "array.rechunk-threshold"},
	{spanOf("2023.4.0", "2025.1.0"), "dataframe.dtype-backend"},
	{spanOf("", "2025.4.0"), "optimizations"},
}

// readers has the releases that read each dotted key, with hyphens, that not all of them read.
var readers = sync.OnceValue(func() map[string]span {
	spans := map[string]span{}
	for _, row := range append(slices.Collect(rowsOf("keys that come or go")), readWithoutDefault...) {
		if known, found := spans[row.text]; found {
			row.span = span{min(known.since, row.since), max(known.until, row.until)}
		}
		spans[row.text] = row.span
	}
	for row := range rowsOf("dask renames") {
		if old, _, _ := strings.Cut(row.text, " "); row.until < len(Versions) && !strings.Contains(old, "_") {
			spans[old] = span{0, row.until}
		}
	}
	return spans
})

// changedValues take other values in some releases: a compression that was dropped, and a list that was a mapping.
var changedValues = []string{"distributed.comm.compression", "admin.traceback.shorten"}

// oldNames are those of any release, with hyphens.
var oldNames = sync.OnceValue(func() (names []string) {
	for _, section := range []string{"dask renames", "distributed renames"} {
		for row := range rowsOf(section) {
			old, _, _ := strings.Cut(row.text, " ")
			names = append(names, check.Hyphenated(old))
		}
	}
	return names
})

// IsLasting reports whether each release that has a key's parent takes the same values for the key, or none.
func IsLasting(path tree.Path) bool {
	dotted := check.Hyphenated(path.Dotted())
	holds := func(key string) bool {
		rest, found := strings.CutPrefix(dotted, key)
		return found && (rest == "" || rest[0] == '.')
	}
	_, comesOrGoes := readers()[dotted]
	// Below an old name or a tolerated key, a release that has it as such takes anything.
	return !comesOrGoes && !slices.ContainsFunc(changedValues, holds) && !slices.ContainsFunc(tolerated, holds) &&
		!slices.ContainsFunc(oldNames(), func(old string) bool { return old != dotted && holds(old) })
}

// OtherReader returns the nearest release that reads a dotted key which this one does not, or "".
func (r *Release) OtherReader(dotted string) (version string, isNewer bool) {
	switch s, found := readers()[check.Hyphenated(dotted)]; {
	case !found || s.has(r.place):
		return "", false
	case r.place < s.since:
		return Versions[s.since], true
	default:
		return Versions[s.until-1], false
	}
}
