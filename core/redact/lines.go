package redact

import (
	"strings"

	"github.com/confblame/confblame/core/scan"
)

const privateKey = "PRIVATE KEY-----"

// inLines searches text whose structure is unknown: a script, a comment or broken YAML.
func inLines(text string) []secret {
	var found []secret
	var current section
	for at := 0; at < len(text); at = scan.NextLine(text, at) {
		found = append(found, shifted(current.inLine(text[at:scan.LineEnd(text, at)], 0), at)...)
	}
	return found
}

// section follows the lines that are indented below a secret key.
type section struct {
	name   string
	column int
	// isText says that the lines are one value, and not entries or items.
	isText bool
	// inKey says that the lines are those of a private key.
	inKey bool
}

// cutLead splits a line after its indentation, comment signs and dashes.
func cutLead(line string) (lead int, rest string) {
	rest = strings.TrimLeft(line, " \t#\uFEFF")
	for strings.HasPrefix(rest, "- ") {
		rest = strings.TrimLeft(rest[1:], " ")
	}
	return len(line) - len(rest), rest
}

// cutKey splits `key: value`, where the key is one word.
func cutKey(rest string) (key, value string, found bool) {
	key, value, found = strings.Cut(rest, ":")
	value = strings.TrimPrefix(value, ":")
	found = found && !strings.ContainsAny(key, " \t") && (value == "" || scan.IsSpace(value[0]))
	return strings.Trim(key, `"'`), strings.TrimLeft(value, " \t"), found
}

// inLine searches the next line, which starts at a column.
func (s *section) inLine(line string, column int) []secret {
	lead, rest := cutLead(line)
	found := inLine(line)
	if strings.Contains(line, privateKey) {
		s.inKey = !strings.Contains(line, "-----END")
	} else if s.inKey = s.inKey && !strings.Contains(strings.TrimSpace(rest), " "); s.inKey {
		return appendSecret(found, line, secret{lead, len(line), "private key"})
	}
	if rest == "" {
		return found
	}
	if s.name != "" && column+lead > s.column {
		return append(found, valueOfLine(line, s.name, s.isText)...)
	}
	s.name = ""
	if key, value, isEntry := cutKey(rest); isEntry && (isLicenses(key) || LooksSecret(key)) {
		if isLicenses(key) {
			key = licenses
		}
		switch {
		case value == "" || strings.Contains("#&[{", value[:1]):
			*s = section{name: key, column: column + lead}
		case strings.Contains("|>", value[:1]), strings.Contains(`"'`, value[:1]) && !strings.Contains(value[1:], value[:1]):
			*s = section{name: key, column: column + lead, isText: true}
		}
		if key == licenses {
			found = append(found, valueOfLine(line, key, false)...)
		}
	}
	return found
}

// valueOfLine returns the value on a line below a secret key. Prose has none.
func valueOfLine(line, name string, isText bool) []secret {
	lead, rest := cutLead(line)
	key, value, isEntry := cutKey(rest)
	switch {
	case isText:
	case isEntry && (name == licenses || !isHarmless(key)):
		lead = len(line) - len(value)
	case isEntry, !strings.Contains(line[:lead], "-") && strings.Contains(strings.TrimSpace(rest), " "):
		return nil
	}
	if strings.Trim(line[lead:], "|>+-[]{}, ") == "" {
		return nil
	}
	start, end := valueAt(line, lead, "")
	return appendSecret(nil, line, secret{start, end, name})
}

// inLine finds the credentials in URLs, the tokens that show by their form, and the
// values in `NAME=value`, `name: value`, `--name value` and `setenv NAME value`.
func inLine(line string) []secret {
	found := inURLs(line)
	lead, _ := cutLead(line)
	previous := ""
	for at := 0; at < len(line); {
		start := at
		for at < len(line) && isNameByte(line[at]) {
			at++
		}
		if at == start {
			at++
			continue
		}
		name := line[start:at]
		if isKnownToken(name) || previous == "Bearer" && len(name) >= minTokenLength {
			found = append(found, secret{start, at, "token"})
		} else if from, to := loginPassword(line, at, name, previous); from < to {
			found, at = appendSecret(found, line, secret{from, to, "password"}), to
		} else if from, to := assignedValue(line, start, at, start <= lead, previous); from < to {
			found, at = appendSecret(found, line, secret{from, to, name}), to
		}
		previous = name
	}
	return found
}

func isNameByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '-' || c == '.'
}

