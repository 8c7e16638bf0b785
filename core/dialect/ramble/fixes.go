package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/tree"
)

// offer gives a problem one fix. Settings get none: their text is not YAML, and no file holds it.
func offer(problem *check.Problem, title string, safe bool, edits func(*tree.Node) []edit.Edit) {
	n := problem.Node
	if n == nil || n.File.Name == settingsName {
		return
	}
	problem.Fixes = func() []check.Fix { return check.Offer(check.Fix{Title: title, Safe: safe, Edits: edits(n)}) }
}

func offerRename(problem *check.Problem, name string, safe bool) {
	problem.Suggestion = name
	if problem.Node == nil {
		return
	}
	meant := problem.Node.Parent.WrittenPath().With(tree.Step{Key: name})
	problem.Target = meant
	if problem.Node.Parent.Get(name) != nil {
		offer(problem, "Merge into "+code(name), false, func(n *tree.Node) []edit.Edit { return edit.Move(n, meant) })
		return
	}
	if !problem.Refused {
		problem.Meant = meant
	}
	offer(problem, "Rename to "+code(name), safe, func(n *tree.Node) []edit.Edit { return edit.Rename(n, name) })
}

// offerMove suggests a path in the same file, and moves the entry there unless the user must name a step.
func offerMove(problem *check.Problem, to tree.Path, safe bool) {
	problem.Suggestion, problem.Target = unwrapped(to).Dotted(), to
	if slices.ContainsFunc(to, func(step tree.Step) bool { return strings.HasPrefix(step.Key, "<") }) {
		return
	}
	if !problem.Refused {
		problem.Meant = to
	}
	offer(problem, "Move to "+code(to.Dotted()), safe, func(n *tree.Node) []edit.Edit { return edit.Move(n, to) })
}

// offerValue suggests YAML text for the value.
func offerValue(problem *check.Problem, text string, safe bool) {
	problem.Suggestion = text
	offer(problem, "Change to "+code(text), safe, func(n *tree.Node) []edit.Edit { return edit.SetValue(n, text) })
}

// retyped returns YAML for what a value of the wrong type probably means, or "".
func retyped(n *tree.Node, s *shape) (text string, safe bool) {
	switch {
	case n.Is(tree.Null) && s.takes(tree.Map) && s.rule == nil:
		return "{}", true
	case n.Is(tree.Null) && s.takes(tree.List):
		return "[]", true
	case n.Is(tree.Null), !n.IsScalar():
		return "", false
	case s.takes(tree.String) && s.choices == nil && !n.Has(tree.Quoted):
		return edit.SingleQuoted(n.Raw), true
	case s.takes(tree.Int) && n.Is(tree.String) && isDigits(n.Text) && n.Text[0] != '0':
		return n.Text, true
	case s.takes(tree.Bool):
		return booleanFor(n.Text), true
	case s.item != nil && s.item.takes(n.Kind):
		// Text with a space or a comma may be meant as several items.
		return "[" + Syntax.Inline(n) + "]", !strings.ContainsAny(n.Text, " ,")
	case n.Is(tree.String) && n.Written().Parent.Is(tree.List) && s.named("name") != nil:
		return "{name: " + Syntax.Inline(n) + "}", false
	}
	return "", false
}

func booleanFor(word string) string {
	switch strings.ToLower(word) {
	case "true", "yes", "on", "1":
		return "true"
	case "false", "no", "off", "0":
		return "false"
	}
	return ""
}

func offerRemoval(problem *check.Problem) {
	offer(problem, "Remove it", true, func(n *tree.Node) []edit.Edit { return edit.Remove(n) })
}
