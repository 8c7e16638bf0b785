package redact

import (
	"strings"
	"unicode"
)

// Hide masks the table's secrets in a sentence.
func (t *Table) Hide(sentence string) string {
	return t.write(&finder{Text: Text{Text: sentence}, found: t.secrets.in(spanOf(sentence).passage)}).Text
}

// HideHome masks the user's name in a path, if it starts with one of the homes.
func (t *Table) HideHome(path string) string {
	for _, home := range t.options.Homes {
		if strings.HasPrefix(path, home) {
			if user, ends := userIn(spanOf(path).first(len(home))); ends && t.hides(user.String()) {
				return path[:user.start] + t.placeholderOf(user.String()) + path[user.end:]
			}
		}
	}
	return path
}

// Censor is Hide for a message that may also quote a secret cut short, escaped, converted
// or measured. Its numbers go, and so does each quotation with a word that does not leave anyway.
func (t *Table) Censor(message string) string {
	parts := strings.Split(t.Hide(message), "`")
	for i, part := range parts {
		words := wordsOf(part)
		for j := len(words) - 1; j >= 0; j-- {
			switch word := words[j]; {
			case i%2 == 1 && !t.leavingWords()[word.String()]:
				parts[i] = "…"
			case i%2 == 0 && unicode.IsDigit(rune(word.String()[0])):
				parts[i] = parts[i][:word.start] + "…" + parts[i][word.end:]
			}
		}
	}
	return strings.Join(parts, "`")
}

func (t *Table) leavingWords() map[string]bool {
	if t.words == nil {
		t.words = map[string]bool{}
		for _, masked := range t.masked {
			for _, word := range wordsOf(masked.Text) {
				t.words[word.String()] = true
			}
		}
	}
	return t.words
}

func wordsOf(text string) []span {
	return spanOf(text).split(" \t\r\n!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~")
}
