package redact

import (
	"slices"
	"strings"
	"unicode"
)

// secretEndings name a secret where a word ends in them: `authtoken`, `PGPASSWORD`.
var secretEndings = []string{
	"token", "password", "passwd", "passphrase", "secret", "credential",
	"apikey", "accesskey", "secretkey", "privatekey", "accountkey", "dbpass",
}

// secretWords name a secret on their own, at the end of a name.
var secretWords = []string{"pass", "pw", "auth", "authorization", "creds", "cookie", "bearer", "jwt", "pat", "sas", "webhook"}

// keyKinds turn a following `key` into a secret.
var keyKinds = []string{
	"api", "access", "private", "account", "auth", "license", "licence", "encryption", "signing", "ssh", "tls", "ssl",
	"app", "client", "master", "session", "shared", "storage", "subscription",
}

// plainKeyKinds say that a name which ends in `key` is no secret. Any other, such as OPENAI_KEY, may be.
var plainKeyKinds = []string{
	"public", "pub", "primary", "foreign", "sort", "partition", "group", "index", "cache", "hash", "lookup", "join",
	"task", "config", "data", "input", "output", "label", "topology", "object", "row", "unique", "per", "by",
}

// harmlessEndings say that a name is about a secret and does not hold it: `token_ttl`.
var harmlessEndings = []string{
	"expiration", "expiry", "expires", "ttl", "timeout", "lifetime", "duration", "interval", "age", "seconds", "minutes",
	"file", "filename", "path", "dir", "directory", "url", "uri", "endpoint", "name", "type", "kind", "ref", "env", "var",
	"length", "size", "count", "limit", "enabled", "required", "policy", "provider", "method", "mode", "prompt", "helper",
	"budget", "dim",
}

// countingWords say that tokens or passes are being counted: `max_tokens`.
var countingWords = []string{"max", "min", "num", "n", "total", "per", "first", "second", "last"}

// LooksSecret reports whether a key, a variable or an option of this name is likely to hold a secret.
func LooksSecret(name string) bool {
	words := splitWords(name)
	if len(words) == 0 || isHarmless(name) {
		return false
	}
	last := words[len(words)-1]
	counts := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(countingWords, word) })
	if last == "pass" && counts {
		return false
	}
	if last == "key" && len(words) > 1 && !slices.Contains(plainKeyKinds, words[len(words)-2]) {
		return true
	}
	// PWD alone is the shell's working directory.
	if slices.Contains(secretWords, last) || last == "pwd" && name != "PWD" {
		return true
	}
	for i, word := range words {
		if word == "tokens" && counts {
			continue
		}
		if word == "pass" && i > 0 && i < len(words)-1 && !counts && words[i+1] != "through" {
			return true // DB_PASS_PROD
		}
		singular := strings.TrimSuffix(word, "s")
		if slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(singular, ending) }) ||
			singular == "key" && i > 0 && slices.Contains(keyKinds, words[i-1]) {
			return true
		}
	}
	return false
}

// isHarmless reports whether a name only describes a secret, as `type` does below `auth`.
func isHarmless(name string) bool {
	words := splitWords(name)
	return len(words) > 0 && slices.Contains(harmlessEndings, words[len(words)-1])
}

// splitWords splits a name at whatever is no letter and at camel case, into lower-case words.
func splitWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
