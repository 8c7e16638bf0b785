package merge

import (
	"slices"

	"github.com/confblame/confblame/core/parallel"
	"github.com/confblame/confblame/core/tree"
)

// Merger remembers its last merge, so that the next costs only what differs and
// returns the very same nodes for the rest.
type Merger struct {
	rules *Rules
	root  *mapping
}

// Layers merges mappings given lowest first, reusing what it can of the last merge.
func (m *Merger) Layers(rules *Rules, roots ...*tree.Node) *tree.Node {
	if m.rules != rules {
		m.rules, m.root = rules, &mapping{}
	}
	parts := slices.Clone(roots)
	slices.Reverse(parts)
	return &tree.Node{Kind: tree.Map, Tag: tagOf(parts), Children: m.root.merge(rules, parts)}
}

// mapping is the merge of several mappings, kept for the next one.
type mapping struct {
	// inputs and result are those of the slot that holds it.
	inputs []*tree.Node
	result *tree.Node

	flat    flatMerge
	overlay *overlay
}

// merge returns the entries of parts, which come highest first.
func (m *mapping) merge(rules *Rules, parts []*tree.Node) []*tree.Node {
	if !suitsOverlay(rules, parts) {
		m.overlay = nil
		return m.flat.merge(rules, parts)
	}
	if m.overlay == nil {
		m.flat, m.overlay = flatMerge{}, &overlay{}
	}
	return m.overlay.merge(rules, parts)
}

func (m *flatMerge) merge(rules *Rules, parts []*tree.Node) []*tree.Node {
	if slices.EqualFunc(m.parts, parts, sameKeys) {
		m.replaceValues(rules, parts)
	} else {
		m.rebuild(rules, parts)
	}
	m.parts = parts
	return m.children
}

func sameKeys(a, b *tree.Node) bool {
	return a == b || slices.EqualFunc(a.Children, b.Children, func(a, b *tree.Node) bool {
		return a.Key == b.Key && a.KeyKind == b.KeyKind
	})
}

// replaceValues handles the usual edit, which changes no key: only the slots of
// the changed parts are visited, however wide the mapping is.
func (m *flatMerge) replaceValues(rules *Rules, parts []*tree.Node) {
	var changed []int32
	for p, part := range parts {
		if part == m.parts[p] {
			continue
		}
		for c, child := range part.Children {
			at := m.places[p][c]
			s := &m.slots[at.slot]
			if s.result != nil {
				// The old list may be held by the slot's own merge, as the mark of what it was made from.
				s.inputs, s.result = slices.Clone(s.inputs), nil
				changed = append(changed, at.slot)
			}
			s.inputs[at.rank] = child
		}
	}
	if len(changed) > 0 {
		m.children = slices.Clone(m.children)
	}
	for _, i := range changed {
		m.slots[i].combine(rules)
		m.children[i] = m.slots[i].result
	}
}

// rebuild gives the keys new slots, which take over the merges below the old ones.
func (m *flatMerge) rebuild(rules *Rules, parts []*tree.Node) {
	var earlier map[string]*mapping
	for _, s := range m.slots {
		if s.below != nil {
			if earlier == nil {
				earlier = map[string]*mapping{}
			}
			earlier[s.inputs[0].TypedKey()] = s.below
		}
	}

	m.assignSlots(rules, parts)
	m.children = make([]*tree.Node, len(m.slots))
	fill := func(i int) {
		s := &m.slots[i]
		if earlier != nil {
			s.below = earlier[s.inputs[0].TypedKey()]
		}
		s.combine(rules)
		m.children[i] = s.result
	}
	// Only the top level is spread over the cores: each of its keys may hold much.
	if len(parts) > 1 && parts[0].Parent == nil && len(m.slots) < wide {
		parallel.Each(len(m.slots), fill)
		return
	}
	for i := range m.slots {
		fill(i)
	}
}
