package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/diff"
)

var everything = api.Window{Count: 1 << 30}

// resolve takes names and texts in turn, lowest first.
func resolve(files ...string) *view.View {
	s := &stack.Stack{Dialect: "generic"}
	for i := 0; i < len(files); i += 2 {
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: files[i]})
		s.SetText(files[i], files[i+1])
	}
	return core.Resolve(s).View
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if delta := cmp.Diff(want, got); delta != "" {
		t.Errorf("%s (-want +got):\n%s", what, delta)
	}
}

// diffOf edits the lower of two layers, and opens a key.
func diffOf(before, after, top, key string) *api.Diff {
	now := resolve("site", after, "user", top)
	return diff.Window(now, diff.Between(resolve("site", before, "user", top), now), api.DiffQuery{Window: everything, Open: key})
}

func TestADeletionThatAHigherLayerHides(t *testing.T) {
	for _, after := range []string{"job:\n  cores: 1\n", "job: {}\n", ""} {
		changes := diffOf("job:\n  account: a\n  cores: 1\n", after, "job:\n  account: b\n", "").Changes
		c := changes[len(changes)-1]
		if c.Group != api.GroupMasked || c.Key != "job.account" || c.Old.Value != "a" || c.New != nil || c.Winner.Value != "b" {
			t.Errorf("after %q: %+v", after, changes)
		}
	}
	expect(t, "deletions that a later document hides", diffOf("a: 1\nb: 1\n---\na: 2\n", "b: 1\n---\na: 2\n", "", "").Counts, map[string]int{api.GroupMasked: 1})
	expect(t, "changes when a hidden line stays", diffOf("a: 1\n", "# note\na: 1\n", "a: 2\n", "").Total, 0)
}

func TestAChangeShowsWhatDiffers(t *testing.T) {
	for _, c := range []struct{ before, after, old, new, lines string }{
		{"[a, b, c, d, e, f, g]", "[a, b, c, d, e, x, g]", "− f", "+ x", "…3 equal lines| - d| - e|-- f|+- x| - g"},
		{"[a, b]", "[x, a, b]", "2 items", "+ x", "+- x| - a| - b"},
		{"[a]", "[b]", "− a", "+ b", "-- a|+- b"},
		{"[a, b, c]", "[b, c, a]", "− a", "+ a", "-- a| - b| - c|+- a"},
		{"[{name: a, port: 1}]", "[{name: a, port: 2}]", "− port: 1", "+ port: 2", " - name: a|-  port: 1|+  port: 2"},
		{"|\n  one\n  two", "|\n  one\n  three", "− two", "+ three", " || one|-two|+three"},
		{"registry.example/team/image:1", "registry.example/team/image:2", "…/team/image:1", "…/team/image:2", "-registry.example/team/image:1|+registry.example/team/image:2"},
	} {
		got := diffOf("k: "+c.before+"\n", "k: "+c.after+"\n", "", "k")
		var lines []string
		for _, line := range got.Opened[0].Lines {
			lines = append(lines, line.Sign+line.Text)
		}
		expect(t, c.after, []string{got.Changes[0].Old.Value, got.Changes[0].New.Value, strings.Join(lines, "|")}, []string{c.old, c.new, c.lines})
	}
}

func TestBeforeLeadsToTheRightLineOrText(t *testing.T) {
	moved := diffOf("a: 1\nb: 1\n", "# new\n# lines\nb: 1\na: 1\n", "", "").Total
	expect(t, "changes of a reordered file", moved, 0)

	now := resolve("site", "# new\n# lines\na: 1\n", "user", "a: 2\n")
	old := diff.Window(now, diff.Between(resolve("site", "a: 1\n"), now), api.DiffQuery{Window: everything}).Changes[0].Old
	expect(t, "a line that moved", fmt.Sprint(old.Line, old.Gone), "3 false")

	inFirst := diffOf("a: 1\n---\nb: 1\n", "\na: 1\n---\nb: 1\na: 2\n", "", "").Changes[0].Old
	expect(t, "a line of an earlier document", inFirst.Place, api.Place{File: "site", Line: 2, Column: 1})

	gone := diffOf("x: 0\na: 1\n", "a: 2\nx: 0\n", "", "a").Opened[0]
	expect(t, "a line that is gone", fmt.Sprint(gone.Old.Line, gone.Old.Gone), "2 true")
	expect(t, "its text", gone.Earlier, &api.Excerpt{FirstLine: 1, Lines: []string{"x: 0", "a: 1"}})
}
