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
// the same *Rules, so keep each set in a variable. Their functions may run at the same time.
type Rules struct {
	// Respell returns the other spelling of a key. Layers claim their keys highest
	// first, each in written order: a key joins an equal one, else its other
	// spelling, else it is new. The first spelling claimed is the one that stays.
	Respell func(key string) string
	// LowestSpelling makes layers claim their keys lowest first, so that of two spellings in one mapping the last wins.
	LowestSpelling bool
	// EmptyMappingsYield keeps a mapping without keys from beating a list, or a scalar other than null.
	// Under MappingsWin, it yields only to a higher one.
	EmptyMappingsYield bool
	// MappingsWin makes a mapping beat every other kind, whichever is higher.
	MappingsWin bool
	// ItemKey makes lists join: the higher items, then the lower ones that have another
	// key than all of those.
	ItemKey func(item *tree.Node) string
	// HigherKeysFirst orders a mapping's keys by the highest layer that has them.
	HigherKeysFirst bool
}

// Plain is the plain rule.
var Plain = &Rules{}

// judge takes a key's definitions, highest first. It returns those that make up the
// value, winner first, and the winner's history.
func (r *Rules) judge(inputs []*tree.Node) (parts []*tree.Node, history []tree.Definition) {
	// The highest definition wins, or under MappingsWin the highest mapping.
	top := 0
	if r.MappingsWin {
		top = max(slices.IndexFunc(inputs, func(n *tree.Node) bool { return n.Kind == tree.Map }), 0)
	}
	if r.EmptyMappingsYield {
		i := slices.IndexFunc(inputs, func(n *tree.Node) bool { return n.Kind != tree.Map || !n.IsLeaf() })
		if (i == 0 || i > 0 && !r.MappingsWin) && inputs[i].Kind != tree.Map && inputs[i].Kind != tree.Null {
			top = i
		}
	}
	winner := inputs[top]
	parts, history = inputs[top:top+1:top+1], make([]tree.Definition, 0, len(inputs)-1)
	for _, input := range inputs[:top] {
		history = tree.AppendHistory(history, input, tree.Ignored)
	}
	history = append(history, winner.History...)

	// Lower definitions of the winner's kind add to it, until one of them shuts out the rest.
	next := r.fateBelow(winner)
	for i := top + 1; i < len(inputs); i++ {
		input, fate := inputs[i], next
		switch {
		case next.Lost() && input.File == inputs[i-1].File:
			fate = tree.Repeated
		case next.Lost():
		case input.Kind == winner.Kind:
			parts, next = append(parts, input), r.fateBelow(input)
		case r.MappingsWin:
			fate = tree.Overridden
		default:
			fate, next = tree.Overridden, tree.Overridden
		}
		history = tree.AppendHistory(history, input, fate)
	}
	return parts, history
}

// fateBelow returns what a definition that is in effect does to a lower one of its kind.
func (r *Rules) fateBelow(n *tree.Node) tree.Fate {
	switch {
	case n.Has(tree.Override):
		return tree.Cut
	case n.Tag != "":
		return tree.Overridden
	case n.Kind == tree.Map:
		return tree.Merged
	case n.Kind == tree.List && r.ItemKey != nil:
		return tree.Joined
	}
	return tree.Overridden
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
	placeOf := make(map[string]int32, total-len(lists[len(lists)-1].Children))
	isCopy := make([]bool, total)
	for list, part := range lists {
		higher := len(items)
		for _, item := range part.Children {
			key := r.ItemKey(item)
			same, found := placeOf[key]
			switch {
			case !found || int(same) >= higher:
				if !found && list < len(lists)-1 { // nothing is below the last list
					placeOf[key] = int32(len(items))
				}
				items = append(items, item)
			case isCopy[same]:
				items[same].History = tree.AppendHistory(items[same].History, item, tree.Overridden)
			default:
				items[same], isCopy[same] = items[same].Over(item, tree.Overridden), true
			}
		}
	}
	return items
}
