package dask

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// pastedEnvName is the file that keeps pasted variables.
const pastedEnvName = "job.env"

// isEnvironment tells the output of env, or a job script, from YAML, in which such lines may stand inside a value.
func (e envFile) isEnvironment() bool {
	if len(e.statements) == 0 {
		return false
	}
	first := e.statements[0]
	if len(first.variables) > 0 && first.variables[0].name == strings.ToUpper(first.variables[0].name) {
		return true
	}
	return !startsAsYAML(e.file.Text[first.start:first.end]) && len(e.daskVariables()) > 0
}

// daskPart returns a statement as far as it concerns Dask, with each variable
// written by the function and on its own line of the statement.
func (e envFile) daskPart(s statement, write func(variable) string) string {
	var kept strings.Builder
	lines, counted := 0, s.start
	for _, v := range s.variables {
		lines, counted = lines+strings.Count(e.file.Text[counted:v.start], "\n"), v.start
		if !v.isDask() || s.unsets(v) {
			continue
		}
		text := write(v)
		if text == "" {
			continue
		}
		if v.shell {
			if kept.Len() == 0 {
				kept.WriteString("export")
			}
			kept.WriteString(" " + strings.Repeat("\\\n", max(lines, 0)))
		}
		kept.WriteString(text)
		lines = -strings.Count(text, "\n")
	}
	unset := slices.Sorted(maps.Keys(s.unset))
	if len(unset) == 0 {
		return kept.String()
	}
	return strings.TrimSuffix("unset "+strings.Join(unset, " ")+"; "+kept.String(), "; ")
}

func (e envFile) asWritten(v variable) string { return e.file.Text[v.start:v.end] }

func pasteEnv(text string) (string, stack.Source, bool) {
	env := scanEnv(&tree.File{Text: text})
	if !env.isEnvironment() {
		return "", stack.Source{}, false
	}
	var kept strings.Builder
	for _, s := range env.statements {
		if part := env.daskPart(s, env.asWritten); part != "" {
			kept.WriteString(part + "\n")
		}
	}
	return kept.String(), stack.Source{Kind: stack.Env, Value: pastedEnvName}, true
}

// adopt makes an environment of a dropped file that is one.
func adopt(files stack.FS, _ *stack.Stack, name, _ string) dialect.Adoption {
	text, err := files.Read(name)
	if err != nil || dialect.ReadsConfig(path.Base(name)) || path.Ext(name) != ".env" && !scanEnv(&tree.File{Text: text}).isEnvironment() {
		return dialect.Adoption{}
	}
	return dialect.Adoption{Sources: []stack.Source{{Kind: stack.Env, Value: name}}}
}
