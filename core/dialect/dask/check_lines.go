package dask

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/tree"
)

func (e envFile) warning(at tree.Pos, code *check.Code, label, title, detail string) check.Problem {
	return check.Problem{Severity: check.Warning, Code: code, Label: label, Title: title, Detail: detail, File: e.file, At: at}
}

// doubtfulVariables reports the assignments that may not give Dask what they seem to.
func doubtfulVariables(env envFile) []check.Problem {
	var problems []check.Problem
	const advice = " To see what Dask gets, use the output of `env` from inside the job."
	isScript, exportsAll := strings.HasPrefix(env.file.Line(1), "#!"), strings.Contains(env.file.Text, "set -a")
	exported := map[string]bool{}
	for _, s := range env.statements {
		for _, name := range s.exported {
			exported[name] = true
		}
	}
	for _, v := range env.daskVariables() {
		var problem check.Problem
		switch {
		case v.computed:
			problem = env.warning(v.at, shellComputed, "set by the shell", "The shell works out `"+v.name+"`", "It is shown as written, and not checked."+advice)
		case !v.shell && isScript && (!exportsAll && !exported[v.name] || shellQuote(v.value) != v.value):
			problem = env.warning(v.at, shellComputed, "no export", "This line of the script has no `export`",
				"It is shown as if `env` had printed it. A shell would unquote it, and pass it on only if it is exported."+advice)
		case !v.shell && strings.TrimRight(v.value, " \t") != v.value:
			if value, _ := interpret(v.value); !value.Is(tree.String) || value.Text != v.value {
				continue // Python passes over blanks after a literal
			}
			problem = env.warning(v.at, check.ReadAs, "ends in a space", "The value of `"+v.name+"` ends in a space", "Dask keeps it as part of the string.")
			problem.Fixes = func() []check.Fix {
				start := v.end - len(v.value) + len(strings.TrimRight(v.value, " \t"))
				return []check.Fix{{Title: "Remove the space", Edits: []edit.Edit{{Start: start, End: v.end}}}}
			}
		default:
			continue
		}
		problem.Path = pathOf(dottedKey(v.name))
		problems = append(problems, problem)
	}
	return problems
}

// unreadLines reports the lines that are meant for Dask but never reach it.
func unreadLines(env envFile) []check.Problem {
	var problems []check.Problem
	for i, s := range env.statements {
		text := env.file.Text[s.start:s.end]
		switch {
		case len(s.variables) > 0:
			if name := s.variables[0].name; !s.variables[0].isDask() && strings.HasPrefix(strings.ToUpper(name), variablePrefix) &&
				pathsWithoutSeparators()[withoutSeparators(dottedKey(name))] != nil {
				problems = append(problems, env.warning(env.file.Pos(s.start), unreadLine, "not read", "Dask ignores `"+name+"`",
					"It reads only variables that start with `DASK_` in capitals."))
			}
		case s.unset == nil && looksLikeSetting(text), i == 0 && startsAsYAML(text):
			problems = append(problems, env.warning(env.file.Pos(s.start), unreadLine, "not read", "This line sets no variable",
				"Only `NAME=value`, `export NAME=value` and `declare -x NAME=value` are read, with no space around the `=`."))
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
