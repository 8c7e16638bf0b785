package merge

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// flatMerge gives every key of every part a slot.
type flatMerge struct {
	// parts are the mappings, highest first; places[p][c] is where a part's child went.
	parts  []*tree.Node
	places [][]place
	// slots and children are in the order of the result.
	slots    []slot
	children []*tree.Node
	// claimed numbers the keys of a wide mapping, and renumbered has the slot of each number, plus one.
	claimed    map[string]int32
	renumbered []int32
}

// place is a position in a slot's inputs.
type place struct{ slot, rank int32 }

// assignSlots decides which entries are the same key, and in which order the keys come.
func (m *flatMerge) assignSlots(rules *Rules, parts []*tree.Node) {
	entries, widest := 0, 0
	for _, part := range parts {
		entries, widest = entries+len(part.Children), max(widest, len(part.Children))
	}

	keys := newKeySet(widest, entries)
	places := make([]place, 0, entries)
	sizes := make([]int32, 0, widest)
	m.places = make([][]place, len(parts))
	var unclaimed []string
	claiming := slices.All(parts)
	if rules.LowestSpelling {
		claiming = slices.Backward(parts)
	}
	for p, part := range claiming {
		for _, child := range part.Children {
			key := child.TypedKey()
			i := keys.find(key)
			if i < 0 && rules.Respell != nil {
				other := rules.Respell(key)
				if i = keys.find(other); i < 0 && other != key && len(parts) > 1 {
					unclaimed = append(unclaimed, other)
				}
			}
			if i < 0 {
				i, sizes = keys.add(key), append(sizes, 0)
			}
			places = append(places, place{slot: i, rank: sizes[i]})
			sizes[i]++
		}
		m.places[p] = places[len(places)-len(part.Children):]
	}
	if rules.LowestSpelling {
		for i, at := range places {
			places[i].rank = sizes[at.slot] - 1 - at.rank
		}
	}
	m.claimed, m.renumbered = nil, nil
	if entries >= wide/2 {
		m.claimed = keys.many
	}
	// Whether two spellings join depends on their order. Where they stayed apart, that order
	// is kept, so that the written result reads back the same.
	apart := slices.ContainsFunc(unclaimed, func(other string) bool { return keys.find(other) >= 0 })
	if !rules.HigherKeysFirst && len(parts) > 1 && !apart {
		sizes = m.orderLowestFirst(sizes)
	}

	m.slots = make([]slot, len(sizes))
	inputs := make([]*tree.Node, entries)
	for i, size := range sizes {
		m.slots[i].inputs, inputs = inputs[:size:size], inputs[size:]
	}
	for p, part := range parts {
		for c, child := range part.Children {
			at := m.places[p][c]
			m.slots[at.slot].inputs[at.rank] = child
		}
	}
}

// orderLowestFirst renumbers the slots as the parts introduce them from below, and returns their sizes.
func (m *flatMerge) orderLowestFirst(sizes []int32) []int32 {
	ordered := make([]int32, 0, len(sizes))
	numberPlusOne := make([]int32, len(sizes))
	for _, places := range slices.Backward(m.places) {
		for c, at := range places {
			if numberPlusOne[at.slot] == 0 {
				ordered = append(ordered, sizes[at.slot])
				numberPlusOne[at.slot] = int32(len(ordered))
			}
			places[c].slot = numberPlusOne[at.slot] - 1
		}
	}
	if m.claimed != nil {
		m.renumbered = numberPlusOne
	}
	return ordered
}

// keySet numbers keys. Most mappings are so small that scanning beats hashing.
type keySet struct {
	few  []string
	many map[string]int32
}

func newKeySet(atLeast, atMost int) keySet {
	if atMost <= 32 {
		return keySet{few: make([]string, 0, atMost)}
	}
	return keySet{many: make(map[string]int32, atLeast)}
}

func (s *keySet) find(key string) int32 {
	if s.many == nil {
		return int32(slices.Index(s.few, key))
	}
	if i, found := s.many[key]; found {
		return i
	}
	return -1
}

func (s *keySet) add(key string) int32 {
	if s.many == nil {
		s.few = append(s.few, key)
		return int32(len(s.few) - 1)
	}
	i := int32(len(s.many))
	s.many[key] = i
	return i
}
