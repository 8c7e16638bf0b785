package expand

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
)

func FuzzExpand(f *testing.F) {
	f.Add("{b}*{b:03d}", "2**-1")
	f.Add("{{b}_x} \\{a\\}", "{a}{a}")
	f.Add("max({b}, 1.5)//0", "{ceil(7/2)}\n}")
	f.Fuzz(func(t *testing.T, a, b string) {
		variables := map[string]*tree.Node{"a": {Key: "a", Text: a}, "b": {Key: "b", Text: b}}
		result := Grammar{}.New(func(name string) *tree.Node { return variables[name] }).Variable("a")
		if len(result.Text) > 2*maxExpandedBytes+len(a) {
			t.Errorf("%d bytes come of it", len(result.Text))
		}
		if result.Decided && (Grammar{}).RefersTo(a, "a") {
			t.Errorf("a circular variable gives %q", result.Text)
		}
	})
}

func TestExpansionDoesNotExplode(t *testing.T) {
	variables := map[string]*tree.Node{"v0": {Text: "x"}}
	for i := 1; i < 90; i++ {
		variables[fmt.Sprint("v", i)] = &tree.Node{Text: strings.Repeat(fmt.Sprintf("{v%d}", i-1), 10)}
	}
	x := Grammar{}.New(func(name string) *tree.Node { return variables[name] })
	if x.Variable("v89").Decided || x.Variable("v2").Text != strings.Repeat("x", 100) {
		t.Error("only the small expansion should be decided")
	}
}
