package api

// Fates as a page shows them.
const (
	FateInEffect = "in-effect"
	// FateSame is in effect, but a lower layer already says the same.
	FateSame = "same"
	// FateMerged and FateJoined are a mapping and a list that went into the result with others.
	FateMerged     = "merged"
	FateJoined     = "joined"
	FateOverridden = "overridden"
	// FateIgnored has no effect although nothing higher beats it.
	FateIgnored = "ignored"
)

// MarksQuery asks for the margin of the lines FromLine to ToLine of the layer named File.
type MarksQuery struct {
	File     string `json:"file"`
	FromLine int    `json:"fromLine"`
	ToLine   int    `json:"toLine"`
}

// Marks is what the editor shows beside a layer's text.
type Marks struct {
	File string `json:"file"`
	// Text is the layer's text where Stack.Files does not hold it: templates, defaults and settings.
	Text *string `json:"text,omitempty"`
	// Lines has at most one mark a line, in order.
	Lines    []Mark    `json:"lines,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
}

// Mark is the fate of one line.
type Mark struct {
	Line int `json:"line"`
	// Key is the line's key in the merged result, for the caret to select.
	Key  string `json:"key"`
	Fate string `json:"fate"`
	// Label is the fate in words, to be followed by Other's layer: "overridden by", "same as".
	// It is empty where nothing need be said.
	Label string `json:"label,omitempty"`
	Other *Place `json:"other,omitempty"`
}

// CompleteQuery asks which keys can stand at a caret in the layer named File.
type CompleteQuery struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Completion is one known key.
type Completion struct {
	Key string `json:"key"`
	// Default is its default value as YAML, and About a short description; either may be empty.
	Default string `json:"default,omitempty"`
	About   string `json:"about,omitempty"`
	// Parent says that more keys go below it.
	Parent bool `json:"parent,omitempty"`
}

// Minimized is a layer without the lines that change nothing.
type Minimized struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Removed of the layer's Lines lines are gone. Edits turn the old text into Text.
	Removed int    `json:"removed"`
	Lines   int    `json:"lines"`
	Edits   []Edit `json:"edits,omitempty"`
}
