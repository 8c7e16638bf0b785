package edit_test

import (
	"runtime"
	"slices"
	"strings"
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

func TestManyEditsOfOneLineDoNotEachCopyIt(t *testing.T) {
	const count = 10_000
	text, edits := strings.Repeat("a,", count), make([]edit.Edit, count)
	for i := range edits {
		edits[i] = edit.Edit{Start: 2 * i, End: 2*i + 1, Text: "b"}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	hunks := edit.Hunks(text, edits)
	runtime.ReadMemStats(&after)
	if !slices.Equal(hunks, []edit.Hunk{{text, strings.Repeat("b,", count)}}) {
		t.Errorf("got %.80q", hunks)
	}
	if each := int(after.TotalAlloc-before.TotalAlloc) / count; each > len(text)/20 {
		t.Errorf("each edit of a line of %d bytes allocates %d", len(text), each)
	}
}
