package problems

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
)

func TestSteppingSkipsNoProblem(t *testing.T) {
	list := func(keys string) (problems []api.Problem) {
		for key := range strings.SplitSeq(keys, "") {
			problems = append(problems, api.Problem{Path: []any{key}})
		}
		return problems
	}
	for _, test := range []struct {
		at, after string
		direction int
		want      string
	}{
		{"b", "abcd", +1, "c"}, {"b", "acd", +1, "c"}, {"b", "acd", -1, "a"}, {"c", "bcd", +1, "d"},
		{"b", "xabcd", +1, "c"}, {"d", "abc", +1, "a"}, {"d", "abc", -1, "c"}, {"a", "bcd", -1, "d"}, {"d", "a", -1, "a"},
	} {
		var c cursor
		before, after := list("abcd"), list(test.after)
		for !c.isOn(strings.Index("abcd", test.at)) {
			c.step(+1, len(before))
		}
		c.problem = &before[c.index]
		c.follow(0, after, len(after))
		if c.step(test.direction, len(after)); after[c.index].Path[0] != test.want {
			t.Errorf("%+v: went to %v", test, after[c.index].Path)
		}
	}
}
