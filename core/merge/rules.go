// Package merge adds layers up into one tree in which each key keeps its history.
//
// The plain rule: mappings merge key by key, and any other value replaces what
// is below it. A key with the Override flag replaces what is below it whatever
// it is, and so does a value with a Tag. Keys are ordered as the layers introduce
// them, lowest first. Rules holds the ways in which real tools depart from this.
//
// This file decides a key's value, and keys.go which entries are the same key.
// Nothing in reuse.go or overlay.go changes a result: they only save work.
package merge

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// Rules are a tool's departures from the plain rule. Merges are reused only under
// the same *Rules, so keep each set in a variable.
type Rules struct {
	// Respell returns the other spelling of a key. Layers claim their keys highest
	// first, each in written order: a key joins an equal one, else its other
	// spelling, else it is new. The first spelling claimed is the one that stays.
	Respell func(key string) string
	// MappingsWin makes a mapping beat every other kind, whichever is higher.
	MappingsWin bool
	// ItemKey makes lists join: the higher items, then the lower ones that have another
	// key than all of those. An item with the key "" equals no other.
	ItemKey func(item *tree.Node) string
	// HigherKeysFirst orders a mapping's keys by the highest layer that has them.
	HigherKeysFirst bool
}

// Plain is the plain rule.
var Plain = &Rules{}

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

// tagOf returns the highest tag of some mappings, so that adding a key to a tagged mapping keeps its tag.
func tagOf(parts []*tree.Node) string {
	for _, part := range parts {
		if part.Tag != "" {
			return part.Tag
		}
	}
	return ""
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
