package scan

import "strings"

// standsAlone reports whether the `:` or `?` at an offset is an indicator, and not part of a word.
func (s *Scanner) standsAlone(at int) bool {
	return s.spaceAt(at+1) || s.flow > 0 && isFlowIndicator(s.text[at+1])
}

func (s *Scanner) plainEnd(start int) int {
	text, inFlow := s.text, s.flow > 0
	for at := start + 1; ; {
		for ; at < len(text) && !IsSpace(text[at]); at++ {
			if c := text[at]; c == ':' && s.standsAlone(at) || inFlow && isFlowIndicator(c) {
				return at
			}
		}
		end, lineStart := at, s.lineStart
		for ; at < len(text) && IsSpace(text[at]); at++ {
			if isBreak(text[at]) {
				lineStart = at + 1
			}
		}
		if at == len(text) || text[at] == '#' || text[at] == ':' && s.standsAlone(at) || inFlow && isFlowIndicator(text[at]) {
			return end
		}
		if lineStart != s.lineStart {
			if !inFlow && at-lineStart <= s.Indent() || at == lineStart && s.isMarker(at) {
				return end
			}
			s.lineStart = lineStart
		}
	}
}

func (s *Scanner) quotedEnd(t *Token) int {
	text, quote := s.text, s.text[t.Start]
	for at := t.Start + 1; at < len(text); at++ {
		switch c := text[at]; {
		case isBreak(c):
			s.lineStart = at + 1
		case c == '\\' && quote == '"' && !s.spaceAt(at+1), c == '\'' && quote == c && strings.HasPrefix(text[at+1:], "'"):
			at++
		case c == quote:
			return at + 1
		}
	}
	t.Unclosed = true
	return len(text)
}

// nameEnd ends an anchor or an alias. As in the loaders, a last colon is no part of the name.
func (s *Scanner) nameEnd(at int) int {
	for !s.spaceAt(at) && (s.text[at] != ':' || !s.standsAlone(at)) && !isFlowIndicator(s.text[at]) {
		at++
	}
	return at
}

func (s *Scanner) tagEnd(at int) int {
	verbatim := strings.HasPrefix(s.text[at:], "!<")
	for !s.spaceAt(at) && (verbatim || s.flow == 0 || !isFlowIndicator(s.text[at])) {
		at++
	}
	return at
}

// BlockHeader returns the indicators with which a block scalar starts, such as `|2-`.
func BlockHeader(block string) string {
	return block[:len(block)-len(strings.TrimLeft(block[1:], "+-0123456789"))]
}

func (s *Scanner) blockEnd(start int) int {
	text, header := s.text, BlockHeader(s.text[start:])
	least, indent := max(s.Indent(), 0)+1, 0
	if digit := strings.IndexAny(header, "123456789"); digit >= 0 {
		indent = least + int(header[digit]-'1')
	}
	keepsBlankLines := strings.Contains(header, "+")
	end := LineEnd(text, start)
	for at := NextLine(text, end); at < len(text); {
		spaces, lineEnd := Indentation(text[at:]), LineEnd(text, at)
		blank := at+spaces == lineEnd
		if indent == 0 && !blank {
			indent = max(spaces, least)
		}
		if !blank && spaces < indent {
			break
		}
		if !blank || keepsBlankLines || indent > 0 && spaces > indent {
			end = lineEnd
		}
		at = NextLine(text, lineEnd)
	}
	return end
}

// IsAnchorName reports whether every loader takes the name for an anchor's.
func IsAnchorName(name string) bool {
	return name != "" && strings.Trim(name, "0123456789-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}
