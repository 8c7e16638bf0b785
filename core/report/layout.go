// Package report writes merged trees and their blame as text: YAML, JSON,
// tables, CSV and Markdown. Whatever a user wrote stays inert in each of them.
package report

import (
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Line is one line of a document, in the parts that a page colours.
type Line struct{ Lead, Name, Mid, Value, Tail string }

// Spot is where a node stands in a document. The zero Spot is the root's.
type Spot struct {
	Depth        int
	InList, Last bool
	// dashes counts the enclosing items whose dash shares this node's first line.
	dashes int
}

// Below returns the spot of one of n's children.
func (s Spot) Below(n *tree.Node, first, last bool) Spot {
	below := Spot{Depth: s.Depth + 1, InList: n.Kind == tree.List, Last: last}
	if first && s.InList && n.Tag == "" {
		below.dashes = s.dashes + 1
	}
	return below
}

// Layout turns nodes into lines, for a file and for the rows of a page alike.
type Layout interface {
	// Open returns the line that holds a leaf or starts a collection, if it has one.
	Open(n *tree.Node, at Spot) (Line, bool)
	// Close returns the line that ends a collection, if it has one.
	Close(n *tree.Node, at Spot) (Line, bool)
}

// YAML lays out block YAML with every scalar on one line.
type YAML struct{ *yaml.Syntax }

// longestSimpleKey stays below the 1024 characters within which YAML wants a key's colon.
const longestSimpleKey = 1000

// Open implements Layout.
func (y YAML) Open(n *tree.Node, at Spot) (Line, bool) {
	if !n.IsLeaf() && n.Tag == "" && (at.Depth == 0 || at.InList) {
		return Line{}, false
	}
	line := Line{Lead: Indent(at.Depth - 1 - at.dashes), Value: n.Tag}
	if n.IsLeaf() {
		line.Value = y.Write(n)
	}
	switch {
	case at.InList:
		line.Lead += strings.Repeat("- ", at.dashes+1)
	case at.Depth > 0:
		line.Lead += strings.Repeat("- ", at.dashes)
		line.Name, line.Mid = y.WriteKey(n), ": "
		if line.Value == "" {
			line.Mid = ":"
		}
		if len(line.Name) > longestSimpleKey {
			line.Lead, line.Mid = line.Lead+"? ", "\n"+Indent(at.Depth-1)+line.Mid
		}
	}
	return line, true
}

// Close implements Layout.
func (YAML) Close(*tree.Node, Spot) (Line, bool) { return Line{}, false }

// JSON lays out indented JSON.
type JSON struct{}

// Open implements Layout.
func (JSON) Open(n *tree.Node, at Spot) (Line, bool) {
	line := Line{Lead: Indent(at.Depth)}
	if at.Depth > 0 && !at.InList {
		line.Name, line.Mid = string(AppendString(nil, n.Key)), ": "
	}
	if n.IsLeaf() {
		line.Value, line.Tail = string(AppendJSON(nil, n)), comma(at)
	} else {
		line.Tail = brackets(n)[:1]
	}
	return line, true
}

// Close implements Layout.
func (JSON) Close(n *tree.Node, at Spot) (Line, bool) {
	return Line{Lead: Indent(at.Depth), Tail: brackets(n)[1:] + comma(at)}, !n.IsLeaf()
}

func brackets(n *tree.Node) string {
	if n.Kind == tree.List {
		return "[]"
	}
	return "{}"
}

func comma(at Spot) string {
	if at.Last || at.Depth == 0 {
		return ""
	}
	return ","
}

// Indent returns two spaces for each level.
func Indent(levels int) string { return strings.Repeat(" ", 2*max(levels, 0)) }

// Lines calls emit for each line of the document, with the node that it opens, or nil.
func Lines(layout Layout, root *tree.Node, emit func(Line, *tree.Node)) {
	var walk func(*tree.Node, Spot)
	walk = func(n *tree.Node, at Spot) {
		if line, has := layout.Open(n, at); has {
			emit(line, n)
		}
		for i, child := range n.Children {
			walk(child, at.Below(n, i == 0, i == len(n.Children)-1))
		}
		if line, has := layout.Close(n, at); has {
			emit(line, nil)
		}
	}
	walk(root, Spot{})
}
