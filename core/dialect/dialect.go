// Package dialect defines what the engine needs to know about a tool. Each tool
// is a sub-package with one Dialect value; no other code asks for a tool by name.
package dialect

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Dialect is one tool's rules. Syntax, Layers and Rules are required; any other
// function may be nil. Functions that take a *Result run on every key press, so
// their cost should follow the tool's own keys and not the size of the stack.
type Dialect struct {
	api.Dialect
	// Syntax reads and writes its YAML.
	Syntax *yaml.Syntax
	// Codes are the problem codes that only it reports.
	Codes []*check.Code

	// At returns the dialect with the rules of one of the Versions before the newest. It must
	// return the same value each time, since work is cached by its address and those of its Formats.
	At func(version string) *Dialect
	// FirstVersion is the one that confblame followed before stacks recorded theirs. Empty is the newest.
	FirstVersion string

	// Recognize says what one key of a file says for the tool. The engine ranks the dialects by the sums.
	Recognize func(Clue) Likeness
	// Layers lists the stack's layers in the plan, lowest first.
	Layers func(*Plan)
	// Rules are the merge's decisions.
	Rules func(*stack.Stack) *merge.Rules
	// Finish derives the final tree from Result.Merged. Its problems are reported
	// even where validation is off.
	Finish func(*Result) (*tree.Node, []check.Problem)
	// Check finds the problems that only the final tree shows. An error hides a
	// warning with the same code and position.
	Check func(*Result) []check.Problem
	// Reads reports whether the tool reads a file of this name from a config folder. Nil is ReadsConfig.
	Reads func(name string) bool

	// Contexts lists those that the stack can choose.
	Contexts func(*Result) []string
	// Variations returns a way to list the contexts that see another value than n at
	// a path, or nil. n is nil for a key that only contexts define.
	Variations func(*Result) func(path tree.Path, n *tree.Node) []Variation
	// Explain adds what only the dialect knows to a key's history.
	Explain func(r *Result, path tree.Path, n *tree.Node) Explanation
	// Unused lists the entries that won the merge, but that the tool does not take.
	Unused func(*Result) []Unused
	// Derive lists the values that no layer sets, and that the tool works out from others.
	Derive func(*Result) []Derivation
	// Script writes the job script that the stack asks for. There is one to ask for where Contexts lists any.
	Script func(*Result) *Script
	// KeyOf turns the tool's own way to name a key, such as a variable, into a path; else nil.
	KeyOf func(text string) tree.Path
	// Keys returns the keys that the named file can hold, for completion. With no name, they are those of the merged result.
	Keys func(file string) *shape.Shape
	// KeysIn takes the place of Keys where the stack itself says which there are.
	KeysIn func(*Result) *shape.Shape
	// Export writes one of the dialect's own Formats.
	Export func(format string, r *Result) (api.Export, error)

	// Discover finds what the tool would read on a machine, below the sources that are given.
	Discover func(m Machine, given *stack.Stack) Found
	// Adopt returns the sources for a file or folder that a user dropped, into the named
	// scope if one is given. Nil, or no sources, means one config source.
	Adopt func(files stack.FS, s *stack.Stack, path, scope string) Adoption
	// Paste claims a pasted text that is not YAML. It returns the part worth keeping
	// and its source, whose value is the name of the file to keep it in. r is the stack that it joins, or nil.
	Paste func(text string, r *Result) (kept string, source stack.Source, ok bool)
	// Command claims a pasted call of the tool, and returns all of the stack's sources as it makes them; else nil.
	// noValidate says that the call switches the tool's checks off.
	Command func(text string, s *stack.Stack) (sources []stack.Source, noValidate bool)
	// Reduce cuts a layer that is read-only or not YAML down to what the answer uses, and masks nothing. The
	// text gives the same values and problems on the same lines. r is nil where there is no result yet.
	Reduce func(layer Layer, r *Result) string
	// SecretSections are the keys below which every value is masked in what is shared.
	SecretSections []string
	// TakesAnyWord says that no check objects to a plain word in the place of a value or a key, such as a placeholder.
	TakesAnyWord bool
	// CutSetting returns the parts of a setting that are masked each by itself. Joined by commas they
	// give its text. It returns none for a setting that holds only names.
	CutSetting func(stack.Source) []string
	// RenamePaths returns a source's value with each path in it changed. Where it is nil, a setting has none and any other source is one.
	RenamePaths func(source stack.Source, change func(path string) string) string
	// Unpack returns the config that a layer holds in an encoded form, so that it can be masked; else nil.
	Unpack func(layer Layer) *Packed
}

// ReadsFile is Reads, with the usual rule for a dialect that has none.
func (d *Dialect) ReadsFile(name string) bool {
	if d.Reads == nil {
		return ReadsConfig(name)
	}
	return d.Reads(name)
}

// Reduced returns the part of any layer's text that may be stored or sent.
func (d *Dialect) Reduced(layer Layer, r *Result) string {
	if d.Reduce == nil || layer.Format == nil || layer.IsYAML() && !layer.ReadOnly || layer.Origin == api.FromChecks {
		return layer.Text
	}
	return d.Reduce(layer, r)
}

// Packed is a config that was taken out of a layer.
type Packed struct {
	// Name is what the layer calls it, Text its YAML or JSON, and Rest the layer's text without it.
	Name, Text, Rest string
	// Pack puts the two together again.
	Pack func(rest, text string) string
}

// Result is a merged stack as a dialect sees it.
type Result struct {
	Stack *stack.Stack
	// Layers come lowest first, with those that take no part.
	Layers []Layer
	// Base is the merge of the layers, and Merged the final tree that Finish made of
	// it. Both are mappings, never nil, and their roots have no File.
	Base, Merged *tree.Node
	// Deleted is nil, or a tree whose leaves are the nulls that took a key out of Merged, each
	// with what it deleted as its History. Finish sets it.
	Deleted *tree.Node
	// Model is Plan.Model.
	Model any
	// Memo is where the dialect may keep what saves it work on the same engine's next result.
	Memo *any
}

// LayerOf returns the layer that a node was written in, or nil.
func (r *Result) LayerOf(n *tree.Node) *Layer {
	for i := range r.Layers {
		if r.Layers[i].File == n.File {
			return &r.Layers[i]
		}
	}
	return nil
}

// Variation is the value that one context sees.
type Variation struct {
	Context string
	Node    *tree.Node
}

// Explanation is a dialect's part of a why card. Every field is optional.
type Explanation struct {
	// Rule replaces the engine's sentence on what decided the value.
	Rule  string
	About string
	// Copies each give this value in the real tool.
	Copies     []api.Copy
	References []Reference
	Expanded   *string
	// Readers need no Layer; the engine finds it by the File.
	Readers []api.Reader
	// Actions are edits to the file of the winning definition.
	Actions []check.Fix
}

// Reference is a variable that a value names. Node is nil if nothing defines it at Path.
type Reference struct {
	Name string
	Path tree.Path
	Node *tree.Node
}

// Unused is a merged entry that the tool does not take.
type Unused struct {
	// Instead is the entry of another key that the tool takes in Node's place, if there is one.
	Node, Instead *tree.Node
	// Rule is a sentence that says why.
	Rule string
}

// Derivation is a value that the tool works out from others.
type Derivation struct {
	Path  tree.Path
	Value string
	From  []Reference
}

// Adoption is how a dropped file or folder joins a stack.
type Adoption struct {
	// Sources are to be added, unless the stack has them already.
	Sources []stack.Source
	// Removed are the sources that a move leaves empty.
	Removed []stack.Source
	// Moved maps a file's path to the one that its scope dictates.
	Moved map[string]string
}
