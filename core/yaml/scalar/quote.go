package scalar

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// IsStringToAll reports whether a plain scalar is a string in YAML 1.1, in YAML 1.2, and
// to Go's loaders, which add `y`, `n` and the number literals of their language.
func IsStringToAll(plain string) bool {
	if strings.EqualFold(plain, "y") || strings.EqualFold(plain, "n") || !Resolver(Python{}.Resolve).IsString(plain) {
		return false
	}
	if !startsNumber(plain) {
		return true
	}
	digits := strings.ReplaceAll(plain, "_", "")
	_, err := strconv.ParseInt(digits, 0, 64)
	return err != nil && Resolver(Core).IsString(digits)
}

// IsString reports whether a plain scalar is read as a string.
func (resolve Resolver) IsString(plain string) bool {
	kind, _, err := resolve(plain)
	return kind == tree.String && err == nil
}

// CanBePlain reports whether a text stays one scalar without quotes. inFlow says that it stands between brackets.
func CanBePlain(text string, inFlow bool) bool {
	if text == "" || text == "-" || text == "<<" || text[len(text)-1] == ' ' {
		return false
	}
	switch text[0] {
	case ' ', '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`':
		return false
	case '-', '.':
		if strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "---") || strings.HasPrefix(text, "...") {
			return false
		}
	}
	for i, r := range text {
		switch r {
		case ':':
			if inFlow || i == len(text)-1 || text[i+1] == ' ' {
				return false
			}
		case '#':
			if text[i-1] == ' ' {
				return false
			}
		case ',', '?', '[', ']', '{', '}':
			if inFlow {
				return false
			}
		default:
			if (r < ' ' || r > '~') && !strconv.IsPrint(r) {
				return false
			}
		}
	}
	return true
}

// SingleQuoted returns the source of a plain scalar in quotes, with the same characters.
func SingleQuoted(plain string) string { return "'" + strings.ReplaceAll(plain, "'", "''") + "'" }

// Quoted returns a line of text in double quotes, or in single ones where that saves escapes.
func Quoted(line string) string {
	if strings.ContainsAny(line, `"\`) {
		return SingleQuoted(line)
	}
	return `"` + line + `"`
}

// JSONQuoted writes any string so that both JSON and YAML read it.
func JSONQuoted(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string into memory cannot fail
	return strings.TrimSuffix(out.String(), "\n")
}
