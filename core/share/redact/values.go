package redact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/lazy"
)

var (
	blanks = setOf("~ null none nil true false yes no on off enabled disabled required optional read write {} []")
	// terms look like passwords and are none.
	terms = setOf("base32 base64 oauth1 oauth2 sha256 sha512 argon2 pkcs12 ed25519")
	// fillers follow "is" in a sentence that only explains.
	fillers    = setOf("a an the not no also only in to for used set given read required needed provided stored generated created")
	number     = lazy.Pattern(`^[-+]?\d[\d_]*(\.\d*)?([eE][-+]?\d+)?$`)
	filePath   = lazy.Pattern(`^((~|\.\.?|\$\{?\w+\}?|\{\w+\}|/[a-z]+)(/[\w.{}$-]+)+/?|[\w./-]+\.(pem|key|crt|json|ya?ml|txt))$`)
	dottedName = lazy.Pattern(`^[a-z][a-z0-9-]*([./][a-z][a-z0-9_-]*)+$`)
	pin        = lazy.Pattern(`^([[:alpha:]]?\d[[:alnum:]]*|\d{3,}([ -]\d{3,})+)$`)
	proseWord  = lazy.Pattern("^[(\"'`.]*(\\pL[\\pL'’./_-]*|\\d{1,3}|-+|k8s|base64|https?://[^@]+)[)\"'`.,:;!?]*$")
)

// isBlank reports whether a value is nothing or a switch.
func isBlank(value string) bool {
	return value == "" || len(value) <= len("disabled") && blanks.has(strings.ToLower(value))
}

func isNumber(value string) bool     { return number().MatchString(value) }
func isPath(value string) bool       { return filePath().MatchString(value) }
func isDottedName(value string) bool { return dottedName().MatchString(value) }

// isQuantity reports whether a value is a number that is too short, or too exact, to be a secret.
func isQuantity(value string) bool {
	const shortestSecret = 7
	return isNumber(value) && (len(value) < shortestSecret || strings.Contains(value, "."))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isLetter(c byte) bool { return c|0x20-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '-' || c == '.'
}

// isDistinctive reports whether a value is unlikely to stand anywhere by chance: it mixes letters with digits or rare signs.
func isDistinctive(value string) bool {
	const shortest = 6
	return len(value) >= shortest && strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsAny(value, "0123456789!#%&*+?@^") &&
		!strings.Contains(value, "://") && !terms.has(strings.ToLower(value)) && !isPath(value)
}

// looksChosen reports whether a value is more like a password or a random string than like a name.
func looksChosen(value string) bool {
	const shortest = 8
	return (isDistinctive(value) || len(value) >= shortest && isRandomWithSigns(value)) && !isDottedName(value)
}

// isProse reports whether a text is a sentence of ordinary words that does not say what something is.
func isProse(text string) bool {
	const fewestWords, longest = 4, 2000
	if len(text) > longest {
		return false
	}
	words := strings.Fields(text)
	for i, word := range words {
		// A secret is told right after its name, as the last word, or as a word that no sentence needs: "the password for root is swordfish".
		if tells := word == "is" || word == "was" || strings.HasSuffix(word, ":"); tells && (i == 0 || isSecretNoun(words[i-1])) {
			return false
		} else if tells && i+1 < len(words) && !strings.Contains(words[i+1], "://") && (i+2 == len(words) || !fillers.has(words[i+1])) {
			return false
		}
	}
	return len(words) >= fewestWords && !slices.ContainsFunc(words, func(word string) bool { return !proseWord().MatchString(word) })
}
