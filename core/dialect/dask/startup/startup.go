// Package startup follows what importing dask and distributed does to a config: it
// renames old keys, and finds the layers on which the import fails.
package startup

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

// Layer does what dask.config.collect does to a layer before it merges it. It returns no tree if that stops Dask.
func Layer(dask *release.Release, written *tree.Node, e check.Editor) (*tree.Node, []check.Problem) {
	editorOf := func(*tree.Node) check.Editor { return e }
	root, warnings := written, []check.Problem(nil)
	if dask.HighestFirst {
		if root, warnings = rename(dask, written, editorOf); root == nil {
			return nil, warnings
		}
	}
	f := folder{editorOf: editorOf, alone: true, problems: nonStringKeys(root, e, nil)}
	if !dask.MappingsReplace {
		f.fold([]*tree.Node{root})
	}
	if f.problems != nil {
		return nil, f.problems
	}
	return root, warnings
}

// Stops reports whether Dask's import fails on a layer that is the only one.
func Stops(dask *release.Release, written *tree.Node, e check.Editor) bool {
	root, _ := Layer(dask, written, e)
	if root != nil && dask.RenamesFiles && !dask.HighestFirst {
		root, _ = rename(dask, root, func(*tree.Node) check.Editor { return e })
	}
	return root == nil
}

// rename applies dask's renames to a layer, or to the merged layers. It returns no tree if that stops Dask.
func rename(dask *release.Release, written *tree.Node, editorOf func(*tree.Node) check.Editor) (*tree.Node, []check.Problem) {
	root := written
	var warnings []check.Problem
	var aliased map[tree.Pos]bool
	for _, r := range dask.LayerRenames {
		from, to := release.PathOf(r.Old), release.PathOf(dask.CurrentName(r.Old))
		parent, found := deepest(root, from[:len(from)-1])
		if found && parent.IsScalar() {
			return nil, []check.Problem{scalarAboveOldKey(dask, parent, r, editorOf(parent))}
		}
		var value, obstacle *tree.Node
		if root, value = dask.Rules.Remove(root, from); value == nil {
			continue
		}
		if aliased == nil && dask.HighestFirst { // a merge has copied every mapping
			aliased = aliasedMappings(written)
		}
		if target, _ := deepest(root, to[:len(to)-1]); aliased[parent.ValueAt] || aliased[target.ValueAt] {
			warnings = append(warnings, sharedAlias(value, to))
		}
		if hasTwinOf(dask, root, r) {
			continue
		}
		if root, obstacle = dask.Rules.Set(root, to, value, tree.Displaced); obstacle != nil {
			return nil, []check.Problem{notMapping(obstacle, editorOf(obstacle), "Dask moves the old key `"+r.Old+"` to `"+to.Dotted()+"`, so `import dask` fails with a TypeError.")}
		}
	}
	return root, warnings
}

// deepest returns the last entry on a path that exists, or n, and whether that is the path's end.
func deepest(n *tree.Node, path tree.Path) (*tree.Node, bool) {
	for _, step := range path {
		entry := release.Spelling.Entry(n, step.Key)
		if entry == nil {
			return n, false
		}
		n = entry
	}
	return n, true
}

// aliasedMappings returns where the mappings start that a file uses more than once. To Python each is one dict.
func aliasedMappings(root *tree.Node) map[tree.Pos]bool {
	aliased := map[tree.Pos]bool{}
	for n := range root.All() {
		if n.Kind == tree.Map && n.Has(tree.Alias|tree.Copied) {
			aliased[n.ValueAt] = true
		}
	}
	return aliased
}

func sharedAlias(value *tree.Node, to tree.Path) check.Problem {
	problem := check.At(value, check.Warning, check.SharedAlias, "Dask renames `"+value.Key+"` in a mapping that has an alias",
		"That changes every use of the anchor, which is not shown here, so Dask's result may differ. Write `"+to.Dotted()+"` instead.")
	problem.Label = "may differ"
	return problem
}

// hasTwinOf reports whether the top level has the old name in its other spelling only.
// A release that folds from the top then fails to find the name in its table, and drops the value that it has just removed.
func hasTwinOf(dask *release.Release, root *tree.Node, r release.Rename) bool {
	twin := release.Spelling.Entry(root, r.Old)
	return dask.HighestFirst && twin != nil && twin.Key != r.Old
}

// AfterMerge applies distributed's renames to the merged tree. No value is in
// their way: Dask's defaults have put a mapping there, whether or not they are shown.
func AfterMerge(dask *release.Release, merged *tree.Node) *tree.Node {
	for _, r := range dask.LateRenames {
		if !dask.RenamesNull && release.LookUp(merged, r.Old).Is(tree.Null) {
			continue
		}
		var value *tree.Node
		if merged, value = dask.Rules.Remove(merged, release.PathOf(r.Old)); value != nil && !hasTwinOf(dask, merged, r) {
			merged, _ = dask.Rules.Set(merged, release.PathOf(r.New), value, tree.Displaced)
		}
	}
	return merged
}
