package dask

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

func checkEnv(loaded *dialect.Loaded) []check.Problem {
	file, written := loaded.Document.File, loaded.Document.Root
	e := newEnvEditor(file)
	problems := unknownKeys(written, e)
	for i := range problems {
		e.restate(&problems[i])
	}
	return slices.Concat(problems, twins(written, e, nil), oldKeys(loaded, e), e.repeats(written, nil), doubtfulLines(scanEnv(file)))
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
	merge.Leaves(reference(), func(path tree.Path, _ merge.Cursor) {
		if !slices.ContainsFunc(path, func(step tree.Step) bool { return step.InList }) {
			paths[withoutSeparators(path.Dotted())] = slices.Clone(path)
		} else if path[len(path)-1].InList {
			paths[withoutSeparators(path[:len(path)-1].Dotted())] = slices.Clone(path[:len(path)-1])
		}
	})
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
		title, safe, edits = "Rename to `"+variableName(path)+"`", true, func() []edit.Edit {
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

// doubtfulLines reports the lines whose effect on Dask is none, or is not in the file.
func doubtfulLines(env envFile) []check.Problem {
	var problems []check.Problem
	warn := func(at tree.Pos, code *check.Code, label, title, detail string) {
		problems = append(problems, check.Problem{
			Severity: check.Warning, Code: code, Label: label, Title: title, Detail: detail, File: env.file, At: at,
		})
	}
	for _, v := range env.daskVariables() {
		if v.computed {
			warn(v.at, shellComputed, "set by the shell", "The shell works out `"+v.name+"`",
				"It is shown as written, and not checked. To see what Dask gets, use the output of `env` from inside the job.")
			problems[len(problems)-1].Path = pathOf(dottedKey(v.name))
		}
	}
	for i, s := range env.statements {
		text := env.file.Text[s.start:s.end]
		switch {
		case len(s.variables) > 0:
			if name := s.variables[0].name; !s.variables[0].isDask() && strings.HasPrefix(strings.ToUpper(name), variablePrefix) &&
				pathsWithoutSeparators()[withoutSeparators(dottedKey(name))] != nil {
				warn(env.file.Pos(s.start), unreadLine, "not read", "Dask ignores `"+name+"`",
					"It reads only variables that start with `DASK_` in capitals.")
			}
		case s.unset == nil && looksLikeSetting(text), i == 0 && startsAsYAML(text):
			warn(env.file.Pos(s.start), unreadLine, "not read", "This line sets no variable",
				"Only `NAME=value`, `export NAME=value` and `declare -x NAME=value` are read, with no space around the `=`.")
		}
	}
	return problems
}

// looksLikeSetting recognises a failed try at a DASK_ variable: `DASK_A = 1`, `DASK_A: 1`, `setenv DASK_A 1`.
func looksLikeSetting(text string) bool {
	command, rest, _ := strings.Cut(text, variablePrefix)
	switch strings.TrimSpace(command) {
	case "", "setenv", "set", "set -x", "ENV", "-", "$env:":
		return rest != ""
	case "export":
		return strings.Contains(rest, "=")
	}
	return false
}

func startsAsYAML(line string) bool {
	key, rest, found := strings.Cut(line, ":")
	return strings.HasPrefix(line, "---") || strings.HasPrefix(line, "{") ||
		found && !strings.ContainsAny(key, "= \t") && (rest == "" || rest[0] == ' ')
}
