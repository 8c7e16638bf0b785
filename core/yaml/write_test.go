package yaml_test

import (
	"cmp"
	"testing"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

func TestOtherLoadersReadWhatIsWrittenAsTheyReadTheOriginal(t *testing.T) {
	// An empty want stands for the text itself.
	for text, want := range map[string]string{
		`{"on": 1, off: 2, "y": 3, "1:30": 4}`:                  "",
		`[0644, 0o644, 0x1F, 1.10, 1e3, yes, 2024-01-02]`:       "",
		`{0644: a, 3.10: b, 0x1F: c, 7: d}`:                     "",
		`["no", "N", "0b11", "1_000", "0X1F", "2024-01-02"]`:    "",
		`{"name": 'x', a: "1.2.3"}`:                             "{name: x, a: 1.2.3}",
		`[!Ref a, !reset null, !Ref "null", !GetAZs ""]`:        "",
		`!If [a, !Sub {b: 1}, !reset [], !!python/name:os.f x]`: "",
		`[!<tag:example.com,2000:a> 1, !a%21 2, !!str 3]`:       `[!<tag:example.com,2000:a> 1, !a%21 2, "3"]`,
		"%TAG !e! tag:e.org,2020:\n--- !e!x [1]":                "!<tag:e.org,2020:x> [1]",
		"!vault |\n  a\n  b\n":                                  `!vault "a\nb\n"`,
		"!reset":                                                "",
	} {
		doc, err := yaml.Parse(&tree.File{Text: text}, yaml.Core)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		got := yaml.Core.Write(doc.Root)
		if again, err := yaml.Parse(&tree.File{Text: got}, yaml.Core); got != cmp.Or(want, text) || err != nil || !tree.Equal(again.Root, doc.Root) {
			t.Errorf("%q is written as %s (%v)", text, got, err)
		}
	}
}
