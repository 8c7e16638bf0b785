package checks

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

// lastingCodes are those of the faults that depend on a key and its value alone, and not on how a release merges.
var lastingCodes = []*check.Code{
	check.DuplicateKey, check.RenamedKey, check.WrongType, check.BadValue, check.ReadAs, check.Unexpanded,
	OutOfOrder, BadDirective, BadWalltime, WorkerOption, DroppedDirective,
}

// markLasting spares most runs the trial of other releases, by marking the problems that all of them have.
// Releases differ in how they read the value of a variable.
func markLasting(problems []check.Problem, isVariable func(*tree.File) bool) []check.Problem {
	for i := range problems {
		p := &problems[i]
		if p.Code.IsUnknown() || slices.Contains(lastingCodes, p.Code) && !isVariable(p.File) {
			p.NoVersionNote = p.NoVersionNote || release.IsLasting(p.Path)
		}
	}
	return problems
}
