package values

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// CheckFile finds the keys and values of a user's file that Helm reads as something other than they look.
func CheckFile(l *dialect.Loaded) []check.Problem {
	// Helm's numbers have rules of their own, below.
	problems := slices.DeleteFunc(check.Lookalikes(l.Document), func(p check.Problem) bool { return p.OnValue && p.Node.IsNumber() })
	problems = append(problems, check.Repeats(l.Document)...)
	for _, repeat := range l.Document.Overwritten {
		if !tree.Equal(repeat.Loser, repeat.Winner) {
			problems = append(problems, overwritten(repeat.Loser, repeat.Winner))
		}
	}
	tree.Walk(l.Root, func(_ tree.Path, n *tree.Node) bool {
		if n.Has(tree.Copied) {
			return false
		}
		if written := keyAsWritten(n); written != n.Key {
			problems = append(problems, changedKey(n, written))
		}
		if n.IsNumber() && n.Raw != n.Text && !n.Has(tree.Quoted|tree.Alias) {
			if reason, sure := changeOfLook(n); reason != "" {
				problems = append(problems, changedNumber(n, n.Text, reason, sure))
			}
		}
		return true
	})
	return problems
}

func overwritten(loser, winner *tree.Node) check.Problem {
	problem := check.At(loser, check.Warning, check.DuplicateKey, "The `<<` below overwrites `"+loser.Key+"`",
		fmt.Sprintf("In Helm, what `<<` brings in replaces the keys above it, so the value on line %d applies. Put `<<` first in its mapping.", winner.At.Line))
	problem.Label = "lost to <<"
	return problem
}

// keyAsWritten returns the text of a key that the loader took for a boolean or a number. For any other it returns the key.
func keyAsWritten(n *tree.Node) string {
	if _, isNumber := numberOf(n.Key); n.Has(tree.QuotedKey) || !isNumber && n.Key != "true" && n.Key != "false" {
		return n.Key
	}
	start, end := edit.KeySpan(n)
	if text, err := keyText(n.File.Text[start:end]); err != nil || text != n.Key {
		return n.Key // an alias, or a key with an anchor
	}
	return n.File.Text[start:end]
}

func changedKey(n *tree.Node, written string) check.Problem {
	problem := check.At(n, check.Warning, check.ReadAs, "The key `"+written+"` is read as `"+n.Key+"`",
		"Helm takes it for a boolean or a number, and then turns that into text. Quote the key to keep it as written.")
	problem.Label, problem.Suggestion, problem.Target = "read as "+n.Key, `"`+written+`"`, n.Parent.WrittenPath().With(tree.Step{Key: written})
	problem.Offer("Quote the key", false, func() []edit.Edit { return edit.QuoteKey(n) })
	return problem
}

// namesSomething matches the keys whose value is a name, even if it has only digits.
var namesSomething = lazy.Pattern(`(?:^|[-_.])(?i:versions?|ver|tag|release|python|commit|sha|hash|rev|revision)$|(?:Versions?|Tag|Release|Commit|Sha|SHA|Hash|Revision)$`)

// changeOfLook says why a number will not look as it is written, where that matters, and whether quotes are surely meant.
func changeOfLook(n *tree.Node) (reason string, sure bool) {
	key, digits := n.Key, strings.TrimLeft(n.Raw, "+-")
	if n.Parent.Is(tree.List) {
		key = n.Parent.Key
	}
	isName, isDigits := namesSomething().MatchString(key), strings.Trim(digits, "0123456789") == ""
	switch significant := strings.TrimLeft(digits, "0"); {
	case isDigits && significant != digits && (isName || len(significant) > 1):
		if significant == strings.TrimPrefix(n.Text, "-") {
			return "It is a number, so it loses its leading zero.", isName
		}
		if !isFileMode(n) {
			return "A leading zero makes the number octal.", isName
		}
	case isDigits && len(digits) > 15:
		return "Helm holds numbers as floats, which keep about 16 digits.", false
	case strings.Contains(digits, "."):
		if isName {
			return "It is a number, so it loses its last zero and names another version.", true
		}
	case decimal().MatchString(digits) && strings.ContainsAny(digits, "eE") && (isName || n.Kind == tree.Float && !strings.Contains(digits, "-")):
		return "Digits around an `e` are a number with an exponent.", isName
	}
	return "", false
}

// isFileMode reports whether a value is the mode of a volume's files. Kubernetes takes that as a number, which an octal one gives rightly.
func isFileMode(n *tree.Node) bool {
	isBeside := func(key string) bool { return n.Parent.Get(key) != nil }
	return n.Key == "defaultMode" || n.Key == "mode" && slices.ContainsFunc([]string{"path", "mountPath", "data", "stringData", "binaryData"}, isBeside)
}

func changedNumber(n *tree.Node, look, reason string, sure bool) check.Problem {
	problem := check.At(n, check.Warning, check.ReadAs, "`"+n.Raw+"` becomes "+look, reason+" Quote it to keep it as written.")
	problem.OnValue, problem.Label, problem.Suggestion = true, "becomes "+look, `"`+n.Raw+`"`
	problem.Offer("Quote the value", sure, func() []edit.Edit { return edit.Quote(n) })
	return problem
}

// CheckPrinted returns the problem of a number that a template prints as it is, if Go gives it an exponent.
func CheckPrinted(n *tree.Node) []check.Problem {
	if n.Kind != tree.Int || n.Raw == "" {
		return nil
	}
	number, _ := n.Number()
	look := strconv.FormatFloat(number, 'g', -1, 64)
	if !strings.Contains(look, "e") {
		return nil
	}
	return []check.Problem{changedNumber(n, look, "Helm holds it as a float, and a template prints it as it is.", false)}
}
