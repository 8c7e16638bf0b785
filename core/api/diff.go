package api

import "github.com/confblame/confblame/core/stack"

// The groups of a diff, in the order in which they are listed.
const (
	GroupChanged = "changed"
	GroupAdded   = "added"
	GroupRemoved = "removed"
	// GroupMoved is the same value from a new source.
	GroupMoved = "moved"
	// GroupMasked is an edit that a higher layer hides.
	GroupMasked = "masked"
)

// DiffQuery compares effective values. The baseline is Against; else the stack
// without the layer named Without; else the defaults alone.
type DiffQuery struct {
	Against *stack.Stack `json:"against,omitempty"`
	Without string       `json:"without,omitempty"`
	// Find keeps the changes whose path or values hold the text.
	Find string `json:"find,omitempty"`
	Window
}

// Diff is a window of the changes, ordered by group.
type Diff struct {
	Total   int            `json:"total"`
	From    int            `json:"from"`
	Counts  map[string]int `json:"counts"`
	Changes []Change       `json:"changes"`
}

// Change is one key that differs. A list counts as one value.
type Change struct {
	Group  string `json:"group"`
	Key    string `json:"key"`
	Dotted string `json:"dotted"`
	// Old and New are nil where the key was absent. In GroupMasked they are the
	// edited definition, and Winner is what hides it.
	Old    *Side `json:"old,omitempty"`
	New    *Side `json:"new,omitempty"`
	Winner *Side `json:"winner,omitempty"`
}

// Side is a value, as YAML on one line, with its source. The Layer is the one of
// that name in the current stack, or NoLayer.
type Side struct {
	Place
	Value string `json:"value"`
}
