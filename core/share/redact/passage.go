package redact

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/yaml/scan"
)

// site is a stretch of a file in which any part can be replaced without harm to the syntax
// around it: the inside of a scalar, a comment, or a whole text of unknown structure.
type site struct {
	at, to int32
	// kind says which escapes it has, and folds that its line ends stand for spaces.
	kind  scan.Kind
	folds bool
	// rigid marks a key or a schema's rule, where an ordinary word is no secret.
	rigid bool
	// assigns says that its lines may start with a name, which is no part of the value.
	assigns bool
}

func siteAt(start, end int) site { return site{at: int32(start), to: int32(end)} }

// passage is a site that has been read.
type passage struct {
	site
	// text has its escapes decoded, so that a secret is the same however it is written.
	text string
	// offsets has, where decoding changed the text, the place in the site of each byte and of the end.
	offsets []int32
}

// isEncoded reports whether the site's source may mean something other than it spells.
func (s site) isEncoded(source string) bool {
	has := func(c byte) bool { return strings.IndexByte(source, c) >= 0 }
	return s.kind == scan.DoubleQuoted && has('\\') || s.kind == scan.SingleQuoted && has('\'') || s.folds && (has('\n') || has('\r'))
}

// read returns the site's content in a file.
func (s site) read(file string) span {
	source := file[s.at:s.to]
	p := &passage{site: s, text: source}
	if !s.isEncoded(source) {
		return p.whole()
	}
	var text strings.Builder
	for i := 0; i < len(source); {
		meant, length := nextCharacter(source[i:], s.kind, s.folds)
		text.WriteString(meant)
		for range len(meant) {
			p.offsets = append(p.offsets, int32(i))
		}
		i += length
	}
	p.text, p.offsets = text.String(), append(p.offsets, int32(len(source)))
	return p.whole()
}

func nextCharacter(source string, kind scan.Kind, folds bool) (meant string, length int) {
	const blanks = " \t\r\n"
	switch c := source[0]; {
	case folds && (c == '\r' || c == '\n'):
		return " ", len(source) - len(strings.TrimLeft(source, blanks))
	case kind == scan.SingleQuoted && strings.HasPrefix(source, "''"):
		return "'", 2
	case kind != scan.DoubleQuoted || c != '\\' || len(source) == 1:
		return source[:1], 1
	case source[1] == '\r' || source[1] == '\n':
		return "", len(source) - len(strings.TrimLeft(source[1:], blanks))
	}
	if r, _, rest, err := strconv.UnquoteChar(source, '"'); err == nil {
		return string(r), len(source) - len(rest)
	}
	if source[1] == 'u' && len(source) >= len(`\ud83d`) { // half of a surrogate pair
		return source[:len(`\ud83d`)], len(`\ud83d`)
	}
	_, size := utf8.DecodeRuneInString(source[1:])
	return source[1 : 1+size], 1 + size
}

// span is a part of a passage's text.
type span struct {
	*passage
	start, end int
}

// spanOf returns a text that stands in no file.
func spanOf(text string) span { return (&passage{text: text}).whole() }

func (p *passage) whole() span { return span{p, 0, len(p.text)} }

func (s span) String() string { return s.text[s.start:s.end] }

// sub takes offsets into the span's own text.
func (s span) sub(start, end int) span { return span{s.passage, s.start + start, s.start + end} }

// first returns at most that many bytes from the start.
func (s span) first(length int) span { return s.sub(0, min(length, s.end-s.start)) }

func (s span) from(start int) span { return span{s.passage, s.start + start, s.end} }

func (s span) trimLeft(cutset string) span {
	s.start = s.end - len(strings.TrimLeft(s.String(), cutset))
	return s
}

func (s span) trim(cutset string) span {
	s = s.trimLeft(cutset)
	return s.sub(0, len(strings.TrimRight(s.String(), cutset)))
}

// until returns the span up to the first of the stop bytes.
func (s span) until(stops string) span {
	if length := strings.IndexAny(s.String(), stops); length >= 0 {
		return s.sub(0, length)
	}
	return s
}

// unquoted leaves out the quotes around the span, if they are one pair.
func (s span) unquoted() span {
	for _, quote := range quotes {
		inside, opens := strings.CutPrefix(s.String(), quote)
		if inside, closes := strings.CutSuffix(inside, quote); opens && closes && !strings.Contains(inside, quote) {
			return s.sub(len(quote), len(quote)+len(inside)).unquoted()
		}
	}
	return s
}

var quotes = []string{`\"`, `"`, "'"}

// split returns the parts between any of the separators, but no empty ones.
func (s span) split(separators string) []span {
	var parts []span
	var separates [256]bool
	for i := range len(separators) {
		separates[separators[i]] = true
	}
	for at := s.start; at <= s.end; at++ {
		if at == s.end || separates[s.text[at]] {
			if s.start < at {
				parts = append(parts, span{s.passage, s.start, at})
			}
			s.start = at + 1
		}
	}
	return parts
}

func (s span) lines() []span { return s.split("\r\n") }

// inFile returns the span's offsets in the file.
func (s span) inFile() (start, end int) {
	if s.offsets == nil {
		return int(s.at) + s.start, int(s.at) + s.end
	}
	return int(s.at + s.offsets[s.start]), int(s.at + s.offsets[s.end])
}

// values returns what a user can choose to mask: each line, without its name or its comment sign.
func (p *passage) values() []span {
	if p.rigid {
		return nil
	}
	var values []span
	for _, line := range p.whole().lines() {
		if p.assigns {
			line = line.trimLeft(lead)
			const mostWords = 3 // as in `declare -x NAME`
			if name := line.until("=:"); name.end < line.end && len(strings.Fields(name.String())) <= mostWords {
				line = span{p, name.end + 1, line.end}
			}
			line = line.trim(" \t").unquoted()
		}
		if line = line.trim(" \t"); line.start < line.end && line.String() != "null" && line.String() != "~" {
			values = append(values, line)
		}
	}
	return values
}
