// Package redact masks what looks like a secret in text that is about to be shared.
// Lines keep their numbers.
package redact

import (
	"strings"

	"github.com/confblame/confblame/core/edit"
)

// Mask stands in for a secret. It is a plain string wherever it stands: in YAML, a URL or a shell line.
const Mask = "REDACTED"

// URLs masks the credentials of each URL in a text: what stands before the host's `@`
// (but for a user's name), and query parameters that look secret.
func URLs(text string) string {
	var edits []edit.Edit
	for _, found := range inURLs(text) {
		edits = append(edits, edit.Edit{Start: found.start, End: found.end, Text: Mask})
	}
	return edit.Apply(text, edits)
}

// secret is a stretch of text to mask, with the name that gave it away.
type secret struct {
	start, end int
	name       string
}

func inURLs(text string) []secret {
	var found []secret
	for at := 0; ; {
		next := strings.Index(text[at:], "//")
		if next < 0 {
			return found
		}
		scheme := text[:at+next]
		at += next + len("//")
		if !strings.HasSuffix(scheme, ":") {
			continue
		}
		end := runEnd(text, at, " \t\r\n\"'`<>")
		if nested := strings.Index(text[at:end], "://"); nested >= 0 {
			end = at + nested
		}
		found = append(found, inURL(text[:end], at, strings.HasSuffix(scheme, "ssh:"))...)
		at = end
	}
}

// runEnd returns the offset of the first of the stop bytes from an offset on, or the text's length.
func runEnd(text string, at int, stops string) int {
	if length := strings.IndexAny(text[at:], stops); length >= 0 {
		return at + length
	}
	return len(text)
}

// inURL looks at the URL whose host part starts at an offset and that ends with the text.
func inURL(text string, at int, userIsPublic bool) []secret {
	var found []secret
	authority := text[at:runEnd(text, at, "/?#")]
	if _, after, hasColon := strings.Cut(authority, ":"); hasColon && !strings.Contains(authority, "@") && strings.Trim(after, "0123456789") != "" {
		authority = text[at:min(runEnd(text, at, "@")+1, len(text))]
	}
	if sign := strings.LastIndexByte(authority, '@'); sign > 0 {
		// Without a password, the name itself is often a token.
		if colon := strings.IndexByte(authority[:sign], ':'); colon >= 0 || !userIsPublic {
			start := at + colon + 1
			if colon >= minTokenLength {
				start = at
			}
			found = appendSecret(found, text, secret{start, at + sign, "URL"})
		}
		at += sign
	}
	for at = runEnd(text, at, "?&;#"); at < len(text); {
		end := runEnd(text, at+1, "?&;#,]}\\")
		if name, _, assigned := strings.Cut(text[at+1:end], "="); assigned && isSecretParameter(name) {
			found = appendSecret(found, text, secret{at + 1 + len(name) + 1, end, name})
		}
		at = runEnd(text, end, "?&;#")
	}
	return found
}

// minTokenLength is the length from which a URL's user name is more likely a token.
const minTokenLength = 20

func isSecretParameter(name string) bool {
	lower := strings.ToLower(name)
	return LooksSecret(name) || lower == "key" || lower == "sig" || strings.HasSuffix(lower, "signature")
}

// appendSecret leaves out what gives nothing away: nothing, the mask, or a variable's name.
func appendSecret(found []secret, text string, s secret) []secret {
	if value := text[s.start:s.end]; value == "" || value == Mask || isReference(value) {
		return found
	}
	return append(found, s)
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
