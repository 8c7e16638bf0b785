package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// Lookalikes reports the plain scalars that the loader reads as something other than
// they look. It is silent wherever the author may have meant what the loader reads.
func Lookalikes(doc *yaml.Document) []Problem {
	var problems []Problem
	indented := false
	tree.Walk(doc.Root, func(_ tree.Path, n *tree.Node) bool {
		if !indented && strings.HasPrefix(n.Key, "\u00A0") && isPlainKey(n) {
			indented, problems = true, append(problems, noBreakIndentation(n))
		}
		switch {
		case n.Has(tree.Copied | tree.Alias | tree.Quoted):
		case !n.IsScalar():
			return true
		case n.Kind == tree.String:
			if inner, found := inCurlyQuotes(n.Raw); found {
				problems = append(problems, curlyQuotes(n, inner))
			}
		case n.Raw != n.Text:
			if reason := misreading(n); reason != "" {
				problems = append(problems, readAs(n, reason))
			}
		}
		return false
	})
	return problems
}

// misreading says why a value is not what it looks like, or returns "".
func misreading(n *tree.Node) string {
	digits := strings.TrimLeft(n.Raw, "+-")
	switch {
	case n.Kind == tree.Bool && !strings.EqualFold(n.Raw, n.Text) && holdsText(n):
		return "YAML 1.1 takes `yes`, `no`, `on` and `off` for booleans."
	case n.Kind != tree.Int && n.Kind != tree.Float:
	case strings.Contains(digits, ":"):
		return "YAML 1.1 takes digits with colons for a number in base 60."
	case n.Kind == tree.Int:
		return leadingZero(n, digits)
	case strings.HasSuffix(digits, "0") && !strings.ContainsAny(digits, "eE") && isNamed(n, "version", "versions", "ver", "python", "release", "tag"):
		return "It is a number, so it loses its last zero and names another version."
	case strings.ContainsAny(digits, "eE") && !strings.Contains(digits, ".") && isNamed(n, "commit", "sha", "hash", "revision", "rev"):
		return "Digits around an `e` are a number with an exponent."
	}
	return ""
}

func leadingZero(n *tree.Node, digits string) string {
	significant := strings.TrimLeft(digits, "0")
	// One digit means the same in any base.
	if significant == digits || len(significant) < 2 || strings.Trim(significant, "0123456789") != "" {
		return ""
	}
	switch isDecimal := significant == strings.TrimPrefix(n.Text, "-"); {
	case isDecimal:
		return "The leading zero is dropped, and the rest is a decimal number, not an octal one."
	case isNamed(n, "mode", "umask", "permissions", "perms", "chmod"):
		return ""
	}
	return "A leading zero makes the number octal."
}

// holdsText reports whether the key is a variable of the environment, or names something.
func holdsText(n *tree.Node) bool {
	return strings.Contains(n.Key, "_") && n.Key == strings.ToUpper(n.Key) ||
		isNamed(n, "country", "countries", "language", "languages", "lang", "locale", "queue", "partition", "account")
}

// isNamed reports whether the last word of the value's key, or of its list's, is one of these.
func isNamed(n *tree.Node, words ...string) bool {
	if n.Parent.Kind == tree.List {
		n = n.Parent
	}
	start := strings.LastIndexAny(n.Key, "-_. ") + 1
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.EqualFold(n.Key[start:], word) || strings.HasSuffix(n.Key, strings.ToUpper(word[:1])+word[1:])
	})
}

func readAs(n *tree.Node, reason string) Problem {
	problem := At(n, Warning, ReadAs, "`"+n.Raw+"` is read as "+n.Text, reason+" Quote it to keep it as written.")
	problem.OnValue, problem.Label, problem.Suggestion = true, "read as "+n.Text, `"`+n.Raw+`"`
	// A number with a leading zero may be meant as a number.
	problem.Offer("Quote the value", n.Kind != tree.Bool && strings.ContainsAny(n.Raw, ":."), func() []edit.Edit { return edit.Quote(n) })
	return problem
}

func isPlainKey(n *tree.Node) bool {
	start, _ := edit.KeySpan(n)
	return strings.HasPrefix(n.File.Text[start:], n.Key)
}

// noBreakIndentation stands for all such lines of a file, which one fix mends.
func noBreakIndentation(n *tree.Node) Problem {
	problem := At(n, Warning, ReadAs, "The line is indented with no-break spaces",
		"They look like spaces, but YAML takes them for part of the key, which then does not nest.")
	problem.Label = "no-break spaces"
	problem.Offer("Use plain spaces", false, func() []edit.Edit { return edit.PlainIndentation(n.File.Text) })
	return problem
}

// inCurlyQuotes returns what stands between a word processor's quotes, if they enclose the whole text.
func inCurlyQuotes(text string) (inner string, found bool) {
	const quotes = "“”„‘’"
	if text == "" || text[0] != quotes[0] {
		return "", false
	}
	first, before := utf8.DecodeRuneInString(text)
	last, after := utf8.DecodeLastRuneInString(text[before:])
	inner = text[before : len(text)-after]
	return inner, strings.ContainsRune(quotes, first) && strings.ContainsRune(quotes, last) && !strings.ContainsAny(inner, "“”„\n")
}

func curlyQuotes(n *tree.Node, inner string) Problem {
	problem := At(n, Warning, ReadAs, "The curly quotes are part of the value",
		"YAML knows only straight quotes, so the value is the text with both curly ones.")
	problem.OnValue, problem.Label, problem.Suggestion = true, "curly quotes", scalar.Quoted(inner)
	problem.Offer("Use straight quotes", false, func() []edit.Edit { return edit.SetValue(n, scalar.Quoted(inner)) })
	return problem
}
