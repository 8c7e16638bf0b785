package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

var (
	fileFormat     = &dialect.Format{Language: "yaml", Load: loadFile, Check: checkFile}
	defaultsFormat = &dialect.Format{Language: "yaml", Load: loadFile}
)

func loadFile(file *tree.File) *dialect.Loaded {
	document, problems := check.Parse(file, Syntax)
	loaded := &dialect.Loaded{Document: document, Problems: problems}
	switch {
	case document == nil:
	case document.Root == nil:
		loaded.Root = &tree.Node{Kind: tree.Map, File: file}
	default:
		loaded.Root, loaded.Problems = prepare(document.Root, yamlEditor{}, strings.Contains(file.Text, "*"))
	}
	return loaded
}

// prepare does what dask.config.collect does to a layer before it merges it.
// It returns no tree if that stops Dask.
func prepare(root *tree.Node, e editor, aliases bool) (*tree.Node, []check.Problem) {
	if problems := nonStringKeys(root, e, nil); problems != nil {
		return nil, problems
	}
	return renameInLayer(root, e, aliases)
}

func checkFile(loaded *dialect.Loaded) []check.Problem {
	document := loaded.Document
	if document.Root == nil {
		return nil
	}
	return slices.Concat(
		check.Repeats(document),
		unknownKeys(document.Root, yamlEditor{}),
		twins(document.Root, yamlEditor{}, nil),
		oldKeys(loaded, yamlEditor{}),
		lookalikes(document),
	)
}
