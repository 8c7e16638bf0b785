// Package parse turns YAML text into a tree, as a given tool's loader would.
package parse

import "github.com/confblame/confblame/core/tree"

// Syntax is one tool's YAML loader.
type Syntax struct {
	// Tool is the loader's owner as messages name it: "Dask".
	Tool string
	// Resolve gives the kind and canonical text of a plain scalar, or says why the tool refuses it.
	Resolve func(plain string) (tree.Kind, string, error)
}

// Document is a file as written.
type Document struct {
	File *tree.File
	// Root is nil if the file holds no value: empty, comments only, or a bare null.
	Root *tree.Node
}
