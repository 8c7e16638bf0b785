package redact

import (
	"slices"
	"strings"
)

// URLs masks the credentials of each URL in a text: what stands before the host's `@`
// (but for a user's name), and query parameters that look secret.
func URLs(text string) string {
	masked, _ := mask("", text, inURLs(text))
	return masked
}

func inURLs(text string) []secret {
	// JSON may escape the slashes. Offsets stay as they are.
	text = strings.ReplaceAll(text, `:\/\/`, "__://")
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
		end := len(text)
		if nested := strings.Index(text[at:], "://"); nested >= 0 {
			end = at + nested
		}
		end = runEnd(text[:end], at, " \t\r\n\"`<>")
		end = at + len(strings.TrimRight(text[at:end], `\'`))
		found = append(found, inURL(text[:end], at, hasPublicUser(scheme))...)
		at = end
	}
}

// hasPublicUser reports whether a text ends in a scheme that has a login or a container's name before `@`.
func hasPublicUser(text string) bool {
	return slices.ContainsFunc([]string{"ssh:", "sftp:", "abfs:", "abfss:", "wasb:", "wasbs:"}, func(scheme string) bool {
		return strings.HasSuffix(text, scheme)
	})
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
	for _, hook := range webhooks {
		if strings.HasPrefix(text[at:], hook) {
			return appendSecret(nil, text, secret{at + len(hook), runEnd(text, at, ",]}"), "webhook"})
		}
	}
	authority := text[at:runEnd(text, at, "/?#")]
	if _, after, hasColon := strings.Cut(authority, ":"); hasColon && !strings.ContainsAny(authority, "@[") && strings.Trim(after, "0123456789\\") != "" && !isReference(after) {
		authority = text[at:min(runEnd(text, at, "@")+1, len(text))]
	}
	if sign := strings.LastIndexByte(authority, '@'); sign > 0 && !strings.HasPrefix(text[at+sign:], "@sha256:") {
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
		end := runEnd(text, at+1, "?&;#,]}\\'")
		if name, _, assigned := strings.Cut(text[at+1:end], "="); assigned && isSecretParameter(name) {
			found = appendSecret(found, text, secret{at + 1 + len(name) + 1, end, name})
		}
		at = runEnd(text, end, "?&;#")
	}
	return found
}

// webhooks start the URLs whose path is the credential.
var webhooks = []string{"hooks.slack.com/services/", "discord.com/api/webhooks/"}

// minTokenLength is the length from which a URL's user name is more likely a token.
const minTokenLength = 20

func isSecretParameter(name string) bool {
	lower := strings.ToLower(name)
	return LooksSecret(name) || lower == "key" || lower == "sig" || strings.HasSuffix(lower, "signature")
}
