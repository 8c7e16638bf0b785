package redact

import (
	"sort"
	"strings"

	"github.com/confblame/confblame/core/yaml/scan"
)

// typeTags would make a placeholder a syntax error, and the reader would lose the whole file.
var typeTags = setOf("!!int !!float !!binary !!timestamp")

// typedScalar has the offsets of one of the typeTags, and that of the end of its scalar.
type typedScalar struct{ tagStart, tagEnd, end int }

func (d *document) noteTyped(tag int) {
	value := tag + 1
	if d.Is(value, scan.Anchor) {
		value++
	}
	if value < len(d.Tokens) {
		d.typed = append(d.typed, typedScalar{d.Tokens[tag].Start, d.Tokens[tag].End, d.Tokens[value].End})
	}
}

// retagged returns the text with `!!str` on each typed scalar that has a hidden stretch. No offset changes.
func (f *finder) retagged(hidden []stretch) Text {
	if f.typed == nil || f.faultLine > 0 {
		return f.Text
	}
	from, text := f.Text, []byte(f.Text.Text)
	for _, s := range f.typed {
		if i := sort.Search(len(hidden), func(i int) bool { return hidden[i].start >= s.tagEnd }); i < len(hidden) && hidden[i].start < s.end {
			copy(text[s.tagStart:s.tagEnd], "!!str"+strings.Repeat(" ", s.tagEnd-s.tagStart))
		}
	}
	from.Text = string(text)
	return from
}
