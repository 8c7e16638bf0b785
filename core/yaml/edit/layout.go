package edit

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"weak"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// layout is what edits need to know about a file. It is worked out once, so that
// an edit costs what it touches and not the size of the file.
type layout struct {
	*scan.Outline
	// starts holds the position of each token.
	starts []tree.Pos
	// facts is indexed by entry + 1, so that scan.None gives the top level.
	facts []facts
	// inheritable holds the keys that a `<<` could bring in.
	inheritable map[string]bool

	newline string
	// step is the file's width of indentation.
	step int
	json bool
}

// facts describes an entry's surroundings and its value.
type facts struct {
	children, lastChild int
	// shared says that an alias copies the value: its own anchor or one further out is in use.
	shared bool
	// holdsAnchor says that the entry's text defines an anchor that is in use.
	holdsAnchor bool
	// merges says that the value is a mapping with a `<<`.
	merges bool
}

// layouts maps a weak pointer to a file to its layout, for as long as the file lives.
var layouts sync.Map

func layoutOf(f *tree.File) *layout {
	f = f.Whole()
	key := weak.Make(f)
	cached, found := layouts.Load(key)
	if !found {
		cached = newLayout(f.Text)
		layouts.Store(key, cached)
		runtime.AddCleanup(f, func(key weak.Pointer[tree.File]) { layouts.Delete(key) }, key)
	}
	return cached.(*layout)
}

func newLayout(text string) *layout {
	l := &layout{Outline: scan.NewOutline(text), newline: "\n", inheritable: map[string]bool{}}
	if end := scan.LineEnd(text, 0); end < len(text) {
		l.newline = text[end:scan.NextLine(text, end)]
	}
	l.json = len(l.Tokens) > 1 && l.Source(0) == "{" && l.Tokens[1].Kind == scan.DoubleQuoted
	l.findStarts()
	l.facts = make([]facts, len(l.Entries)+1)
	l.findAnchors()
	for i, entry := range l.Entries {
		parent, key := l.about(entry.Parent), l.KeyText(i)
		parent.children, parent.lastChild = parent.children+1, i
		parent.merges = parent.merges || key == "<<"
		if parent.shared || entry.Parent != scan.None && l.KeyText(entry.Parent) == "<<" {
			l.about(i).shared, l.inheritable[key] = true, true
		}
		if l.step == 0 && entry.Parent != scan.None && l.StartsLine(entry.First) && l.StartsLine(l.Entries[entry.Parent].First) {
			l.step = max(l.Column(i)-l.Column(entry.Parent), 0)
		}
	}
	if l.step == 0 {
		l.step = 2
	}
	return l
}

func (l *layout) findStarts() {
	l.starts = make([]tree.Pos, len(l.Tokens))
	at, done := tree.Pos{Line: 1, Column: 1}, len(l.Text)-len(strings.TrimPrefix(l.Text, "\uFEFF"))
	for i, token := range l.Tokens {
		for ; done < token.LineStart(); done = scan.NextLine(l.Text, done) {
			at = tree.Pos{Line: at.Line + 1, Column: 1}
		}
		at.Column += int32(utf8.RuneCountInString(l.Text[done:token.Start]))
		l.starts[i], done = at, token.Start
	}
}

func (l *layout) findAnchors() {
	anchors := map[string]int{}
	for i, token := range l.Tokens {
		if token.Kind == scan.Anchor {
			anchors[l.Source(i)[1:]] = i
		}
		if token.Kind != scan.Alias {
			continue
		}
		if anchor, defined := anchors[l.Source(i)[1:]]; defined {
			entry := l.EntryAt(anchor)
			l.about(entry).shared = true
			for ; entry != scan.None && !l.about(entry).holdsAnchor; entry = l.Entries[entry].Parent {
				l.about(entry).holdsAnchor = true
			}
		}
	}
}

func (l *layout) about(entry int) *facts { return &l.facts[entry+1] }

// place is a node's entry in its file.
type place struct {
	*layout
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
	token, exact := slices.BinarySearchFunc(l.starts, n.At, tree.Pos.Compare)
	inBlockList := n.Parent.Kind == tree.List && !n.Parent.Has(tree.Flow)
	if inBlockList {
		token--
		exact = l.Is(token, scan.Dash)
	}
	if !exact {
		return place{}, false
	}
	entry := l.EntryAt(token)
	if entry == scan.None {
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
