package report

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

const (
	// gap stands between two columns, and before a row's further lines.
	gap = 2
	// leastValue is how much of a value is worth showing beside its key.
	leastValue = 12
)

// WriteTable writes blame in aligned columns, with the headings and the losers in the quiet style.
// With a width above 0, long values are cut and long rows broken to fit it. Keys and sources stay whole.
// It walks the tree twice, which costs less than keeping the rows.
func WriteTable(w io.Writer, syntax *yaml.Syntax, root *tree.Node, quiet Style, width int) error {
	var headings blameRow
	for column, heading := range blameHeadings {
		headings[column] = []byte(heading)
	}
	t := table{output: output{to: w}, quiet: quiet, width: width}
	t.measure(syntax, root)
	if width > 0 && t.columns[0]+t.columns[1]+t.columns[2]+3*gap+len(headings[3]) > width {
		headings[3] = nil
	}
	t.add(quiet.Start)
	t.row(&headings)
	t.buf = append(t.buf[:len(t.buf)-1], quiet.End+"\n"...)
	blameRows(syntax, root, true, t.row)
	return t.flush()
}

type table struct {
	output
	quiet Style
	width int
	// columns are the widths of key, value and source.
	columns [3]int
}

// measure makes the value's column wide enough for nine in ten rows, so that a few long ones do not pad the rest.
func (t *table) measure(syntax *yaml.Syntax, root *tree.Node) {
	var valuesOfWidth [widestColumn*2/3 + 1]int
	values := 0
	for column := range t.columns {
		t.columns[column] = len(blameHeadings[column])
	}
	blameRows(syntax, root, false, func(row *blameRow) {
		for _, column := range [2]int{0, 2} {
			if len(row[column]) <= t.columns[column] {
				continue
			}
			if width := utf8.RuneCount(row[column]); width <= widestColumn {
				t.columns[column] = max(t.columns[column], width)
			}
		}
		if width := utf8.RuneCount(row[1]); width < len(valuesOfWidth) {
			valuesOfWidth[width]++
			values++
		}
	})
	for width, covered := 0, 0; covered*10 < values*9; width++ {
		covered, t.columns[1] = covered+valuesOfWidth[width], max(t.columns[1], width)
	}
	if room := t.width - t.columns[2] - 2*gap; t.width > 0 {
		t.columns[1] = min(t.columns[1], max(room-t.columns[0], leastValue))
		t.columns[0] = max(min(t.columns[0], room-t.columns[1]), gap)
	}
}

func (t *table) row(row *blameRow) {
	// used counts the line's characters. After a cell that is too long, the next ones catch up with their columns.
	used, start := 0, 0
	cell := func(text []byte, column int) {
		t.pad(start - used - gap)
		t.buf = append(t.buf, text...)
		used, start = max(start, used+gap)+utf8.RuneCount(text), start+t.columns[column]+gap
	}
	t.buf = append(t.buf, row[0]...)
	used, start = utf8.RuneCount(row[0]), t.columns[0]+gap
	value := row[1]
	if t.width > 0 {
		room := func() int { return t.width - max(start, used+gap) - gap - utf8.RuneCount(row[2]) }
		if used+gap > start && room() < min(utf8.RuneCount(value), leastValue) {
			t.endLine()
			used = 0
		}
		value = cut(value, max(room(), t.columns[1]))
	}
	cell(value, 1)
	cell(row[2], 2)
	if beaten := row[3]; len(beaten) > 0 {
		if t.width > 0 && max(start, used+gap)+utf8.RuneCount(beaten) > t.width {
			t.endLine()
			beaten = cut(append([]byte(strings.Repeat(" ", gap)+"overrides "), beaten...), t.width)
		} else {
			t.pad(start - used - gap)
		}
		t.add(t.quiet.Start, string(beaten), t.quiet.End)
	}
	t.endLine()
}

// cut returns at most so many characters.
func cut(text []byte, width int) []byte {
	if utf8.RuneCount(text) <= width {
		return text
	}
	return []byte(string([]rune(string(text))[:width-1]) + "…")
}
