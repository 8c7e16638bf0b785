package problems

import (
	"slices"
	"testing"

	"github.com/confblame/confblame/core/api"
)

func TestHunksAreWholeLines(t *testing.T) {
	const text = "a: 1\nbb: 2\nc: 3"
	for name, test := range map[string]struct {
		edits []api.Edit
		want  []hunk
	}{
		"inside a line":   {[]api.Edit{{Start: 5, End: 7, Text: "b"}}, []hunk{{"bb: 2\n", "b: 2\n"}}},
		"two on one line": {[]api.Edit{{Start: 8, End: 8, Text: `"`}, {Start: 10, End: 10, Text: `"`}}, []hunk{{"bb: 2\n", "bb:\" 2\"\n"}}},
		"a line moves":    {[]api.Edit{{Start: 0, End: 5}, {Start: 11, End: 11, Text: "  a: 1\n"}}, []hunk{{"a: 1\n", ""}, {"", "  a: 1\n"}}},
		"the last line":   {[]api.Edit{{Start: 14, End: 15, Text: "4"}}, []hunk{{"c: 3", "c: 4"}}},
		"a line's start":  {[]api.Edit{{Start: 5, End: 6}}, []hunk{{"bb: 2\n", "b: 2\n"}}},
	} {
		if got := hunks(text, test.edits); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
