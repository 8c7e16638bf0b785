package dialect

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Layer is one text in the stack. A dialect fills in the description; the engine adds the rest.
type Layer struct {
	api.Layer
	Text   string
	Format *Format
	// Under is the key of the result below which the text's own keys go, if it is not the top.
	Under tree.Path

	// File identifies the layer's nodes and problems. The engine sets it for every layer.
	File *tree.File
	// Loaded is nil for a layer that takes no part.
	Loaded *Loaded
}

// TakesPart reports whether the layer is read and merged.
func (l *Layer) TakesPart() bool {
	return !l.Off && !l.Missing && l.Skipped == "" && l.Origin != api.FromChecks && !l.IsTemplate()
}

// IsTemplate reports whether the layer has the TemplateLanguage.
func (l *Layer) IsTemplate() bool { return l.Format != nil && l.Format.Language == TemplateLanguage }

// Values returns the mapping that the layer adds to the result, or nil.
func (l *Layer) Values() *tree.Node {
	if l.Loaded == nil || l.Loaded.Root == nil {
		return nil
	}
	return l.Loaded.Root.Under(l.Under)
}

// IsYAML reports whether the layer is read as YAML.
func (l *Layer) IsYAML() bool { return l.Format != nil && l.Format.Language == "yaml" }

// SchemaLanguage is the Language of a JSON Schema that comes with the tool's own files.
const SchemaLanguage = "json-schema"

// TemplateLanguage is the Language of a file that reads the result, and adds nothing to it. No masking
// could keep its syntax whole, so Dialect.Reduce must leave nothing in it that may be a secret.
const TemplateLanguage = "template"

// Format is one way to read a text. Results are cached by the Format's address and
// the file's name and text, and layers load in parallel, so the functions must
// depend on their argument alone.
type Format struct {
	// Language is "yaml", "env", "settings", SchemaLanguage, TemplateLanguage or "text".
	Language string
	// Splits makes each document of a YAML file a layer of its own. Load then gets a Part of the file.
	Splits bool
	// NamesKeys says that the file's values name keys of the result, so that masking must spare them as it does keys.
	NamesKeys bool
	// Load reads a file that is within the limits and is valid UTF-8.
	Load func(*tree.File) *Loaded
	// LoadParsed does the rest of Load for a text that another release of the tool has parsed. It may be nil.
	LoadParsed func(*yaml.Document) *Loaded
	// Check finds the problems that the layer has on its own. It runs only on a layer
	// that has a Root, and only where validation is on. It may be nil.
	Check func(*Loaded) []check.Problem
}

// LoadYAML returns a Format.Load that reads YAML and does nothing more to it.
func LoadYAML(syntax *yaml.Syntax) func(*tree.File) *Loaded {
	return func(file *tree.File) *Loaded {
		document, problems := check.Parse(file, syntax)
		loaded := &Loaded{Document: document, Problems: problems}
		if document != nil {
			loaded.Root = document.Root
		}
		return loaded
	}
}

// Loaded is a layer as a tree.
type Loaded struct {
	// Document is the text as written. It is nil if the text does not parse.
	Document *yaml.Document
	// Root is the mapping that is merged: the document's root after any renames or unwrapping.
	// It is nil if the tool refuses the file outright.
	Root *tree.Node
	// Problems are what the tool refuses. They are reported even where validation is off.
	Problems []check.Problem
	// Own is whatever else the format makes of the text, for its dialect.
	Own any
}
