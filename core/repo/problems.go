package repo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// Result is what one stack adds up to. It has no Name if it is none of the named ones.
type Result struct {
	Name string
	*view.View
}

// Problem is one fault, with the stacks that have it.
type Problem struct {
	api.Problem
	Stacks []string `json:"stacks"`
	// In is the first of them, which its Shown speaks of.
	In *view.View `json:"-"`
}

// Problems lists each problem of several stacks once, errors first.
func Problems(results []Result) []Problem {
	type identity struct {
		severity            check.Severity
		code                *check.Code
		file, title, detail string
		at                  tree.Pos
		// repeat keeps apart the problems of one stack, which may read a file twice.
		repeat int
	}
	problems, places := []Problem{}, map[identity]int{}
	for _, r := range results {
		seen := map[identity]int{}
		for i, shown := range r.Shown(api.Window{Count: len(r.Problems)}) {
			p := r.Problems[i]
			id := identity{p.Severity, p.Code, stack.Clean(shown.File), p.Title, p.Detail, p.At, 0}
			seen[id]++
			id.repeat = seen[id]
			if _, known := places[id]; !known {
				places[id], problems = len(problems), append(problems, Problem{shown, []string{}, r.View})
			}
			first := &problems[places[id]]
			if first.Message != shown.Message { // it ends in the value that applies, which is not the same in all
				first.Message, first.Shown.Detail = p.Title+". "+p.Detail, p.Detail
			}
			if r.Name != "" {
				first.Stacks = append(first.Stacks, r.Name)
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Severity, b.Severity) })
	return problems
}

// Where is the sentence that names the problem's stacks, or "".
func (p Problem) Where() string {
	if len(p.Stacks) == 0 {
		return ""
	}
	return "In " + someOf(p.Stacks) + "."
}

// someOf lists the names of stacks, and only counts those that nobody would read.
func someOf(names []string) string {
	const most = 30
	if more := len(names) - most; more > 1 {
		names = append(names[:most:most], check.Plural(more, "other stack"))
	}
	return check.Series(names, "and")
}

// Sentences says all of the problem on one line.
func (p Problem) Sentences() string { return strings.TrimSpace(p.WithHint() + " " + p.Where()) }

// Listed is Problems as JSON has them, without what only a screen needs.
func Listed(results []Result) []Problem {
	problems := Problems(results)
	for i := range problems {
		problems[i].Shown = nil
	}
	return problems
}
