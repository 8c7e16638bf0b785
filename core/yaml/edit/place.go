package edit

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// layout gives a file's layout the methods that edits need.
type layout struct{ *scan.Layout }

func layoutOf(f *tree.File) layout { return layout{f.Outline().Layout()} }

// place is a node's entry in its file.
type place struct {
	layout
	scan.Entry
	node  *tree.Node
	entry int
}

// locate finds the text of an entry or an item. It fails for a root, and for a
// node whose file is not YAML.
func locate(n *tree.Node) (place, bool) {
	if n = n.Written(); n.File == nil || n.Parent == nil {
		return place{}, false
	}
	l := layoutOf(n.File)
	offset := n.File.Offset(n.At)
	token := l.TokenAt(offset)
	found := token != scan.None && l.Tokens[token].Start == offset && n.At.Column > 0
	if n.Parent.Kind == tree.List && !n.Parent.Has(tree.Flow) {
		token = l.TokenAt(offset - 1)
		found = l.Is(token, scan.Dash)
	}
	entry := l.EntryAt(token)
	if !found || entry == scan.None {
		return place{}, false
	}
	p := place{l, l.Entries[entry], n, entry}
	return p, p.First == token || p.First == token-1 && l.Is(p.First, scan.Question)
}

// editable is locate for a node that has text of its own, and so is no copy.
// It passes over the rare entry that is written `? key`.
func editable(n *tree.Node) (place, bool) {
	p, found := locate(n)
	return p, found && !p.node.Has(tree.Copied) && !p.Is(p.First, scan.Question)
}

func (p place) inFlow() bool { return p.Tokens[p.First].InFlow }

// isBracketed reports whether the value has brackets of its own, which the lone pair of `[a: 1]` has not.
func (p place) isBracketed() bool {
	return p.node.Has(tree.Flow) && p.Is(p.value(), scan.Open) && p.value() <= p.Last
}

// key returns the key's token, or scan.None.
func (p place) key() int {
	switch {
	case p.node.Parent.Kind == tree.List:
		return scan.None
	case p.Indicator == scan.None && p.Tokens[p.Last].Kind.IsScalar():
		return p.Last
	}
	return p.Key(p.entry)
}

// value returns the value's first token after any anchor or tag. It is past Last if there is none.
func (p place) value() int {
	token := p.Value(p.entry)
	if p.node.Parent.Kind == tree.List && p.inFlow() {
		token = p.First
	} else if p.Indicator == scan.None {
		return p.Last + 1
	}
	for token <= p.Last && p.Tokens[token].Kind.IsProperty() && p.EntryAt(token) == p.entry {
		token++
	}
	return token
}

// valueSpan is empty, after the colon or dash, if the value is left out.
func (p place) valueSpan() (start, end int) {
	end = p.Tokens[p.Last].End
	if first := p.value(); first <= p.Last {
		return p.Tokens[first].Start, end
	}
	return end, end
}

// holds reports whether the entry has a token of the kind.
func (p place) holds(kind scan.Kind) bool {
	return slices.ContainsFunc(p.Tokens[p.First:p.Last+1], func(t scan.Token) bool { return t.Kind == kind })
}

// KeySpan returns the bytes of an entry's key, quotes included. For a list item it is ValueSpan.
func KeySpan(n *tree.Node) (start, end int) {
	p, found := locate(n)
	if !found {
		return restOfLine(n.Written().File, n.Written().At)
	}
	if key := p.key(); key != scan.None {
		return p.Tokens[key].Start, p.Tokens[key].End
	}
	return p.valueSpan()
}

// ValueSpan returns the bytes of a value as written, without its anchor or tag. For
// an alias that is the `*name`. It is empty if the value is left out.
func ValueSpan(n *tree.Node) (start, end int) {
	p, found := locate(n)
	if !found {
		return restOfLine(n.Written().File, n.Written().ValueAt)
	}
	return p.valueSpan()
}

func restOfLine(f *tree.File, at tree.Pos) (start, end int) {
	if f == nil {
		return 0, 0
	}
	start = f.Offset(at)
	return start, scan.LineEnd(f.Text, start)
}
