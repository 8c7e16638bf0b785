package yaml_test

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

var faults = []struct {
	text     string
	line     int32
	title    string
	repaired string
}{
	{"a:\n\tb: 1\n\tc: 2\n", 2, "indented with a tab", "a:\n  b: 1\n  c: 2\n"},
	{"a:\n  b: 1\n\tc: 2\n", 3, "indented with a tab", "a:\n  b: 1\n  c: 2\n"},
	{"a:\n  b:1\n  c: 2\n", 2, "colon needs a space", "a:\n  b: 1\n  c: 2\n"},
	{"a:\n  b: 1\n  c:2\n  d: 3\n", 3, "colon needs a space", "a:\n  b: 1\n  c: 2\n  d: 3\n"},
	{"a:\n  b: 1\n  c:2\n", 3, "colon needs a space", "a:\n  b: 1\n  c: 2\n"},
	{"a: 1\nb:\u00a02\n", 2, "no-break space", "a: 1\nb: 2\n"},
	{"a: 1\nb\n  c: 2\n", 2, "lacks its colon", "a: 1\nb:\n  c: 2\n"},
	{"a:\n  b\n    c: 2\n", 2, "lacks its colon", "a:\n  b:\n    c: 2\n"},
	{"a: 1\nb = 2\nc: 3\n", 2, "not `key: value`", "a: 1\nb: 2\nc: 3\n"},
	{"a:\n  - x\n  -y\n", 3, "dash needs a space", "a:\n  - x\n  - y\n"},
	{"a: \"x\nb: 2\n", 1, "never closed", "a: \"x\"\nb: 2\n"},
	{"z: 1\na: 'x # note\nb: 2\nc: 'y'\n", 2, "never closed", "z: 1\na: 'x' # note\nb: 2\nc: 'y'\n"},
	{"a: \"x”\nb: 2\n", 1, "Curly", "a: \"x\"\nb: 2\n"},
	{"z: 1\na: “x: y”\n", 2, "Curly", "z: 1\na: \"x: y\"\n"},
	{"z: 1\na: [x, y\nb: 2\n", 2, "`[` is never closed", "z: 1\na: [x, y]\nb: 2\n"},
	{"z: 1\na: {x: 1\n", 2, "`{` is never closed", "z: 1\na: {x: 1}\n"},
	{"z: 1\na: [\n", 2, "`[` is never closed", ""},
	{"z: 1\na: [x}\n", 2, "`[` is never closed", ""},
	{"{\n \"a\": 1,\n \"b\": [2]\n \"c\": 3\n}\n", 3, "comma is missing", "{\n \"a\": 1,\n \"b\": [2],\n \"c\": 3\n}\n"},
	{"{\n \"a\": 1,\n \"b\": \"x\"\n \"c\": 3\n}\n", 3, "comma is missing", "{\n \"a\": 1,\n \"b\": \"x\",\n \"c\": 3\n}\n"},
	{"{\n \"a\": 1,\n \"b\": 2\n \"c\": 3\n}\n", 3, "comma is missing", "{\n \"a\": 1,\n \"b\": 2,\n \"c\": 3\n}\n"},
	{"a:\n    b: 1\n    c: 2\n   d: 3\n", 4, "uneven", "a:\n    b: 1\n    c: 2\n    d: 3\n"},
	{"a:\n  b: 1\n   c: 2\n", 3, "indented too far", "a:\n  b: 1\n  c: 2\n"},
	{"a:\n  b: \"x\"\n   c: 2\n", 3, "uneven", "a:\n  b: \"x\"\n  c: 2\n"},
	{"a:\n  b: 1 # note\n   c: 2\n", 3, "uneven", "a:\n  b: 1 # note\n  c: 2\n"},
	{" a: 1\nb: 2\n", 2, "uneven", " a: 1\n b: 2\n"},
	{"a:\n  - x\n  b: 1\n", 3, "side by side", ""},
	{"a:\n  b: 1\n  - x\n", 3, "side by side", ""},
	{"z: 1\na: {dir}/bin # note\n", 2, "starts with `{`", "z: 1\na: '{dir}/bin' # note\n"},
	{"z: 1\na: {{ name }}\n", 2, "starts with `{`", "z: 1\na: '{{ name }}'\n"},
	{"a:\n  - {x} -n {y}\n", 2, "starts with `{`", "a:\n  - '{x} -n {y}'\n"},
	{"z: 1\na: *.txt\n", 2, "starts with `*`", "z: 1\na: '*.txt'\n"},
	{"z: 1\na: @home\n", 2, "starts with `@`", "z: 1\na: '@home'\n"},
	{"z: 1\na: %(name)s\n", 2, "starts with `%`", "z: 1\na: '%(name)s'\n"},
	{"z: 1\na: >=2\n", 2, "starts with `>`", "z: 1\na: '>=2'\n"},
	{"z: 1\na: note: this\n", 2, "holds `: `", "z: 1\na: 'note: this'\n"},
	{"z: 1\na: - x\n", 2, "cannot start on its key's line", "z: 1\na: '- x'\n"},
	{"z: 1\na: \"x\" y\n", 2, "follows the closing quote", "z: 1\na: '\"x\" y'\n"},
	{"z: 1\na: \"x\",\nb: 1\n", 2, "comma follows", "z: 1\na: \"x\"\nb: 1\n"},
	{"z: 1\na: \"C:\\data\"\n", 2, "backslash", "z: 1\na: \"C:\\\\data\"\n"},
	{"a: &x 1\nb: *x\nc: *y\n", 3, "No anchor defines `*y`", ""},
	{"a: 1\nb: x\x1b\n", 2, "control character", "a: 1\nb: x\n"},
	{"a: 1\n---\nb: 2\n", 2, "second document", ""},
	{"a: 1\n---\n# end\n", 2, "second document", "a: 1\n\n# end\n"},
	{"```yaml\na: 1\n```\n", 1, "code fence", "a: 1\n"},
	{"a: 1\n<<<<<<< HEAD\nb: 1\n", 2, "merge conflict", ""},
	{"{\n \"a\": 1, // note\n \"b\": 2\n}\n", 2, "`//` starts no comment", "{\n \"a\": 1, # note\n \"b\": 2\n}\n"},
	{"z: 1\na: [1,, 2]\n", 2, "no entry before", "z: 1\na: [1, 2]\n"},
	{"z: 1\na: [\n  - x]\n", 3, "dash cannot", "z: 1\na: [\n   x]\n"},
	{"a: 1\n: 2\n", 2, "no key before", ""},
	{"a:1 # note\nb: 2\n", 1, "colon needs a space", "a: 1 # note\nb: 2\n"},
	{"z: 1\n\"a\":1\nb: 2\n", 2, "colon needs a space", "z: 1\n\"a\": 1\nb: 2\n"},
	{"a:\n[1]\nb: 2\n", 2, "not indented", "a:\n  [1]\nb: 2\n"},
	{"z: 1\na: {b: 1 c: 2}\n", 2, "second colon", ""},
	{"z: 1\na: &x @y\n", 2, "starts with `@`", "z: 1\na: &x '@y'\n"},
	{"a: 1\n!Ref b: x\n", 2, "cannot have the tag", ""},
	{"a: 1\nb:\n  <<: 3\n", 3, "`<<` needs a mapping", ""},
}

