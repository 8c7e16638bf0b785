package api

import "strings"

// Problem is one fault in a stack. The fields up to Suggestion are those of `blame --json`.
type Problem struct {
	// Severity is "error" or "warning".
	Severity string `json:"severity"`
	Code     string `json:"code"`
	// Message is Title and Detail in one.
	Message string `json:"message"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	// Variable is as in Place.
	Variable string `json:"variable,omitempty"`
	// Path holds strings, and integers for list items.
	Path       []any  `json:"path"`
	Suggestion string `json:"suggestion,omitempty"`

	// Shown is what a page or a terminal needs to show the problem and fix it.
	Shown *Shown `json:"shown,omitempty"`
}

// WithHint returns the Message and then the Suggestion, for a place that offers no fixes.
func (p Problem) WithHint() string {
	if strings.Contains(p.Message, p.Suggestion) {
		return p.Message
	}
	return p.Message + " Did you mean `" + p.Suggestion + "`?"
}

// Shown is the part of a problem that is worked out only for those in view.
type Shown struct {
	Layer  int    `json:"layer"`
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Label is the few words that stand beside the line.
	Label string `json:"label,omitempty"`
	// Span is the text to underline.
	Span  Span  `json:"span"`
	Fixes []Fix `json:"fixes,omitempty"`
}

// Span is a stretch of a file, up to but not including its end.
type Span struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

// Fix is one action: Edits to the layer named File, a new name or encoding for it, or a key to allow.
type Fix struct {
	Title string `json:"title"`
	// Safe says that no other reading is plausible.
	Safe     bool   `json:"safe,omitempty"`
	File     string `json:"file,omitempty"`
	Edits    []Edit `json:"edits,omitempty"`
	RenameTo string `json:"renameTo,omitempty"`
	// AsUTF8 takes File out of Stack.UTF16.
	AsUTF8 bool `json:"asUTF8,omitempty"`
	// Allow is an entry for Stack.Allow.
	Allow string `json:"allow,omitempty"`
}

// Edit replaces a span of the text that the engine was given. Start and End are
// the same span in bytes. The edits of a fix are sorted and do not overlap.
type Edit struct {
	Span  Span   `json:"span"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}
