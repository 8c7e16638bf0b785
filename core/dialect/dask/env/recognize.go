package env

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// pastedEnvName is the file that keeps pasted variables.
const pastedEnvName = "job.env"

// isEnvironment tells the output of env, or a job script, from YAML, in which such lines may stand inside a value.
func (e envFile) isEnvironment() bool {
	first := e.file.Text[e.first.start:e.first.end]
	if name := plainName(first); name != "" && name == strings.ToUpper(name) || exportLine().MatchString(first) || functionLine().MatchString(first) {
		return true
	}
	return !e.startsAsYAML() && (bashShebang().MatchString(e.file.Line(1)) ||
		slices.ContainsFunc(e.variables, func(v variable) bool { return v.isDask() || v.name == "PATH" }))
}

// Paste keeps what the answer uses. A paste has no line numbers that anybody knows, so the gaps are closed.
func Paste(dask *release.Release, text string, r *dialect.Result) (string, stack.Source, bool) {
	// The start of a long text is enough to tell that it is YAML.
	const start = 16 << 10
	if len(text) > start && scanEnv(&tree.File{Text: text[:start]}).startsAsYAML() {
		return "", stack.Source{}, false
	}
	env := scanEnv(&tree.File{Text: text})
	if !env.isEnvironment() {
		return "", stack.Source{}, false
	}
	var kept strings.Builder
	for _, remnant := range env.remnants(dask, linkNames(r)) {
		kept.WriteString(remnant.command + remnant.text + "\n")
	}
	return kept.String(), stack.Source{Kind: stack.Env, Value: pastedEnvName}, true
}

// Adopt makes an environment of a dropped file that is one.
func Adopt(files stack.FS, _ *stack.Stack, name, _ string) dialect.Adoption {
	text, err := files.Read(name)
	if err != nil || dialect.ReadsConfig(path.Base(name)) || path.Ext(name) != ".env" && !scanEnv(&tree.File{Text: text}).isEnvironment() {
		return dialect.Adoption{}
	}
	return dialect.Adoption{Sources: []stack.Source{{Kind: stack.Env, Value: name}}}
}
