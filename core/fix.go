package core

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/edit"
)

// Fix makes the unambiguous fixes in the layers that may be changed, in memory. It
// returns the new result and the problems that it fixed, each with the fix made.
func (r *Result) Fix(mayChange func(api.Layer) bool) (*Result, []api.Problem) {
	// One fix can uncover another, and fixes at one spot take a round each.
	// A round parses the changed files again, so long files get fewer.
	const fewestRounds, mostBytes, roundCost = 20, 8 << 20, 4096
	var fixed []api.Problem
	for round, parsed := 0, 0; round < fewestRounds || parsed < mostBytes; round++ {
		edits := map[string][]edit.Edit{}
		for _, problem := range r.FixAll(true) {
			if mayChange(r.Layers[problem.Shown.Layer].Layer) && r.Named(problem.File).File == r.Layers[problem.Shown.Layer].File {
				fixed = append(fixed, problem)
				for _, e := range problem.Shown.Fixes[0].Edits {
					edits[problem.File] = append(edits[problem.File], edit.Edit{Start: e.Start, End: e.End, Text: e.Text})
				}
			}
		}
		if len(edits) == 0 {
			break
		}
		s := r.Stack.Clone()
		s.Dialect = r.Dialect.Name
		for name, list := range edits {
			s.SetText(name, edit.Apply(r.Named(name).Text, list))
			parsed += len(r.Named(name).Text) + roundCost
		}
		r = r.engine.Resolve(s)
	}
	return r, fixed
}
