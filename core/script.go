package core

import (
	"slices"

	"github.com/confblame/confblame/core/check"
)

// RequireScript adds an error for each reason why the tool would write no job script. Other
// commands leave those to warnings or to silence, as a program may pass what the files lack.
func (r *Result) RequireScript() {
	script := r.DerivedScript()
	if script == nil || r.Broken != nil {
		return
	}
	known := len(r.Problems)
	for _, fault := range script.Faults {
		isSaid := func(p check.Problem) bool { return isError(p) && p.Node == fault.Node && slices.Equal(p.Path, fault.Path) }
		if !slices.ContainsFunc(r.Problems[:known], isSaid) {
			r.Problems = append(r.Problems, fault)
		}
	}
	r.orderProblems()
}
