package yaml

import (
	"sort"
	"strings"
	"unicode/utf8"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// translation is a file's text patched so that yaml.v3 reads it as the tool does,
// with the way back to the file's own positions.
type translation struct {
	file *tree.File
	text string
	// marks are the places, in order, after which the two texts run alike again.
	marks []mark
	// hidesBOMs says that bomStandIn has replaced the byte order marks inside the text.
	hidesBOMs bool
}

// yaml.v3 drops characters when a byte order mark happens to start its buffer, so a
// noncharacter of the same length stands in for one.
const bom, bomStandIn = "\uFEFF", "\uFDD0"

func (t *translation) hideInnerBOMs() {
	t.text, t.hidesBOMs = t.text[:1]+strings.ReplaceAll(t.text[1:], bom, bomStandIn), true
}

type mark struct{ theirs, ours cursor }

// cursor is a place in a text.
type cursor struct {
	tree.Pos
	offset int
}

// isOddBreak reports whether YAML 1.1, unlike tree.Pos, ends a line at the character.
func isOddBreak(r rune) bool { return r == '\u0085' || r == '\u2028' || r == '\u2029' }

// step passes one character.
func (c *cursor) step(text string, oddBreaks bool) rune {
	r, width := utf8.DecodeRuneInString(text[c.offset:])
	c.offset += width
	switch {
	case r == '\n', r == '\r' && !strings.HasPrefix(text[c.offset:], "\n"), oddBreaks && isOddBreak(r):
		c.Line, c.Column = c.Line+1, 1
	case r != '\uFEFF' || c.offset > width:
		c.Column++
	}
	return r
}

// translate applies patches, which must be in order.
func translate(f *tree.File, patches []edit.Edit, oddBreaks bool) *translation {
	t := &translation{file: f, text: f.Text}
	ours, theirs := cursor{Pos: tree.Pos{Line: f.FirstLine(), Column: 1}}, cursor{Pos: tree.Pos{Line: 1, Column: 1}}
	if ours != theirs {
		t.marks = []mark{{theirs, ours}}
	}
	if len(patches) == 0 && !oddBreaks {
		return t
	}
	t.text = edit.Apply(f.Text, patches)
	for len(patches) > 0 || ours.offset < len(f.Text) {
		if len(patches) > 0 && patches[0].Start == ours.offset {
			for ours.offset < patches[0].End {
				ours.step(f.Text, false)
			}
			for end := theirs.offset + len(patches[0].Text); theirs.offset < end; {
				theirs.step(t.text, true)
			}
			patches = patches[1:]
		} else if ours.step(f.Text, false); !isOddBreak(theirs.step(t.text, true)) {
			continue
		}
		t.marks = append(t.marks, mark{theirs, ours})
	}
	return t
}

// pos returns where a node starts in the file.
func (t *translation) pos(y *yamlv3.Node) tree.Pos {
	at := tree.Pos{Line: int32(y.Line), Column: int32(y.Column)}
	if len(t.marks) == 0 {
		return at
	}
	i := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].theirs.Compare(at) > 0 })
	if i == 0 {
		return at
	}
	last := t.marks[i-1]
	if at.Line == last.theirs.Line {
		at.Column += last.ours.Column - last.theirs.Column
	}
	at.Line += last.ours.Line - last.theirs.Line
	return at
}

// offset returns where a byte of the translation stands in the file.
func (t *translation) offset(theirs int) int {
	i := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].theirs.offset > theirs })
	ours := theirs
	if i > 0 {
		ours += t.marks[i-1].ours.offset - t.marks[i-1].theirs.offset
	}
	if i < len(t.marks) {
		return min(ours, t.marks[i].ours.offset)
	}
	return ours
}
