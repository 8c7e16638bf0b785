package env

import (
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Check returns the problems of the file's variables, given the tree that they make and its unknown keys.
func (e *Editor) Check(dask *release.Release, written *tree.Node, unknown []check.Problem) []check.Problem {
	unknown = slices.DeleteFunc(unknown, func(p check.Problem) bool { return notConfig(dask, e.variableOf(p.Node)) })
	for i := range unknown {
		e.restate(dask, &unknown[i])
	}
	return slices.Concat(unknown, e.repeats(written), doubtfulVariables(dask, e.envFile), carriageReturns(e.envFile), unreadLines(dask, e.envFile))
}

// restate puts a problem with a key in terms of its variable.
func (e *Editor) restate(dask *release.Release, problem *check.Problem) {
	entry, meant, name := problem.Node, problem.Meant, e.NameOf(problem.Node)
	dotted := dottedKey(name)
	switch like := dask.KeyLike(dotted); {
	case !e.IsInName(entry):
		problem.Fixes = nil
	case like != nil:
		problem.Title = "`" + name + "` sets the unknown key `" + dotted + "`"
		problem.Detail = "Two underscores start a new level, and one is part of a name. Dask never reads this key."
		problem.Meant, problem.Suggestion = like, like.Dotted()
		problem.Offer("Rename to `"+VariableName(like)+"`", !isParked(name), func() []edit.Edit {
			return e.rename(e.variablesBelow(dotted), len(release.PathOf(dotted)), like)
		})
	case meant != nil:
		_, safe := check.Nearest(entry.Key, []string{problem.Suggestion})
		renamed := VariableName(slices.Concat(meant, release.PathOf(dotted)[len(problem.Path):]))
		problem.Offer("Rename to `"+renamed+"`", safe, func() []edit.Edit { return e.Move(entry, meant) })
	}
}

// buildsOnItself reports whether an assignment uses the variable's earlier value, as `A+=b` and `A=${A}b` do.
func (e envFile) buildsOnItself(v variable) bool {
	_, rest, _ := strings.Cut(e.asWritten(v), v.name)
	return v.computed && (strings.HasPrefix(rest, "+=") || strings.Contains(rest, v.name))
}

// repeats returns a problem for each variable that replaces an earlier one. Replacing what was inherited is no fault.
func (e *Editor) repeats(written *tree.Node) (problems []check.Problem) {
	for entry := range written.All() {
		if len(entry.History) > 0 && e.variableOf(entry.History[0].Node).name != inheritVariable && !e.buildsOnItself(e.variableOf(entry)) {
			earlier := entry.History[0].Node
			problem := check.At(entry, check.Warning, check.DuplicateKey, "`"+entry.WrittenPath().Dotted()+"` is set twice",
				fmt.Sprintf("The later variable replaces all that line %d gave it.", earlier.At.Line))
			problem.Label = fmt.Sprintf("replaces line %d", earlier.At.Line)
			problems = append(problems, problem)
		}
	}
	return problems
}
