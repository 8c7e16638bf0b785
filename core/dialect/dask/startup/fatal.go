package startup

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// StopsAtImport is the code of a problem that Fatal starts.
var StopsAtImport = &check.Code{Name: "stops-at-import", Meaning: "The text is valid, but `import dask` or `import distributed` fails on it."}

// Fatal starts a problem about an entry that stops Dask at import.
func Fatal(n *tree.Node, title, detail string) check.Problem {
	problem := check.At(n, check.Error, StopsAtImport, title, detail)
	problem.Label, problem.Refused = "stops Dask", true
	return problem
}

// nonStringKeys appends a problem for each key that Dask's search for the other spelling fails on. It never looks inside a list.
func nonStringKeys(mapping *tree.Node, e check.Editor, problems []check.Problem) []check.Problem {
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

func nonStringKey(entry *tree.Node, e check.Editor) check.Problem {
	problem := Fatal(entry, "This key is read as "+check.Describe(entry.KeyKind, entry.Key),
		"Dask takes only strings as keys, so `import dask` fails with a TypeError. Put the key in quotes.")
	if e == check.YAML {
		problem.Offer("Quote the key", true, func() []edit.Edit { return edit.QuoteKey(entry.Written()) })
	}
	return problem
}

func scalarAboveOldKey(dask *release.Release, parent *tree.Node, r release.Rename, e check.Editor) check.Problem {
	problem := notMapping(parent, e, "Dask looks in it for the old key `"+r.Old+"`, so `import dask` fails with an AttributeError.")
	if parent.Kind != tree.Null && problem.Path.Dotted() == "dataframe.shuffle" {
		problem.Suggestion = dask.CurrentName("shuffle")
		release.OfferMove(&problem, "Move to `"+problem.Suggestion+"`", release.PathOf(problem.Suggestion), true)
	} else if parent.Kind != tree.Null {
		problem.Fixes = nil // the value may be meant for a key below
	}
	return problem
}

func notMapping(n *tree.Node, e check.Editor, detail string) check.Problem {
	problem := Fatal(n, "`"+n.Key+"` must be a mapping, not "+check.Describe(n.Kind, n.Text), detail)
	if problem.Editor = e; n.Kind == tree.Null {
		problem.Title = "`" + n.Key + "` has nothing below it"
	}
	problem.OfferRemoval(n.Kind == tree.Null)
	return problem
}

// BlockedFromAbove finds where dask.config.collect stops while it decides whether to warn of an old
// key: it looks the new name up in the higher layers, and fails if they have no mapping on the way.
func BlockedFromAbove(dask *release.Release, r *dialect.Result) []check.Problem {
	if r.Stack.IsOn(release.Replace) {
		return nil
	}
	var problems []check.Problem
	var higher []*tree.Node
	seen := map[release.Rename]bool{}
	for _, layer := range slices.Backward(r.Layers) {
		if layer.Loaded == nil || layer.Loaded.Root == nil {
			continue
		}
		if written := layer.Loaded.Document.Root; written != nil && written != layer.Loaded.Root {
			for _, old := range dask.LayerRenames {
				entry := release.LookUp(written, old.Old)
				if entry == nil || seen[old] || hasTwinOf(dask, layer.Loaded.Root, old) {
					continue
				}
				seen[old] = true
				if obstacle := obstacleIn(higher, old.New); obstacle != nil {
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
	keys := strings.Split(dotted, ".")
	for _, key := range keys[:len(keys)-1] {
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

func obstacleAbove(r *dialect.Result, obstacle, oldKey *tree.Node, old release.Rename) check.Problem {
	problem := notMapping(obstacle, check.YAML, fmt.Sprintf("%s:%d has the old key `%s`. Dask looks for `%s` in the layers above it, so `import dask` fails with a TypeError.",
		path.Base(oldKey.File.Name), oldKey.At.Line, old.Old, old.New))
	if !r.LayerOf(obstacle).IsYAML() {
		problem.Fixes = nil
	}
	return problem
}
