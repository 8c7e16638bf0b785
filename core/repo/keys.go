package repo

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// key is a long flag that describes a stack.
type key struct {
	name  string
	shape *shape.Shape
	// apply is called as often as the flag would be given.
	apply func(s *stack.Stack, value string)
}

// stackKeys lists the flags of every dialect, each once.
func (r Reader) stackKeys() []key {
	var names []string
	for _, d := range r.Dialects {
		names = append(names, d.Name)
	}
	isSwitch := shape.OfKind(tree.Bool)
	keys := []key{
		{"dialect", shape.OneOf(shape.OnLoad, names...), func(s *stack.Stack, name string) { s.Dialect = name }},
		{"tool-version", text(nil), func(s *stack.Stack, version string) { s.ToolVersion = version }},
		{"defaults", isSwitch, func(s *stack.Stack, on string) { s.Defaults = new(on == "true") }},
		{"no-defaults", isSwitch, func(s *stack.Stack, on string) { s.Defaults = new(on != "true") }},
		{"no-validate", isSwitch, func(s *stack.Stack, on string) { s.Validate = new(on != "true") }},
		{"allow", repeatable(text(isDottedKey)), func(s *stack.Stack, key string) { s.Allow = append(s.Allow, key) }},
		{"skip", repeatable(text(r.exists(api.SourceKind{}))), func(s *stack.Stack, file string) { s.Off = append(s.Off, stack.Clean(file)) }},
	}
	add := func(k key) {
		if !slices.ContainsFunc(keys, func(other key) bool { return other.name == k.name }) {
			keys = append(keys, k)
		}
	}
	for _, name := range []string{stack.Config, stack.Reference, stack.Schema} {
		add(r.sourceKey(api.SourceKind{Flag: api.Flag{Name: name}}))
	}
	for _, d := range r.Dialects {
		for _, kind := range d.SourceKinds {
			add(r.sourceKey(kind))
		}
		for _, option := range d.AllOptions() {
			add(optionKey(option))
		}
	}
	return keys
}

func (r Reader) sourceKey(kind api.SourceKind) key {
	takes := repeatable(text(r.exists(kind)))
	if kind.Labelled {
		takes = pairs(r.exists(kind))
	} else if (stack.Source{Kind: kind.Name}).IsSetting() {
		takes = repeatable(text(nil))
	}
	return key{kind.Name, takes, func(s *stack.Stack, value string) {
		s.Sources = append(s.Sources, stack.Source{Kind: kind.Name, Value: value})
	}}
}

func optionKey(option api.Option) key {
	switch option.Type {
	case api.Switch:
		return key{option.Name, shape.OfKind(tree.Bool), func(s *stack.Stack, on string) { s.SetOption(option.Name, on == "true") }}
	case api.Names:
		return key{option.Name, pairs(nil), func(s *stack.Stack, pair string) {
			name, value, _ := strings.Cut(pair, "=")
			s.SetVar(name, value)
		}}
	}
	return key{option.Name, text(nil), func(s *stack.Stack, value string) { s.SetOption(option.Name, value) }}
}

// text takes what a flag would, so also what YAML reads as a number, such as the version 2023.10.
func text(rule shape.Rule) *shape.Shape {
	return &shape.Shape{Rule: func(c *shape.Checker, n *tree.Node) {
		switch {
		case !n.IsScalar() || n.Kind == tree.Null:
			c.WrongType(n, shape.OfKind(tree.String))
		case n.Text == "" || n.Text == stack.Stdin:
			c.Report(shape.OnLoad, n, check.BadValue, check.Subject(n)+" names nothing", "It cannot be empty, nor stand for standard input.").OnValue = true
		case rule != nil:
			rule(c, n)
		}
	}}
}

// repeatable takes one value or a list of them.
func repeatable(one *shape.Shape) *shape.Shape {
	return &shape.Shape{Item: one, Rule: func(c *shape.Checker, n *tree.Node) {
		if n.Kind != tree.List {
			c.Check(n, one)
		}
	}}
}

// pairs takes `NAME=VALUE`, a list of those, or a mapping.
func pairs(rule shape.Rule) *shape.Shape {
	one := text(func(c *shape.Checker, n *tree.Node) {
		if name, _, found := strings.Cut(textOf(n), "="); !found || name == "" {
			c.Report(shape.OnLoad, n, check.BadValue, check.Subject(n)+" must be `NAME=VALUE`", "").OnValue = true
		} else if rule != nil {
			rule(c, n)
		}
	})
	return &shape.Shape{Item: one, Free: shape.Entry("<name>", one, ""), Rule: func(c *shape.Checker, n *tree.Node) {
		if n.IsScalar() {
			c.Check(n, one)
		}
	}}
}

func isDottedKey(c *shape.Checker, n *tree.Node) {
	if _, err := tree.ParsePath(textOf(n)); err != nil {
		c.Report(shape.OnLoad, n, check.BadValue, "`allow` takes dotted keys", "The "+err.Error()+".").OnValue = true
	}
}

// textOf returns a scalar as the argument of a flag. An entry of a mapping of pairs has its name before it.
func textOf(n *tree.Node) string {
	text := n.Raw
	if n.Kind == tree.String || n.Kind == tree.Bool {
		text = n.Text
	}
	const depthOfPair = 4 // stacks, the stack, the flag and the name
	if at := n.WrittenPath(); len(at) == depthOfPair && !at[depthOfPair-1].InList {
		if n.KeyKind == tree.Null {
			return "~=" + text
		}
		return n.Key + "=" + text
	}
	return text
}

func valuesOf(entry *tree.Node) (values []string) {
	if entry.IsScalar() {
		return []string{textOf(entry)}
	}
	for _, n := range entry.Children {
		values = append(values, textOf(n))
	}
	return values
}
