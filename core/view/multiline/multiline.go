// Package multiline lays out a value that one line cannot show.
package multiline

import (
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

var withoutLayout = strings.NewReplacer("\n", "", "\t", "")

// Block returns a string of several lines as YAML's literal block: its header and its
// lines. Other values, and text that only escapes can show, have no header.
func Block(n *tree.Node) (header string, lines []string) {
	if n.Kind != tree.String || !strings.Contains(n.Text, "\n") || strings.TrimSpace(n.Text) == "" {
		return "", nil
	}
	body, ended := strings.CutSuffix(n.Text, "\n")
	if visible := withoutLayout.Replace(body); report.Printable(visible) != visible {
		return "", nil
	}
	header = strings.TrimSpace(n.Tag + " |")
	if strings.IndexAny(strings.TrimLeft(body, "\n"), " \t") == 0 {
		header += "2"
	}
	if !ended {
		header += "-"
	} else if strings.HasSuffix(body, "\n") {
		header += "+"
	}
	return header, strings.Split(body, "\n")
}

// Lead returns the indentation of the lines that continue a value.
func Lead(line report.Line) string {
	if line.Name == "" {
		return strings.Repeat(" ", len(line.Lead))
	}
	return strings.Repeat(" ", len(line.Lead)+2)
}

// Lines returns a whole value as block YAML, with its text blocks as lines.
func Lines(syntax *yaml.Syntax, n *tree.Node) []string {
	var lines []string
	report.Lines(report.YAML{Syntax: syntax}, n, func(line report.Line, n *tree.Node) {
		header, block := Block(n)
		if header != "" {
			line.Value = header
		}
		lines = append(lines, line.Lead+line.Name+line.Mid+line.Value)
		lead := Lead(line)
		for _, text := range block {
			lines = append(lines, lead+text)
		}
	})
	return lines
}

// A line of more than LongestLine bytes goes on in rows of wrapWidth, so that no row is costly to draw.
const LongestLine, wrapWidth = 2000, 64

// Piece is the part of a value that one row shows.
type Piece struct {
	Text string
	// Wrapped says that no line end stands between it and the piece before.
	Wrapped bool
}

// AppendWrapped appends the rows of one line.
func AppendWrapped(pieces []Piece, line string) []Piece {
	if len(line) <= LongestLine {
		return append(pieces, Piece{Text: line})
	}
	for start, end := 0, 0; start < len(line); start = end {
		for end = min(start+wrapWidth, len(line)); end < len(line) && !utf8.RuneStart(line[end]); {
			end++
		}
		pieces = append(pieces, Piece{line[start:end], start > 0})
	}
	return pieces
}

// SizeOf counts the items, keys or lines of a value, in words.
func SizeOf(n *tree.Node) string {
	switch n.Kind {
	case tree.List:
		return check.Plural(len(n.Children), "item")
	case tree.Map:
		return check.Plural(len(n.Children), "key")
	}
	return check.Plural(strings.Count(strings.TrimSuffix(n.Text, "\n"), "\n")+1, "line")
}
