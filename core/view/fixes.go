package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// FixAll returns problems with their best text fix alone, such that all can be
// made at once. A fix that could clash with an earlier one waits for the next round.
func (v *View) FixAll(onlySafe bool) []api.Problem {
	type line struct {
		file   *tree.File
		number int
	}
	type target struct {
		file *tree.File
		key  string
	}
	edited, aimedAt := map[line][]api.Edit{}, map[target]bool{}
	var fixed []api.Problem
	for i := range v.Problems {
		p := &v.Problems[i]
		if p.Fixes == nil {
			continue
		}
		problem := v.shown(p)
		fixes := problem.Shown.Fixes
		if len(fixes) == 0 || len(fixes[0].Edits) == 0 || onlySafe && !fixes[0].Safe {
			continue
		}
		// Each line that an edit touches, so that overlaps are found among few.
		lines := func(yield func(line, api.Edit) bool) {
			for _, e := range fixes[0].Edits {
				for number := e.Span.Line; number <= e.Span.EndLine; number++ {
					if !yield(line{p.File, number}, e) {
						return
					}
				}
			}
		}
		aim := target{p.File, aimOf(p)}
		clashes := aim.key != "" && aimedAt[aim]
		for at, e := range lines {
			clashes = clashes || slices.ContainsFunc(edited[at], func(other api.Edit) bool { return e.Start <= other.End && other.Start <= e.End })
		}
		if clashes {
			continue
		}
		for at, e := range lines {
			edited[at] = append(edited[at], e)
		}
		aimedAt[aim], problem.Shown.Fixes = true, fixes[:1]
		fixed = append(fixed, problem)
	}
	return fixed
}

// aimOf names the first key that a fix creates. Two fixes that create the same key would repeat it.
func aimOf(p *check.Problem) string {
	if p.Node == nil {
		return ""
	}
	root := p.Node
	for root.Parent != nil {
		root = root.Parent
	}
	aim := p.Aim()
	for i, step := range aim {
		if root = root.Child(step); root == nil {
			return check.Fold(aim[:i+1].String())
		}
	}
	return check.Fold(aim.String())
}
