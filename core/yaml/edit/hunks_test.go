package edit_test

import (
	"slices"
	"testing"

	"github.com/confblame/confblame/core/yaml/edit"
)

func TestHunksAreWholeLines(t *testing.T) {
	const text = "a: 1\nbb: 2\nc: 3"
	for name, test := range map[string]struct {
		edits []edit.Edit
		want  []edit.Hunk
	}{
		"inside a line":   {[]edit.Edit{{Start: 5, End: 7, Text: "b"}}, []edit.Hunk{{"bb: 2\n", "b: 2\n"}}},
		"two on one line": {[]edit.Edit{{Start: 8, End: 8, Text: `"`}, {Start: 10, End: 10, Text: `"`}}, []edit.Hunk{{"bb: 2\n", "bb:\" 2\"\n"}}},
		"a line moves":    {[]edit.Edit{{Start: 0, End: 5}, {Start: 11, End: 11, Text: "  a: 1\n"}}, []edit.Hunk{{"a: 1\n", ""}, {"", "  a: 1\n"}}},
		"the last line":   {[]edit.Edit{{Start: 14, End: 15, Text: "4"}}, []edit.Hunk{{"c: 3", "c: 4"}}},
		"a line's start":  {[]edit.Edit{{Start: 5, End: 6}}, []edit.Hunk{{"bb: 2\n", "b: 2\n"}}},
	} {
		if got := edit.Hunks(text, test.edits); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
