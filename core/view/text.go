package view

import (
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

var withoutLayout = strings.NewReplacer("\n", "", "\t", "")

// textBlock returns a string of several lines as YAML's literal block: its header and its
// lines. Other values, and text that only escapes can show, have no header.
func textBlock(n *tree.Node) (header string, lines []string) {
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

// glimpse returns a value for a row that has one line. Of a text block that is its first line and its size.
func (v *View) glimpse(n *tree.Node) string {
	if _, lines := textBlock(n); len(lines) > 1 {
		return report.Shorten(strings.TrimSpace(lines[0]), BriefLength) + " … (" + SizeOf(n) + ")"
	}
	return v.Brief(n)
}

// blockLead returns the indentation of the lines that continue a value.
func blockLead(line report.Line) string {
	if line.Name == "" {
		return strings.Repeat(" ", len(line.Lead))
	}
	return strings.Repeat(" ", len(line.Lead)+2)
}

// Lines returns a whole value as block YAML, with its text blocks as lines.
func (v *View) Lines(n *tree.Node) []string {
	var lines []string
	report.Lines(report.YAML{Syntax: v.Dialect.Syntax}, n, func(line report.Line, n *tree.Node) {
		header, block := textBlock(n)
		if header != "" {
			line.Value = header
		}
		lines = append(lines, line.Lead+line.Name+line.Mid+line.Value)
		lead := blockLead(line)
		for _, text := range block {
			lines = append(lines, lead+text)
		}
	})
	return lines
}

// A line of more than LongestLine bytes goes on in rows of wrapWidth, so that no row is costly to draw.
const LongestLine, wrapWidth = 2000, 64

// piece is the part of a value that one row shows.
type piece struct {
	text string
	// wrapped says that no line end stands between it and the piece before.
	wrapped bool
}

type piecesKey struct {
	n    *tree.Node
	json bool
}

// piecesOf returns the rows of a leaf in a merged view, or nil if one row shows it.
func (v *View) piecesOf(n *tree.Node, json bool) []piece {
	if len(n.Text) <= LongestLine && (json || !strings.Contains(n.Text, "\n")) {
		return nil
	}
	key := piecesKey{n, json}
	if pieces, known := v.memo.pieces[key]; known {
		return pieces
	}
	var lines []string
	if json {
		lines = []string{string(report.AppendJSON(nil, n))}
	} else {
		lines = v.Lines(n)
	}
	var pieces []piece
	for _, line := range lines {
		pieces = appendWrapped(pieces, line)
	}
	v.memo.pieces[key], v.memo.rows = pieces, v.memo.rows+len(pieces)
	return pieces
}

func appendWrapped(pieces []piece, line string) []piece {
	if len(line) <= LongestLine {
		return append(pieces, piece{text: line})
	}
	for start, end := 0, 0; start < len(line); start = end {
		for end = min(start+wrapWidth, len(line)); end < len(line) && !utf8.RuneStart(line[end]); {
			end++
		}
		pieces = append(pieces, piece{line[start:end], start > 0})
	}
	return pieces
}

// rowsOf returns how many rows a leaf takes in each merged view.
func (v *View) rowsOf(n *tree.Node) lines {
	return lines{max(len(v.piecesOf(n, false)), 1), max(len(v.piecesOf(n, true)), 1)}
}

// A card shows up to cardLength characters and cardLeaves leaves of a value, until the reader
// asks for the rest. shortLength is what fits between a definition's source and its fate.
const cardLength, cardLeaves, shortLength = 4000, 200, 24

// wholeText returns a value as lines, where one short line cannot show it.
func (v *View) wholeText(n *tree.Node, inFull bool) (text string, cut bool) {
	switch {
	case len(v.Brief(n)) <= shortLength && !strings.Contains(n.Text, "\n"):
		return "", false
	case !inFull && countLeaves(n) > cardLeaves:
		return report.Brief(v.Dialect.Syntax, n, cardLength), true
	}
	whole := strings.Join(v.Lines(n), "\n")
	if text = whole; !inFull {
		text = report.Shorten(whole, cardLength)
	}
	return text, text != whole
}

// SizeOf counts the items, keys or lines of a value, in words.
func SizeOf(n *tree.Node) string {
	switch n.Kind {
	case tree.List:
		return Plural(len(n.Children), "item")
	case tree.Map:
		return Plural(len(n.Children), "key")
	}
	return Plural(strings.Count(strings.TrimSuffix(n.Text, "\n"), "\n")+1, "line")
}
