package tree

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/confblame/confblame/core/yaml/scan"
)

// Pos is a place in a file. Lines and columns count from 1, columns in code
// points. Lines end at LF, CRLF or CR. The zero Pos stands for the whole file.
type Pos struct{ Line, Column int32 }

// Compare orders positions as they come in a file.
func (p Pos) Compare(other Pos) int {
	if p.Line != other.Line {
		return int(p.Line - other.Line)
	}
	return int(p.Column - other.Column)
}

// File is the text of one layer. Each layer has a File of its own, so the
// pointer identifies the layer.
type File struct {
	// Name is the name that blame shows.
	Name string
	Text string
	// Memo, if set, is where a parser may keep what saves it work on the layer's next text.
	// Files that share one must not be parsed at the same time.
	Memo *any

	// whole is set where the layer is only the stretch of the text from start to end.
	whole      *File
	start, end int
	// linesAbove is set in an Excerpt.
	linesAbove int32

	indexOnce  sync.Once
	lineStarts []int

	countOnce sync.Once
	// counts has the number of code points before each block, for positions in very long lines.
	counts []int

	outlineOnce sync.Once
	outline     *scan.Outline
}

// Part returns the File of a layer that is one stretch of f, from the start of a line.
// It has all of f's text, so its positions, offsets and edits are f's own.
func (f *File) Part(start, end int) *File {
	return &File{Name: f.Name, Text: f.Text, whole: f, start: start, end: end}
}

// Whole returns the File of which f is a Part, or else f.
func (f *File) Whole() *File {
	if f.whole != nil {
		return f.whole
	}
	return f
}

// Extent returns the offsets between which the layer's own text lies.
func (f *File) Extent() (start, end int) {
	if f.whole == nil {
		return 0, len(f.Text)
	}
	return f.start, f.end
}

// Excerpt returns a Part's own text as a file. Its offsets start at 0, but its lines keep their numbers.
// A whole file is its own excerpt.
func (f *File) Excerpt() *File {
	if f.whole == nil {
		return f
	}
	return &File{Name: f.Name, Text: f.Text[f.start:f.end], linesAbove: f.Pos(f.start).Line - 1}
}

// FirstLine returns the number of the line on which the text starts.
func (f *File) FirstLine() int32 { return f.linesAbove + 1 }

// Outline returns where the tokens and entries of the whole text stand, if it is read as YAML.
// The first call scans the text, and all callers share the result.
func (f *File) Outline() *scan.Outline {
	f = f.Whole()
	f.outlineOnce.Do(func() { f.outline = scan.NewOutline(f.Text) })
	return f.outline
}

const blockSize = 256

// byteOrderMark takes no column.
const byteOrderMark = "\uFEFF"

func (f *File) starts() []int {
	f = f.Whole()
	f.indexOnce.Do(func() {
		f.lineStarts = []int{len(f.Text) - len(strings.TrimPrefix(f.Text, byteOrderMark))}
		for i := 0; i < len(f.Text); i++ {
			if c := f.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n") {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

// LineCount counts the lines, an empty one after the last line end included.
func (f *File) LineCount() int32 { return f.linesAbove + int32(len(f.starts())) }

// LineStart returns the byte offset of a line, or the text's length past the last line.
func (f *File) LineStart(line int32) int {
	if line > f.LineCount() {
		return len(f.Text)
	}
	return f.starts()[max(line-f.FirstLine(), 0)]
}

// Line returns a line's text without its line end.
func (f *File) Line(line int32) string {
	return strings.TrimRight(f.Text[f.LineStart(line):f.LineStart(line+1)], "\r\n")
}

// Offset returns the byte offset of a position.
func (f *File) Offset(p Pos) int {
	offset, end, columns := f.LineStart(p.Line), f.LineStart(p.Line+1), int(p.Column)-1
	if columns > blockSize {
		// Skip to the block that holds the code point.
		wanted := f.countBefore(offset) + columns
		block := sort.SearchInts(f.Whole().counts, wanted+1) - 1
		offset, columns = block*blockSize, wanted-f.Whole().counts[block]
	}
	for ; offset < end; offset++ {
		if utf8.RuneStart(f.Text[offset]) {
			if columns--; columns < 0 {
				return offset
			}
		}
	}
	return end
}

// Pos returns the position of a byte offset.
func (f *File) Pos(offset int) Pos {
	starts := f.starts()
	offset = max(offset, starts[0])
	line := sort.SearchInts(starts, offset+1)
	start := starts[line-1]
	if offset-start > blockSize {
		return Pos{f.linesAbove + int32(line), int32(f.countBefore(offset)-f.countBefore(start)) + 1}
	}
	return Pos{f.linesAbove + int32(line), int32(countStarts(f.Text[start:offset])) + 1}
}

// countBefore returns the number of code points that start before an offset.
func (f *File) countBefore(offset int) int {
	f = f.Whole()
	f.countOnce.Do(func() {
		f.counts = []int{0}
		for end := blockSize; end <= len(f.Text); end += blockSize {
			f.counts = append(f.counts, f.counts[len(f.counts)-1]+countStarts(f.Text[end-blockSize:end]))
		}
	})
	return f.counts[offset/blockSize] + countStarts(f.Text[offset-offset%blockSize:offset])
}

// countStarts counts code points by their first bytes, so text may be cut anywhere.
func countStarts(text string) int {
	count := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}
