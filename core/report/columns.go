package report

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/parallel"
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
func WriteTable(w io.Writer, syntax *yaml.Syntax, root *tree.Node, quiet Style, width int) error {
	var headings blameRow
	for column, heading := range blameHeadings {
		headings[column] = []byte(heading)
	}
	t := table{output: output{to: w}, quiet: quiet, width: width}
	parts := gatherParts(syntax, root)
	t.fitColumns(parts)
	if width > 0 && t.columns[0]+t.columns[1]+t.columns[2]+3*gap+len(headings[3]) > width {
		headings[3] = nil
	}
	t.add(quiet.Start)
	t.row(&headings)
	t.buf = append(t.buf[:len(t.buf)-1], quiet.End+"\n"...)
	for i := range parts {
		parts[i].rows.each(t.row)
	}
	return t.flush()
}

type table struct {
	output
	quiet Style
	width int
	// columns are the widths of key, value and source.
	columns [3]int
}

// part is the rows below some of the top-level keys, with their measures.
type part struct {
	rows keptRows
	// key and source are the widest cells that may stretch their column.
	key, source int
	// valuesOfWidth counts the values that may.
	valuesOfWidth [widestValue + 1]int
}

const widestValue = widestColumn * 2 / 3

// gatherParts spells out the rows, which is most of the work, on several cores.
func gatherParts(syntax *yaml.Syntax, root *tree.Node) []part {
	const mostParts = 16
	entries := slices.Collect(slices.Chunk(root.Children, len(root.Children)/mostParts+1))
	parts := make([]part, len(entries))
	parallel.Each(len(parts), func(i int) { blameRows(syntax, root.WithChildren(entries[i]), parts[i].add) })
	return parts
}

func (p *part) add(row *blameRow) {
	p.rows.add(row)
	p.key, p.source = widened(p.key, row[0]), widened(p.source, row[2])
	if width := utf8.RuneCount(row[1]); width <= widestValue {
		p.valuesOfWidth[width]++
	}
}

func widened(column int, cell []byte) int {
	if len(cell) > column {
		if width := utf8.RuneCount(cell); width <= widestColumn {
			return max(column, width)
		}
	}
	return column
}

// fitColumns makes the value's column wide enough for nine in ten rows, so that a few long ones do not pad the rest.
func (t *table) fitColumns(parts []part) {
	var valuesOfWidth [widestValue + 1]int
	values := 0
	for column := range t.columns {
		t.columns[column] = len(blameHeadings[column])
	}
	for _, p := range parts {
		t.columns[0], t.columns[2] = max(t.columns[0], p.key), max(t.columns[2], p.source)
		for width, count := range p.valuesOfWidth {
			valuesOfWidth[width], values = valuesOfWidth[width]+count, values+count
		}
	}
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
		value = []byte(Shorten(string(value), max(room(), t.columns[1])))
	}
	cell(value, 1)
	cell(row[2], 2)
	if beaten := row[3]; len(beaten) > 0 {
		if t.width > 0 && max(start, used+gap)+utf8.RuneCount(beaten) > t.width {
			t.endLine()
			beaten = []byte(Shorten(strings.Repeat(" ", gap)+"overrides "+string(beaten), t.width))
		} else {
			t.pad(start - used - gap)
		}
		t.buf = append(append(append(t.buf, t.quiet.Start...), beaten...), t.quiet.End...)
	}
	t.endLine()
}