func TestFaultsAreNamedOnTheirLine(t *testing.T) {
	for _, fault := range faults {
		for _, newline := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(fault.text, "\n", newline)
			_, err := yaml.Parse(&tree.File{Text: text}, yaml.Core)
			if err == nil || err.At.Line != fault.line || !strings.Contains(err.Title, fault.title) {
				t.Errorf("%q: got %#v, want %q on line %d", text, err, fault.title, fault.line)
				break
			}
			repaired := ""
			if err.Repair != nil {
				repaired = edit.Apply(text, err.Repair.Edits)
			}
			if want := strings.ReplaceAll(fault.repaired, "\n", newline); repaired != want {
				t.Errorf("%q: repaired to %q, want %q", text, repaired, want)
			}
			if _, err := yaml.Parse(&tree.File{Text: repaired}, yaml.Core); err != nil {
				t.Errorf("%q: after the repair: %v", text, err)
			}
		}
	}
}

func TestFaultsAreFoundDeepInALongFile(t *testing.T) {
	filler := strings.Repeat("    k: [1, *x]\n", 1000)
	before := "x0: &x 1\nouter:\n  inner:\n" + filler + "  fault:\n"
	for _, fault := range faults {
		if strings.Contains(fault.text, "---") || strings.Contains(fault.text, "\t") {
			continue
		}
		text := before + "    " + strings.ReplaceAll(fault.text, "\n", "\n    ") + "\n  after:\n" + filler
		_, err := yaml.Parse(&tree.File{Text: text}, yaml.Core)
		if want := fault.line + int32(strings.Count(before, "\n")); err == nil || err.At.Line != want || !strings.Contains(err.Title, fault.title) {
			t.Errorf("%q: got %#v, want %q on line %d", fault.text, err, fault.title, want)
		}
	}
}
