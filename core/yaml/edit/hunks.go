package edit

import "strings"

// Hunk is whole lines of a text, before and after the edits that touch them.
type Hunk struct{ Before, After string }

// Hunks returns the lines that edits change.
func Hunks(text string, edits []Edit) []Hunk {
	var all []Hunk
	for edits = Sorted(edits); len(edits) > 0; {
		start := strings.LastIndexByte(text[:edits[0].Start], '\n') + 1
		after, done, end := "", start, start+1
		for ; len(edits) > 0 && (edits[0].Start < end || done == start && after == ""); edits = edits[1:] {
			after, done = after+text[done:edits[0].Start]+edits[0].Text, edits[0].End
			end = done
			if wholeLines := (done == start || text[done-1] == '\n') && (after == "" || strings.HasSuffix(after, "\n")); !wholeLines {
				rest, _, _ := strings.Cut(text[done:], "\n")
				end = min(len(text), done+len(rest)+1)
			}
		}
		all = append(all, Hunk{text[start:end], after + text[done:end]})
	}
	return all
}

// OffsetBefore returns where an offset of the edited text was before the edits.
// For one inside new text, that is the start of its edit.
func OffsetBefore(edits []Edit, offset int) int {
	for _, e := range Sorted(edits) {
		if offset < e.Start+len(e.Text) {
			return min(offset, e.Start)
		}
		offset += e.End - e.Start - len(e.Text) // as if this edit were undone
	}
	return offset
}
