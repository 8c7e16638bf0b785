package dask

import (
	"sort"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/redact"
	"github.com/confblame/confblame/core/tree"
)

// redactEnv keeps only the DASK_ variables, on their lines, and masks the secrets in them.
// The inherited config goes too, as it is a whole config that nobody can read at a glance.
func redactEnv(layer dialect.Layer) (string, []api.Masked) {
	file := &tree.File{Text: reduceEnv(layer, nil)}
	env := scanEnv(file)
	var masked []api.Masked
	mask := func(v variable) string {
		text := ""
		if v.name != inheritVariable {
			if text = env.withoutSecrets(v); text == env.asWritten(v) {
				return text
			}
		}
		masked = append(masked, api.Masked{File: layer.Name, Line: 1 + lineIndex(file, v.start), Key: v.name})
		return text
	}

	var out strings.Builder
	copied := 0
	for _, v := range env.daskVariables() {
		text := mask(v)
		out.WriteString(file.Text[copied:v.start] + text + strings.Repeat("\n", max(0, strings.Count(env.asWritten(v), "\n")-strings.Count(text, "\n"))))
		copied = v.end
	}
	out.WriteString(file.Text[copied:])
	return out.String(), masked
}

// lineIndex counts the line ends before an offset.
func lineIndex(file *tree.File, offset int) int {
	return sort.Search(int(file.LineCount()), func(i int) bool { return file.LineStart(int32(i)+2) > offset })
}

// withoutSecrets returns a variable's assignment, rewritten only if it holds a secret.
func (e envFile) withoutSecrets(v variable) string {
	value, err := interpret(v.value)
	if err != nil {
		value = scalar(tree.String, v.value)
	}
	masked, whole := maskValue(dottedKey(v.name), value), scalar(tree.String, v.value)
	// A literal may also have a secret in a comment, which rewriting drops.
	if tree.Equal(masked, value) && (!strings.Contains(v.value, "#") || tree.Equal(maskValue("", whole), whole)) {
		return e.asWritten(v)
	}
	text, _ := envValue(masked) // it came from a literal
	if v.shell {
		return shellQuote(v.name) + "=" + shellQuote(text)
	}
	return v.name + "=" + text
}

// maskValue masks a value as it would be masked in a file.
func maskValue(dotted string, value *tree.Node) *tree.Node {
	if strings.Count(dotted, ".") >= parse.MaxDepth {
		return scalar(tree.String, redact.Mask)
	}
	path := pathOf(dotted)
	text, found := redact.YAML("", Syntax.Inline(nestedUnder(path, value)))
	if len(found) == 0 {
		return value
	}
	if document, err := parse.Parse(&tree.File{Text: text}, Syntax); err == nil && document.Root.Find(path) != nil {
		return document.Root.Find(path)
	}
	return scalar(tree.String, redact.Mask)
}
