package shape

import (
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// WrongType reports a value whose type the shape does not take.
func (c *Checker) WrongType(n *tree.Node, s *Shape) {
	noticed := s.KindStage
	if noticed != OnLoad && s.Survives != nil && s.Survives(n) {
		noticed = Never
	}
	if IsBareReference(n) && s.Takes(tree.String) {
		c.BareReference(noticed, n)
		return
	}
	var detail string
	switch unchecked := c.Syntax.Tool + " does not check it, and "; {
	case n.Is(tree.Map) && s.Item != nil && s.Item.Takes(tree.Map):
		detail = "Start each item with `- `."
	case noticed != Never:
	case s.Takes(tree.Bool) && n.Is(tree.String) && n.Text != "":
		detail = unchecked + "takes any such text as true."
	case s.Item != nil && n.Is(tree.String):
		detail = unchecked + "takes each character as an item."
	default:
		detail = unchecked + "passes it on as it is."
	}
	problem := c.Report(noticed, n, check.WrongType, check.Subject(n)+" must be "+s.String()+", not "+check.WithArticle(n.Kind.String()), detail)
	problem.OnValue, problem.Label = true, "not "+s.String()
	if text, safe := c.retyped(n, s); text != "" {
		problem.Detail += " Write " + check.AsCode(text) + "."
		problem.OfferValue(text, safe)
	}
}

var booleans = map[string]string{
	"true": "true", "yes": "true", "on": "true", "1": "true", "false": "false", "no": "false", "off": "false", "0": "false",
}

// retyped returns YAML for what a value of the wrong type probably means, or "".
func (c *Checker) retyped(n *tree.Node, s *Shape) (text string, safe bool) {
	number, _ := strconv.Atoi(n.Text)
	switch {
	case n.Is(tree.Null) && s.Takes(tree.Map) && s.Rule == nil:
		return "{}", true
	case n.Is(tree.Null) && s.Takes(tree.List):
		return "[]", true
	case n.Is(tree.Null), !n.IsScalar():
		return "", false
	case s.Takes(tree.String) && s.Choices == nil && !n.Has(tree.Quoted):
		return scalar.SingleQuoted(n.Raw), true
	case s.Takes(tree.Int) && n.Is(tree.String) && number > 0 && n.Text == strconv.Itoa(number):
		return n.Text, true
	case s.Takes(tree.Bool):
		return booleans[strings.ToLower(n.Text)], true
	case s.Item != nil && s.Item.Takes(n.Kind):
		// Text with a space or a comma may be meant as several items.
		return "[" + c.Syntax.Write(n) + "]", !strings.ContainsAny(n.Text, " ,")
	case n.Is(tree.String) && n.Written().Parent.Is(tree.List) && s.Named("name") != nil:
		return "{name: " + c.Syntax.Write(n) + "}", false
	}
	return "", false
}

// WrongChoice reports a string that is none of the choices.
func (c *Checker) WrongChoice(n *tree.Node, noticed Stage, choices []string) *check.Problem {
	subject := strings.TrimPrefix(check.Subject(n), "An ") // an item goes by its list's key
	problem := c.Report(noticed, n, check.BadValue, c.Syntax.Tool+" knows no "+subject+" called "+check.AsCode(check.Shorten(n.Text)),
		"It takes "+check.CodeSeries(choices, "or")+".")
	problem.OnValue, problem.Label = true, "unknown value"
	// Of equally near choices, the one with the same first letter is likelier: `fish` for `fsh`.
	alike := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return choice == "" || !strings.HasPrefix(n.Text, choice[:1]) })
	problem.OfferValue(check.Nearest(n.Text, append(alike, choices...)))
	if c.AdviseChoice != nil {
		c.AdviseChoice(problem, noticed, choices)
	}
	return problem
}

// IsBareReference reports whether n is `{name}` without quotes, which YAML reads as a mapping.
func IsBareReference(n *tree.Node) bool {
	return n.Kind == tree.Map && n.Has(tree.Flow) && len(n.Children) == 1 && n.Children[0].Kind == tree.Null && n.Children[0].Raw == ""
}

// BareReference reports a value for which IsBareReference holds.
func (c *Checker) BareReference(noticed Stage, n *tree.Node) {
	reference := "{" + n.Children[0].Key + "}"
	problem := c.Report(noticed, n, check.ReadAs, check.AsCode(reference)+" is a mapping, not a reference",
		"Without quotes, "+c.Syntax.Tool+" reads the braces as a YAML mapping with one empty key.")
	problem.OnValue, problem.Label = true, "read as a mapping"
	problem.OfferValue(scalar.SingleQuoted(reference), true)
}

// AtLeast returns the rule that refuses a lower number.
func AtLeast(least int) Rule {
	return func(c *Checker, n *tree.Node) {
		if number, isNumber := n.Number(); isNumber && number < float64(least) {
			c.Report(OnLoad, n, check.BadValue, check.Subject(n)+" must be "+strconv.Itoa(least)+" or more", "").OnValue = true
		}
	}
}
