package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

// AsCode marks a text as code within a message.
func AsCode(text string) string { return "`" + text + "`" }

// Plural returns a count with its noun.
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Series joins words as a sentence does: "a, b or c".
func Series(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// CodeSeries names the first dozen of some texts, each as code, and counts the rest.
func CodeSeries(texts []string, conjunction string) string {
	const most = 12
	var shown []string
	for _, text := range texts[:min(len(texts), most)] {
		shown = append(shown, AsCode(text))
	}
	if len(texts) > most {
		shown = append(shown, strconv.Itoa(len(texts)-most)+" more")
	}
	return Series(shown, conjunction)
}

// WithArticle puts "a" or "an" before the name of a type, where it takes one.
func WithArticle(noun string) string {
	switch noun {
	case "null", "binary":
		return noun
	case "integer":
		return "an " + noun
	}
	return "a " + noun
}

// Shorten keeps a message short, whatever the text that it quotes.
func Shorten(text string) string { return report.Shorten(text, 60) }

// Describe names a value in a sentence: "the integer `5`", "null", "a list".
func Describe(kind tree.Kind, text string) string {
	switch kind {
	case tree.Null, tree.Map, tree.List:
		return WithArticle(kind.String())
	case tree.String:
		text = strconv.Quote(Shorten(text))
	}
	return "the " + kind.String() + " " + AsCode(text)
}

// Subject names a node at the start of a title.
func Subject(n *tree.Node) string {
	if n = n.Written(); !n.Parent.Is(tree.List) {
		return AsCode(n.Key)
	}
	for n.Parent.Is(tree.List) {
		n = n.Parent
	}
	return "An item of " + AsCode(n.Key)
}