// tokenPrefixes start the tokens of GitHub, GitLab, Slack, AWS, Google, Hugging Face, PyPI and model APIs, and any JWT.
var tokenPrefixes = []string{
	"ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "AKIA", "AIza", "ya29.", "hf_", "pypi-AgE", "sk-", "eyJhbGci",
}

func isKnownToken(word string) bool {
	for _, prefix := range tokenPrefixes {
		if rest, found := strings.CutPrefix(word, prefix); found {
			return len(word) >= minTokenLength && rest != strings.ToLower(rest)
		}
	}
	return false
}

func isSecretOption(word string) bool {
	return strings.HasPrefix(word, "--") && !strings.HasPrefix(word, "--no-") && !strings.ContainsAny(word, "= ") && LooksSecret(word)
}

// loginPassword returns the password in `sshpass -p PASSWORD` or curl's `-u USER:PASSWORD`, given where the option ends.
func loginPassword(line string, end int, option, previous string) (from, to int) {
	isUser := option == "-u" || option == "--user"
	if !isUser && (option != "-p" || previous != "sshpass") {
		return 0, 0
	}
	at := len(line) - len(strings.TrimLeft(line[end:], " ="))
	if at == len(line) {
		return 0, 0
	}
	from, to = valueAt(line, at, " \t")
	if !isUser {
		return from, to
	}
	// Other commands take `-u` too, as docker does for `uid:gid`.
	const commandReach = 200
	colon := strings.IndexByte(line[from:to], ':')
	if colon < 0 || strings.HasPrefix(line[from+colon:], "://") || !strings.Contains(line[max(end-commandReach, 0):end], "curl") {
		return 0, 0
	}
	return from + colon + 1, to
}

// assignedValue returns the value that a line gives to the name between two offsets, if that looks secret.
func assignedValue(line string, start, end int, first bool, previous string) (from, to int) {
	name, after := line[start:end], strings.TrimLeft(line[end:], `\"']`)
	inQuotes := start > 0 && (line[start-1] == '"' || line[start-1] == '\'')
	sign := strings.TrimLeft(after, " \t")
	value := strings.TrimLeft(strings.TrimLeft(sign, ":="), " \t")
	at, stops := len(line)-len(value), " \t"
	switch {
	case value == "":
		return 0, 0
	case sign[0] == '=':
		if start > 0 && (line[start-1] == '?' || line[start-1] == '&') {
			stops = " \t&"
		} else if sign != after && first {
			stops = ""
		} else if sign == after && len(sign) > len(value)+1 {
			return 0, 0 // `NAME= command`
		}
	case sign[0] == ':' && first:
		stops = ""
	case sign[0] == ':':
		before := strings.TrimRight(line[:start], " ")
		inFlow := strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")
		// In prose, only a single word after the colon is taken for the secret.
		if !inQuotes && (len(sign) == len(value)+1 || !inFlow && runEnd(line, at, " ") < len(line)) {
			return 0, 0
		}
		stops = `,}"'\`
	case len(sign) == len(line)-end || value[0] == '-' || previous != "setenv" && !isSecretOption(name):
		return 0, 0
	}
	if !LooksSecret(name) || strings.HasPrefix(value, "//") || readsFile(value) || strings.Trim(value[:min(len(value), 4)], "|>+-") == "" {
		return 0, 0
	}
	return valueAt(line, at, stops)
}

// readsFile reports whether a shell value comes from a file, as in `$(cat ~/.token)`.
func readsFile(value string) bool {
	value = strings.TrimLeft(value, `\"`)
	return strings.HasPrefix(value, "$(cat ") || strings.HasPrefix(value, "$(<")
}

// valueAt returns the inside of the quotes at an offset, or else the text up to one of
// the stops. With no stops it runs to the line's comment or end.
func valueAt(line string, at int, stops string) (start, end int) {
	for _, quote := range []string{`\"`, `"`, "''", "'"} {
		if !strings.HasPrefix(line[at:], quote) {
			continue
		}
		start = at + len(quote)
		if quote == "''" && (start == len(line) || scan.IsSpace(line[start])) {
			return start, start
		}
		for end = start; end < len(line) && !strings.HasPrefix(line[end:], quote); end++ {
			if line[end] == '\\' && quote != "''" {
				end++
			}
		}
		return start, min(end, len(line))
	}
	if stops != "" && line[at] != '[' {
		return at, runEnd(line, at, stops)
	}
	value, _, _ := strings.Cut(line[at-min(at, 1):], " #")
	return at, max(at-min(at, 1)+len(strings.TrimRight(value, " \t")), at)
}
