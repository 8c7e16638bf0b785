package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
)

var overriding = &yaml.Syntax{Resolve: scalar.Python{}.Resolve, ColonOverrides: true}

func path(text string) tree.Path {
	steps, _ := tree.ParsePath(text)
	return steps
}

type change func(*tree.Node) []edit.Edit

func rename(key string) change { return func(n *tree.Node) []edit.Edit { return edit.Rename(n, key) } }
func set(value string) change {
	return func(n *tree.Node) []edit.Edit { return edit.SetValue(n, value) }
}
func move(to string) change                       { return func(n *tree.Node) []edit.Edit { return edit.Move(n, path(to)) } }
func remove(n *tree.Node) []edit.Edit             { return edit.Remove(n) }
func removeWithComments(n *tree.Node) []edit.Edit { return edit.RemoveWithComments(n) }
func add(n *tree.Node) []edit.Edit                { return edit.AppendItems(n, []string{"x", "2"}) }

const impossible = "(nil)"

func TestEditsKeepTheLayout(t *testing.T) {
	for _, c := range []struct {
		text, at string
		change   change
		want     string
	}{
		{"'a': 1 # c\n", "a", rename("b"), "'b': 1 # c\n"},
		{"a:: 1\n", "a", rename("b"), "b:: 1\n"},
		{"a: 1\nb: 2\n", "a", rename("b"), impossible},
		{"a: 1\na: 2\n", "a", rename("b"), "b: 1\nb: 2\n"},
		{"on: 1\n", "true", edit.QuoteKey, "\"on\": 1\n"},
		{"a: &x 4:00 # c\n", "a", edit.Quote, "a: &x \"4:00\" # c\n"},
		{"a: {name}\n", "a", edit.Quote, "a: \"{name}\"\n"},
		{"a: &x {b: 1}\nc: *x\n", "c.b", edit.Quote, impossible},
		{"a: # c\n  b: 1\nd:\n", "a", set("1"), "a: 1 # c\nd:\n"},
		{"a: # c\n", "a", set("1"), "a: 1 # c\n"},
		{`{"a":1}`, "a", set("word"), `{"a":"word"}`},
		{"a: [1]\n", "a", edit.MarkOverride, "a:: [1]\n"},
		{"{a: 1, 'b': 2}", "a", edit.MarkOverride, `{"a:": 1, 'b': 2}`},
		{"{a: 1, 'b': 2}", "b", edit.MarkOverride, "{a: 1, 'b:': 2}"},
		{"a@1: 1\n", "a@1", edit.MarkOverride, impossible},
		{"a:\n- 1 # c\nb:\n", "a", add, "a:\n- 1 # c\n- x\n- 2\nb:\n"},
		{"{\"a\": [\n\t1\n]}", "a", add, "{\"a\": [\n\t1,\n\t\"x\",\n\t2\n]}"},

		{"a:\n  # above\n  b: 1 # beside\nc: 2\n", "a.b", remove, "  # above\n  # beside\nc: 2\n"},
		{"z: 0\n# about a\na:\n  # above\n  b: 1 # beside\nc: 2\n", "a.b", removeWithComments, "z: 0\nc: 2\n"},
		{"a: | # c\n  x # text\nb: 1\n", "a", set("[x]"), "a: [x] # c\nb: 1\n"},
		{"d:\n  s: 1\nw: {m: 2} # c\nz: 0\n", "w.m", move("d.m"), "d:\n  s: 1\n  # c\n  m: 2\nz: 0\n"},
		{"a::\n  b: 1\n", "a.b", remove, "a:: {}\n"},
		{"l:\n- a: 1\n  b: 2\n", "l.0.a", remove, "l:\n- b: 2\n"},
		{"a: [1, 2, 3]\n", "a.1", remove, "a: [1, 3]\n"},
		{"{\n  \"a\": 1,\n  \"b\": 2\n}\n", "b", remove, "{\n  \"a\": 1\n}\n"},
		{"a: 1\nb: 0\na: 2\n", "a", remove, "b: 0\n"},
		{"a: &x 1\nb: *x\n", "a", remove, impossible},
		{"a: &x {k: 1}\nb: {<<: *x, k: 2}\n", "b.k", remove, impossible},

		{"z: 0\na.b: 1 # c\ny: 0\n", `"a.b"`, move("a.b"), "z: 0\na:\n  b: 1 # c\ny: 0\n"},
		{"a: x\n", "a", move("a.b"), "a:\n  b: x\n"},
		{"d:\n    s: 1\n# about\nw: # c\n    m: 2\n", "w", move("d.w"), "d:\n    s: 1\n    # about\n    w: # c\n        m: 2\n"},
		{"d:\n  w:\n    m:\n      t: 1\nw:\n  p: 3\n  m:\n    s: 2\n", "w", move("d.w"), "d:\n  w:\n    m:\n      t: 1\n      s: 2\n    p: 3\n"},
		{"d:\n  w:\n    m: 1\nw:\n  m: 2\n", "w", move("d.w"), impossible},
		{"old:\r\n  k: 1\r\nnew:\r\n", "old.k", move("new.key"), "new:\r\n  key: 1\r\n"},
		{"{\n  \"a\": {\n    \"x\": 1\n  },\n  \"k\": 2\n}\n", "k", move("a.b.k"), "{\n  \"a\": {\n    \"x\": 1,\n    \"b\": {\n      \"k\": 2\n    }\n  }\n}\n"},
		{"a: 1\nb: 2\n", "a", move("b.c"), impossible},
	} {
		doc, err := yaml.Parse(&tree.File{Text: c.text}, overriding)
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		got := impossible
		if edits := c.change(doc.Root.Find(path(c.at))); edits != nil {
			got = edit.Apply(c.text, edits)
		}
		if got != c.want {
			t.Errorf("%q at %s:\ngot  %q\nwant %q", c.text, c.at, got, c.want)
		}
	}
}

