package ramble

import (
	"fmt"
	"strings"
	"testing"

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
		file := &tree.File{Name: settingsName, Text: s.SettingsText()}
		loaded := loadSettings(file)
		for _, problem := range append(loaded.Problems, checkSettings(loaded)...) {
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

func FuzzExpand(f *testing.F) {
	f.Add("{b}*{b:03d}", "2**-1")
	f.Add("{{b}_x} \\{a\\}", "{a}{a}")
	f.Add("max({b}, 1.5)//0", "{ceil(7/2)}\n}")
	f.Fuzz(func(t *testing.T, a, b string) {
		variables := map[string]*tree.Node{"a": {Key: "a", Text: a}, "b": {Key: "b", Text: b}}
		result := newExpander(func(name string) *tree.Node { return variables[name] }).variable("a")
		if len(result.text) > 2*maxExpandedBytes+len(a) {
			t.Errorf("%d bytes come of it", len(result.text))
		}
		if result.decided && refersTo(a, "a") {
			t.Errorf("a circular variable gives %q", result.text)
		}
	})
}

func TestExpansionDoesNotExplode(t *testing.T) {
	variables := map[string]*tree.Node{"v0": {Text: "x"}}
	for i := 1; i < 90; i++ {
		variables[fmt.Sprint("v", i)] = &tree.Node{Text: strings.Repeat(fmt.Sprintf("{v%d}", i-1), 10)}
	}
	x := newExpander(func(name string) *tree.Node { return variables[name] })
	if x.variable("v89").decided || x.variable("v2").text != strings.Repeat("x", 100) {
		t.Error("only the small expansion should be decided")
	}
}
