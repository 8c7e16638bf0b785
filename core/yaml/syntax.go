// Package yaml turns YAML text into a tree, as a given tool's loader would, and
// writes values so that this loader reads them back.
package yaml

import (
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// Syntax is one tool's YAML loader. Every loader refuses a second document (but see
// Split), and a key that is a collection or has a tag that it does not know.
type Syntax struct {
	// Tool is the loader's owner, as messages name it.
	Tool    string
	Resolve scalar.Resolver
	// Resolve11, if set, takes over in a file that starts with `%YAML 1.1`.
	Resolve11 scalar.Resolver

	// Version12 allows what YAML 1.2 added: `?` and a leading `:` in plain
	// scalars between brackets, and Unicode's line separators as ordinary text.
	Version12 bool
	// RefusesTabs refuses a tab outside quotes, comments and block scalars.
	RefusesTabs bool
	// RefusesRepeatedAnchors refuses an anchor name that is defined twice.
	RefusesRepeatedAnchors bool
	// RefusesRepeatedKeys makes each of Document.Repeats an error.
	RefusesRepeatedKeys bool
	// RefusesFlowColons refuses a colon inside a plain scalar between brackets: `[a:b]`.
	RefusesFlowColons bool
	// ColonNeedsSpace keeps a colon before a bracket or a comma in the plain scalar: `[a@1:, b]` holds two strings.
	ColonNeedsSpace bool
	// RefusesAstral refuses characters above U+FFFF, such as emoji.
	RefusesAstral bool
	// RefusesUTF16 says that the tool opens files in the system's encoding. Only the stack knows how a text was saved.
	RefusesUTF16 bool
	// AnyTool says that the tool that reads the files is unknown. So a value keeps a tag that
	// is not YAML's own, and a number is written as it was spelt: `0644` is octal to some tools.
	AnyTool bool
	// IgnoresMappingTags reads a mapping whose tag it does not know.
	IgnoresMappingTags bool
	// ScansLikeGo says that the loader has the scanner of Go's YAML packages, so nothing is patched for ours.
	ScansLikeGo bool
	// EndsLastLine gives the last line a line end if it has none, which a block scalar then keeps.
	EndsLastLine bool
	// IgnoresTags reads any collection whatever its tag, and a scalar whose tag it does not know as a string.
	IgnoresTags bool
	// KeyText, if set, makes every key a string. It gives the text of a plain one, or says why the tool refuses it.
	KeyText func(plain string) (string, error)
	// MergesOverwrite lets what `<<` inherits replace the keys that stand above it.
	MergesOverwrite bool
	// MergesLast puts the keys that `<<` brings after the mapping's own, and refuses a second `<<`.
	MergesLast bool
	// DropsMerges accepts `<<` but inherits nothing.
	DropsMerges bool
	// ColonOverrides takes the last colon off each string that ends in one and
	// holds no `@`. A key that loses it gets the flag tree.Override.
	ColonOverrides bool
	// KeepsQuotedColons limits ColonOverrides to plain strings.
	KeepsQuotedColons bool
	// Defect, if set, finds valid YAML on which the loader crashes.
	Defect func(*tree.File) *diagnose.Error
}

// Core is YAML 1.2's core schema, plus `<<`.
var Core = &Syntax{Tool: "YAML", Resolve: scalar.Core, Version12: true, RefusesRepeatedKeys: true, AnyTool: true}

// Document is a file as written. Its lists leave out the copies that aliases make.
type Document struct {
	File   *tree.File
	Syntax *Syntax
	// Root is nil if the file holds no value: empty, comments only, or a bare null.
	Root *tree.Node
	// Repeats are the keys that stand more than once in their mapping.
	Repeats []Repeat
	// DroppedMerges are the `<<` entries that had no effect. Each has a Parent but is
	// not among its children; its value is the mapping, or list of them, to inherit from.
	DroppedMerges []*tree.Node
	// ExtraMerges are the `<<` entries after the first of their mapping. They too have a Parent.
	ExtraMerges []*tree.Node
	// Overwritten are the keys that lost to a `<<` below them, under MergesOverwrite.
	Overwritten []Repeat
	// LostColons are the string values from which ColonOverrides took a colon.
	LostColons []*tree.Node
}

// Repeat is a definition that lost to a later one of its own mapping.
// The Winner is in the tree, with the Loser in its History.
type Repeat struct{ Loser, Winner *tree.Node }
