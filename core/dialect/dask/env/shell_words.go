package env

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/confblame/confblame/core/dialect/dask/python"
)

// word is a shell word without its quotes. What the shell would replace stays as it is written.
type word struct {
	text     []byte
	computed bool
}

// unquote reads a word from the source, as the parser drops the CR of a CRLF and bash does not.
func (s *shell) unquote(w *syntax.Word) word {
	var unquoted word
	if w != nil {
		s.addParts(&unquoted, w.Parts, false)
	}
	return unquoted
}

func (s *shell) addParts(w *word, parts []syntax.WordPart, inQuotes bool) {
	for _, part := range parts {
		source := s.source(part)
		switch part := part.(type) {
		case *syntax.Lit:
			w.computed = w.computed || !inQuotes && (len(w.text) == 0 && strings.HasPrefix(source, "~") || strings.Contains(source, ":~"))
			w.addUnescaped(source, inQuotes)
		case *syntax.DblQuoted:
			s.addParts(w, part.Parts, true)
		case *syntax.SglQuoted:
			_, body, _ := strings.Cut(strings.TrimSuffix(source, "'"), "'")
			if part.Dollar {
				w.addANSI(body)
			} else {
				w.text = append(w.text, body...)
			}
		default:
			w.text, w.computed = append(w.text, source...), true
		}
	}
}

func (w *word) addUnescaped(source string, inQuotes bool) {
	for i := 0; i < len(source); i++ {
		if source[i] == '\\' && i+1 < len(source) && (!inQuotes || strings.IndexByte("$`\"\\\n", source[i+1]) >= 0) {
			if i++; source[i] == '\n' {
				continue
			}
		}
		w.text = append(w.text, source[i])
	}
}

// addANSI adds the inside of $'...', which bash and zsh print for values with control characters.
func (w *word) addANSI(body string) {
	for {
		plain, rest, escaped := strings.Cut(body, `\`)
		if w.text = append(w.text, plain...); !escaped {
			return
		}
		code, length, ok := python.EscapeCode(rest, true)
		if strings.HasPrefix(rest, "e") || strings.HasPrefix(rest, "E") {
			code, length = '\x1b', 1
		} else if !ok || length == 0 {
			code, length = '\\', 0
		}
		w.text, body = append(w.text, byte(code)), rest[length:]
	}
}

// expandsBraces reports whether the shell makes several words of one, as it does of `{"a":1,"b":2}`.
func expandsBraces(w *syntax.Word) bool {
	if w == nil {
		return false
	}
	split := syntax.Word{Parts: slices.Clone(w.Parts)}
	syntax.SplitBraces(&split)
	return slices.ContainsFunc(split.Parts, func(part syntax.WordPart) bool { _, is := part.(*syntax.BraceExp); return is })
}
