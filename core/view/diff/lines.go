package diff

import (
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/multiline"
)

// Lines returns the lines that differ between a change's two values, with a few around
// them. It is nil unless both exist, differ, and one is a collection or a text block.
func Lines(v *view.View, c Change) []api.DiffLine {
	if c.Old == nil || c.New == nil || c.Group == api.GroupMoved {
		return nil
	}
	before, after := multiline.Lines(v.Dialect.Syntax, c.Old), multiline.Lines(v.Dialect.Syntax, c.New)
	if len(before) == 1 && len(after) == 1 && (c.Old.IsLeaf() || c.New.IsLeaf()) {
		return nil
	}
	return nearChanges(align(before, after))
}

// align lists the lines of two texts as kept, removed or added, in linear time. Where
// they part, it keeps the line that the other text reaches sooner.
func align(before, after []string) []api.DiffLine {
	distanceInBefore, distanceInAfter := distancesIn(before), distancesIn(after)
	var lines []api.DiffLine
	for i, j := 0, 0; i < len(before) || j < len(after); {
		switch {
		case i < len(before) && j < len(after) && before[i] == after[j]:
			lines, i, j = append(lines, api.DiffLine{Sign: api.SignKept, Text: before[i]}), i+1, j+1
		case j == len(after) || i < len(before) && distanceInAfter(before[i], j) >= distanceInBefore(after[j], i):
			lines, i = append(lines, api.DiffLine{Sign: api.SignRemoved, Text: before[i]}), i+1
		default:
			lines, j = append(lines, api.DiffLine{Sign: api.SignAdded, Text: after[j]}), j+1
		}
	}
	return lines
}

// distancesIn returns a way to ask how far a line stands after an index. The indexes must not fall.
func distancesIn(lines []string) func(line string, from int) int {
	const never = 1 << 30
	places := make(map[string][]int, len(lines))
	for i, line := range lines {
		places[line] = append(places[line], i)
	}
	return func(line string, from int) int {
		ahead := places[line]
		for len(ahead) > 0 && ahead[0] < from {
			ahead = ahead[1:]
		}
		if places[line] = ahead; len(ahead) == 0 {
			return never
		}
		return ahead[0] - from
	}
}

// nearChanges puts a gap in the place of each long run of kept lines.
func nearChanges(lines []api.DiffLine) []api.DiffLine {
	const context = 2
	var near []api.DiffLine
	for from, to := 0, 0; from < len(lines); from = to {
		for to = from + 1; to < len(lines) && lines[to].Sign == lines[from].Sign; {
			to++
		}
		head, tail := min(from, 1)*context, min(len(lines)-to, 1)*context
		if left := to - from - head - tail; lines[from].Sign != api.SignKept || left < 2 {
			near = append(near, lines[from:to]...)
		} else {
			near = append(near, lines[from:from+head]...)
			near = append(near, api.DiffLine{Sign: api.SignGap, Text: check.Plural(left, "equal line")})
			near = append(near, lines[to-tail:to]...)
		}
	}
	return near
}

// contrast returns a change's two values on one line each, starting where they differ.
func contrast(v *view.View, c Change) (before, after string) {
	lines := Lines(v, withoutSharedItems(c))
	if lines == nil || c.Old.Kind != c.New.Kind {
		return fromDifference(v.Dialect.Syntax.Write(c.Old), v.Dialect.Syntax.Write(c.New))
	}
	bySign := map[string][]string{}
	for _, line := range lines {
		text := strings.TrimSpace(line.Text)
		if c.New.Kind == tree.List {
			text = strings.TrimPrefix(text, "- ")
		}
		bySign[line.Sign] = append(bySign[line.Sign], text)
	}
	before, after = fromDifference(strings.Join(bySign[api.SignRemoved], ", "), strings.Join(bySign[api.SignAdded], ", "))
	if before = "− " + before; bySign[api.SignRemoved] == nil {
		before = multiline.SizeOf(c.Old)
	}
	if after = "+ " + after; bySign[api.SignAdded] == nil {
		after = multiline.SizeOf(c.New)
	}
	return before, after
}

// withoutSharedItems cuts two lists down to the stretch that differs, but to no less than one item,
// so that a row costs what changed.
func withoutSharedItems(c Change) Change {
	if c.Old.Kind != tree.List || c.New.Kind != tree.List {
		return c
	}
	before, after := c.Old.Children, c.New.Children
	shares := func(i, j int) bool { return tree.Equal(before[i], after[j]) }
	for min(len(before), len(after)) > 1 && shares(0, 0) {
		before, after = before[1:], after[1:]
	}
	for min(len(before), len(after)) > 1 && shares(len(before)-1, len(after)-1) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	c.Old, c.New = c.Old.WithChildren(before), c.New.WithChildren(after)
	return c
}

// fromDifference drops most of a long start that two texts share, and shortens the rest.
func fromDifference(a, b string) (string, string) {
	const longStart, kept = 20, 12
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if start := shared - kept; shared > longStart && a != b {
		for start > 0 && !utf8.RuneStart(a[start]) {
			start--
		}
		a, b = "…"+a[start:], "…"+b[start:]
	}
	return report.Shorten(a, view.BriefLength), report.Shorten(b, view.BriefLength)
}
