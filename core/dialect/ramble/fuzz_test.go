package ramble

import (
	"testing"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

func FuzzSettings(f *testing.F) {
	f.Add("variables:n:4", "variables:n::[3]")
	f.Add("variables::a:b:", "variables:a:b:{c}")
	f.Add("zips:z:a", "config:spack_flags:install:'x'")
	f.Add("licenses:a:set:B:c", "mirrors:m:https://me:secret@host")
	f.Add("repos:[/a]", "spack:packages:a:spack_spec:b")
	f.Fuzz(func(t *testing.T, first, second string) {
		s := &stack.Stack{Sources: []stack.Source{{Kind: stack.Set, Value: first}, {Kind: stack.Set, Value: second}}}
		file := &tree.File{Name: scoped.SettingsName, Text: s.SettingsText()}
		plan := &dialect.Plan{Stack: s}
		v06.layers(plan)
		format := plan.Layers[len(plan.Layers)-1].Format
		loaded := format.Load(file)
		for _, problem := range append(loaded.Problems, format.Check(loaded)...) {
			if problem.File != file || problem.At.Line < 1 || problem.At.Line > 2 {
				t.Errorf("%q stands at %v", problem.Title, problem.At)
			}
		}
		var visit func(*tree.Node)
		visit = func(n *tree.Node) {
			for _, child := range n.Children {
				if child.File != file || child.At.Line < 1 || child.At.Line > 2 || n.IsScalar() {
					t.Errorf("%q stands at %v, in %v", child.Key, child.At, n.Kind)
				}
				visit(child)
			}
		}
		visit(loaded.Root)
	})
}
