// Package stack defines the document that is the engine's whole input, and its
// stored forms: JSON and links.
package stack

import (
	"maps"
	"slices"
)

// The kinds of source that every dialect takes. Each kind is the name of a CLI flag.
const (
	Config    = "config"
	Reference = "reference"
	Schema    = "schema"
)

// The kinds of source that dialects may share. A dialect can declare others of its own.
const (
	Env         = "env"
	Scope       = "scope"
	ConfigScope = "config-scope"
	Set         = "set"
)

// Newest is the ToolVersion that asks for the newest rules known.
const Newest = "newest"

// Source is one flag with its argument.
type Source struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
	// Off leaves the source out of the merge and keeps its text.
	Off bool `json:"off,omitempty"`
	// Optional says that the tool looks there of its own accord, so it is no fault if nothing is there.
	Optional bool `json:"optional,omitempty"`
}

// Stack is a list of sources, lowest first, with the files that they name.
type Stack struct {
	// Dialect is empty where the engine is to choose one.
	Dialect string `json:"dialect"`
	// ToolVersion is the release whose rules apply. Without one, a stack that names its dialect keeps
	// the rules that the dialect first had, so its meaning never changes. Any other gets the newest.
	ToolVersion string `json:"tool-version,omitempty"`
	// Unsure says that Dialect only stands in for a guess that was not sure, so the warning of that still applies.
	Unsure  bool     `json:"unsure,omitempty"`
	Sources []Source `json:"sources"`
	// Files maps cleaned slash paths to text, or to nil for a file that is listed
	// but never read. Folders are implied; a trailing slash is an empty one.
	Files map[string]*string `json:"files"`
	// Off lists files that are left out although a folder or an include brings them in.
	Off []string `json:"off,omitempty"`
	// UTF16 lists, in order, the files that are saved as UTF-16, which their text does not tell.
	UTF16 []string `json:"utf16,omitempty"`

	// Defaults puts the tool's own values underneath. Nil is the dialect's habit.
	Defaults *bool `json:"defaults,omitempty"`
	// Validate checks keys and values. Nil is true.
	Validate *bool `json:"validate,omitempty"`
	// Options holds the dialect's own options by the names of their flags. Each
	// is true or a text. In JSON they stand beside the other fields.
	Options map[string]any `json:"-"`
	// Allow lists dotted keys that are accepted with all below them.
	Allow []string `json:"allow,omitempty"`
	// Vars says what `~` and other names that depend on the machine stand for.
	Vars map[string]string `json:"vars,omitempty"`
	// Masked lists the "file:line" of each value that a sender replaced by a placeholder.
	Masked []string `json:"masked,omitempty"`
	// Verdicts keep the sender's problems where the placeholders would change them.
	Verdicts []Verdict `json:"verdicts,omitempty"`
}

// Validates reports whether keys and values are checked.
func (s *Stack) Validates() bool { return s.Validate == nil || *s.Validate }

// Clone returns a copy that can be changed freely. Texts are shared, so it is cheap.
func (s *Stack) Clone() *Stack {
	clone := *s
	clone.Sources, clone.Off, clone.Allow = slices.Clone(s.Sources), slices.Clone(s.Off), slices.Clone(s.Allow)
	clone.Files, clone.Vars, clone.Options = maps.Clone(s.Files), maps.Clone(s.Vars), maps.Clone(s.Options)
	clone.Masked, clone.Verdicts, clone.UTF16 = slices.Clone(s.Masked), slices.Clone(s.Verdicts), slices.Clone(s.UTF16)
	return &clone
}

// SetText stores a file's text.
func (s *Stack) SetText(path, text string) {
	if s.Files == nil {
		s.Files = map[string]*string{}
	}
	s.Files[Clean(path)] = &text
}

// TextBytes returns the size of all the texts that the stack holds.
func (s *Stack) TextBytes() int {
	size := 0
	for _, text := range s.Files {
		if text != nil {
			size += len(*text)
		}
	}
	return size
}

// IsUTF16 reports whether a file is saved as UTF-16.
func (s *Stack) IsUTF16(path string) bool { return slices.Contains(s.UTF16, Clean(path)) }

// SetUTF16 records whether a file is saved as UTF-16.
func (s *Stack) SetUTF16(path string, is bool) {
	path = Clean(path)
	s.UTF16 = slices.DeleteFunc(s.UTF16, func(other string) bool { return other == path })
	if is {
		s.UTF16 = append(s.UTF16, path)
		slices.Sort(s.UTF16)
	}
}

// Equal reports whether two stacks say the same. Shared texts compare at no cost.
func (s *Stack) Equal(other *Stack) bool {
	if s == nil || other == nil {
		return s == other
	}
	return s.Dialect == other.Dialect && s.Unsure == other.Unsure && s.ToolVersion == other.ToolVersion && maps.Equal(s.Options, other.Options) &&
		sameTarget(s.Defaults, other.Defaults) && sameTarget(s.Validate, other.Validate) &&
		slices.Equal(s.Sources, other.Sources) && slices.Equal(s.Off, other.Off) && slices.Equal(s.Allow, other.Allow) &&
		slices.Equal(s.Masked, other.Masked) && slices.Equal(s.Verdicts, other.Verdicts) && slices.Equal(s.UTF16, other.UTF16) &&
		maps.Equal(s.Vars, other.Vars) && maps.EqualFunc(s.Files, other.Files, sameTarget)
}

func sameTarget[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }
