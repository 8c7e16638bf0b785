package env

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// pastedEnvName is the file that keeps pasted variables.
const pastedEnvName = "job.env"

// flowStart is how a mapping in braces starts, and a group of commands does not.
var flowStart = lazy.Pattern(`^\{\s*(?:[}"']|[\w.-]+:|$)`)

// firstLine finds the first line that is not blank, a comment or a prompt, and reports whether it is YAML's.
func firstLine(file *tree.File) (first span, isYAML bool) {
	at, line := nextLine(file.Text, file.LineStart(1))
	for line != "" && (isComment(line) || isPrompt(line)) {
		at, line = nextLine(file.Text, at+len(line))
	}
	key, rest, found := strings.Cut(line, ":")
	return span{at, at + len(line)}, strings.HasPrefix(line, "---") || strings.HasPrefix(line, "{") && flowStart().MatchString(file.Text[at:]) ||
		found && !strings.ContainsAny(key, "= \t") && key != "" && (rest == "" || rest[0] == ' ')
}

// asEnvironment tells the output of env, or a job script, from YAML, in which such lines may stand inside a value.
func asEnvironment(text string) (env envFile, isEnvironment bool) {
	file := &tree.File{Text: text}
	first, isYAML := firstLine(file)
	if isYAML {
		return env, false
	}
	env = scanEnv(file)
	line := text[first.start:first.end]
	name := plainName(line)
	return env, name != "" && name == strings.ToUpper(name) || exportLine().MatchString(line) || functionLine().MatchString(line) ||
		hasShellShebang(file) || slices.ContainsFunc(env.variables, func(v variable) bool { return v.isDask() || v.name == "PATH" })
}

// Paste keeps what the answer uses. A paste has no line numbers that anybody knows, so the gaps are closed.
func Paste(dask *release.Release, text string, r *dialect.Result) (string, stack.Source, bool) {
	env, isEnvironment := asEnvironment(text)
	if !isEnvironment {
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
	if err != nil || dialect.ReadsConfig(path.Base(name)) {
		return dialect.Adoption{}
	}
	if _, isEnvironment := asEnvironment(text); !isEnvironment && path.Ext(name) != ".env" {
		return dialect.Adoption{}
	}
	return dialect.Adoption{Sources: []stack.Source{{Kind: stack.Env, Value: name}}}
}
