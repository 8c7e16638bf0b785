package yaml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "",
		"# c\n%YAML 1.2\n---\na: 1\n...\n# c": "",
		"a: |\n  ---\n---x: 1":                "",
		"a: 1\n---\n":                         "1 {a: 1}",
		"---\n---\n":                          "nothing",
		"a: 1\n---\n# c\n---\n\nb: \"\\/\"\nc: 2": "1 {a: 1}; 7 {b: /, c: 2}",
		"\uFEFF---\r\na: 1\r\n--- {b: 2}\r\n":     "2 {a: 1}; 3 {b: 2}",
		"a: 1\n...\n%YAML 1.2\n--- # c\nb: 2":     "1 {a: 1}; 5 {b: 2}",
		"a: 1\r...\rb: 2":                         "1 {a: 1}; 3 {b: 2}",
		"a: &x 1\n---\nb: &x 2\nc: *x":            "1 {a: 1}; 4 {b: 2, c: 2}",
		"a: 'open\n---\nb: 2":                     "fault on 1; 3 {b: 2}",
		"a: &x 1\n---\nb: *x":                     "1 {a: 1}; fault on 3",
	} {
		var got []string
		for _, part := range yaml.Split(&tree.File{Text: text}) {
			switch doc, err := yaml.Parse(part, yaml.Core); {
			case err != nil:
				got = append(got, fmt.Sprint("fault on ", err.At.Line))
			case doc.Root == nil:
				got = append(got, "nothing")
			default:
				last := doc.Root.Children[len(doc.Root.Children)-1]
				got = append(got, fmt.Sprint(last.At.Line, " ", yaml.Core.Write(doc.Root)))
				if last.File != part || !strings.HasPrefix(text[part.Offset(last.At):], last.Key) {
					t.Errorf("%q: %s is not at %v of its document's file", text, last.Key, last.At)
				}
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAFaultInALaterDocumentHasTheLinesAndOffsetsOfTheFile(t *testing.T) {
	const text = "é: 1\n---\na:\n    b: 1\n   c: 2\n"
	_, err := yaml.Parse(yaml.Split(&tree.File{Text: text})[1], yaml.Core)
	if err == nil || err.At.Line != 5 || !strings.Contains(err.Detail, "line 4 has") || err.Repair == nil {
		t.Fatalf("got %#v", err)
	}
	if got := edit.Apply(text, err.Repair.Edits); got != "é: 1\n---\na:\n    b: 1\n    c: 2\n" {
		t.Errorf("repaired as %q", got)
	}
}

func TestRepairIsTriedOnTheDocumentsOwnLines(t *testing.T) {
	text := "a: 1\nb: 1\nc: 1\n---\nd: @x\ne: @y\n"
	_, err := yaml.Parse(yaml.Split(&tree.File{Text: text})[1], yaml.Core)
	if err == nil || err.Repair == nil || edit.Apply(text, err.Repair.Edits) != strings.Replace(text, "@x", "'@x'", 1) {
		t.Errorf("got %+v, want a repair of the first fault", err)
	}
}
