package api

// Summary is the state of a stack at a glance.
type Summary struct {
	// Dialect is the one in use. LooksLike names another that the content suggests.
	Dialect   string `json:"dialect"`
	LooksLike string `json:"looksLike,omitempty"`
	// ToolVersion is the release as a link records it, and Rules that release's Dialect.Rules.
	ToolVersion string `json:"toolVersion,omitempty"`
	Rules       string `json:"rules"`
	// Note says that the release is newer than the rules that apply.
	Note string `json:"note,omitempty"`
	// Layers come lowest first, with those that are off, skipped or missing.
	Layers   []Layer `json:"layers"`
	Errors   int     `json:"errors"`
	Warnings int     `json:"warnings"`
	// Leaves counts the merged values, and Set those that come neither from the defaults nor from a ReadOnly layer.
	Leaves int `json:"leaves"`
	Set    int `json:"set"`
	// Broken is the first place that does not parse. Rows, Why and Diff then show
	// the last merge of these layers that did, or else the other layers.
	Broken *Place `json:"broken,omitempty"`
	// NoResult says why the stack has no values to show, as when it names a context that does not exist.
	NoResult string `json:"noResult,omitempty"`
	// Kept holds, by path, as much as the tool reads of each layer that holds more,
	// as an environment with other variables does. Lines keep their numbers.
	Kept map[string]string `json:"kept,omitempty"`
	// Contexts are those that the stack can choose.
	Contexts []string `json:"contexts,omitempty"`
	// HasScript says that the layers describe a job, so Request.Script has something to show.
	HasScript bool `json:"hasScript,omitempty"`
	// Masked lists the "file:line" of each placeholder that a sender's masking left in the stack.
	Masked []string `json:"masked,omitempty"`
}

// Origin says where a layer's text is kept, and so how it is edited.
type Origin string

const (
	// FromFile is kept in Stack.Files under the layer's Path.
	FromFile Origin = "file"
	// FromTemplate is bundled. Storing text under its Path makes a copy that shadows it.
	FromTemplate Origin = "template"
	// FromDefaults is the tool's own, read-only, and switched by Stack.Defaults.
	FromDefaults Origin = "defaults"
	// FromSettings has one line for each setting, in order.
	// Its Name in Stack.Off switches it as a whole.
	FromSettings Origin = "settings"
	// FromChecks is a reference or a schema: kept like a file, but never merged.
	FromChecks Origin = "checks"
)

// Layer is one card of the rail.
type Layer struct {
	// Name is what blame calls it. Path is its key in Stack.Files.
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	// Document counts up from 1 in a file of several YAML documents, each of which is a layer
	// that starts at Line. They share the file's Name, its text and its switch.
	Document int `json:"document,omitempty"`
	Line     int `json:"line,omitempty"`
	// Label is the shortest form of Name that no other layer has; Folder is the rest.
	Label  string `json:"label"`
	Folder string `json:"folder,omitempty"`
	// Number counts up from 1. Defaults, and layers that are skipped, missing or FromChecks, have 0.
	Number int    `json:"number"`
	Origin Origin `json:"origin"`
	// Language is "yaml", "env", "settings", "json-schema" or "text".
	Language string `json:"language"`
	// Source indexes Stack.Sources; it is -1 for defaults.
	Source int `json:"source"`
	// Member says that the source brings in other files too, so Stack.Off switches this one.
	Member bool   `json:"member,omitempty"`
	Scope  string `json:"scope,omitempty"`
	// Fixed says why the layer cannot be moved, if it cannot.
	Fixed string `json:"fixed,omitempty"`
	// Skipped says why the tool never reads it, if it does not.
	Skipped string `json:"skipped,omitempty"`
	Off     bool   `json:"off,omitempty"`
	Missing bool   `json:"missing,omitempty"`
	// Unused says why none of its values reach the result, although the tool reads it.
	Unused string `json:"unused,omitempty"`
	// ReadOnly says that its kind of source is.
	ReadOnly bool `json:"readOnly,omitempty"`
	// Shadows says that the file hides a template of the same name.
	Shadows bool `json:"shadows,omitempty"`

	// InEffect, Overridden and Unknown divide the layer's values.
	InEffect   int `json:"inEffect"`
	Overridden int `json:"overridden"`
	Unknown    int `json:"unknown"`
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
}

// Underlies reports whether a layer is a default, or someone else's file that the user builds on. Rows fold those values away.
func (l Layer) Underlies() bool { return l.Origin == FromDefaults || l.ReadOnly }
