package yaml

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

func (s *prescan) patch(start, end int, text string) {
	s.patches = append(s.patches, edit.Edit{Start: start, End: end, Text: text})
}

// patchToken rewrites a token that the tool reads and that yaml.v3 would refuse or misread.
// indent is the column of the block collection around it.
func (s *prescan) patchToken(t, previous *scan.Token, indent int) {
	text := s.file.Text
	if s.syntax.Version12 && previous.End > 0 {
		s.patchVersion12(t, previous)
	}
	switch t.Kind {
	case scan.DoubleQuoted:
		s.patchEscapes(t.Start, t.End)
	case scan.Colon:
		// yaml.v3 takes the colon of `{a:}` and `{a:[1]}` for part of the key.
		if t.InFlow && previous.Kind == scan.Plain && t.End < len(text) && !scan.IsSpace(text[t.End]) && !s.syntax.ColonNeedsSpace {
			s.patch(t.Start, t.End, ": ")
		}
	case scan.Plain:
		if source := text[t.Start:t.End]; t.InFlow && s.syntax.Version12 && (source[0] == ':' || strings.Contains(source, "?")) {
			s.patch(t.Start, t.End, scalar.SingleQuoted(source))
		}
	case scan.Close, scan.Comma:
		if previous.Kind == scan.Question && t.InFlow {
			s.patch(t.Start, t.Start, "~")
		}
	case scan.Anchor, scan.Alias:
		// yaml.v3 takes only ASCII letters, digits, `-` and `_` in a name.
		if name := text[t.Start+1 : t.End]; s.syntax.Version12 && name != "" && !scan.IsAnchorName(name) {
			if _, defined := s.anchors[name]; defined {
				s.patch(t.Start+1, t.End, "--"+hex.EncodeToString([]byte(name)))
			}
		}
	case scan.DocumentEnd:
		if s.syntax.Version12 && !s.started {
			s.patch(t.Start, t.End, "")
		}
	case scan.Block:
		if s.tabs {
			s.patchLeadingTab(t, indent)
		}
	case scan.Directive:
		s.patchDirective(t)
	}
}

// maxImplicitKey is about the longest key that yaml.v3 takes without a `?`.
const maxImplicitKey = 1000

// patchVersion12 looks at a token for the sake of the one before it.
func (s *prescan) patchVersion12(t, previous *scan.Token) {
	switch {
	case previous.Kind == scan.Tag && previous.End == previous.Start+1 && t.Kind == scan.Plain && t.LineStart() == previous.LineStart():
		s.patch(previous.Start, previous.End, "!!str")
	case !t.InFlow:
	case previous.Kind == scan.Open || previous.Kind == scan.Comma:
		s.entryStart = t.Start
	// Between brackets, as in JSON, a key may be long and stand on another line than its colon.
	case t.Kind == scan.Colon && previous.Start == s.entryStart && previous.Kind.IsScalar() && (previous.Start < t.LineStart() || t.Start-previous.Start > maxImplicitKey):
		if previous.Kind.IsQuoted() || previous.End <= t.LineStart() {
			s.patch(previous.Start, previous.Start, "? ")
		}
	}
}

// patchEscapes handles what JSON has and yaml.v3 lacks: `\/` and surrogate pairs.
func (s *prescan) patchEscapes(start, end int) {
	text := s.file.Text[:end]
	for at := start; at < end-1; at++ {
		if text[at] != '\\' {
			if s.oddBreaks && s.syntax.Version12 {
				if r, width := utf8.DecodeRuneInString(text[at:]); isOddBreak(r) {
					s.patch(at, at+width, fmt.Sprintf(`\u%04X`, r))
				}
			}
			continue
		}
		if text[at+1] == '/' {
			s.patch(at, at+2, "/")
		} else if text[at+1] == '\'' {
			s.patch(at, at+2, `\?`) // no escape in YAML, though yaml.v3 takes it
		} else if first := escapedUnit(text[at:]); utf16.IsSurrogate(first) {
			// Half a pair has no UTF-8 form, and becomes U+FFFD.
			r, width := utf16.DecodeRune(first, escapedUnit(text[at+unitWidth:])), unitWidth
			if r != utf8.RuneError {
				width *= 2
			}
			s.patch(at, at+width, fmt.Sprintf(`\U%08X`, r))
			at += width - 2
		}
		at++
	}
}

const unitWidth = len(`\uD83D`)

// escapedUnit returns the number in a leading `\uXXXX`, or 0.
func escapedUnit(text string) rune {
	if len(text) < unitWidth || !strings.HasPrefix(text, `\u`) {
		return 0
	}
	unit, _ := strconv.ParseUint(text[2:unitWidth], 16, 16)
	return rune(unit)
}

// patchLeadingTab states the indentation of a block scalar whose text starts
// with a tab, as yaml.v3 cannot detect it then.
func (s *prescan) patchLeadingTab(t *scan.Token, indent int) {
	source := s.file.Text[t.Start:t.End]
	body := strings.TrimLeft(source[scan.LineEnd(source, 0):], " \r\n")
	if !strings.HasPrefix(body, "\t") || strings.ContainsAny(scan.BlockHeader(source), "0123456789") {
		return
	}
	tab := len(source) - len(body)
	if step := tab - scan.LineStart(source, tab) - max(indent, 0); step <= 9 {
		s.patch(t.Start+1, t.Start+1, strconv.Itoa(step))
	}
}

// patchDirective hides the directives that yaml.v3 does not know; loaders skip them.
func (s *prescan) patchDirective(t *scan.Token) {
	words := append(strings.Fields(s.file.Text[t.Start:t.End]), "")
	switch {
	case words[0] == "%YAML" && words[1] == "1.1" && s.syntax.Resolve11 != nil:
		s.resolve = s.syntax.Resolve11
	case words[0] == "%YAML" && strings.HasPrefix(words[1], "1."):
		s.patch(t.Start, t.End, "%YAML 1.1")
	case words[0] != "%YAML" && words[0] != "%TAG" && words[0] != "%":
		// Like any directive, this one needs a `---` after it.
		s.patch(t.Start, t.End, fmt.Sprintf("%%TAG !unused%d! !", t.Start))
	}
}
