package shape

import (
	"cmp"
	"strconv"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// keyIndex finds a mapping's keys by name. Only a fault needs more than byName, so the rest is made late.
type keyIndex struct {
	// byName has each key under its name and, where no other has that, under its name with hyphens. It is nil for few keys.
	byName map[string]*Key

	namesOnce  sync.Once
	names      check.Names
	placesOnce sync.Once
	places     *placeIndex
}

// mostScanned is how many keys a mapping has before a map finds them. Most have few, and a run builds far more than it asks.
const mostScanned = 32

// Add appends a named key to a mapping.
func (s *Shape) Add(key *Key) {
	if s.index == nil {
		s.index = &keyIndex{}
	}
	if s.Keys = append(s.Keys, key); len(s.Keys) <= mostScanned {
		return
	}
	added := s.Keys[len(s.Keys)-1:]
	if s.index.byName == nil {
		s.index.byName, added = make(map[string]*Key, 3*mostScanned), s.Keys
	}
	for _, key := range added {
		s.index.byName[key.Name] = key
		if alike := check.Hyphenated(key.Name); s.index.byName[alike] == nil {
			s.index.byName[alike] = key
		}
	}
}

// Alike returns the key of this name, or else one that differs only in `-` and `_`, or nil.
func (s *Shape) Alike(name string) (alike *Key) {
	if s.index != nil && s.index.byName != nil {
		if key := s.index.byName[name]; key != nil {
			return key
		}
		return s.index.byName[check.Hyphenated(name)]
	}
	for _, key := range s.Keys {
		if key.Name == name {
			return key
		}
		if alike == nil && differsInSeparators(key.Name, name) {
			alike = key
		}
	}
	return alike
}

func differsInSeparators(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if a[i] != b[i] && (a[i] != '-' || b[i] != '_') && (a[i] != '_' || b[i] != '-') {
			return false
		}
	}
	return true
}

// Named returns the key of exactly this name, or nil.
func (s *Shape) Named(name string) *Key {
	if key := s.Alike(name); key != nil && key.Name == name {
		return key
	}
	return nil
}

// Names lists the keys that may be suggested.
func (s *Shape) Names() []string {
	var names []string
	for _, key := range s.Keys {
		if !key.Hidden {
			names = append(names, key.Name)
		}
	}
	return names
}

// nearest returns the key that a name most likely misspells, as check.Nearest does.
func (s *Shape) nearest(name string) (nearest string, sure bool) {
	if s.index == nil {
		return "", false
	}
	s.index.namesOnce.Do(func() { s.index.names = check.IndexNames(s.Names()) })
	return s.index.names.Nearest(name)
}

// hasKeys reports whether a mapping's entries are described.
func (s *Shape) hasKeys() bool { return s.Keys != nil || s.Free != nil }

// Find returns the key that describes a path, or nil. A list's index may be left out,
// and a name may differ in `-` and `_`.
func (s *Shape) Find(path tree.Path) *Key { return s.find(path, (*Shape).Alike) }

// FindExactly is Find for a tool to which `-` and `_` make different keys.
func (s *Shape) FindExactly(path tree.Path) *Key { return s.find(path, (*Shape).Named) }

func (s *Shape) find(path tree.Path, keyIn func(*Shape, string) *Key) *Key {
	found := &Key{Shape: s}
	for _, step := range path {
		if item := found.Shape.Item; item != nil {
			found = Entry(found.Name, item, found.About)
			if _, err := strconv.Atoi(step.Name()); err == nil {
				continue
			}
		}
		if found = cmp.Or(keyIn(found.Shape, step.Key), found.Shape.Free); found == nil {
			break
		}
	}
	return found
}

// Fit counts how many of an entry's first keys the shape names.
func (s *Shape) Fit(entry *tree.Node) int {
	const most = 32
	count, entries := 0, entry.Entries()
	for _, child := range entries[:min(len(entries), most)] {
		if s.Alike(child.Key) != nil {
			count++
		}
	}
	return count
}

// couldBe reports whether an entry's value looks like one of this shape.
func (s *Shape) couldBe(entry *tree.Node) bool {
	return entry.Kind == tree.Null || s.Takes(entry.Kind) &&
		(entry.Kind != tree.Map || entry.IsLeaf() || s.Keys == nil || s.Free != nil && !s.Free.Hidden || s.Fit(entry) > 0)
}

// Complete lists the keys that can stand under a path.
func (s *Shape) Complete(parent tree.Path, syntax *yaml.Syntax) []api.Completion {
	const most, length = 1000, 60
	found := s.Find(parent)
	if found == nil {
		return nil
	}
	var completions []api.Completion
	for _, key := range cmp.Or(found.Shape.Item, found.Shape).Keys {
		if key.Hidden || len(completions) == most {
			continue
		}
		value := key.Shape
		completion := api.Completion{
			Key: syntax.WriteKey(cmp.Or(key.Default, &tree.Node{Key: key.Name})), About: key.About,
			Parent: !value.Takes(tree.String) && (value.Takes(tree.Map) || value.Takes(tree.List)),
		}
		if key.Default != nil && key.Default.Kind != tree.Map {
			completion.Default = report.Brief(syntax, key.Default, length)
		}
		completions = append(completions, completion)
	}
	return completions
}
