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

// Dialect describes a tool's rules, so that a page need not know the tool.
type Dialect struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Rules names the versions followed: "dask 2026.8.0 and dask-jobqueue 0.9.0".
	Rules string `json:"rules"`
	// Checks says in a phrase what validation covers.
	Checks string `json:"checks"`
	// SourceKinds are the kinds that it takes beyond config, reference and schema.
	SourceKinds []string `json:"sourceKinds,omitempty"`
	// Options are the fields of a stack that only it takes: "replace", "experiment".
	Options []string `json:"options,omitempty"`
	// Defaults is the title of the tool's own values, empty if it has none.
	// DefaultsOn says whether they apply where the stack does not say.
	Defaults   string `json:"defaults,omitempty"`
	DefaultsOn bool   `json:"defaultsOn,omitempty"`
	// Scopes are the fixed slots of its layers, lowest first. Most dialects have none.
	Scopes []Scope `json:"scopes,omitempty"`
	// Locations are where its files usually live; Hint is a shell command that shows more input.
	Locations []string `json:"locations,omitempty"`
	Hint      string   `json:"hint,omitempty"`
	// OutputName is the file name of the effective config.
	OutputName string `json:"outputName"`
	// Formats are its exports beyond those that every dialect has.
	Formats []Format `json:"formats,omitempty"`
}

// Scope is one slot in a dialect's fixed order.
type Scope struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Where says where the tool reads it.
	Where string `json:"where"`
	// Movable says that AddQuery.Scope can put a file here.
	Movable bool `json:"movable,omitempty"`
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
	// Open is the layer to show in the editor.
	Open string `json:"open"`
}
