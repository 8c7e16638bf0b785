package sections

import (
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

//go:embed schema.json
var schemaJSON []byte

// node is one of Spack's JSON Schemas, as export.py writes it. A number is a place in the list of nodes.
type node struct {
	Types, Enum []string
	Min         *int
	// Pattern is for the text of a string, or for the names that Other describes.
	Pattern string
	Keys    []key
	Other   *int
	Closed  bool
	Items   int
	// A mapping must have every key of Required, and one of NeedsOne.
	Required, NeedsOne []string
	// Forms are alternatives. OnlyOne refuses a value that fits several of them, or of NeedsOne.
	Forms   []int
	OnlyOne bool
}

type key struct {
	Name string
	Is   int
}

var nodes = sync.OnceValue(func() (all []node) {
	if err := json.Unmarshal(schemaJSON, &all); err != nil {
		panic(err) // the file is generated, and every test reads it
	}
	return all
})

// top describes what stands under the wrapper of an environment.
func top() node { return nodes()[len(nodes())-1] }

func (n node) key(name string) (int, bool) {
	if i := slices.IndexFunc(n.Keys, func(k key) bool { return k.Name == name }); i >= 0 {
		return n.Keys[i].Is, true
	}
	return 0, false
}

func (n node) is(kind string) bool { return slices.Contains(n.Types, kind) }

var kindsOf = map[string][]tree.Kind{
	"string": {tree.String}, "null": {tree.Null}, "boolean": {tree.Bool}, "array": {tree.List}, "object": {tree.Map},
	// To JSON Schema, 4.0 is an integer.
	"integer": {tree.Int, tree.Float}, "number": {tree.Int, tree.Float},
}

// shape returns a new shape, which shares no part with any other and so may be amended.
func (n node) shape() *shape.Shape {
	switch {
	case n.Forms != nil:
		return n.union()
	case n.is("object"):
		return n.mapping()
	case n.Keys != nil: // a schema without a type takes any value that is no mapping
		s := n.mapping()
		s.Kinds = nil
		return s
	case n.is("array"):
		return shape.ListOf(nodes()[n.Items].shape())
	case n.Enum != nil:
		return shape.OneOf(shape.OnLoad, n.Enum...)
	}
	s := &shape.Shape{}
	for _, kind := range n.Types {
		s.Kinds = append(s.Kinds, kindsOf[kind]...)
	}
	if n.is("integer") {
		s.Rule = n.checkInteger
	}
	return s
}

func (n node) checkInteger(c *shape.Checker, value *tree.Node) {
	if number, _ := value.Number(); number != math.Trunc(number) || value.Kind == tree.Float && math.IsInf(number, 0) {
		c.Report(shape.OnLoad, value, check.WrongType, check.Subject(value)+" must be a whole number", "").OnValue = true
	} else if n.Min != nil {
		shape.AtLeast(*n.Min)(c, value)
	}
}

func (n node) mapping() *shape.Shape {
	s := shape.Mapping(shape.Never)
	if n.Closed {
		s.KeyStage = shape.OnLoad
	}
	for _, k := range n.Keys {
		s.Add(shape.Entry(k.Name, nodes()[k.Is].shape(), ""))
	}
	if n.Required != nil || n.NeedsOne != nil {
		s.Rule = n.checkRequired
	}
	switch {
	case n.Other == nil && n.Closed && n.Keys == nil:
		s.Keys = []*shape.Key{}
	case n.Other != nil:
		free := nodes()[*n.Other].shape()
		s.Free, s.IsFree, s.KeyStage = shape.Entry("<name>", withRule(free, checkSign), ""), isFreeIn(s, free), shape.OnLoad
		if n.Pattern != "" {
			matches := lazy.Pattern(n.Pattern)
			if s.IsFree = func(entry *tree.Node) bool { return matches().MatchString(entry.Key) }; !n.Closed {
				s.Free.Shape, s.IsFree = shape.Anything.With(onlyWhere(s.IsFree, free)), nil
			}
		}
	}
	return s
}

func onlyWhere(applies func(*tree.Node) bool, s *shape.Shape) shape.Rule {
	return func(c *shape.Checker, entry *tree.Node) {
		if applies(entry) {
			c.Check(entry, s)
		}
	}
}

// isFreeIn takes any name for the user's own, unless Spack refuses its value and the name is that of a
// misspelt or misplaced key. That is then the better thing to report.
func isFreeIn(s, free *shape.Shape) func(*tree.Node) bool {
	return func(entry *tree.Node) bool {
		return free.Takes(entry.Kind) || free.Named(entry.Key) == nil && check.Likely(entry.Key, s.Names()) == ""
	}
}

// withRule adds a rule to those of a shape.
func withRule(s *shape.Shape, rule shape.Rule) *shape.Shape {
	first := s.Rule
	if first == nil {
		return s.With(rule)
	}
	return s.With(func(c *shape.Checker, n *tree.Node) {
		first(c, n)
		rule(c, n)
	})
}

func (n node) checkRequired(c *shape.Checker, mapping *tree.Node) {
	if mapping.Kind != tree.Map {
		return
	}
	// A key that is only misspelt has its own error.
	isAbsent := func(name string) bool {
		return mapping.Get(name) == nil && !(n.Closed && slices.ContainsFunc(mapping.Children, func(entry *tree.Node) bool {
			_, isKnown := n.key(entry.Key)
			return !isKnown && check.Likely(entry.Key, []string{name}) != ""
		}))
	}
	present := slices.DeleteFunc(slices.Clone(n.NeedsOne), isAbsent)
	missing := slices.DeleteFunc(slices.Clone(n.Required), func(name string) bool { return !isAbsent(name) })
	const alone = "It checks each file alone, so a lower scope cannot supply that."
	switch {
	case len(missing) > 0:
		c.Report(shape.OnLoad, mapping, scoped.MissingKey, check.Subject(mapping)+" lacks "+check.CodeSeries(missing, "and"), alone)
	case n.NeedsOne != nil && len(present) == 0:
		c.Report(shape.OnLoad, mapping, scoped.MissingKey, check.Subject(mapping)+" lacks "+check.CodeSeries(n.NeedsOne, "or"), alone)
	case n.OnlyOne && len(present) > 1:
		c.Report(shape.OnLoad, mapping, check.BadValue, check.Subject(mapping)+" takes only one of "+check.CodeSeries(present, "and"), "")
	}
}

// union returns one shape for several forms. Spack's forms differ in type, except for some mappings and strings.
func (n node) union() *shape.Shape {
	var mappings, texts []node
	for _, i := range n.Forms {
		if form := nodes()[i]; form.is("object") {
			mappings = append(mappings, form)
		} else if form.is("string") || form.Enum != nil {
			texts = append(texts, form)
		}
	}
	s, rules := &shape.Shape{}, map[tree.Kind]shape.Rule{tree.String: textRule(texts)}
	if len(mappings) == 1 {
		s = mappings[0].mapping()
		rules[tree.Map] = s.Rule
	} else if len(mappings) > 1 {
		s, rules[tree.Map] = keysOfAll(mappings).mapping(), n.oneFormRule(mappings)
	}
	s.Kinds = nil
	for _, i := range n.Forms {
		form := &shape.Shape{Kinds: kindsOf["object"]}
		if !nodes()[i].is("object") {
			form = nodes()[i].shape()
		}
		for _, kind := range form.Kinds {
			if !slices.Contains(s.Kinds, kind) {
				s.Kinds = append(s.Kinds, kind)
			}
			if form.Rule != nil {
				rules[kind] = form.Rule
			}
		}
		if form.Item != nil {
			s.Item = form.Item
		}
	}
	return s.With(func(c *shape.Checker, value *tree.Node) {
		if rule := rules[value.Kind]; rule != nil {
			rule(c, value)
		}
	})
}

// textRule takes a string that fits one of the forms. The only pattern in them is a plain prefix.
func textRule(forms []node) shape.Rule {
	return func(c *shape.Checker, value *tree.Node) {
		var choices []string
		for _, form := range forms {
			if form.Enum == nil && strings.HasPrefix(value.Text, strings.TrimPrefix(form.Pattern, "^")) || slices.Contains(form.Enum, value.Text) {
				return
			}
			choices = append(choices, form.Enum...)
		}
		problem := c.WrongChoice(value, shape.OnLoad, choices)
		if value.Text == "yes" || value.Text == "no" {
			problem.Detail += " A boolean is written `true` or `false`."
		}
	}
}

// keysOfAll returns a mapping that takes the keys of every form. Where Spack has several, all are closed.
func keysOfAll(forms []node) node {
	all := node{Closed: true}
	for _, form := range forms {
		for _, k := range form.Keys {
			if _, seen := all.key(k.Name); !seen {
				all.Keys = append(all.Keys, k)
			}
		}
	}
	return all
}

// oneFormRule checks that a mapping's keys all belong to one form, and complete it.
func (n node) oneFormRule(forms []node) shape.Rule {
	all := keysOfAll(forms)
	return func(c *shape.Checker, mapping *tree.Node) {
		fitting := forms
		for _, entry := range mapping.Children {
			if _, isKnown := all.key(entry.Key); !isKnown {
				return // that has its own error
			}
			fitting = slices.DeleteFunc(slices.Clone(fitting), func(form node) bool {
				_, has := form.key(entry.Key)
				return !has
			})
			if len(fitting) == 0 {
				c.Report(shape.OnLoad, entry, check.BadValue, check.AsCode(entry.Key)+" cannot stand with the keys before it",
					"They belong to different forms of "+strings.Replace(check.Subject(mapping), "An", "an", 1)+".")
				return
			}
		}
		if n.OnlyOne && mapping.IsLeaf() {
			c.Report(shape.OnLoad, mapping, scoped.MissingKey, check.Subject(mapping)+" is empty", "")
			return
		}
		fitting[0].checkRequired(c, mapping)
	}
}
