package yaml

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// Write returns a value as one line of YAML that the loader reads back the same after
// `key: ` or `- `. A string is plain where it can be, and else in double quotes.
// Collections stand in brackets.
func (s *Syntax) Write(n *tree.Node) string {
	if n.IsScalar() {
		return s.value(n, false)
	}
	return string(s.appendFlow(nil, n))
}

// WriteKey returns an entry's key as YAML, without the colon and without marking an override.
func (s *Syntax) WriteKey(n *tree.Node) string { return s.key(n, false) }

func (s *Syntax) appendFlow(out []byte, n *tree.Node) []byte {
	if n.IsScalar() {
		return append(out, s.value(n, true)...)
	}
	if n.Tag != "" {
		out = append(append(out, n.Tag...), ' ')
	}
	brackets := "[]"
	if n.Kind == tree.Map {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, child := range n.Children {
		if i > 0 {
			out = append(out, ", "...)
		}
		if n.Kind == tree.Map {
			out = append(append(out, s.key(child, true)...), ": "...)
		}
		out = s.appendFlow(out, child)
	}
	return append(out, brackets[1])
}

func (s *Syntax) key(n *tree.Node, inFlow bool) string {
	if s.AnyTool && n.KeyKind != tree.String && n.File != nil {
		// A node does not keep its key as written, but the file has it.
		written := n.File.Text[n.File.Offset(n.At):]
		if end := strings.IndexAny(written, ": \t\r\n,}"); end > 0 && s.keepsSpelling(written[:end], n.KeyKind, n.Key) {
			return written[:end]
		}
	}
	return s.scalar(n.KeyKind, n.Key, n.Has(tree.QuotedKey), inFlow)
}

func (s *Syntax) value(n *tree.Node, inFlow bool) string {
	plain := !n.Has(tree.Quoted)
	switch {
	case n.Tag == "":
	// A tag's own loader may well tell `!reset null` from `!reset "null"`.
	case plain && n.Text == "" && !inFlow:
		return n.Tag
	case plain && s.canBePlain(n.Text, inFlow):
		return n.Tag + " " + n.Text
	default:
		return n.Tag + " " + s.quote(n.Text)
	}
	if plain && s.keepsSpelling(n.Raw, n.Kind, n.Text) {
		return n.Raw
	}
	return s.scalar(n.Kind, n.Text, !plain, inFlow)
}

// keepsSpelling reports whether a number stays as it is written, since an unknown tool may read `0644` or `3.10` otherwise.
func (s *Syntax) keepsSpelling(written string, kind tree.Kind, text string) bool {
	if !s.AnyTool || written == text || kind != tree.Int && kind != tree.Float {
		return false
	}
	readKind, readText, _ := s.Resolve(written)
	return readKind == kind && readText == text
}

func (s *Syntax) scalar(kind tree.Kind, text string, wasQuoted, inFlow bool) string {
	switch {
	case kind == tree.Binary:
		return `!!binary "` + text + `"`
	case kind == tree.Date && inFlow && s.RefusesFlowColons && strings.Contains(text, ":"):
		return `!!timestamp "` + text + `"`
	case kind != tree.String:
		return text
	case s.losesColon(text, true):
		return s.quote(text + ":")
	// The author's quotes around "no" stay, for the sake of other loaders.
	case !s.canBePlain(text, inFlow), !s.Resolve.IsString(text), wasQuoted && !scalar.IsStringToAll(text):
		return s.quote(text)
	}
	return text
}

func (s *Syntax) canBePlain(text string, inFlow bool) bool {
	return scalar.CanBePlain(text, inFlow) && !s.refusesCharacterIn(text)
}

func (s *Syntax) refusesCharacterIn(text string) bool {
	return s.RefusesAstral && strings.ContainsFunc(text, func(r rune) bool { return r > 0xFFFF })
}

// quote relies on YAML having every escape that Go writes for valid UTF-8.
func (s *Syntax) quote(text string) string {
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	if s.refusesCharacterIn(text) {
		return strconv.QuoteToASCII(text)
	}
	return strconv.Quote(text)
}
