package report

import "strings"

// ShellWord quotes text as one word for a POSIX shell. Only a leading `~/` keeps its meaning.
func ShellWord(text string) string {
	if rest, inHome := strings.CutPrefix(text, "~/"); inHome && rest != "" && rest[0] != '~' {
		return "~/" + ShellWord(rest)
	}
	return ShellQuote(text)
}

// ShellQuote quotes text as one word in which a POSIX shell expands nothing.
func ShellQuote(text string) string {
	isSpecial := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-_./:=,+@%", r)
	}
	if text != "" && text[0] != '=' && !strings.ContainsFunc(text, isSpecial) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
