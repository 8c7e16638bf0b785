package python

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
)

var stringPrefixes = []string{"", "r", "u", "b", "br", "rb"}

func (r *literalReader) atString() bool {
	prefix := NameLength(r.rest[:min(len(r.rest), 2)])
	return prefix < len(r.rest) && (r.rest[prefix] == '"' || r.rest[prefix] == '\'') &&
		slices.Contains(stringPrefixes, strings.ToLower(r.rest[:prefix]))
}

// oneString reads the string or bytes literal that atString has seen.
func (r *literalReader) oneString() (text string, kind tree.Kind, ok bool) {
	start := NameLength(r.rest)
	prefix, quote := strings.ToLower(r.rest[:start]), r.rest[start:start+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(r.rest[start:], triple) {
		quote = triple
	}
	start += len(quote)
	end := start
	for ; end < len(r.rest) && !strings.HasPrefix(r.rest[end:], quote); end++ {
		if r.rest[end] == '\\' {
			end++
		} else if r.rest[end] == '\n' && len(quote) == 1 {
			return "", kind, false
		}
	}
	if end >= len(r.rest) {
		return "", kind, false
	}
	token, body := r.rest[:end+len(quote)], r.rest[start:end]
	r.rest = r.rest[len(token):]

	if r.json {
		err := json.Unmarshal([]byte(token), &text)
		return text, kind, err == nil
	}
	if strings.Contains(prefix, "b") {
		if kind = tree.Binary; utf8.RuneCountInString(body) < len(body) {
			return "", kind, false
		}
	}
	if strings.Contains(prefix, "r") {
		return body, kind, true
	}
	text, ok = unescape(body, kind == tree.Binary)
	return text, kind, ok
}

// unescape resolves backslashes as Python does. With bytes set, a code stands for one byte.
func unescape(body string, bytes bool) (string, bool) {
	var text []byte
	for {
		plain, rest, found := strings.Cut(body, `\`)
		if text = append(text, plain...); !found {
			return string(text), true
		}
		code, length, ok := escapeCode(rest, bytes)
		switch {
		case !ok:
			return "", false
		case length == 0:
			text = append(text, '\\')
		case rest[0] == '\n':
		case bytes:
			text = append(text, byte(code))
		default:
			text = utf8.AppendRune(text, code)
		}
		body = rest[length:]
	}
}

// escapeCode reads what follows a backslash. A length of 0 means that it is no escape.
func escapeCode(rest string, bytes bool) (code rune, length int, ok bool) {
	if rest == "" {
		return 0, 0, true
	}
	if i := strings.IndexByte("\n\\'\"abfnrtv", rest[0]); i >= 0 {
		return rune("\n\\'\"\a\b\f\n\r\t\v"[i]), 1, true
	}
	for length < min(len(rest), 3) && '0' <= rest[length] && rest[length] <= '7' {
		code = code*8 + rune(rest[length]-'0')
		length++
	}
	width := strings.IndexByte("xuU", rest[0])
	if length > 0 || width < 0 || bytes && width > 0 {
		return code, length, bytes || rest[0] != 'N' // \N{name} would need Unicode's table of names
	}
	length = 1 + 2<<width
	if length > len(rest) {
		return 0, 0, false
	}
	number, err := strconv.ParseUint(rest[1:length], 16, 32)
	return rune(number), length, err == nil && number <= utf8.MaxRune
}
