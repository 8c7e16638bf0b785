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
	if len(s.inputs) == 1 && !rules.hasTwins(first) {
		s.result, s.below = first, &mapping{inputs: s.inputs, result: first}
		return
	}

	if rules.LowestSpelling {
		first = s.inputs[len(s.inputs)-1]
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

// hasTwins reports whether a mapping, or one below it, has a key in both spellings. Without them, one alone is its own merge.
func (r *Rules) hasTwins(mapping *tree.Node) bool {
	return slices.ContainsFunc(mapping.Children, func(entry *tree.Node) bool {
		other := r.Respell(entry.Key)
		return other != entry.Key && mapping.Get(other) != nil || entry.Kind == tree.Map && r.hasTwins(entry)
	})
}
