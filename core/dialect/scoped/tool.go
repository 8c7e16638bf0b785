// Package scoped is the way of reading config that Spack invented and Ramble took over:
// folders of section files in a fixed order, a project's file with its includes, `-c`
// settings, and a merge in which lists join and `::` overrides.
//
// A Tool holds what differs between programs and between their versions. Where a
// comment says that code mirrors a function, both programs have one of that name.
package scoped

import (
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// The scopes that both tools have.
const (
	Defaults    = "defaults"
	System      = "system"
	Site        = "site"
	User        = "user"
	Custom      = "custom"
	Includes    = "includes"
	CommandLine = "command-line"
)

// The kinds of source that both tools have.
var (
	CustomSource  = api.SourceKind{Flag: api.Flag{Name: stack.ConfigScope, Short: "C", Help: "add `DIR` as a custom scope (repeatable, lowest first)"}, Folder: true, Ordered: true}
	SettingSource = api.SourceKind{Flag: api.Flag{Name: stack.Set, Short: "c", Help: "add `section:key:value` to the command-line scope (repeatable)"}, Title: "Command line"}
)

// The problems that any tool of the family can have.
var (
	MissingInclude    = &check.Code{Name: "missing-include", Meaning: "A path under `include` does not exist, so the tool refuses to start."}
	UnresolvedInclude = &check.Code{Name: "unresolved-include", Meaning: "A path under `include` depends on the machine, so the result lacks what it holds."}
	BadSetting        = &check.Code{Name: "bad-setting", Meaning: "The tool refuses a `-c` (`--set`) argument."}
	MissingKey        = &check.Code{Name: "missing-key", Meaning: "A key that the tool needs is absent."}
	NewerKey          = &check.Code{Name: "newer-key", Meaning: "Later versions of the tool accept the key there, but this one refuses it."}
	DroppedMerge      = &check.Code{Name: "dropped-merge", Meaning: "The tool accepts `<<` but drops the keys that it should bring in."}
	IdleOverride      = &check.Code{Name: "idle-override", Meaning: "A `::`, `+` or `-` stands where it does not change how the key merges."}
)

// ShortList is the number of names that a message still lists.
const ShortList = 8

// Tool is one version of a program that reads scopes. Fill it in, pass it to New, and leave it unchanged.
type Tool struct {
	// Tool has the loader's syntax, the merge's rules and the wording of faults.
	shape.Tool
	// Name is how messages call the program, and Command how a shell and a path variable do.
	Name, Command string
	Sections      Sections
	Project       *Project
	// Scopes come lowest first. A Where that starts with `~` or a variable tells what that
	// stands for, once a stack has the scope in its usual folder.
	Scopes []api.Scope
	// FolderScopes are those that a source of the kind `scope` can name, lowest first.
	FolderScopes []string
	// Platform is the sub-folder that is read on top of a scope outside a project, if the tool has one.
	Platform string
	// PathNames are the tool's further names in include paths, in lower case. Each says whether it stands for a folder.
	PathNames map[string]bool
	// Settings, if set, is how its `-c` departs from the first form, which Ramble keeps.
	Settings *Settings
	// UsualScope returns the scope that usually lives at a folder's path, or "".
	UsualScope func(files stack.FS, folder string) string

	// Shapes, which New sets, describes the keys. They are made at the first call.
	Shapes func() *Shapes
	// Formats, which New sets, are the ways in which it reads a layer.
	Formats Formats
	// DefaultValues, which New sets, returns the merge of its own values.
	DefaultValues func() *tree.Node
	// withDefaults is Shapes with each key's default, which only completion shows.
	withDefaults func() *Shapes
}

// Sections is what a version's files can hold.
type Sections struct {
	// Names are the sections that it reads, and Newer those that only later versions do.
	Names, Newer []string
	// NotConfig are the keys that stand among the sections and are checked, but never merged.
	NotConfig []string
	// Builtin is the YAML of the values in the program itself.
	Builtin string
	// Shipped returns what stands after a section's key in the defaults scope, or "" if nothing does.
	Shipped func(section string) string
	// Describe makes new shapes.
	Describe func() *Shapes
	// Update returns a layer's sections with their former spellings converted, ready to merge.
	Update func(*shape.Checker, *tree.Node) *tree.Node
}

// Shapes holds the top level of each kind of file.
type Shapes struct {
	// Sections takes every section, and Included those that an included file can hold.
	Sections, Included *shape.Shape
	// Project is what stands under the wrapper of a project's file.
	Project *shape.Shape
}

// New returns the tool, ready for use.
func New(t Tool) *Tool {
	t.Formats = t.newFormats()
	t.DefaultValues = sync.OnceValue(t.mergeDefaults)
	t.Shapes = sync.OnceValue(t.Sections.Describe)
	t.withDefaults = sync.OnceValue(func() *Shapes {
		shapes := t.Sections.Describe()
		setDefaults(shapes.Sections, t.DefaultValues())
		return shapes
	})
	return &t
}

// NewChecker returns an empty collector of the tool's problems.
func (t *Tool) NewChecker() *shape.Checker { return &shape.Checker{Tool: &t.Tool} }
