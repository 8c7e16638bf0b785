// Package redact masks what looks like a secret in text that is about to be shared.
// Lines keep their numbers.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/scan"
)

// Mask stands in for a secret. It is a plain string wherever it stands: in YAML, a URL or a shell line.
const Mask = "REDACTED"

// secret is a stretch of text to mask, with the name that gave it away.
type secret struct {
	start, end int
	name       string
}

// appendSecret leaves out what gives nothing away: nothing, a switch, the mask, or a variable's name.
func appendSecret(found []secret, text string, s secret) []secret {
	switch value := text[s.start:s.end]; value {
	case "", Mask, "~", "null", "Null", "NULL", "None", "true", "True", "TRUE", "false", "False", "FALSE", "yes", "no", "on", "off", "{}", "[]":
	default:
		if !isReference(value) {
			return append(found, s)
		}
	}
	return found
}

// isReference reports whether the value is `$NAME`, `${NAME}` or `{name}`.
func isReference(value string) bool {
	const upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	name, isVariable := strings.CutPrefix(value, "$")
	if len(name) > 2 && name[0] == '{' && name[len(name)-1] == '}' {
		return strings.Trim(strings.ToUpper(name[1:len(name)-1]), upper+"0123456789") == ""
	}
	return isVariable && name != "" && strings.Trim(name, upper) == ""
}

// shifted moves secrets that were found in a part of a text to their place in the whole.
func shifted(found []secret, by int) []secret {
	for i := range found {
		found[i].start += by
		found[i].end += by
	}
	return found
}

// mask replaces the secrets, which may overlap. Of one that spans lines, the line ends stay.
func mask(file, text string, found []secret) (string, []api.Masked) {
	slices.SortStableFunc(found, func(a, b secret) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	var masked []api.Masked
	done, line, nextLine := 0, 1, scan.NextLine(text, 0)
	for i := 0; i < len(found); {
		s := found[i]
		for i++; i < len(found) && found[i].start <= s.end; i++ {
			s.end = max(s.end, found[i].end)
		}
		for ; nextLine <= s.start; line++ {
			nextLine = scan.NextLine(text, nextLine)
		}
		if entry := (api.Masked{File: file, Line: line, Key: s.name}); len(masked) == 0 || masked[len(masked)-1] != entry {
			masked = append(masked, entry)
		}
		out.WriteString(text[done:s.start] + Mask)
		for at := scan.LineEnd(text[:s.end], s.start); at < s.end; at = scan.LineEnd(text[:s.end], scan.NextLine(text, at)) {
			// The space keeps a lone CR apart from a following LF, and a closing quote off the margin.
			out.WriteString(text[at:scan.NextLine(text, at)] + " ")
		}
		done = s.end
	}
	return out.String() + text[done:], masked
}
