package api

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Dialect describes a tool's rules, so that neither the page nor the CLI need know the tool.
type Dialect struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Versions are the releases whose rules are known, oldest first, and Version is the one described here.
	Versions []string `json:"versions,omitempty"`
	Version  string   `json:"version,omitempty"`
	// Rules names the packages or the standard followed, with their versions.
	Rules string `json:"rules"`
	// Checks says in a phrase what validation covers.
	Checks string `json:"checks"`

	// SourceKinds are the kinds that it takes beyond config, reference and schema.
	SourceKinds []SourceKind `json:"sourceKinds,omitempty"`
	Options     []Option     `json:"options,omitempty"`
	// Context is nil where the result is the same for everything that reads it.
	Context *Context `json:"context,omitempty"`
	// Defaults is the title of the tool's own values, empty if it has none.
	// DefaultsOn says whether they apply where the stack does not say.
	Defaults   string `json:"defaults,omitempty"`
	DefaultsOn bool   `json:"defaultsOn,omitempty"`
	// Scopes are the fixed slots of its layers, lowest first. Most dialects have none.
	Scopes []Scope `json:"scopes,omitempty"`

	// Locations are where its files usually live; Hint is a shell command that shows more input.
	Locations []string `json:"locations,omitempty"`
	Hint      string   `json:"hint,omitempty"`
	// Usage holds whole command lines for the CLI's help.
	Usage []string `json:"-"`
	// OutputName is the file name of the effective config.
	OutputName string `json:"outputName"`
	// Formats are its exports beyond those that every dialect has.
	Formats []Format `json:"formats,omitempty"`
}

// Flag is how a command line gives a source or an option. Dialects share a flag by using
// the same Name, each with its own Help. A flag that only one has chooses that dialect.
type Flag struct {
	Name  string `json:"name"`
	Short string `json:"short,omitempty"`
	// Help is a phrase for the CLI's help. Its first words in backticks name the argument.
	Help string `json:"-"`
}

// SourceKind is a kind of source, named by its flag. The argument is a path, except
// that `set` and every name that starts with `set-` is a setting: see stack.Source.IsSetting.
type SourceKind struct {
	Flag
	// Title is its entry in the page's Add layer menu, if it has one. The entry
	// adds a blank file, asks for a folder, or opens the layer of settings.
	Title string `json:"title,omitempty"`
	// Folder says that the path is a folder, and Labelled that it follows a name: `NAME=DIR`.
	Folder   bool `json:"folder,omitempty"`
	Labelled bool `json:"labelled,omitempty"`
	// Ordered says that a source's place in the list decides its precedence, so the user can move it.
	Ordered bool `json:"ordered,omitempty"`
	// Marker is the name of a file that shows a folder to be of this kind. Every file in such a folder may matter.
	Marker string `json:"marker,omitempty"`
	// ReadOnly says that its files are someone else's. Nothing edits them, and the page folds them into one card.
	ReadOnly bool `json:"readOnly,omitempty"`
}

var commonKinds = []SourceKind{
	{Flag: Flag{Name: stack.Config}, Ordered: true},
	{Flag: Flag{Name: stack.Reference}},
	{Flag: Flag{Name: stack.Schema}},
}

// Kind describes a kind of source, and reports whether the dialect takes it.
func (d Dialect) Kind(name string) (SourceKind, bool) {
	for _, kinds := range [][]SourceKind{commonKinds, d.SourceKinds} {
		if i := slices.IndexFunc(kinds, func(kind SourceKind) bool { return kind.Name == name }); i >= 0 {
			return kinds[i], true
		}
	}
	return SourceKind{}, false
}

// Takes reports whether the dialect has a kind of source.
func (d Dialect) Takes(kind string) bool {
	_, takes := d.Kind(kind)
	return takes
}

// OptionType says what an option holds, and so where a stack keeps it and how the page shows it.
type OptionType string

const (
	// Switch is on or off: Stack.IsOn.
	Switch OptionType = "switch"
	// Text is one line: Stack.Option.
	Text OptionType = "text"
	// Names are `NAME=VALUE` pairs: Stack.Vars. They only stand in for the machine, so they choose no dialect.
	Names OptionType = "names"
)

// Option is a choice that applies to the whole stack.
type Option struct {
	Flag
	Type OptionType `json:"type"`
	// Title and About label it in the page's Options.
	Title string `json:"title"`
	About string `json:"about,omitempty"`
}

// Context is a part of the user's work that sees its own version of the
// result, such as one job of many. A stack chooses one by a Text option.
type Context struct {
	Flag
	// Noun is what one is called. It is in lower case, and its plural ends in s.
	Noun string `json:"noun"`
	// None says what the result is while none is chosen.
	None string `json:"none"`
	// OnlyScript says that the choice changes no value, but says whose job script is meant.
	OnlyScript bool `json:"onlyScript,omitempty"`
	// Scope is the slot that shows the chosen one, if there is such a slot.
	Scope string `json:"scope,omitempty"`
}

// ContextOf returns the context that a stack chooses, or "".
func (d Dialect) ContextOf(s *stack.Stack) string {
	if d.Context == nil {
		return ""
	}
	return s.Option(d.Context.Name)
}

// AllOptions returns the Options, and the one that chooses the context.
func (d Dialect) AllOptions() []Option {
	if d.Context == nil {
		return d.Options
	}
	return append(slices.Clip(d.Options), Option{Flag: d.Context.Flag, Type: Text})
}

// HasOption reports whether the dialect has an option of this name.
func (d Dialect) HasOption(name string) bool {
	return slices.ContainsFunc(d.AllOptions(), func(option Option) bool { return option.Name == name })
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

// Implies returns the name that Where starts with, such as `~`, and what that stands for if the scope lies at a folder.
func (s Scope) Implies(folder string) (name, value string, known bool) {
	name, usual, _ := strings.Cut(strings.TrimSuffix(s.Where, "/"), "/")
	folder = stack.Clean(folder)
	known = strings.ContainsAny(name, "~$") && usual != "" && strings.HasSuffix("/"+folder, "/"+usual)
	return name, stack.Clean(strings.TrimSuffix(folder, usual)), known
}
