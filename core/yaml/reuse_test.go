package yaml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/dialect/helm"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/yamltest"
)

// reading spells out all that a parse gives, and reports whether it succeeded.
func reading(f *tree.File, syntax *yaml.Syntax) (string, bool) {
	doc, err := yaml.Parse(f, syntax)
	if err != nil {
		return fmt.Sprintln(err.At, err.Title), false
	}
	var out strings.Builder
	for n := range doc.Root.All() {
		fmt.Fprintf(&out, "%q %q %q %v %v %v %d %d %d\n", n.Key, n.Text, n.Tag, n.Kind, n.At, n.ValueAt, n.Flags, len(n.Children), len(n.History))
	}
	return out.String(), true
}

func TestAnEditedTextReadsAsItDoesAfresh(t *testing.T) {
	for seed := range uint64(300) {
		g, memo := yamltest.New(seed), new(any)
		text, syntax := g.Document(), []*yaml.Syntax{yaml.Core, helm.Dialect.Syntax}[seed%2]
		for range 20 {
			edited := g.Damage(text)
			if lines := strings.SplitAfter(text, "\n"); g.IntN(3) == 0 {
				at := g.IntN(len(lines))
				lines[at] = strings.Repeat(lines[g.IntN(len(lines))], g.IntN(2)) + strings.Repeat(lines[at], g.IntN(2))
				edited = strings.Join(lines, "")
			}
			edited = strings.ToValidUTF8(edited, "")
			got, _ := reading(&tree.File{Text: edited, Memo: memo}, syntax)
			want, parses := reading(&tree.File{Text: edited}, syntax)
			if got != want {
				t.Fatalf("after %q, %q reads as\n%sand not as\n%s", text, edited, got, want)
			}
			if parses {
				text = edited
			}
		}
	}
}

func TestAnEditDecodesOnlyItsEntries(t *testing.T) {
	text, edits := "top:\n  list:\n"+strings.Repeat("  - name: a\n    size: 1\n", 1000), 0
	allocations := func(memo *any) float64 {
		return testing.AllocsPerRun(3, func() {
			edits++
			if _, err := yaml.Parse(&tree.File{Text: text + fmt.Sprintln("    last:", edits), Memo: memo}, yaml.Core); err != nil {
				t.Fatal(err)
			}
		})
	}
	if afresh, edited := allocations(nil), allocations(new(any)); edited > afresh/10 {
		t.Errorf("an edit makes %v allocations, and a fresh start %v", edited, afresh)
	}
}