func TestAnEntryMovesWithinItsOwnDocument(t *testing.T) {
	for text, want := range map[string]string{
		"z: 0\n---\n  a:\n    b: 1\n    c: 2\n---\nd: 3\n": "z: 0\n---\n  a:\n    c: 2\n  b: 1\n---\nd: 3\n",
		"z: 0\n---\n{a: {b: 1, c: 2}}\n---\n{d: 3}\n":      "z: 0\n---\n{a: {b: 1, c: 2}}\n---\n{d: 3}\n",
	} {
		doc, _ := yaml.Parse(yaml.Split(&tree.File{Text: text})[1], yaml.Core)
		if got := edit.Apply(text, edit.Move(doc.Root.Find(path("a.b")), path("b"))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSpans(t *testing.T) {
	const text = "\uFEFF'é': &a !!str 1 # c\nb:\n  - [x, y]\n  - *a\nc:\n"
	doc, _ := yaml.Parse(&tree.File{Text: text}, yaml.Core)
	for at, want := range map[string][2]string{"é": {"'é'", "1"}, "b.0": {"[x, y]", "[x, y]"}, "b.1": {"*a", "*a"}, "b": {"b", "- [x, y]\n  - *a"}, "c": {"c", ""}} {
		n := doc.Root.Find(path(at))
		keyStart, keyEnd := edit.KeySpan(n)
		start, end := edit.ValueSpan(n)
		if got := [2]string{text[keyStart:keyEnd], text[start:end]}; got != want {
			t.Errorf("%s: got %q, want %q", at, got, want)
		}
	}
}

func TestParentAt(t *testing.T) {
	for text, want := range map[string]string{
		"‸":                                  "",
		"a:\n  b:\n    c: 1\n  ‸":            "a",
		"a:\n  b:\n    c: 1\n# c\n\n    pr‸": "a.b",
		"a:\n  b: va‸\n":                     "a",
		"a::\n  'b':\n    \"c‸":              "a.b",
		"a:\n- x: 1\n- y: 2\n  ‸":            "a.1",
		"a:\n  - ‸":                          "a.0",
		"a: {b: {c: 1, ‸}}":                  "a.b",
		"a: \"open\nb:\n  half\n  ‸":         "b",
	} {
		before, after, _ := strings.Cut(text, "‸")
		at := (&tree.File{Text: before}).Pos(len(before))
		if got := edit.ParentAt(before+after, at).Dotted(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// BenchmarkEveryKeyOfOneLine should grow with the number of keys, not its square.
func BenchmarkEveryKeyOfOneLine(b *testing.B) {
	for _, count := range []int{5000, 50000} {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, `"k%d": 1, `, i)
		}
		doc, _ := yaml.Parse(&tree.File{Text: "{" + text.String() + `"to": {}}`}, yaml.Core)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				for _, n := range doc.Root.Children {
					edit.Rename(n, "other")
					edit.Move(n, tree.Keys("to", n.Key))
				}
				edit.Remove(doc.Root.Children...)
			}
		})
	}
}
