package scan

import (
	"sort"
	"strings"
	"sync"
)

// None stands for a token or an entry that does not exist.
const None = -1

// Entry is the extent of a key with its value, or of a list item.
type Entry struct {
	// First and Last are its outermost tokens. An item of a block list starts at its dash.
	First, Last int
	// Indicator is the colon or dash after which the value stands, or None.
	Indicator int
	// Parent is the entry in whose value it stands, or None.
	Parent int
}

// Outline is a text's tokens and entries, both in the order in which they start.
type Outline struct {
	Text string
	// Tokens leaves out the Comments.
	Tokens, Comments []Token
	Entries          []Entry

	// open holds the entries whose end has not been seen, outermost first.
	open []int

	layoutOnce sync.Once
	layout     *Layout
}

// NewOutline scans a text, which need not be valid.
func NewOutline(text string) *Outline {
	// Most entries are a line of three tokens. Growing the lists would take as long as the scan.
	entries := min(strings.Count(text, "\n"), strings.Count(text, ":")+strings.Count(text, "-"))
	o := &Outline{Text: text, Tokens: make([]Token, 0, 3*entries), Entries: make([]Entry, 0, entries)}
	var token Token
	for scanner := New(text); scanner.Next(&token); {
		if token.Kind == Comment {
			o.Comments = append(o.Comments, token)
			continue
		}
		o.Tokens = append(o.Tokens, token)
		switch i := len(o.Tokens) - 1; {
		case token.Kind == DocumentStart || token.Kind == DocumentEnd:
			o.endAll(i - 1)
		case token.InFlow:
			o.addInFlow(i)
		default:
			o.addInBlock(i)
		}
	}
	o.endAll(len(o.Tokens) - 1)
	return o
}

func (o *Outline) addInFlow(i int) {
	kind, previous := o.Tokens[i].Kind, o.Tokens[i-1].Kind
	between := previous == Open || previous == Comma
	if kind == Comma || kind == Close {
		if !between {
			o.end(i - 1)
		}
		return
	}
	if between {
		o.begin(i, None)
	}
	if entry := &o.Entries[o.innermost()]; kind == Colon && entry.Indicator == None {
		entry.Indicator = i
	}
}

func (o *Outline) addInBlock(i int) {
	kind, first := o.Tokens[i].Kind, i
	if kind != Dash && kind != Question && kind != Colon {
		return
	}
	for kind == Colon && first > 0 && o.Tokens[first-1].Kind <= Tag && o.Tokens[first-1].LineStart() == o.Tokens[i].LineStart() {
		first--
	}
	column := o.Tokens[first].Column
	for len(o.open) > 0 {
		entry := &o.Entries[o.innermost()]
		opener := o.Tokens[entry.First]
		if opener.Column == column && opener.Kind == Question && kind == Colon && first == i && entry.Indicator == None {
			entry.Indicator = i
			return
		}
		// A list may stand level with its key.
		if opener.Column < column || opener.Column == column && kind == Dash && opener.Kind != Dash {
			break
		}
		o.end(first - 1)
	}
	if kind == Question {
		o.begin(first, None)
	} else {
		o.begin(first, i)
	}
}

func (o *Outline) innermost() int {
	if len(o.open) == 0 {
		return None
	}
	return o.open[len(o.open)-1]
}

func (o *Outline) begin(first, indicator int) {
	o.Entries = append(o.Entries, Entry{First: first, Indicator: indicator, Parent: o.innermost()})
	o.open = append(o.open, len(o.Entries)-1)
}

func (o *Outline) end(last int) {
	o.Entries[o.innermost()].Last = last
	o.open = o.open[:len(o.open)-1]
}

func (o *Outline) endAll(last int) {
	for len(o.open) > 0 {
		o.end(last)
	}
}

// Source returns a token's text.
func (o *Outline) Source(token int) string { return o.Text[o.Tokens[token].Start:o.Tokens[token].End] }

// TokenAt returns the last token that starts at or before an offset, or None.
func (o *Outline) TokenAt(offset int) int {
	return sort.Search(len(o.Tokens), func(i int) bool { return o.Tokens[i].Start > offset }) - 1
}

// EntryAt returns the innermost entry that holds a token, or None.
func (o *Outline) EntryAt(token int) int {
	entry := sort.Search(len(o.Entries), func(i int) bool { return o.Entries[i].First > token }) - 1
	for entry != None && o.Entries[entry].Last < token {
		entry = o.Entries[entry].Parent
	}
	return entry
}

// Key returns the scalar token that is an entry's key, or None.
func (o *Outline) Key(entry int) int {
	e := o.Entries[entry]
	if e.Indicator > e.First && o.Tokens[e.Indicator-1].Kind.IsScalar() {
		return e.Indicator - 1
	}
	return None
}

// Value returns the first token of an entry's value, anchors and tags included.
// It lies past the entry's Last if the value is left out.
func (o *Outline) Value(entry int) int {
	return max(o.Entries[entry].First, o.Entries[entry].Indicator+1)
}

// Unquoted returns a token's text without the quotes around it. Escapes stay as they are.
func (o *Outline) Unquoted(token int) string {
	source := o.Source(token)
	if t := o.Tokens[token]; t.Kind.IsQuoted() && !t.Unclosed {
		return source[1 : len(source)-1]
	}
	return source
}

// KeyText returns an entry's key without its quotes, or "".
func (o *Outline) KeyText(entry int) string {
	if key := o.Key(entry); key != None {
		return o.Unquoted(key)
	}
	return ""
}

// StartsLine reports whether a token is the first on its line.
func (o *Outline) StartsLine(token int) bool {
	return token == 0 || o.Tokens[token-1].End <= o.Tokens[token].LineStart()
}

// Is reports whether the token exists and has the kind.
func (o *Outline) Is(token int, kind Kind) bool {
	return token >= 0 && token < len(o.Tokens) && o.Tokens[token].Kind == kind
}

// Column returns the column at which an entry starts.
func (o *Outline) Column(entry int) int { return int(o.Tokens[o.Entries[entry].First].Column) }
