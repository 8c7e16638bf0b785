// Package shellword takes the quotes off a word of a shell command, as bash does.
package shellword

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Word is a word without its quotes. What the shell would replace, such as `$TAG`, stays as it is written.
type Word struct {
	Text string
	// Computed says that it has such a part, and Known is the text before the first.
	Computed bool
	Known    string
}

// Read unquotes a word, which may be nil. It takes each part's text from source,
// because the parser drops the CR of a CRLF and bash does not.
func Read(w *syntax.Word, source func(syntax.Node) string) Word {
	r := reader{source: source}
	if w != nil {
		r.addParts(w.Parts, false)
	}
	if r.Text = r.text.String(); !r.Computed {
		r.Known = r.Text
	}
	return r.Word
}

// In returns the source function for the text that was parsed.
func In(text string) func(syntax.Node) string {
	return func(n syntax.Node) string { return text[n.Pos().Offset():max(n.Pos().Offset(), n.End().Offset())] }
}

type reader struct {
	Word
	source func(syntax.Node) string
	text   strings.Builder
}

func (r *reader) markComputed() {
	if !r.Computed {
		r.Computed, r.Known = true, r.text.String()
	}
}

func (r *reader) addParts(parts []syntax.WordPart, inQuotes bool) {
	for _, part := range parts {
		source := r.source(part)
		switch part := part.(type) {
		case *syntax.Lit:
			atHome := !inQuotes && (r.text.Len() == 0 && strings.HasPrefix(source, "~") || strings.Contains(source, ":~"))
			if r.addUnescaped(source, inQuotes); atHome {
				r.markComputed()
			}
		case *syntax.DblQuoted:
			r.addParts(part.Parts, true)
		case *syntax.SglQuoted:
			_, body, _ := strings.Cut(strings.TrimSuffix(source, "'"), "'")
			if part.Dollar {
				r.addANSI(body)
			} else {
				r.text.WriteString(body)
			}
		default:
			r.markComputed()
			r.text.WriteString(source)
		}
	}
}

func (r *reader) addUnescaped(source string, inQuotes bool) {
	for i := 0; i < len(source); i++ {
		if source[i] == '\\' && i+1 < len(source) && (!inQuotes || strings.IndexByte("$`\"\\\n", source[i+1]) >= 0) {
			if i++; source[i] == '\n' {
				continue
			}
		}
		r.text.WriteByte(source[i])
	}
}

// addANSI adds the inside of $'...', which bash and zsh print for values with control characters.
func (r *reader) addANSI(body string) {
	for body != "" {
		code, isUnicode, rest, err := strconv.UnquoteChar(body, '\'')
		switch {
		case strings.HasPrefix(body, `\e`), strings.HasPrefix(body, `\E`):
			code, rest = '\x1b', body[2:]
		case strings.HasPrefix(body, `\"`):
			code, rest = '"', body[2:]
		case err != nil:
			code, rest = rune(body[0]), body[1:]
		}
		if body = rest; isUnicode {
			r.text.WriteRune(code)
		} else {
			r.text.WriteByte(byte(code))
		}
	}
}
