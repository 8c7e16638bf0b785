package merge

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// wide is the number of entries from which finding every key's slot again is felt in a key press.
const wide = 2048

// suitsOverlay reports whether a small top part lies on a wide rest. Respelt keys
// rule it out, because there the top part can change how the others join.
func suitsOverlay(rules *Rules, parts []*tree.Node) bool {
	entries := 0
	for _, part := range parts {
		entries += len(part.Children)
	}
	return rules.Respell == nil && entries >= wide && len(parts[0].Children) <= entries/16
}

// overlay merges the top part into the finished merge of the others, so that
// typing a new key into it costs only its own entries and one copy.
type overlay struct {
	rest flatMerge
	// below keeps the merges under the top part's keys.
	below map[string]*mapping
}

func (o *overlay) merge(rules *Rules, parts []*tree.Node) []*tree.Node {
	rest := o.rest.merge(rules, parts[1:])
	var children, added []*tree.Node
	var taken []int
	if !rules.HigherKeysFirst {
		children = slices.Clone(rest)
	}
	below := map[string]*mapping{}
	for _, child := range parts[0].Children {
		key := child.TypedKey()
		s, i := slot{inputs: []*tree.Node{child}, below: o.below[key]}, o.rest.find(key)
		if i >= 0 {
			s.inputs, taken = append(s.inputs, o.rest.slots[i].inputs...), append(taken, i)
		}
		if s.combine(rules); s.below != nil {
			below[key] = s.below
		}
		if i >= 0 && !rules.HigherKeysFirst {
			children[i] = s.result
		} else {
			added = append(added, s.result)
		}
	}
	o.below = below
	if !rules.HigherKeysFirst {
		return append(children, added...)
	}

	slices.Sort(taken)
	children, from := slices.Grow(added, len(rest)), 0
	for _, i := range taken {
		children, from = append(children, rest[from:i]...), i+1
	}
	return append(children, rest[from:]...)
}

// find returns the slot of a key in a wide mapping, or -1.
func (m *flatMerge) find(key string) int {
	i, found := m.claimed[key]
	switch {
	case !found:
		return -1
	case m.renumbered != nil:
		return int(m.renumbered[i] - 1)
	}
	return int(i)
}
