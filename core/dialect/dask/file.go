package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

var (
	fileFormat     = &dialect.Format{Language: "yaml", Load: loadFile, Check: checkFile}
	defaultsFormat = &dialect.Format{Language: "yaml", Load: loadDefaults}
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

// loadDefaults copies what the checks parse anyway, which is far quicker than parsing it again.
func loadDefaults(file *tree.File) *dialect.Loaded {
	var copyOf func(n, parent *tree.Node) *tree.Node
	copyOf = func(n, parent *tree.Node) *tree.Node {
		copied := &tree.Node{
			Key: n.Key, Text: n.Text, Raw: n.Raw, Children: make([]*tree.Node, len(n.Children)), File: file, Parent: parent,
			At: n.At, ValueAt: n.ValueAt, Index: n.Index, Kind: n.Kind, Flags: n.Flags,
		}
		for i, child := range n.Children {
			copied.Children[i] = copyOf(child, copied)
		}
		return copied
	}
	roots := defaultRoots()
	root := copyOf(roots[slices.IndexFunc(roots, func(n *tree.Node) bool { return n.File.Name == file.Name })], nil)
	return &dialect.Loaded{Document: &yaml.Document{File: file, Syntax: Syntax, Root: root}, Root: root}
}

// prepare does what dask.config.collect does to a layer before it merges it.
// It returns no tree if that stops Dask.
func prepare(root *tree.Node, e editor, aliases bool) (*tree.Node, []check.Problem) {
	root, problems := renameInLayer(root, e, aliases)
	if root != nil {
		problems = nonStringKeys(root, e, nil)
	}
	if problems != nil {
		return nil, problems
	}
	return root, nil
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
