package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// wordSet is a fixed list of words. Every word of a stack is looked up in several, so it
// is filed by last letter: that is quicker than hashing, and also finds a word's endings.
type wordSet struct {
	list   string
	filing sync.Once
	byLast *[32][]string
}

func setOf(list string) *wordSet { return &wordSet{list: list} }

// endingLike returns the words that may end as the given one does.
func (s *wordSet) endingLike(word string) []string {
	s.filing.Do(func() {
		s.byLast = new([32][]string)
		for word := range strings.FieldsSeq(s.list) {
			filed := &s.byLast[word[len(word)-1]%32]
			*filed = append(*filed, word)
		}
	})
	if word == "" {
		return nil
	}
	return s.byLast[word[len(word)-1]%32]
}

func (s *wordSet) has(word string) bool { return slices.Contains(s.endingLike(word), word) }

func (s *wordSet) hasEndingOf(word string) bool {
	return slices.ContainsFunc(s.endingLike(word), func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// splitWords splits a name at whatever is no letter and at camel case, into lower-case words.
func splitWords(name string) []string { return appendWords(make([]string, 0, 6), name) }

// appendWords stands apart so that splitWords is inlined, which keeps its list off the heap.
func appendWords(words []string, name string) []string {
	start, afterSmall := -1, false
	for at, r := range name {
		isSmall := 'a' <= r && r <= 'z' || r > 'z' && unicode.IsLower(r)
		inWord := isSmall || unicode.IsLetter(r)
		if start >= 0 && !isSmall && (!inWord || afterSmall && unicode.IsUpper(r)) {
			words, start = append(words, strings.ToLower(name[start:at])), -1
		}
		if start < 0 && inWord {
			start = at
		}
		afterSmall = isSmall
	}
	if start >= 0 {
		words = append(words, strings.ToLower(name[start:]))
	}
	return words
}

func lastWord(name string) string {
	if words := splitWords(name); len(words) > 0 {
		return words[len(words)-1]
	}
	return ""
}
