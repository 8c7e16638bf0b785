package shape

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Tool is how the program that reads a config treats the faults in it.
type Tool struct {
	Syntax *yaml.Syntax
	// Rules say which spellings of a key are one.
	Rules *merge.Rules
	// Unread is the sentence for an unknown key that the tool never notices.
	// Strict makes such a key an error, where it would be a warning.
	Unread string
	Strict bool
	// AnySeparator takes a name that differs in `-` and `_` for the known key. Where
	// the Rules keep the two apart, that is a warning.
	AnySeparator bool
	// SureOfPlaces lets a misplaced key be moved unasked, where only one place fits it.
	SureOfPlaces bool
	// Consequence, if set, says in a sentence what the tool does with a fault that it notices.
	Consequence func(Stage, *tree.Node) string
	// EditorOf, if set, returns the editor of the layer that an entry is written in.
	EditorOf func(*tree.Node) check.Editor
	// Advise, if set, may improve the problem of an unknown key in a mapping of the shape.
	Advise func(*check.Problem, *Shape)
	// AdviseChoice is the same for a value that is none of the choices.
	AdviseChoice func(problem *check.Problem, noticed Stage, choices []string)
}

// Check compares a value, which may be nil, with its shape.
func (t *Tool) Check(n *tree.Node, s *Shape) []check.Problem {
	c := &Checker{Tool: t}
	c.Check(n, s)
	return c.Problems
}

// Checker collects the problems of one tool.
type Checker struct {
	*Tool
	// Building reports only the faults that are noticed AtBuild, and as errors. Otherwise
	// those are warnings, because a file alone does not tell whether they take effect.
	Building bool
	Problems []check.Problem
	// above are the collections around the value at hand, outermost first.
	above []frame
}

// frame is a collection that is being checked, and the step to its child at hand.
type frame struct {
	node  *tree.Node
	shape *Shape
	step  tree.Step
}

// Report adds a problem. The result is valid until the next report.
func (c *Checker) Report(noticed Stage, n *tree.Node, code *check.Code, title, detail string) *check.Problem {
	if c.Consequence != nil && noticed != Never {
		detail = strings.TrimSpace(c.Consequence(noticed, n) + " " + detail)
	}
	problem := check.At(n, check.Warning, code, title, detail)
	if c.EditorOf != nil {
		problem.Editor = c.EditorOf(n)
	}
	if c.Building && noticed != AtBuild {
		return &problem
	}
	if noticed == OnLoad || c.Building {
		problem.Severity = check.Error
	}
	problem.Refused = noticed != Never
	c.Problems = append(c.Problems, problem)
	return &c.Problems[len(c.Problems)-1]
}

// Enclosing returns the collection around the value that a Rule is given, and its shape.
func (c *Checker) Enclosing() (*tree.Node, *Shape) {
	here := c.above[len(c.above)-1]
	return here.node, here.shape
}

// Check compares a value, which may be nil, with its shape. Its time is linear in the value.
func (c *Checker) Check(n *tree.Node, s *Shape) {
	switch {
	case n == nil, n.Tag != "" && len(c.above) > 0: // only the tag's own reader knows what the value becomes
		return
	case !s.Takes(n.Kind):
		if s.KindStage != Unchecked {
			c.WrongType(n, s)
		}
		return
	case n.Kind == tree.Map && s.hasKeys(), n.Kind == tree.List && s.Item != nil:
		c.above = append(c.above, frame{node: n, shape: s})
		for i, child := range n.Children {
			if c.above[len(c.above)-1].step = n.StepTo(i); n.Kind == tree.List {
				c.Check(child, s.Item)
			} else {
				c.checkEntry(child, n, s)
			}
		}
		c.above = c.above[:len(c.above)-1]
	case s.Choices != nil && !slices.Contains(s.Choices, n.Text):
		c.WrongChoice(n, s.ChoiceStage, s.Choices)
	}
	if s.Rule != nil {
		s.Rule(c, n)
	}
}

// CheckInEffect applies the keys' InEffect rules to a merged mapping. It goes by the
// shape's keys, so unknown entries cost it no time, and it reports none of them.
func (c *Checker) CheckInEffect(merged *tree.Node, s *Shape) {
	apply := func(n *tree.Node, key *Key) {
		if n != nil && key.InEffect != nil {
			key.InEffect(c, n)
		}
		if n.Is(tree.Map) {
			c.CheckInEffect(n, key.Shape)
		}
	}
	for _, key := range s.Keys {
		if key.InEffect != nil || key.Shape.hasKeys() {
			apply(c.Rules.Entry(merged, key.Name), key)
		}
	}
	if s.Free != nil {
		for _, entry := range merged.Entries() {
			if s.Alike(entry.Key) == nil {
				apply(entry, s.Free)
			}
		}
	}
}

func (c *Checker) checkEntry(entry, mapping *tree.Node, in *Shape) {
	key := in.Alike(entry.Key)
	switch {
	case key != nil && (key.Name == entry.Key || c.Rules.Respell != nil && c.Rules.Respell(key.Name) == entry.Key):
		c.Check(entry, key.Shape)
	case key != nil && c.AnySeparator:
		problem := c.Report(Never, entry, check.UnknownKey, "The reference spells "+check.AsCode(entry.Key)+" as "+check.AsCode(key.Name),
			"The merge keeps the two spellings apart, so neither overrides the other.")
		problem.Label = "other spelling"
		problem.OfferRename(key.Name, false)
		c.Check(entry, key.Shape)
	case in.Free == nil, in.IsFree != nil && !in.IsFree(entry):
		c.stray(entry, in)
	default:
		if in.IsFree == nil && in.Keys != nil {
			c.nearMiss(entry, mapping, in)
		}
		c.Check(entry, in.Free.Shape)
	}
}

// nearMiss takes a free name for a typo if it is very like a named key that the mapping lacks.
func (c *Checker) nearMiss(entry, mapping *tree.Node, in *Shape) {
	if meant := check.Likely(entry.Key, in.Names()); meant != "" && mapping.Get(meant) == nil {
		c.unknown(entry, Never, check.UnknownKey, unknownTitle(entry), "").OfferRename(meant, check.IsSlip(entry.Key, meant))
	}
}

// OfReference returns the tool for checking layers against the keys of a known-good file.
func OfReference(syntax *yaml.Syntax, rules *merge.Rules) *Tool {
	return &Tool{Syntax: syntax, Rules: rules, Unread: "The reference does not list it.", Strict: true, AnySeparator: true, SureOfPlaces: true}
}
