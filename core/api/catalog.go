package api

import "github.com/confblame/confblame/core/stack"

// Catalog is what the engine offers, whatever the stack.
type Catalog struct {
	Version string `json:"version"`
	// Site is the public address of the page, if the build names one.
	Site      string     `json:"site,omitempty"`
	Dialects  []Dialect  `json:"dialects"`
	Templates []Template `json:"templates"`
	// Examples starts with the one for a first visit.
	Examples []Example `json:"examples"`
}

// Template is a bundled config, usable by name as a config source.
type Template struct {
	Name    string `json:"name"`
	Dialect string `json:"dialect"`
	Summary string `json:"summary"`
	Text    string `json:"text"`
}

// Example is a whole stack to learn from.
type Example struct {
	Name    string       `json:"name"`
	Title   string       `json:"title"`
	Summary string       `json:"summary"`
	Stack   *stack.Stack `json:"stack"`
	// Open is the layer to show in the editor, and Key the history to open.
	Open string `json:"open"`
	Key  string `json:"key"`
}

// AddQuery asks how the dialect takes in what a user dropped or pasted.
type AddQuery struct {
	// Paths are files or folders whose content is already in the request's stack.
	Paths []string `json:"paths,omitempty"`
	// Paste is a text that came without a name. Name gives it one, if it is YAML.
	Paste string `json:"paste,omitempty"`
	Name  string `json:"name,omitempty"`
	// Earlier are files that were pasted before. A pasted environment replaces such a one.
	Earlier []string `json:"earlier,omitempty"`
	// Scope puts the files into this slot, taking them out of any other. Empty lets their paths decide.
	Scope string `json:"scope,omitempty"`
}

// Added is the stack with the new sources on top of their kind. If the request's
// stack named no dialect, this one names the dialect that its content suggests.
// A page applies it as a change to the stack that it sent.
type Added struct {
	Dialect string         `json:"dialect"`
	Sources []stack.Source `json:"sources"`
	// Moved maps a file's old path to its new one, where a slot dictates the path.
	Moved map[string]string `json:"moved,omitempty"`
	// Texts holds new files, and those whose text is replaced.
	Texts map[string]string `json:"texts,omitempty"`
	// NoValidate says that a pasted command switches the checks off.
	NoValidate bool `json:"noValidate,omitempty"`
	// Open is the layer to show in the editor.
	Open string `json:"open"`
}
