package env

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// The codes for lines that may not do what they seem to.
var (
	UnreadLine    = &check.Code{Name: "unread-line", Meaning: "A line of an environment file looks like a setting for Dask, but sets no `DASK_` variable."}
	ShellComputed = &check.Code{Name: "shell-computed", Meaning: "What a line of a job script gives Dask depends on the shell that runs it, and may differ from what is shown."}
)

func (e envFile) warning(at int, code *check.Code, label, title, detail string) check.Problem {
	return check.Problem{Severity: check.Warning, Code: code, Label: label, Title: title, Detail: detail, File: e.file, At: e.file.Pos(at)}
}

// doubtfulVariables reports the assignments that may not give Dask what they seem to.
func doubtfulVariables(dask *release.Release, env envFile) []check.Problem {
	var problems []check.Problem
	const advice = " To see what Dask gets, use the output of `env` from inside the job."
	for _, v := range env.variables {
		var problem check.Problem
		switch {
		case !v.isDask() || v.reach == undone || notConfig(dask, v):
			continue
		case v.reach == notExported:
			problem = env.warning(v.nameAt, ShellComputed, "no export", "`"+v.name+"` is never exported",
				"The shell keeps it to itself, so Dask does not see it. Write `export` in front of it.")
		case v.reach == confined:
			problem = env.warning(v.nameAt, ShellComputed, "left out", "`"+v.name+"` is set for only a part of the script",
				"It holds in a subshell or for one command, and is left out because later commands do not see it."+advice)
		case v.computed:
			problem = env.warning(v.nameAt, ShellComputed, "set by the shell", "The shell works out `"+v.name+"`", "It is shown as written, and not checked."+advice)
		case v.reach == conditional:
			problem = env.warning(v.nameAt, ShellComputed, "may not run", "Whether `"+v.name+"` is set depends on how the script runs",
				"This line, or one that unsets it, depends on a branch, a loop, a function or a command's output. It is shown as set."+advice)
		case !v.shell && strings.TrimRight(v.value, " \t") != v.value:
			if value, _ := python.Interpret(v.value); !value.Is(tree.String) || value.Text != v.value {
				continue // Python passes over blanks after a literal
			}
			problem = env.warning(v.nameAt, check.ReadAs, "ends in a space", "The value of `"+v.name+"` ends in a space", "Dask keeps it as part of the string.")
			start := v.end - len(v.value) + len(strings.TrimRight(v.value, " \t"))
			problem.Offer("Remove the space", false, func() []edit.Edit { return []edit.Edit{{Start: start, End: v.end}} })
		default:
			continue
		}
		problem.Path = release.PathOf(dottedKey(v.name))
		problems = append(problems, problem)
	}
	return problems
}

// carriageReturns reports the first value that a shell gives the CR of a Windows line end.
func carriageReturns(env envFile) []check.Problem {
	text := env.file.Text
	first := slices.IndexFunc(env.variables, func(v variable) bool {
		return v.shell && v.isDask() && v.isPassed() && strings.Contains(text[v.start:min(v.end+2, len(text))], "\r\n")
	})
	if first < 0 {
		return nil
	}
	v := env.variables[first]
	problem := env.warning(v.nameAt, check.ReadAs, "ends in CR", "The script has Windows line ends (CRLF)",
		"A shell takes the CR for a part of the line, so a value such as that of `"+v.name+"` ends in `\\r`. `sbatch` refuses such a script.")
	problem.Offer("Use LF line ends", false, func() []edit.Edit {
		return []edit.Edit{{End: len(text), Text: strings.ReplaceAll(text, "\r\n", "\n")}}
	})
	return []check.Problem{problem}
}

// unreadLines reports the lines that are meant for Dask but never reach it.
func unreadLines(dask *release.Release, env envFile) []check.Problem {
	var problems []check.Problem
	for _, v := range env.variables {
		if v.isPassed() && isMiscased(dask, v) {
			problems = append(problems, env.warning(v.start, UnreadLine, "not read", "Dask ignores `"+v.name+"`",
				"It reads only variables that start with `DASK_` in capitals."))
		}
	}
	misses := env.misses
	if first, isYAML := firstLine(env.file); isYAML {
		misses = append(slices.Clip(misses), mention{at: first.start})
	}
	for _, miss := range misses {
		problems = append(problems, env.warning(miss.at, UnreadLine, "not read", "No variable is taken from this line",
			"Only `NAME=value`, `export NAME=value` and `declare -x NAME=value` are read, with no space around the `=`."))
	}
	return problems
}
