// Package shape says which keys and values a config may hold. One description
// serves the checks, completion and the sentence that explains a key.
//
// A dialect writes its shapes as a table, or takes them from its defaults with Of.
// A shape must not change once it has been checked against.
package shape

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// Stage is when a tool notices a fault.
type Stage uint8

const (
	// OnLoad refuses the file.
	OnLoad Stage = iota
	// AtBuild stops the tool when it puts the merged config to work.
	AtBuild
	// InUse stops the tool only if it comes to use the value, which files alone do not tell.
	InUse
	// Never leaves the user to find out.
	Never
	// Unchecked is for a type that is only usual: another one is no fault.
	Unchecked
)

// Shape describes the values that can stand in one place.
type Shape struct {
	// Kinds are the types taken; none means any.
	Kinds []tree.Kind
	// Choices are the strings taken, if they are limited.
	Choices []string
	// Keys are a mapping's named entries, and Free describes any other. With neither, all are taken.
	Keys []*Key
	Free *Key
	// IsFree, if set, says which of the other entries Free describes.
	IsFree func(entry *tree.Node) bool
	// Item describes a list's items.
	Item *Shape
	// Rule checks what the fields above cannot say, on a value of the right type.
	Rule Rule

	// These say when the tool notices a wrong type, a wrong choice and an unknown key.
	KindStage, ChoiceStage, KeyStage Stage
	// Survives, if set, picks out the values of a wrong type that the tool never notices.
	Survives func(*tree.Node) bool

	// index is shared by the copies that have the same Keys. It is nil where there are none.
	index *keyIndex
}

// Rule reports what is wrong with a value.
type Rule func(*Checker, *tree.Node)

// Key is one entry of a mapping.
type Key struct {
	// Name is written `<name>` where the user chooses it.
	Name  string
	Shape *Shape
	About string
	// Default is the value that the tool has for it, if that is known.
	Default *tree.Node
	// InEffect, if set, judges the value that wins the merge. Only CheckInEffect applies it.
	InEffect Rule
	// Hidden keeps it out of suggestions and completion, as befits an old name.
	Hidden bool
}

// Entry returns a described key.
func Entry(name string, s *Shape, about string) *Key { return &Key{Name: name, Shape: s, About: about} }

// Hide sets Hidden, and returns the key.
func (k *Key) Hide() *Key {
	k.Hidden = true
	return k
}

func isPlaceholder(name string) bool {
	return strings.HasPrefix(name, "<") && strings.HasSuffix(name, ">")
}

// Anything takes every value.
var Anything = &Shape{}

// OfKind takes values of these types.
func OfKind(kinds ...tree.Kind) *Shape { return &Shape{Kinds: kinds} }

// ListOf takes a list of such items.
func ListOf(item *Shape) *Shape { return &Shape{Kinds: []tree.Kind{tree.List}, Item: item} }

// OneOf takes these strings. The tool notices another at the stage.
func OneOf(noticed Stage, choices ...string) *Shape {
	return &Shape{Kinds: []tree.Kind{tree.String}, Choices: choices, ChoiceStage: noticed}
}

// Mapping takes these keys, of which one may have a free name. The tool notices any other at the stage.
func Mapping(noticed Stage, keys ...*Key) *Shape {
	s := &Shape{Kinds: []tree.Kind{tree.Map}, KeyStage: noticed}
	for _, key := range keys {
		if isPlaceholder(key.Name) {
			s.Free = key
		} else {
			s.Add(key)
		}
	}
	return s
}

// Or returns a copy that takes more types.
func (s Shape) Or(kinds ...tree.Kind) *Shape {
	s.Kinds = slices.Concat(s.Kinds, kinds)
	return &s
}

// With returns a copy that has the rule.
func (s Shape) With(rule Rule) *Shape {
	s.Rule = rule
	return &s
}

// Surviving returns a copy whose values of a wrong type do not stop the tool if they pass the test.
func (s Shape) Surviving(test func(*tree.Node) bool) *Shape {
	s.Survives = test
	return &s
}

// Noticed returns a copy in which no fault, at any depth, is noticed before the stage.
func (s Shape) Noticed(earliest Stage) *Shape {
	s.KindStage, s.ChoiceStage, s.KeyStage = max(s.KindStage, earliest), max(s.ChoiceStage, earliest), max(s.KeyStage, earliest)
	later := func(key Key) *Key {
		key.Shape = key.Shape.Noticed(earliest)
		return &key
	}
	keys := s.Keys
	s.Keys, s.index = nil, nil
	for _, key := range keys {
		s.Add(later(*key))
	}
	if s.Free != nil {
		s.Free = later(*s.Free)
	}
	if s.Item != nil {
		s.Item = s.Item.Noticed(earliest)
	}
	return &s
}

// Takes reports whether a value can have the type.
func (s *Shape) Takes(kind tree.Kind) bool {
	return len(s.Kinds) == 0 || slices.Contains(s.Kinds, kind)
}

// String names the types taken: "a string or a number".
func (s *Shape) String() string {
	var names []string
	for _, kind := range s.Kinds {
		switch {
		case kind == tree.Int && s.Takes(tree.Float):
		case kind == tree.Float:
			names = append(names, "a number")
		case kind == tree.List && s.Item != nil && len(s.Item.Kinds) == 1:
			names = append(names, "a list of "+s.Item.Kinds[0].String()+"s")
		default:
			names = append(names, check.WithArticle(kind.String()))
		}
	}
	if len(names) == 0 {
		return "anything"
	}
	return check.Series(names, "or")
}

// likeScalar is the shape of every default that is no mapping.
var likeScalar = &Shape{KindStage: Unchecked, Kinds: []tree.Kind{
	tree.String, tree.Null, tree.Bool, tree.Int, tree.Float, tree.Date, tree.Binary, tree.List,
}}

// Of returns the keys that a config of defaults has, and judges no types. Any key
// may stand below an empty mapping, a scalar, a list or a tagged value.
func Of(defaults *tree.Node) *Shape {
	if !defaults.Is(tree.Map) || defaults.Tag != "" {
		return likeScalar
	}
	s := Mapping(Never)
	s.KindStage = Unchecked
	keys := make([]Key, len(defaults.Children))
	s.Keys = slices.Grow(s.Keys, len(keys))
	for i, entry := range defaults.Children {
		keys[i] = Key{Name: entry.Key, Shape: Of(entry), Default: entry}
		s.Add(&keys[i])
	}
	return s
}
