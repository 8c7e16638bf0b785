// Package merge adds layers up into one tree in which each key keeps its history.
//
// The plain rule: mappings merge key by key, and any other value replaces what
// is below it. A key with the Override flag replaces what is below it whatever
// it is, and so does a value with a Tag. Keys are ordered as the layers introduce
// them, lowest first. Rules holds the ways in which real tools depart from this.
package merge

import "github.com/confblame/confblame/core/tree"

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
