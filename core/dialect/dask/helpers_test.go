package dask_test

import (
	"fmt"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// stackOf makes a layer of each text, lowest first: 1.yaml, 2.yaml and so on, or job.env for a text after "env:\n".
func stackOf(texts ...string) *stack.Stack {
	s := &stack.Stack{Dialect: "dask"}
	for i, text := range texts {
		source := stack.Source{Kind: stack.Config, Value: fmt.Sprintf("%d.yaml", i+1)}
		if variables, isEnv := strings.CutPrefix(text, env); isEnv {
			source, text = stack.Source{Kind: stack.Env, Value: "job.env"}, variables
		}
		s.Sources = append(s.Sources, source)
		s.SetText(source.Value, text)
	}
	return s
}

const env = "env:\n"

// nested writes `a.b: value` as block YAML. Further lines become siblings of b.
func nested(dotted, value string, siblings ...string) string {
	keys := strings.Split(dotted, ".")
	var text string
	for depth, key := range keys[:len(keys)-1] {
		text += strings.Repeat("  ", depth) + key + ":\n"
	}
	for _, line := range append([]string{strings.TrimSpace(keys[len(keys)-1] + ": " + value)}, siblings...) {
		text += strings.Repeat("  ", len(keys)-1) + line + "\n"
	}
	return text
}

func resolve(s *stack.Stack) *core.Result { return core.Resolve(s) }

func asDialect(s *stack.Stack) *dialect.Result {
	result := resolve(s)
	return &dialect.Result{Stack: s, Layers: result.Layers, Merged: result.Merged}
}

func inline(n *tree.Node) string { return dask.Syntax.Write(n) }

func summaries(problems []check.Problem) []string {
	var all []string
	for _, p := range problems {
		all = append(all, fmt.Sprintf("%s %s %s:%d", p.Severity, p.Code.Name, p.File.Name, p.At.Line))
	}
	return all
}

func fixesOf(p check.Problem) []check.Fix {
	if p.Fixes == nil {
		return nil
	}
	return p.Fixes()
}

func withEdits(s *stack.Stack, file *tree.File, edits []edit.Edit) *stack.Stack {
	s = s.Clone()
	s.SetText(file.Name, edit.Apply(file.Text, edits))
	return s
}
