package api

import "github.com/confblame/confblame/core/stack"

// The groups of a diff, in the order in which they are listed.
const (
	// GroupStops and GroupStarts are the lines that fail under only one of two releases of the tool.
	GroupStops   = "stops-working"
	GroupStarts  = "starts-working"
	GroupChanged = "changed"
	GroupAdded   = "added"
	GroupRemoved = "removed"
	// GroupMoved is the same value from a new source.
	GroupMoved = "moved"
	// GroupMasked is an edit that a higher layer hides.
	GroupMasked = "masked"
	// GroupDefault is a default that differs between two releases, and that no layer overrides.
	GroupDefault = "default"
)

// DiffQuery compares effective values. The baseline is Against; else the stack
// without the layer named Without; else the defaults alone.
type DiffQuery struct {
	Against *stack.Stack `json:"against,omitempty"`
	Without string       `json:"without,omitempty"`
	// Find keeps the changes whose path or values hold the text.
	Find string `json:"find,omitempty"`
	// Open is a key whose changes are wanted in detail, and InFull asks for all of their lines.
	Open   string `json:"open,omitempty"`
	InFull bool   `json:"inFull,omitempty"`
	Window
}

// Diff is a window of the changes, ordered by group.
type Diff struct {
	Total   int            `json:"total"`
	From    int            `json:"from"`
	Counts  map[string]int `json:"counts"`
	Changes []Change       `json:"changes"`
	// Opened are the changes of DiffQuery.Open.
	Opened []ChangeDetail `json:"opened,omitempty"`
	// Script is how the job script differs, where both stacks have one.
	Script []DiffLine `json:"script,omitempty"`
}

// Change is one key that differs. A list counts as one value.
type Change struct {
	Group  string `json:"group"`
	Key    string `json:"key"`
	Dotted string `json:"dotted"`
	// Old and New are nil where the key was absent. In GroupMasked they are the
	// edited definition, and Winner is what hides it. In GroupRemoved it is the null that deletes the key, if one does.
	Old    *Side `json:"old,omitempty"`
	New    *Side `json:"new,omitempty"`
	Winner *Side `json:"winner,omitempty"`
	// Reason says why a line of GroupStops or GroupStarts fails. Only the side on which it fails is given.
	Reason string `json:"reason,omitempty"`
}

// Side is a value on one line, with its source. Of two long values it has the part that
// differs. The Layer is the one of that name in the current stack, or NoLayer.
type Side struct {
	Place
	Value string `json:"value"`
	// Gone says that the current text no longer has the value, so the Place is the baseline's.
	Gone bool `json:"gone,omitempty"`
}

// ChangeDetail is a change with its values line by line.
type ChangeDetail struct {
	Change
	Lines []DiffLine `json:"lines,omitempty"`
	// Cut says that Lines is not all there.
	Cut bool `json:"cut,omitempty"`
	// Earlier is the baseline's text around an old value that is Gone.
	Earlier *Excerpt `json:"earlier,omitempty"`
}

// The signs of a DiffLine.
const (
	SignKept    = " "
	SignRemoved = "-"
	SignAdded   = "+"
	// SignGap stands for kept lines, which its text counts.
	SignGap = "…"
)

// DiffLine is one line of a value.
type DiffLine struct {
	Sign string `json:"sign"`
	Text string `json:"text"`
}

// Excerpt is some lines of a file.
type Excerpt struct {
	FirstLine int      `json:"firstLine"`
	Lines     []string `json:"lines"`
}
