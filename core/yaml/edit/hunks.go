package edit

import "strings"

// Hunk is whole lines of a text, before and after the edits that touch them.
type Hunk struct{ Before, After string }

// Hunks returns the lines that edits change.
func Hunks(text string, edits []Edit) []Hunk {
	var all []Hunk
	for edits = Sorted(edits); len(edits) > 0; {
		start := strings.LastIndexByte(text[:edits[0].Start], '\n') + 1
		var after []byte
		done, end, lineEnd := start, start+1, start
		for ; len(edits) > 0 && (edits[0].Start < end || done == start && len(after) == 0); edits = edits[1:] {
			after, done = append(append(after, text[done:edits[0].Start]...), edits[0].Text...), edits[0].End
			if lineEnd <= done { // looked for once a line, which may hold many edits
				rest, _, _ := strings.Cut(text[done:], "\n")
				lineEnd = min(len(text), done+len(rest)+1)
			}
			end = lineEnd
			if wholeLines := (done == start || text[done-1] == '\n') && (len(after) == 0 || after[len(after)-1] == '\n'); wholeLines {
				end = done
			}
		}
		all = append(all, Hunk{text[start:end], string(after) + text[done:end]})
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

// Between returns one edit, of whole lines, that turns a text into another.
func Between(before, after string) Edit {
	olds, news := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	start, kept := 0, 0
	for ; len(olds) > 0 && len(news) > 0 && olds[0] == news[0]; olds, news = olds[1:], news[1:] {
		start += len(olds[0])
	}
	for ; len(olds) > 0 && len(news) > 0 && olds[len(olds)-1] == news[len(news)-1]; olds, news = olds[:len(olds)-1], news[:len(news)-1] {
		kept += len(olds[len(olds)-1])
	}
	return Edit{start, len(before) - kept, after[start : len(after)-kept]}
}
