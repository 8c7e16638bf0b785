package merge_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

var (
	joining   = &merge.Rules{HigherKeysFirst: true, ItemKey: yaml.Core.Write}
	respelt   = &merge.Rules{MappingsWin: true, Respell: func(key string) string { return strings.ReplaceAll(key, "_", "-") }}
	fateNames = []string{"in effect", "merged", "joined", "overridden", "cut", "ignored", "repeated", "displaced"}
)

// roots parses layers named a, b, c. A key that ends in ! gets the Override flag.
func roots(t *testing.T, texts ...string) []*tree.Node {
	var parsed []*tree.Node
	for i, text := range texts {
		document, err := yaml.Parse(&tree.File{Name: string(rune('a' + i)), Text: text}, yaml.Core)
		if err != nil {
			t.Fatal(err)
		}
		for _, child := range document.Root.Children {
			if key, found := strings.CutSuffix(child.Key, "!"); found {
				child.Key, child.Flags = key, child.Flags|tree.Override
			}
		}
		parsed = append(parsed, document.Root)
	}
	return parsed
}

func blame(root *tree.Node) string {
	var rows []string
	merge.Leaves(root, func(path tree.Path, c merge.Cursor) {
		row := fmt.Sprintf("%s=%s@%s", path, yaml.Core.Write(c.Node), c.Node.File.Name)
		for _, d := range c.Beaten() {
			row += fmt.Sprintf(" (%s@%s %s)", yaml.Core.Write(d.Node), d.Node.File.Name, fateNames[d.Fate])
		}
		rows = append(rows, row)
	})
	return strings.Join(rows, ", ")
}

func TestHistories(t *testing.T) {
	for _, test := range []struct {
		rules  *merge.Rules
		layers []string
		want   string
	}{
		{merge.Plain, []string{"{x: 1, y: 1}", "{z: 2, x: 2}", "x: 3"}, "x=3@c (2@b overridden) (1@a overridden), y=1@a, z=2@b"},
		{merge.Plain, []string{"m: {x: 1, y: 1}", "m: 0", "m: {x: 3}"}, "m.x=3@c (1@a overridden)"},
		{merge.Plain, []string{"m: {x: 1}", "m: ~"}, "m=null@b ({x: 1}@a overridden)"},
		{merge.Plain, []string{"l: [1]", "l: [2, 3]"}, "l.0=2@b (1@a overridden), l.1=3@b"},
		{merge.Plain, []string{"l: 1", "l: [2, 3]"}, "l.0=2@b (1@a overridden), l.1=3@b"},
		{merge.Plain, []string{"1: a", "'1': b"}, "1=a@a, 1=b@b"},
		{joining, []string{"{l: [1, 1, 2], x: 1}", "{y: 2, l: [3, 2]}"}, "y=2@b, l.0=3@b, l.1=2@b (2@a overridden), l.2=1@a, l.3=1@a, x=1@a"},
		{joining, []string{"m: {x: 1, y: 1}", "m!: {x: 2}", "m: {z: 3}"}, "m.z=3@c, m.x=2@b (1@a cut)"},
		{respelt, []string{"a_b: 1", "a-b: 2"}, "a-b=2@b (1@a overridden)"},
		{respelt, []string{"m: {a-b: 1, a_b: 2}"}, "m.a-b=1@a (2@a repeated)"},
		{respelt, []string{"m: {}", "m: 5"}, "m={}@a (5@b ignored)"},
	} {
		if got := blame(merge.Layers(test.rules, roots(t, test.layers...)...)); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.layers, got, test.want)
		}
	}
}

func TestWhatOneLayerDefinesIsShared(t *testing.T) {
	for _, rules := range []*merge.Rules{merge.Plain, joining, respelt} {
		layers := roots(t, "only: {a: {b: 1}}", "other: 1")
		if merge.Layers(rules, layers...).Get("only") != layers[0].Get("only") {
			t.Error("the subtree was copied")
		}
	}
}

// A wide mapping under a small one takes a path of its own, which must agree with the usual one.
func TestWideMappings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	layer := func(keys, among int) string {
		var text strings.Builder
		for _, key := range random.Perm(among)[:keys] {
			fmt.Fprintf(&text, "k%d: %s\n", key, []string{"1", "2", "[1]", "[2]", "{a: 1}", "{b: 2}"}[random.IntN(6)])
		}
		return text.String()
	}
	for _, rules := range []*merge.Rules{merge.Plain, joining} {
		usual := *rules
		usual.Respell = func(key string) string { return key }
		layers := roots(t, layer(2500, 3000), layer(500, 3000), layer(20, 4000))
		var merger merge.Merger
		for round := range 8 {
			if got, want := blame(merger.Layers(rules, layers...)), blame(merge.Layers(&usual, layers...)); got != want {
				t.Fatalf("round %d differs", round)
			}
			changed := 2 - round%3/2
			layers[changed] = roots(t, "a: 1", "a: 1", layer(1+random.IntN(300), 4000))[2]
		}
	}
}
