package merge

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// Layers merges mappings given lowest first. The result shares every subtree
// that only one of them defines. It is never nil, and its root has no File.
func Layers(rules *Rules, roots ...*tree.Node) *tree.Node {
	return new(Merger).Layers(rules, roots...)
}

// Merger remembers its last merge, so that the next costs only what differs and
// returns the very same nodes for the rest.
type Merger struct {
	rules *Rules
	root  *mapping
}

// Layers gives the same result as the function of that name.
func (m *Merger) Layers(rules *Rules, roots ...*tree.Node) *tree.Node {
	if m.rules != rules {
		m.rules, m.root = rules, &mapping{}
	}
	parts := slices.Clone(roots)
	slices.Reverse(parts)
	return &tree.Node{Kind: tree.Map, Tag: tagOf(parts), Children: m.root.merge(rules, parts)}
}

// tagOf returns the highest tag of some mappings, so that adding a key to a tagged mapping keeps its tag.
func tagOf(parts []*tree.Node) string {
	for _, part := range parts {
		if part.Tag != "" {
			return part.Tag
		}
	}
	return ""
}

// slot is one key of a merged mapping.
type slot struct {
	// inputs are its definitions, highest first.
	inputs []*tree.Node
	result *tree.Node
	// below is the merge of its mappings, if it has been one.
	below *mapping
}

// combine works out the slot's result from its inputs.
func (s *slot) combine(rules *Rules) {
	first := s.inputs[0]
	if len(s.inputs) == 1 && (rules.Respell == nil || first.Kind != tree.Map) {
		s.result, s.below = first, nil
		return
	}
	if s.below != nil && slices.Equal(s.below.inputs, s.inputs) {
		s.result = s.below.result
		return
	}

	parts, history := rules.judge(s.inputs)
	winner, children := parts[0], parts[0].Children
	switch {
	case winner.Kind == tree.Map:
		if s.below == nil {
			s.below = &mapping{}
		}
		children = s.below.merge(rules, parts)
	case len(parts) > 1:
		children = rules.join(parts)
	}

	s.result = winner
	if len(s.inputs) > 1 || !slices.Equal(children, winner.Children) {
		s.result = winner.Clone()
		s.result.Key, s.result.Children, s.result.History, s.result.Tag = first.Key, children, history, tagOf(parts)
	}
	if winner.Kind == tree.Map {
		s.below.inputs, s.below.result = s.inputs, s.result
	}
}

// judge returns the definitions that make up the value, winner first, and the winner's history.
func (r *Rules) judge(inputs []*tree.Node) (parts []*tree.Node, history []tree.Definition) {
	first := 0
	if r.MappingsWin {
		first = max(slices.IndexFunc(inputs, func(n *tree.Node) bool { return n.Kind == tree.Map }), 0)
	}
	winner := inputs[first]
	parts = inputs[first : first+1 : first+1]

	combined := tree.Overridden
	if winner.Kind == tree.Map {
		combined = tree.Merged
	} else if winner.Kind == tree.List && r.ItemKey != nil {
		combined = tree.Joined
	}

	history = make([]tree.Definition, 0, len(inputs)-1)
	for i, input := range inputs {
		fate := combined
		switch {
		case i == first:
			history = append(history, winner.History...)
		case i < first:
			fate = tree.Ignored
		case input.Kind != winner.Kind && !combined.Lost():
			fate = tree.Overridden
			if !r.MappingsWin {
				combined = tree.Overridden
			}
		case !combined.Lost():
			parts = append(parts, input)
		case input.File == inputs[i-1].File:
			fate = tree.Repeated
		}
		if i != first {
			history = tree.AppendHistory(history, input, fate)
		}
		if input.Has(tree.Override) && !fate.Lost() {
			combined = tree.Cut
		} else if input.Tag != "" && !fate.Lost() {
			combined = tree.Overridden
		}
	}
	return parts, history
}

// join returns the items of lists given highest first. A dropped repeat goes
// into the history of the item that it equals.
func (r *Rules) join(lists []*tree.Node) []*tree.Node {
	total := 0
	for _, part := range lists {
		total += len(part.Children)
	}
	items := make([]*tree.Node, 0, total)
	type kept struct {
		index, list int
		cloned      bool
	}
	byKey := make(map[string]kept, total-len(lists[len(lists)-1].Children))
	for list, part := range lists {
		for _, item := range part.Children {
			key := r.ItemKey(item)
			same, found := byKey[key]
			if !found || same.list == list {
				if !found && key != "" && list < len(lists)-1 { // nothing is below the last list
					byKey[key] = kept{index: len(items), list: list}
				}
				items = append(items, item)
				continue
			}
			if !same.cloned {
				items[same.index] = items[same.index].Clone()
				items[same.index].History = slices.Clip(items[same.index].History)
				same.cloned = true
				byKey[key] = same
			}
			items[same.index].History = tree.AppendHistory(items[same.index].History, item, tree.Overridden)
		}
	}
	return items
}
