package dialect

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/stack"
)

// For returns the dialect with the rules of the release that a stack asks for. With an
// error it returns the nearest that it has. d is the dialect as listed, with the newest rules.
func (d *Dialect) For(s *stack.Stack) (*Dialect, error) {
	asked := s.ToolVersion
	if asked == "" && s.Dialect != "" {
		asked = d.FirstVersion
	}
	switch {
	case asked == "" || asked == stack.Newest:
		return d, nil
	case len(d.Versions) == 0:
		return d, fmt.Errorf("the %s dialect has no versions", d.Name)
	case numbersOf(asked) == nil:
		return d, fmt.Errorf("%q is not a version such as %s", asked, d.Version)
	}
	if newer := sort.Search(len(d.Versions), func(i int) bool { return compareVersions(d.Versions[i], asked) > 0 }); newer > 0 {
		return d.at(d.Versions[newer-1]), nil
	}
	return d.at(d.Versions[0]), fmt.Errorf("%s %s is older than %s, the first whose rules are known", d.Title, asked, d.Versions[0])
}

func (d *Dialect) at(version string) *Dialect {
	if version == d.Version || d.At == nil {
		return d
	}
	return d.At(version)
}

// Recorded returns the ToolVersion under which a stack keeps the rules that For gave it.
// A release that is too new stays as it is, since a later confblame may know it.
func (d *Dialect) Recorded(s *stack.Stack) string {
	if d.Note(s) != "" {
		return s.ToolVersion
	}
	return d.Version
}

// Pinned returns a copy of a stack that names these rules, so that no change to its files alters them.
func (d *Dialect) Pinned(s *stack.Stack) *stack.Stack {
	pinned := s.Clone()
	pinned.Dialect, pinned.ToolVersion = d.Name, d.Recorded(s)
	return pinned
}

// Note returns a sentence if a stack asks for a release newer than any that is known, else "".
func (d *Dialect) Note(s *stack.Stack) string {
	if len(d.Versions) == 0 || compareVersions(d.Versions[len(d.Versions)-1], s.ToolVersion) >= 0 {
		return ""
	}
	return d.Title + " " + s.ToolVersion + " is newer than this confblame, so the rules of " + d.Version + " apply"
}

// compareVersions compares as many numbers as both have. So 3.14.2 is a release
// of 3, and 2023.12 stands for the last release that starts with it.
func compareVersions(a, b string) int {
	x, y := numbersOf(a), numbersOf(b)
	shared := min(len(x), len(y))
	return slices.Compare(x[:shared], y[:shared])
}

// versionForm allows a leading v, and a suffix such as `-dev`, `rc1` or `+g1a2b`.
var versionForm = lazy.Pattern(`^v?(\d{1,9}(?:\.\d{1,9})*)(?:[-+.]?[a-z][\w.+-]*|[-+][\w.+-]+)?$`)

func numbersOf(version string) []int {
	match := versionForm().FindStringSubmatch(version)
	if match == nil {
		return nil
	}
	var numbers []int
	for digits := range strings.SplitSeq(match[1], ".") {
		number, _ := strconv.Atoi(digits) // nine digits always fit
		numbers = append(numbers, number)
	}
	return numbers
}
