package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/tree"
)

// checker compares values with their shapes.
type checker struct {
	// building reports only what stops Ramble from building experiments, and as errors.
	// Otherwise such faults are warnings, because the file alone does not tell whether they take effect.
	building bool
	// above are the mappings around the value at hand, outermost first.
	above    []frame
	problems []check.Problem
}

type frame struct {
	node  *tree.Node
	shape *shape
}

// report adds a problem whose detail follows a sentence on what Ramble does.
// The result is valid until the next report.
func (c *checker) report(noticed stage, n *tree.Node, kind *check.Code, title, detail string) *check.Problem {
	if c.building && noticed != atBuild {
		return &check.Problem{}
	}
	problem := check.At(n, check.Warning, kind, title, strings.TrimSpace(consequence(noticed, n)+detail))
	if noticed == onLoad || c.building {
		problem.Severity = check.Error
	}
	problem.Refused = noticed != never
	c.problems = append(c.problems, problem)
	return &c.problems[len(c.problems)-1]
}

func consequence(noticed stage, n *tree.Node) string {
	switch {
	case noticed == onLoad && n.File.Name == settingsName:
		return "Ramble refuses the setting. "
	case noticed == onLoad:
		return "Ramble refuses the file. "
	case noticed == atBuild:
		return "Ramble loads this, then stops when it builds experiments. "
	case noticed == inUse:
		return "Ramble loads this, then stops if it comes to use it. "
	}
	return ""
}

func (c *checker) value(n *tree.Node, s *shape) {
	if !s.takes(n.Kind) {
		c.wrongType(n, s)
		return
	}
	switch {
	case n.Kind == tree.Map && (s.keys != nil || s.free != nil):
		c.entries(n, s)
	case n.Kind == tree.List && s.item != nil:
		for _, item := range n.Children {
			c.value(item, s.item)
		}
	case s.choices != nil && !slices.Contains(s.choices, n.Text):
		c.wrongChoice(n, s.choiceStage, s.choices)
	}
	if s.rule != nil {
		s.rule(c, n)
	}
}

func (c *checker) entries(n *tree.Node, s *shape) {
	c.above = append(c.above, frame{n, s})
	for _, entry := range n.Children {
		switch k := s.named(entry.Key); {
		case k != nil:
			c.value(entry, k.shape)
		case s.free == nil:
			c.unknownKey(entry)
		default:
			if s.keys != nil {
				c.nearMiss(entry)
			}
			c.value(entry, s.free.shape)
		}
	}
	c.above = c.above[:len(c.above)-1]
}

// subject names a node at the start of a title.
func subject(n *tree.Node) string {
	if n = n.Written(); n.Parent.Is(tree.List) {
		for n.Parent.Is(tree.List) {
			n = n.Parent
		}
		return "An item of " + code(n.Key)
	}
	return code(n.Key)
}

func (c *checker) wrongType(n *tree.Node, s *shape) {
	noticed := s.stage
	if noticed != onLoad && s.survives != nil && s.survives(n) {
		noticed = never
	}
	if isBareReference(n) && s.takes(tree.String) {
		c.bareReference(noticed, n)
		return
	}
	var detail string
	switch {
	case n.Is(tree.Map) && s.item != nil && s.item.takes(tree.Map):
		detail = "Start each item with `- `."
	case noticed != never:
	case s.takes(tree.Bool) && n.Is(tree.String) && n.Text != "":
		detail = "Ramble does not check it, and takes any such text as true."
	case s.item != nil && n.Is(tree.String):
		detail = "Ramble does not check it, and takes each character as an item."
	default:
		detail = "Ramble does not check it, and passes it on as it is."
	}
	problem := c.report(noticed, n, check.WrongType, subject(n)+" must be "+s.String()+", not "+aKind(n.Kind), detail)
	problem.OnValue, problem.Label = true, "not "+s.String()
	if text, safe := retyped(n, s); text != "" {
		problem.Detail += " Write " + code(text) + "."
		offerValue(problem, text, safe)
	}
}

func (c *checker) wrongChoice(n *tree.Node, noticed stage, choices []string) {
	problem := c.report(noticed, n, check.BadValue, "Ramble knows no "+code(n.Key)+" called "+code(n.Text), "It takes "+series(codes(choices), "or")+".")
	problem.OnValue, problem.Label = true, "unknown value"
	// Of equally near choices, the one with the same first letter is likelier: `fish` for `fsh`.
	alike := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !strings.HasPrefix(n.Text, choice[:1]) })
	if nearest, sure := check.Nearest(n.Text, append(alike, choices...)); nearest != "" {
		offerValue(problem, nearest, sure)
	}
}

// isBareReference reports whether n is `{name}` without quotes, which YAML reads as a mapping.
func isBareReference(n *tree.Node) bool {
	return n.Kind == tree.Map && n.Has(tree.Flow) && len(n.Children) == 1 && n.Children[0].Kind == tree.Null && n.Children[0].Raw == ""
}

func (c *checker) bareReference(noticed stage, n *tree.Node) {
	reference := "{" + n.Children[0].Key + "}"
	problem := c.report(noticed, n, check.ReadAs, code(reference)+" is a mapping, not a reference",
		"Without quotes, Ramble reads the braces as a YAML mapping with one empty key.")
	problem.OnValue, problem.Label = true, "read as a mapping"
	offerValue(problem, edit.SingleQuoted(reference), true)
}

// isFalsy reports whether Python takes the value as false, which makes Ramble skip a section.
func isFalsy(n *tree.Node) bool {
	if number, isNumber := n.Number(); isNumber {
		return number == 0
	}
	return n == nil || n.Kind == tree.Null || n.Kind == tree.Bool && n.Text == "false" || n.Text == "" && n.IsLeaf()
}

func isEmptyButNotNull(n *tree.Node) bool { return n.Kind != tree.Null && n.Text == "" && n.IsLeaf() }

// unwrapPaths makes paths those of the merged tree, which has no `ramble` wrapper.
func unwrapPaths(problems []check.Problem) []check.Problem {
	for i := range problems {
		problems[i].Path, problems[i].Meant = unwrapped(problems[i].Path), unwrapped(problems[i].Meant)
	}
	return problems
}

func unwrapped(path tree.Path) tree.Path {
	if len(path) > 1 && isWrapper(path[0].Key) {
		return path[1:]
	}
	return path
}
