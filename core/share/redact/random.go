package redact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/lazy"
)

const (
	// shortestRandom is the length from which a string can be told from words.
	shortestRandom = 20
	// shortestToken is the least length of a knownToken.
	shortestToken  = 19
	commitIDLength = 40
	rareSigns      = "!#$%&*@^"
	// Names in a config have a surprise of about 0.2, and random strings one of 0.65 to 0.8.
	likelyRandom, surelyRandom = 0.4, 0.52
)

var (
	// knownToken matches the tokens of GitHub, GitLab, Slack, AWS, Google, Hugging Face, PyPI and model APIs, any JWT, and password hashes.
	knownToken = lazy.Pattern(`\b(gh[pousr]_|github_pat_|glpat-|xox[abp]-|A[KS]IA|AIza|ya29\.|hf_|pypi-AgE|[sr]k[-_]|eyJhbGci)[\w.-]{16,}|\$(2[aby]|[156y]|apr1|argon2id?)\$[\w./$=,+]{16,}`)
	uuid       = lazy.Pattern(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	// publicWords, in a name or just before a value, say that it is a digest or an identifier.
	publicWords = setOf("sha md hash hashes digest checksum shasum sum integrity commit rev revision ref version tag fingerprint etag uuid uid guid")
)

// inForms finds the strings that show by their form alone.
func (f *finder) inForms(line span, name string) {
	if len(line.String()) < shortestRandom {
		return
	}
	for _, word := range line.split(" \t\"`'") {
		text := word.String()
		if len(text) < shortestRandom {
			continue
		}
		for _, at := range knownToken().FindAllStringIndex(text, -1) {
			if found := word.sub(at[0], at[1]); strings.ContainsFunc(found.String(), unicode.IsUpper) || surprise(found.String()) >= likelyRandom {
				f.secret(found, "token")
			}
		}
		if strings.ContainsAny(text, rareSigns) && !strings.ContainsAny(text, "/=") && isRandomWithSigns(text) {
			f.secret(word, "random string")
		}
		for _, run := range word.split(".:=@?&#!$%*^|~,;()[]{}<>\\") {
			const near = 24
			if len(run.String()) >= shortestRandom && !isPublic(name, line.text[max(run.start-near, line.start):run.start]) {
				f.inRun(run)
			}
		}
	}
}

func isPublic(name, before string) bool {
	return slices.ContainsFunc(splitWords(name+" "+lastWord(before)), func(word string) bool { return publicWords.has(word) })
}

// inRun looks at letters and digits with the signs of base64 between them, which could as well be a path.
func (f *finder) inRun(run span) {
	text := run.String()
	if uuid().MatchString(text) || isRandomWithSigns(text) {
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
		if len(text) >= shortestRandom && !isCommit && !isFolder && (isHex || surprise(text) >= likelyRandom && !isNumber(text)) {
			f.secret(part, "random string")
		}
	}
}

// isRandomWithSigns asks for more than surprise does, since paths and versions are made of abbreviations.
func isRandomWithSigns(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && strings.ContainsFunc(text, unicode.IsLower) && surprise(text) >= surelyRandom
}

// followers has, for each letter from a to z, the letters that often follow it in English and in code.
var followers = [26]string{
	"bcdgiklmnprstuvy", "aeilosu", "acehiklorstu", "adeilorsu", "acdefgilmnprstvwx", "adefiloru", "cehinors", "aeior", "abcdefglmnoprstvz",
	"aeosu", "eis", "adeilostuy", "abeimopsu", "acdefgiklnostuv", "bcdfgilmnoprstuvw", "aeiloprstuy", "u", "acdegikmnorstuy",
	"acehilopstuy", "acehiloprstuy", "abcdefilmnprst", "aeio", "aeior", "pt", "ps", "e",
}

// surprise returns the share of neighbouring letters and digits that would be rare in words:
// a rare sign, a letter beside a digit, a capital after a small letter, or an unusual pair of letters.
func surprise(text string) float64 {
	rare, pairs := 0, 0
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		switch {
		case strings.IndexByte(rareSigns, b) >= 0:
			rare++
		case !isLetter(a) && !isDigit(a), !isLetter(b) && !isDigit(b):
			continue
		case isDigit(a) && isDigit(b):
		case isDigit(a), isDigit(b), a >= 'a' && b < 'a', strings.IndexByte(followers[a|0x20-'a'], b|0x20) < 0:
			rare++
		}
		pairs++
	}
	return float64(rare) / float64(max(pairs, len(text)*2/3)) // a few pairs among many signs prove little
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
