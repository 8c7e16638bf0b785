package fix

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// keyIndex is a set of keys as a tree: by file, then by each step, in any spelling.
type keyIndex struct {
	isKey bool
	below map[string]*keyIndex
}

func indexKeys(keys []Key) *keyIndex {
	index := &keyIndex{}
	for _, key := range keys {
		index.add(key)
	}
	return index
}

func (k Key) steps() []string {
	steps := []string{k.File}
	for _, step := range k.Path {
		steps = append(steps, check.Fold(step.Name()))
	}
	return steps
}

func (x *keyIndex) add(key Key) {
	for _, step := range key.steps() {
		if x.below == nil {
			x.below = map[string]*keyIndex{}
		}
		if x.below[step] == nil {
			x.below[step] = &keyIndex{}
		}
		x = x.below[step]
	}
	x.isKey = true
}

// follow stops at the first listed key on the way to this one. It returns nil where the way leaves the index.
func (x *keyIndex) follow(key Key) *keyIndex {
	for _, step := range key.steps() {
		if x = x.below[step]; x == nil || x.isKey {
			break
		}
	}
	return x
}

// holds reports whether a key is a listed one or lies below one.
func (x *keyIndex) holds(key Key) bool {
	found := x.follow(key)
	return found != nil && found.isKey
}

// take is holds, and strikes the listed key off.
func (x *keyIndex) take(key Key) bool {
	held := x.holds(key)
	if held {
		x.follow(key).isKey = false
	}
	return held
}

// explains reports whether a merged value is written at or below a listed key, or is
// an empty parent of one. Going by where values are written needs no knowledge of
// where a dialect puts them.
func (x *keyIndex) explains(n *tree.Node) bool {
	if n == nil || n.Written().File == nil {
		return false
	}
	found := x.follow(Key{File: n.Written().File.Name, Path: n.WrittenPath()})
	return found != nil && (found.isKey || n.Kind == tree.Null || n.Kind == tree.Map && n.IsLeaf())
}

// otherChange returns a value that differs between two merged trees although no listed key
// explains it, or nil. Either tree may be nil.
func (x *keyIndex) otherChange(before, after *tree.Node) *tree.Node {
	isParent := func(n *tree.Node) bool { return n.Is(tree.Map) && !n.IsLeaf() }
	switch {
	case before == after:
		return nil
	case isParent(before) || isParent(after):
		return x.otherChangeBelow(before, after)
	case tree.Equal(before, after) || x.explains(before) || x.explains(after):
		return nil
	case before.Is(tree.List) && after.Is(tree.List):
		return x.otherChangeInList(before, after)
	case before == nil:
		return after
	}
	return before
}

// otherChangeBelow compares a mapping with what stands in its place, entry by entry,
// since one mapping holds the values of many layers.
func (x *keyIndex) otherChangeBelow(before, after *tree.Node) *tree.Node {
	for _, n := range []*tree.Node{before, after} {
		if n != nil && n.Kind != tree.Map {
			if x.explains(before) || x.explains(after) {
				return nil
			}
			return n
		}
	}
	for _, old := range before.Entries() {
		if n := x.otherChange(old, after.Get(old.Key)); n != nil {
			return n
		}
	}
	for _, entry := range after.Entries() {
		if before.Get(entry.Key) != nil {
			continue
		}
		if n := x.otherChange(nil, entry); n != nil {
			return n
		}
	}
	return nil
}

func (x *keyIndex) otherChangeInList(before, after *tree.Node) *tree.Node {
	olds, news := before.Children, after.Children
	if len(olds) != len(news) {
		olds, news = slices.DeleteFunc(slices.Clone(olds), x.explains), slices.DeleteFunc(slices.Clone(news), x.explains)
	}
	if len(olds) != len(news) {
		return before
	}
	for i := range olds {
		if n := x.otherChange(olds[i], news[i]); n != nil {
			return n
		}
	}
	return nil
}
