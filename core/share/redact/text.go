package redact

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/lazy"
)

// lead is what may stand before a line's first word.
const lead = " \t#-\uFEFF"

// inText searches text whose structure is unknown: a script, a comment, broken YAML or any string.
func (f *finder) inText(text span) { f.inValue(text, "") }

// inValue is inText for the value of a key.
func (f *finder) inValue(text span, key string) {
	if f.isPlainTalk(text.String()) {
		return
	}
	lines := text.lines()
	for i, line := range lines {
		f.inAddresses(line)
		f.inForms(line, key)
		f.inRemark(line, lines[i+1:])
	}
	f.inKeyBlocks(lines)
	if len(lines) > 1 {
		f.inIndented(lines)
	}
	f.inAssignments(text)
	f.inScript(text)
}

// isPlainTalk reports whether a text lacks all that the finders look for: a rare sign, a short option,
// a long word and a telling one. Most values and comments do, so this spares most of the work.
func (f *finder) isPlainTalk(text string) bool {
	// A word ends at any sign, and a stretch only at a space.
	word, stretch, hasCapital := 0, 0, false
	for at := range len(text) + 1 {
		c := byte(' ')
		if at < len(text) {
			c = text[at]
		}
		switch {
		case isNameByte(c):
			hasCapital = hasCapital || 'A' <= c && c <= 'Z'
			continue
		case c != ' ' && c != '/' && c != '#' && c != ',' && (c != '=' || f.defines),
			hasCapital && at-stretch >= shortestRandom, at > word && isTelling(text[word:at]):
			return false
		case c == ' ':
			stretch, hasCapital = at+1, false
		}
		word = at + 1
	}
	return true
}

func isTelling(word string) bool {
	isLongOption := len(word) > 2 && word[1] == '-' && isLetter(word[2])
	return len(word) >= shortestToken || word[0] == '-' && !isLongOption || strings.HasSuffix(word, "-stdin") ||
		startsLogin(word) || hints.has(strings.TrimRight(strings.ToLower(word), "s.")) || strengthOf(word) > harmless
}

// hints are the words in a comment after which something that looks like a password probably is one.
var hints = setOf("key login pin")

// inRemark masks the rest of a comment that names a secret, unless that is plain prose.
func (f *finder) inRemark(line span, below []span) {
	sign := strings.Index(" "+line.String(), " #")
	if sign < 0 {
		return
	}
	previous, hinted := "", false
	for _, word := range line.from(sign).split(" \t#:=,()") {
		name := word.trim(`"'.`).String()
		rest := span{line.passage, word.end, line.end}.trimLeft(" \t:=,).")
		switch {
		case !isName(name), isVerb(name, previous):
		case isSecretNoun(name), isSecretNoun(previous + " " + name): // `API key`
			f.inDistinctiveWords(span{line.passage, line.start + sign, word.start}, name)
			if rest.start == rest.end && len(below) > 0 && strings.HasPrefix(below[0].trimLeft(" \t").String(), "#") {
				if next := below[0].trim("# \t\r\n"); strings.HasSuffix(strings.TrimSpace(line.String()), ":") && isName(next.String()) {
					f.suspect(next, name)
				}
				f.inDistinctiveWords(below[0], name)
			}
			if rest = rest.unquoted(); !isProse(rest.String()) && !isPath(rest.String()) {
				f.inAside(rest, name)
			}
			return
		case !hinted && hints.has(strings.ToLower(name)):
			f.inDistinctiveWords(rest, name)
			hinted = true
		}
		previous = name
	}
}

// inAside masks words that accompany a secret.
func (f *finder) inAside(words span, reason string) {
	f.suspect(words, reason)
	f.inDistinctiveWords(words, reason)
}

func (f *finder) inDistinctiveWords(words span, reason string) {
	for _, word := range words.split(" \t\r\n") {
		if word = word.trim("\"'`#.,:;()"); isDistinctive(word.String()) && !isDottedName(word.String()) {
			f.suspect(word, reason)
		}
	}
}

func isName(word string) bool {
	for i := range len(word) {
		if !isNameByte(word[i]) {
			return false
		}
	}
	return word != ""
}

var (
	heading = lazy.Pattern(`^["']?([\w.-]+)["']?::?\s*([|>][-+\d]*)?\s*$`)
	entry   = lazy.Pattern(`^["']?([\w.-]+)["']?::?(\s+|$)`)
)

// inIndented finds the values below a line such as `secrets:`.
func (f *finder) inIndented(lines []span) {
	name, column := "", 0
	for _, line := range lines {
		rest := line.trimLeft(lead)
		if indent := rest.start - line.start; name != "" && indent > column {
			if key := entry().FindStringSubmatch(rest.String()); key != nil && !labels.has(key[1]) {
				rest = rest.from(len(key[0]))
			} else if key != nil || isProse(rest.String()) {
				continue
			}
			if rest = rest.trim(" \t").unquoted(); !isQuantity(rest.String()) {
				f.suspect(rest, name)
			}
		} else if key := heading().FindStringSubmatch(rest.String()); key != nil && (isSecretNoun(key[1]) || f.isSection(key[1])) {
			name, column = key[1], indent
		} else {
			name = ""
		}
	}
}

// isSection also takes a key that is a letter off: a file is often shared because it is wrong.
func (f *finder) isSection(key string) bool {
	key = strings.TrimSuffix(key, ":")
	return slices.ContainsFunc(f.options.Sections, func(section string) bool {
		if len(key) != len(section) {
			return false
		}
		slips := 0
		for i := range len(key) {
			if !strings.EqualFold(key[i:i+1], section[i:i+1]) {
				slips++
			}
		}
		return slips <= 1
	})
}
