package yaml_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/dialect/spack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/yamltest"
)

var syntaxes = []*yaml.Syntax{yaml.Core, dask.Syntax, ramble.Syntax}

func mustParse(t testing.TB, text string, syntax *yaml.Syntax) *yaml.Document {
	t.Helper()
	doc, err := yaml.Parse(&tree.File{Text: text}, syntax)
	if err != nil {
		t.Fatalf("%s refuses %q: %v", syntax.Tool, text, err)
	}
	return doc
}

// The values are those of Spack's real loader.
func TestSpacksNumbers(t *testing.T) {
	const want = `[8, -0.5, 10, "1:30.5", "4:00:00"]`
	if got := spack.Syntax.Write(mustParse(t, "[08, -.5, 010, 1:30.5, 4:00:00]", spack.Syntax).Root); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The columns for Dask and Ramble are what their real loaders give. "!" is a refusal.
func TestLoadersDiffer(t *testing.T) {
	for _, c := range [][4]string{
		{"yes", "yes", "true", "yes"},
		{"010", "10", "8", "10"},
		{"08", "8", `08`, `08`},
		{"0o17", "15", "0o17", "15"},
		{"1_000", "1_000", "1000", "1000"},
		{"1e3", "1000.0", "1e3", "1000.0"},
		{"-.5", "-0.5", "-.5", "-.5"},
		{"4:00:00", "4:00:00", "14400", "4:00:00"},
		{"1:30.5", "1:30.5", "90.5", "90.5"},
		{"0x_", "0x_", "!", "!"},
		{"=", "=", "!", "!"},
		{"2024-02-30", "2024-02-30", "!", "!"},
		{"2024-1-2 3:04:05.5 +2", "2024-1-2 3:04:05.5 +2", "2024-01-02T03:04:05.500000+02:00", "2024-01-02T01:04:05.500000"},
		{`"a:"`, `"a:"`, `"a:"`, "a"},
		{`"a\/b \ud83d\ude00"`, "a/b 😀", "a/b 😀", `"a/b \U0001f600"`},
		{`"\'"`, "!", "!", "!"},
		{"😀", "😀", "😀", "!"},
		{"a\tb", `"a\tb"`, "!", "!"},
		{"|\n  \tb\n", `"\tb\n"`, `"\tb\n"`, `"\tb\n"`},
		{"[a:b]", `["a:b"]`, `["a:b"]`, "!"},
		{"[a?b, ::1]", `["a?b", "::1"]`, "!", "!"},
		{"{a:[1], b:}", "{a: [1], b: null}", "{a: [1], b: null}", "{a: [1], b: null}"},
		{"[&a 1, &a 2, *a]", "[1, 2, 2]", "!", "!"},
		{"[&a.b 1, *a.b]", "[1, 1]", "!", "!"},
		{"{<<: [{a: 1}, {a: 2, b: 2}], c: 3}", "{a: 1, b: 2, c: 3}", "{a: 1, b: 2, c: 3}", "{c: 3}"},
		{"!x {a: !!float 1}", "!x {a: 1.0}", "!", "{a: 1.0}"},
		{"# note\n- x\n\n", "[x]", "[x]", "!"},
		{"# note\n  - x\n\n", "[x]", "[x]", "[x]"},
		{"\n# note\n- # note\n  x", "[x]", "[x]", "!"},
	} {
		for i, syntax := range syntaxes {
			got := "!"
			if doc, err := yaml.Parse(&tree.File{Text: "k: " + c[0]}, syntax); err == nil {
				value := doc.Root.Get("k").Clone()
				value.Raw = "" // so that a number shows its value, and not its spelling
				got = syntax.Write(value)
			}
			if got != c[i+1] {
				t.Errorf("%s reads %q as %s, want %s", syntax.Tool, c[0], got, c[i+1])
			}
		}
	}
}

func TestVersionDirective(t *testing.T) {
	for text, want := range map[string]tree.Kind{"%YAML 1.1\n---\nk: yes": tree.Bool, "%YAML 1.2\n%OTHER x\n---\nk: yes": tree.String} {
		if got := mustParse(t, text, ramble.Syntax).Root.Get("k").Kind; got != want {
			t.Errorf("%q gives a %v, want a %v", text, got, want)
		}
	}
}

func TestPositionsSurvivePatches(t *testing.T) {
	for text, want := range map[string]tree.Pos{
		"\uFEFFk: 1":                         {Line: 1, Column: 1},
		"é: 1\r\n\rk: 1":                     {Line: 3, Column: 1},
		`{"é\/\ud83d\ude00":{a:[1]}, k: 1}`:  {Line: 1, Column: 29},
		"a: \"x\u2028y\"\nb: 'x\u0085y'\nk:": {Line: 3, Column: 1},
		"{a: 'x\u2028y', k: 1}":              {Line: 1, Column: 12},
	} {
		for _, syntax := range syntaxes {
			if got := mustParse(t, text, syntax).Root.Get("k").At; got != want {
				t.Errorf("%s, %q: k is at %v, want %v", syntax.Tool, text, got, want)
			}
		}
	}
}

func TestByteOrderMarksInsideTheTextAreKept(t *testing.T) {
	for padding := range 1100 {
		value := strings.Repeat("x", padding) + "\uFEFF"
		root := mustParse(t, "a: "+value+"\nkey: 1\nmore: 2\n", dask.Syntax).Root
		if root.Get("a").Text != value || root.Get("key") == nil || root.Get("more") == nil {
			t.Fatalf("after %d characters: %s", padding, dask.Syntax.Write(root))
		}
	}
}

func TestCopiesAndRepeats(t *testing.T) {
	doc := mustParse(t, "a: &a\n  x: 1\nb: *a\nc::\n  y: 'v:'\n  <<: *a\nc: 2\n", ramble.Syntax)
	b, c := doc.Root.Get("b"), doc.Root.Get("c")
	if x := b.Get("x"); !b.Has(tree.Alias) || b.Blamed().Line != 1 || !x.Has(tree.Copied) || x.Parent != b || x.At.Line != 2 {
		t.Errorf("the alias is no copy of its own: %+v", x)
	}
	if c.Text != "2" || !c.Has(tree.Override) || len(c.History) != 1 || c.History[0].Fate != tree.Repeated {
		t.Errorf("the last value must win, with the first spelling: %+v", c)
	}
	if len(doc.Repeats) != 1 || len(doc.LostColons) != 1 || len(doc.DroppedMerges) != 1 || doc.DroppedMerges[0].At.Line != 6 {
		t.Errorf("got %+v", doc)
	}
}

func aliasBomb(leaf string, levels int) string {
	text := "a0: &a0 " + leaf + "\n"
	for i := range levels {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return text
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	mustParse(t, nested(yaml.MaxDepth), yaml.Core)
	for text, want := range map[string]string{
		nested(yaml.MaxDepth + 1):    "200 levels",
		strings.Repeat("- ", 50_000): "200 levels",
		"#\u2028" + nested(50_000):   "200 levels",
		strings.Repeat("[a: ", 150) + nested(0) + strings.Repeat("]", 150):               "200 levels",
		"a: &a " + nested(150) + "\nb: " + strings.Replace(nested(150), "[]", "[*a]", 1): "200 levels",
		aliasBomb("x", 30): "2,000,000 values",
		"[" + strings.Repeat("1,", yaml.MaxNodes+1) + "]": "2,000,000 values",
		aliasBomb(strings.Repeat("x", 1<<20), 3):          "64 MiB",
		"a: &a {<<: *a}":                                  "cycle",
	} {
		if _, err := yaml.Parse(&tree.File{Text: text}, yaml.Core); err == nil || !err.Limit || !strings.Contains(err.Detail, want) {
			t.Errorf("%.40q: got %+v, want the limit of %s", text, err, want)
		}
	}
}

// checkLaws holds for any text: an error has a place and a usable repair; a document
// reads back from what we write, and each key's position holds that key.
func checkLaws(t *testing.T, text string) {
	for _, syntax := range syntaxes {
		file := &tree.File{Text: text}
		doc, err := yaml.Parse(file, syntax)
		if err != nil {
			if err.At.Line < 1 || err.At.Line > file.LineCount() || err.Title == "" {
				t.Fatalf("%s, %q: %+v", syntax.Tool, text, err)
			}
			if err.Repair != nil && edit.Apply(text, err.Repair.Edits) == text {
				t.Fatalf("%s, %q: the repair of %q changes nothing", syntax.Tool, text, err.Title)
			}
			continue
		}
		if doc.Root == nil {
			continue
		}
		for _, n := range slices.Collect(doc.Root.All())[1:] {
			edit.KeySpan(n)
			edit.ValueSpan(n)
			if rest := text[file.Offset(n.At):]; n.KeyKind == tree.String && !strings.ContainsAny(rest[:min(len(rest), 1)], `"'&*!|>`) && !strings.HasPrefix(rest, n.Key[:min(len(n.Key), 1)]) {
				t.Fatalf("%s, %q: %q is not at %v", syntax.Tool, text, n.Key, n.At)
			}
		}
		written := syntax.Write(doc.Root)
		again, err := yaml.Parse(&tree.File{Text: written}, syntax)
		if err != nil || !tree.Equal(again.Root, doc.Root) {
			t.Fatalf("%s: %q is written as %q, which reads back otherwise (%v)", syntax.Tool, text, written, err)
		}
	}
}

func TestLaws(t *testing.T) {
	for seed := range uint64(500) {
		g := yamltest.New(seed)
		g.Odd = seed%2 == 0
		text := g.Document()
		checkLaws(t, text)
		checkLaws(t, g.Damage(text))
	}
}

func FuzzParse(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault.text)
	}
	f.Add("%YAML 1.1\n---\n? a\n: &b !!str |+\n \tx\n\nc: {d:[*b, 2024-01-02 1:00:00], e: \"\\ud83d\\/\"} # f\n")
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) < 300 {
			checkLaws(t, strings.ToValidUTF8(text, ""))
		}
	})
}

func FuzzWrite(f *testing.F) {
	for _, text := range []string{"", "no", "4:00:00", "a: b", "a #b", "- a", "---", "<<", "=", "a:", "a@b:", " a", "a\nb", "\u2028", "\uFEFF", "😀", "\x7f", "1e3", "~"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text[:min(len(text), 80)], "")
		n := &tree.Node{Key: text, Text: text}
		for _, syntax := range syntaxes {
			written := syntax.WriteKey(n) + ": " + syntax.Write(n)
			if got := mustParse(t, written, syntax).Root.Get(text); !tree.Equal(got, n) || got.KeyKind != tree.String {
				t.Errorf("%s: %q is written as %q", syntax.Tool, text, written)
			}
		}
	})
}
