package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// shortestRandom is the length from which a string can be told from words.
	shortestRandom = 20
	commitIDLength = 40
)

var (
	// knownToken matches the tokens of GitHub, GitLab, Slack, AWS, Google, Hugging Face, PyPI and model APIs, any JWT, and password hashes.
	knownToken = regexp.MustCompile(`\b(gh[pousr]_|github_pat_|glpat-|xox[abp]-|A[KS]IA|AIza|ya29\.|hf_|pypi-AgE|[sr]k[-_]|eyJhbGci)[\w.-]{16,}|\$(2[aby]|[156y]|apr1|argon2id?)\$[\w./$=,+]{16,}`)
	uuid       = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	// publicWords, in a name or just before a value, say that it is a digest or an identifier.
	publicWords = setOf("sha md hash hashes digest checksum shasum sum integrity commit rev revision ref version tag fingerprint etag uuid uid guid")
)

// inForms finds the strings that show by their form alone.
func (f *finder) inForms(line span, name string) {
	for _, word := range line.split(" \t\"'`,;()[]{}<>\\") {
		text := word.String()
		if len(text) < shortestRandom {
			continue
		}
		for _, at := range knownToken.FindAllStringIndex(text, -1) {
			if found := word.sub(at[0], at[1]); strings.ContainsFunc(found.String(), unicode.IsUpper) || isRandom(found.String(), 0.25) {
				f.secret(found, "token")
			}
		}
		if isMixed(text) && strings.ContainsAny(text, "!#$%&*@^") && !strings.ContainsAny(text, "/=") && isRandom(text, 0.5) {
			f.secret(word, "random string")
		}
		for _, run := range word.split(".:=@?&#!$%*^|~") {
			const near = 24
			if len(run.String()) >= shortestRandom && !isPublic(name, line.text[max(run.start-near, line.start):run.start]) {
				f.inRun(run)
			}
		}
	}
}

func isPublic(name, before string) bool {
	return slices.ContainsFunc(splitWords(name+" "+lastWord(before)), func(word string) bool { return publicWords[word] })
}

// inRun looks at letters and digits with the signs of base64 between them, which could as well be a path.
func (f *finder) inRun(run span) {
	text := run.String()
	if uuid.MatchString(text) || isMixed(text) && isRandom(text, 0.38) && strings.Count(text, "_")+strings.Count(text, "-") <= len(text)/8 {
		padding := span{run.passage, run.end, len(run.text)}.trimLeft("=")
		f.secret(span{run.passage, run.start, padding.start}, "random string")
		return
	}
	for _, part := range run.split("/_+-") {
		text := part.String()
		isHex := strings.Trim(strings.ToLower(text), "0123456789abcdef") == "" && isDistinctive(text)
		isCommit := isHex && len(text) == commitIDLength
		// A store of packages ends each folder's name in a hash.
		isFolder := part.start > run.start && len(text) == 32 && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
		if len(text) >= shortestRandom && !isCommit && !isFolder && (isHex || isRandom(text, 0.33)) {
			f.secret(part, "random string")
		}
	}
}

func isMixed(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsDigit)
}

// isRandom reports whether this share of a text's characters would surprise in words:
// a change between letters and digits, a capital after a small letter, or a third consonant.
func isRandom(text string, share float64) bool {
	surprises, consonants, previous := 0, 0, ' '
	for _, r := range text {
		if consonants++; r > unicode.MaxASCII || !unicode.IsLetter(r) || strings.ContainsRune("aeiouAEIOU", r) {
			consonants = 0
		}
		switches := isAlphanumeric(r) && isAlphanumeric(previous) && unicode.IsDigit(r) != unicode.IsDigit(previous)
		if switches || consonants > 2 || unicode.IsUpper(r) && unicode.IsLower(previous) || strings.ContainsRune("!#$%&*@^", r) {
			surprises++
		}
		previous = r
	}
	return float64(surprises) >= share*float64(len(text))
}

// encodedKeyStart is `-----BEGIN` in base64.
const encodedKeyStart = "LS0tLS1CRUdJTi"

// isKeyBlock reports whether a whole value is a key or a certificate, in PEM or in base64 of that.
func isKeyBlock(value string) bool {
	value = strings.TrimSpace(value)
	return strings.HasPrefix(value, "-----BEGIN ") || strings.HasPrefix(value, encodedKeyStart)
}

// inKeyBlocks finds the lines of keys that stand among other text. The last one may be too short to look random.
func (f *finder) inKeyBlocks(lines []span) {
	inBlock := false
	for _, line := range lines {
		line = line.trim(" \t#\"'")
		text := line.String()
		switch begin := strings.Index(text, "-----BEGIN "); {
		case begin >= 0 && strings.Contains(text, "-----END "):
			f.secret(line.sub(begin, max(strings.LastIndex(text, "-----")+len("-----"), begin)), "key block")
		case begin >= 0, strings.Contains(text, encodedKeyStart):
			inBlock = true
		case inBlock && !strings.ContainsAny(text, " _") && !strings.Contains(strings.TrimRight(text, "="), "="):
			f.secret(line, "key block")
		default:
			inBlock = inBlock && (strings.HasPrefix(text, "Proc-Type:") || strings.HasPrefix(text, "DEK-Info:"))
		}
	}
}
