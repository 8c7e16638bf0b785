package core

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// RequireScript adds an error for each reason why the tool would write no job script. Other
// commands leave those to warnings or to silence, as a program may pass what the files lack.
func (r *Result) RequireScript() {
	r.requiresScript = true
	script := r.DerivedScript()
	if script == nil || r.Broken != nil {
		return
	}
	hasError := map[*tree.Node]bool{}
	for _, problem := range r.Problems {
		if problem.Node != nil && check.IsError(problem) {
			hasError[problem.Node] = true
		}
	}
	for _, fault := range script.Faults {
		if !hasError[fault.Node] {
			r.Problems = append(r.Problems, fault)
		}
	}
	r.orderProblems()
}
