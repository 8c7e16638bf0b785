// Package scan finds where YAML's tokens and entries start and end, which
// yaml.v3 does not tell. It reads no values and refuses no text.
package scan

import "strings"

// Kind is the type of a token.
type Kind uint8

// The kinds. The scalars come first.
const (
	Plain Kind = iota
	SingleQuoted
	DoubleQuoted
	// Block is a `|` or `>` scalar, from its header to its last line.
	Block
	Alias
	Anchor
	Tag
	Dash
	Question
	Colon
	Comma
	// Open and Close are the brackets of a flow collection.
	Open
	Close
	Comment
	Directive
	DocumentStart
	DocumentEnd
)

// IsScalar reports whether the token is a key's or a value's text.
func (k Kind) IsScalar() bool { return k <= Block }

// IsQuoted reports whether the token stands in quotes.
func (k Kind) IsQuoted() bool { return k == SingleQuoted || k == DoubleQuoted }

// IsProperty reports whether the token is an anchor or a tag.
func (k Kind) IsProperty() bool { return k == Anchor || k == Tag }

// Token is a stretch of text. Offsets count bytes.
type Token struct {
	Start, End int
	// Column counts the bytes before the token on its line.
	Column int32
	Kind   Kind
	// InFlow says that the token stands between brackets.
	InFlow bool
	// Unclosed marks a quoted scalar that runs to the end of the text.
	Unclosed bool
}

// LineStart returns the offset of the line on which the token starts.
func (t Token) LineStart() int { return t.Start - int(t.Column) }

// Scanner splits a text into tokens by the rules of YAML 1.2.
type Scanner struct {
	text          string
	at, lineStart int
	// indents are the columns of the open block collections.
	indents []int
	flow    int
	// keyColumn is where a key began on this line, or -1.
	keyColumn int
	previous  Kind
}

// New returns a scanner at the start of the text.
func New(text string) *Scanner {
	start := len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	return &Scanner{text: text, at: start, lineStart: start, keyColumn: -1}
}

// Depth counts the collections that are open, or a few less.
func (s *Scanner) Depth() int { return len(s.indents) + s.flow }

// Indent returns the column of the innermost block collection, or -1.
func (s *Scanner) Indent() int {
	if len(s.indents) == 0 {
		return -1
	}
	return s.indents[len(s.indents)-1]
}

// Next reads a token into t, or reports the end of the text.
func (s *Scanner) Next(t *Token) bool {
	text, at := s.text, s.at
	for ; at < len(text) && IsSpace(text[at]); at++ {
		if isBreak(text[at]) {
			s.lineStart, s.keyColumn = at+1, -1
		}
	}
	if s.at = at; at == len(text) {
		return false
	}
	column := at - s.lineStart
	*t = Token{Start: at, Column: int32(column), InFlow: s.flow > 0}
	if text[at] == '#' {
		s.at = LineEnd(text, at)
		t.Kind, t.End = Comment, s.at
		return true
	}
	for s.flow == 0 && s.Indent() > column {
		s.indents = s.indents[:len(s.indents)-1]
	}
	t.Kind, t.End = s.token(t)
	s.track(t.Kind, column)
	s.at, s.previous = t.End, t.Kind
	return true
}

func (s *Scanner) token(t *Token) (Kind, int) {
	at := t.Start
	switch c := s.text[at]; c {
	case '[', '{':
		return Open, at + 1
	case ']', '}':
		return Close, at + 1
	case ',':
		return Comma, at + 1
	case '\'':
		return SingleQuoted, s.quotedEnd(t)
	case '"':
		return DoubleQuoted, s.quotedEnd(t)
	case '&':
		return Anchor, s.nameEnd(at)
	case '*':
		return Alias, s.nameEnd(at)
	case '!':
		return Tag, s.tagEnd(at)
	case '|', '>':
		if s.flow == 0 {
			return Block, s.blockEnd(at)
		}
	case '%':
		if t.Column == 0 {
			return Directive, LineEnd(s.text, at)
		}
	case '-', '.':
		switch marker := t.Column == 0 && s.isMarker(at); {
		case marker && c == '-':
			return DocumentStart, at + 3
		case marker:
			return DocumentEnd, at + 3
		case c == '-' && s.spaceAt(at+1):
			return Dash, at + 1
		}
	case '?':
		if s.standsAlone(at) {
			return Question, at + 1
		}
	case ':':
		asInJSON := s.flow > 0 && (s.previous.IsQuoted() || s.previous == Close || s.previous == Alias)
		if asInJSON || s.standsAlone(at) {
			return Colon, at + 1
		}
	}
	return Plain, s.plainEnd(at)
}

// track follows the nesting, on which the end of a scalar depends.
func (s *Scanner) track(kind Kind, column int) {
	switch {
	case kind == DocumentStart || kind == DocumentEnd:
		s.indents, s.flow = s.indents[:0], 0
	case s.flow > 0:
	case kind == Dash || kind == Question || kind == Colon:
		if kind == Colon && s.keyColumn >= 0 {
			column = s.keyColumn
		}
		if column > s.Indent() {
			s.indents = append(s.indents, column)
		}
		s.keyColumn = -1
	case s.keyColumn < 0:
		s.keyColumn = column
	}
	if kind == Open {
		s.flow++
	} else if kind == Close && s.flow > 0 {
		s.flow--
	}
}

// IsSpace reports whether the byte is a blank or ends a line.
func IsSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || isBreak(c)) }

func isBreak(c byte) bool { return c == '\n' || c == '\r' }

func isFlowIndicator(c byte) bool { return c == ',' || c == '[' || c == ']' || c == '{' || c == '}' }

func (s *Scanner) spaceAt(at int) bool { return at >= len(s.text) || IsSpace(s.text[at]) }

func (s *Scanner) isMarker(at int) bool {
	rest := s.text[at:]
	return (strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...")) && s.spaceAt(at+3)
}

// LineEnd returns the offset of the line break at or after an offset, or the text's length.
func LineEnd(text string, at int) int {
	for at < len(text) && !isBreak(text[at]) {
		at++
	}
	return at
}

// LineStart returns the offset at which the line around an offset starts.
func LineStart(text string, at int) int {
	if start := strings.LastIndexAny(text[:at], "\r\n"); start >= 0 {
		return start + 1
	}
	return at - len(strings.TrimPrefix(text[:at], "\uFEFF"))
}

// NextLine returns the offset of the line after the one around an offset, or the text's length.
func NextLine(text string, at int) int {
	at = LineEnd(text, at)
	if strings.HasPrefix(text[at:], "\r\n") {
		return at + 2
	}
	return min(at+1, len(text))
}

// Indentation counts the spaces with which a text starts.
func Indentation(text string) int {
	count := 0
	for count < len(text) && text[count] == ' ' {
		count++
	}
	return count
}
