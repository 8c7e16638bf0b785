package dask

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// fatal starts a problem about an entry that stops Dask at import.
func fatal(n *tree.Node, title, detail string) check.Problem {
	problem := check.At(n, check.Error, stopsAtImport, title, detail)
	problem.Label, problem.Refused = "stops Dask", true
	return problem
}

// nonStringKeys appends a problem for each key that Dask's respelling fails on. It never looks inside a list.
func nonStringKeys(mapping *tree.Node, e editor, problems []check.Problem) []check.Problem {
	for _, entry := range mapping.Children {
		if entry.KeyKind != tree.String {
			problems = append(problems, nonStringKey(entry, e))
		}
		if entry.Kind == tree.Map {
			problems = nonStringKeys(entry, e, problems)
		}
	}
	return problems
}

func nonStringKey(entry *tree.Node, e editor) check.Problem {
	problem := fatal(entry, "This key is read as "+describe(entry.KeyKind, entry.Key),
		"Dask takes only strings as keys, so `import dask` fails with a TypeError. Put the key in quotes.")
	problem.Fixes = func() []check.Fix {
		return check.Offer(check.Fix{Title: "Quote the key", Safe: true, Edits: e.quoteKey(entry)})
	}
	return problem
}

func scalarAboveOldKey(parent *tree.Node, r rename, e editor) check.Problem {
	problem := notMapping(parent, "Dask looks in it for the old key `"+r.old+"`, so `import dask` fails with an AttributeError.")
	switch dotted := parent.WrittenPath().Dotted(); {
	case parent.Kind == tree.Null:
		problem.Fixes = offerRemoval(e, parent, true)
	case dotted == "dataframe.shuffle":
		problem.Suggestion = currentName("shuffle")
		problem.Target = pathOf(problem.Suggestion)
		problem.Fixes = func() []check.Fix {
			return check.Offer(check.Fix{Title: "Move to `" + problem.Suggestion + "`", Safe: true, Edits: e.move(parent, problem.Target)})
		}
	}
	return problem
}

func renameBlocked(obstacle *tree.Node, r rename, e editor) check.Problem {
	problem := notMapping(obstacle, "Dask moves this layer's old key `"+r.old+"` to `"+currentName(r.old)+"`, so `import dask` fails with a TypeError.")
	problem.Fixes = offerRemoval(e, obstacle, obstacle.Kind == tree.Null)
	return problem
}

// blockedFromAbove finds where dask.config.collect stops while it decides whether to warn of an old
// key: it looks the new name up in the higher layers, and fails if they have no mapping on the way.
func blockedFromAbove(r *dialect.Result) []check.Problem {
	if r.Stack.IsOn(Replace) {
		return nil
	}
	var problems []check.Problem
	var higher []*tree.Node
	seen := map[rename]bool{}
	for _, layer := range slices.Backward(r.Layers) {
		if layer.Loaded == nil || layer.Loaded.Root == nil {
			continue
		}
		if written := layer.Loaded.Document.Root; written != nil && written != layer.Loaded.Root {
			for _, old := range layerRenames {
				entry := lookUp(written, old.old)
				if entry == nil || seen[old] || newDraft(layer.Loaded.Root).hasTwinOf(old) {
					continue
				}
				seen[old] = true
				if obstacle := obstacleIn(higher, old.new); obstacle != nil {
					problems = append(problems, obstacleAbove(r, obstacle, entry, old))
				}
			}
		}
		higher = append(higher, layer.Loaded.Root)
	}
	return problems
}

// obstacleIn returns the value that ends the way to a dotted key in the merge of roots, which come highest first.
func obstacleIn(roots []*tree.Node, dotted string) *tree.Node {
	parents, _ := splitLast(dotted)
	for _, key := range parents {
		var entries []*tree.Node
		for _, mapping := range roots {
			if entry := mapping.Get(key); entry != nil {
				entries = append(entries, entry)
			}
		}
		if roots = entries; roots != nil && !slices.ContainsFunc(roots, func(n *tree.Node) bool { return n.Kind == tree.Map }) {
			return roots[0]
		}
	}
	return nil
}

func obstacleAbove(r *dialect.Result, obstacle, oldKey *tree.Node, old rename) check.Problem {
	problem := notMapping(obstacle, fmt.Sprintf("%s:%d has the old key `%s`. Dask looks for `%s` in the layers above it, so `import dask` fails with a TypeError.",
		path.Base(oldKey.File.Name), oldKey.At.Line, old.old, old.new))
	if r.LayerOf(obstacle).Format == fileFormat {
		problem.Fixes = offerRemoval(yamlEditor{}, obstacle, obstacle.Kind == tree.Null)
	}
	return problem
}

func notMapping(n *tree.Node, detail string) check.Problem {
	if n.Kind == tree.Null {
		return fatal(n, "`"+n.Key+"` has nothing below it", detail)
	}
	return fatal(n, "`"+n.Key+"` must be a mapping, not "+describe(n.Kind, n.Text), detail)
}

func movedIntoItself(value *tree.Node, r rename) check.Problem {
	return fatal(value, "`"+r.old+"` holds an alias of its new parent",
		"Dask moves it to `"+currentName(r.old)+"`, inside itself, so `import dask` fails with a RecursionError.")
}

// describe names a value in a sentence: "the integer 5", "null", "a list".
func describe(kind tree.Kind, text string) string {
	switch kind {
	case tree.Null:
		return "null"
	case tree.Map, tree.List:
		return "a " + kind.String()
	case tree.String:
		text = strconv.Quote(shorten(text))
	}
	return "the " + kind.String() + " `" + text + "`"
}

// shorten keeps a message short, whatever the value.
func shorten(text string) string {
	const limit = 60
	count := 0
	for offset := range text {
		if count++; count > limit {
			return text[:offset] + "…"
		}
	}
	return text
}
