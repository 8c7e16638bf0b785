package api

// The views that have rows.
const (
	ViewYAML  = "yaml"
	ViewJSON  = "json"
	ViewBlame = "blame"
)

// The values of RowsQuery.Only.
const (
	OnlyOverridden = "overridden"
	// OnlyChanged keeps values that differ from the default.
	OnlyChanged = "changed"
	OnlyProblem = "problem"
)

// The values of RowsQuery.Sort. Empty is the order of the merged result.
const (
	SortKey   = "key"
	SortLayer = "layer"
)

// RowsQuery asks for the rows of a view that are on screen.
type RowsQuery struct {
	View string `json:"view"`
	Window
	// All shows untouched defaults too. Otherwise the merged views fold them into one
	// row for each mapping, and blame leaves them out.
	All bool `json:"all,omitempty"`
	// Find keeps the values whose path, value, overridden values or variable name hold
	// the text, or whose key is a near miss of it.
	Find string `json:"find,omitempty"`
	// Reveal is a key to locate: see Rows.Revealed. With Follow, the window moves to
	// centre on it if it would be outside.
	Reveal string `json:"reveal,omitempty"`
	Follow bool   `json:"follow,omitempty"`

	// Folded lists the keys that are collapsed, and Opened the mappings whose defaults
	// are shown although All is false ("" is the root). Merged views only.
	Folded []string `json:"folded,omitempty"`
	Opened []string `json:"opened,omitempty"`

	// File keeps the values that this layer set. File, Only and Sort are for blame only.
	File string `json:"file,omitempty"`
	Only string `json:"only,omitempty"`
	Sort string `json:"sort,omitempty"`
}

// Rows is a window of a view.
type Rows struct {
	Total int   `json:"total"`
	From  int   `json:"from"`
	Rows  []Row `json:"rows"`
	// Parents are the rows, outermost first, of the keys that enclose the first row.
	Parents []Row `json:"parents,omitempty"`
	// Revealed is the index of RowsQuery.Reveal's row in the whole view, or -1.
	Revealed int `json:"revealed"`
	// Counts says how many rows each value of RowsQuery.Only keeps, before Find. Blame only.
	Counts map[string]int `json:"counts,omitempty"`
	// Nearest lists keys close to a Find that matches nothing.
	Nearest []string `json:"nearest,omitempty"`
}

// Row is one line of a merged view, or one value in blame.
// A merged line's text is Lead + Name + Mid + Value + Tail.
type Row struct {
	// Key is empty on a row that only closes a bracket. On a More row it is the mapping's.
	Key string `json:"key"`
	// Dotted is the path for display and for test hooks.
	Dotted string `json:"dotted,omitempty"`
	// Depth counts the steps of the path.
	Depth int `json:"depth,omitempty"`
	// Lead is the indentation with any dashes; Mid and Tail are punctuation.
	Lead  string `json:"lead,omitempty"`
	Name  string `json:"name,omitempty"`
	Mid   string `json:"mid,omitempty"`
	Value string `json:"value,omitempty"`
	Tail  string `json:"tail,omitempty"`
	// Part counts the earlier rows of a value that takes several. Wrapped says that this
	// one goes on with the line of the one before.
	Part    int  `json:"part,omitempty"`
	Wrapped bool `json:"wrapped,omitempty"`
	// Type is "string", "null", "boolean", "integer", "float", "date", "binary", "mapping" or "list".
	Type string `json:"type,omitempty"`

	// Source is nil where several layers made the value, as they do most mappings.
	Source *Place `json:"source,omitempty"`
	// Fate is FateInEffect, or FateIgnored for a value that the tool does not use. It is
	// FateOverridden for a value that the null at Source has deleted; ViewJSON has no such rows.
	Fate string `json:"fate,omitempty"`
	// Over lists the definitions that it beat, highest first; at most a handful.
	Over []Beaten `json:"over,omitempty"`
	// Tag is a few words on the value: a problem's label with its Severity, or a note with none.
	Tag      string `json:"tag,omitempty"`
	Severity string `json:"severity,omitempty"`

	// Parent says that rows belong below this one, and Folded that they are hidden.
	Parent bool `json:"parent,omitempty"`
	Folded bool `json:"folded,omitempty"`
	// More counts the untouched defaults that this row stands for.
	More int `json:"more,omitempty"`
}

// Beaten is a definition that lost.
type Beaten struct {
	Place
	Value string `json:"value"`
}
