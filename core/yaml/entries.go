package yaml

import "github.com/confblame/confblame/core/tree"

// entries is a mapping under construction, in a list that has room for all of it.
// As in a Python dict, a repeated key keeps its first place and takes its last value.
type entries struct {
	list []*tree.Node
	// places indexes the string keys of a long list, and others the rest of its keys.
	places map[string]int
	others map[typedKey]int
}

type typedKey struct {
	kind tree.Kind
	text string
}

// indexFrom is the length from which an index beats a search.
const indexFrom = 32

// find returns the place of the entry with the same key, or -1.
func (e *entries) find(n *tree.Node) int {
	if e.places == nil {
		for i, entry := range e.list {
			if entry.Key == n.Key && entry.KeyKind == n.KeyKind {
				return i
			}
		}
		return -1
	}
	if n.KeyKind == tree.String {
		return e.places[n.Key] - 1
	}
	return e.others[typedKey{n.KeyKind, n.Key}] - 1
}

// put adds an entry, and returns the one that it replaces, if any.
func (e *entries) put(n *tree.Node) (replaced *tree.Node) {
	if i := e.find(n); i >= 0 {
		replaced, e.list[i] = e.list[i], n
		return replaced
	}
	e.list = append(e.list, n)
	if e.places == nil && cap(e.list) >= indexFrom {
		e.places, e.others = make(map[string]int, cap(e.list)), map[typedKey]int{}
	}
	switch {
	case e.places == nil:
	case n.KeyKind == tree.String:
		e.places[n.Key] = len(e.list)
	default:
		e.others[typedKey{n.KeyKind, n.Key}] = len(e.list)
	}
	return nil
}
