package yaml

import "github.com/confblame/confblame/core/tree"

// entries is a mapping under construction, in a list that has room for all of it.
// As in a Python dict, a repeated key keeps its first place and takes its last value.
type entries struct {
	list []*tree.Node
	// places has the place of each TypedKey, plus one, if the list is long.
	places map[string]int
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
	return e.places[n.TypedKey()] - 1
}

// put adds an entry, and returns the one that it replaces, if any.
func (e *entries) put(n *tree.Node) (replaced *tree.Node) {
	if i := e.find(n); i >= 0 {
		replaced, e.list[i] = e.list[i], n
		return replaced
	}
	e.list = append(e.list, n)
	if e.places == nil && cap(e.list) >= indexFrom {
		e.places = make(map[string]int, cap(e.list))
	}
	if e.places != nil {
		e.places[n.TypedKey()] = len(e.list)
	}
	return nil
}
