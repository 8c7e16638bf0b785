package dask

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func checkEnv(loaded *dialect.Loaded) []check.Problem {
	file, written := loaded.Document.File, loaded.Document.Root
	e, env := newEnvEditor(file), scanEnv(file)
	problems := slices.DeleteFunc(unknownKeys(written, e), func(p check.Problem) bool { return notConfig(e.variableOf(p.Node)) })
	for i := range problems {
		e.restate(&problems[i])
	}
	return slices.Concat(problems, twins(written, e, nil), oldKeys(loaded, e), e.repeats(written, nil),
		doubtfulVariables(env), carriageReturns(env), unreadLines(env))
}

// withoutSeparators is the form in which a variable's name equals its key, wherever its underscores are doubled.
func withoutSeparators(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '.' {
			return -1
		}
		return r
	}, name)
}

var pathsWithoutSeparators = sync.OnceValue(func() map[string]tree.Path {
	paths := map[string]tree.Path{}
	var add func(tree.Path, *shape.Shape)
	add = func(path tree.Path, s *shape.Shape) {
		if s.Keys == nil {
			paths[withoutSeparators(path.Dotted())] = path
		}
		for _, key := range s.Keys {
			if !key.Hidden || key.Default != nil {
				add(path.With(tree.Step{Key: key.Name}), key.Shape)
			}
		}
	}
	add(nil, keys())
	return paths
})

// restate puts a problem with a key in terms of its variable.
func (e *envEditor) restate(problem *check.Problem) {
	entry, meant := problem.Node, problem.Meant
	v := e.variableOf(entry)
	if _, inName := e.names(entry); !inName {
		problem.Fixes = nil
		return
	}
	title, safe, edits := "Remove it", false, func() []edit.Edit { return e.remove(entry) }
	if path := pathsWithoutSeparators()[withoutSeparators(dottedKey(v.name))]; path != nil {
		problem.Title = "`" + v.name + "` sets the unknown key `" + dottedKey(v.name) + "`"
		problem.Detail = "Two underscores start a new level, and one is part of a name. Dask never reads this key."
		problem.Meant, problem.Suggestion = path, path.Dotted()
		title, safe, edits = "Rename to `"+variableName(path)+"`", !isParked(v.name), func() []edit.Edit {
			return e.rename(e.variablesBelow(dottedKey(v.name)), len(pathOf(dottedKey(v.name))), path)
		}
	} else if meant != nil {
		_, safe = check.Nearest(entry.Key, []string{problem.Suggestion})
		title = "Rename to `" + variableName(slices.Concat(meant, pathOf(dottedKey(v.name))[len(problem.Path):])) + "`"
		edits = func() []edit.Edit { return e.move(entry, meant) }
	} else if problem.Fixes == nil {
		return
	}
	problem.Fixes = func() []check.Fix { return check.Offer(check.Fix{Title: title, Safe: safe, Edits: edits()}) }
}

// isParked reports whether a part of a variable's name has a spare underscore at one end, as if to switch it off.
func isParked(name string) bool { return strings.Contains(name, "___") || strings.HasSuffix(name, "_") }

// repeats appends a problem for each variable that replaces an earlier one. Replacing what was inherited is no fault.
func (e *envEditor) repeats(mapping *tree.Node, problems []check.Problem) []check.Problem {
	for _, entry := range mapping.Children {
		if len(entry.History) > 0 && e.variableOf(entry.History[0].Node).name != inheritVariable {
			earlier := entry.History[0].Node
			problem := check.At(entry, check.Warning, check.DuplicateKey, "`"+entry.WrittenPath().Dotted()+"` is set twice",
				fmt.Sprintf("The later variable replaces all that line %d gave it.", earlier.At.Line))
			problem.Label = fmt.Sprintf("replaces line %d", earlier.At.Line)
			problems = append(problems, problem)
		}
		problems = e.repeats(entry, problems)
	}
	return problems
}
