package scoped

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// To the tool, an anchor and its aliases are one Python object, and merge_yaml changes objects
// in place. So what a higher scope merges into one use can show in the others. The result
// here keeps the uses apart, and this file warns where that may differ.

// sharesObjects marks the root of a layer that aliases a list or a mapping.
const sharesObjects = tree.Anchor

func aliasesCollection(n *tree.Node) bool {
	return !n.IsScalar() && (n.Has(tree.Alias) || slices.ContainsFunc(n.Children, aliasesCollection))
}

// SharedAliases warns of each collection that has another use in its section, and that a higher scope merges into.
func (t *Tool) SharedAliases(r *dialect.Result) []check.Problem {
	var roots []*tree.Node
	for _, layer := range r.Layers {
		if layer.Loaded != nil && layer.Loaded.Root != nil {
			roots = append(roots, layer.Loaded.Root)
		}
	}
	f := aliasFinder{Checker: t.NewChecker(), uses: map[*tree.Node]map[tree.Pos][]*tree.Node{}}
	for _, section := range r.Base.Children {
		if len(section.History) > 0 && slices.ContainsFunc(roots, func(root *tree.Node) bool {
			return root.Has(sharesObjects) && root.Get(section.Key) != nil && aliasesCollection(root.Get(section.Key))
		}) {
			f.sections = EntriesNamed(roots, section.Key)
			f.visit(f.sections, nil)
		}
	}
	return t.Project.UnwrapPaths(f.Problems)
}

type aliasFinder struct {
	*shape.Checker
	// sections are the definitions of the section at hand.
	sections []*tree.Node
	// uses has, for each value that the tool copies whole, its collections by where their text stands.
	uses map[*tree.Node]map[tree.Pos][]*tree.Node
}

// visit looks at the definitions of one key, lowest first. The tool copies a new key's value
// whole, and only uses within that copy stay one object. around is the copy that holds the key's parent.
func (f *aliasFinder) visit(definitions []*tree.Node, around *tree.Node) {
	for start, end := 0, 0; start < len(definitions); start = end {
		// The definitions from start to end merge into the first of them.
		base := definitions[start]
		for end++; end < len(definitions) && definitions[end].Kind == base.Kind && !definitions[end].Has(tree.Override); {
			end++
		}
		higher := slices.DeleteFunc(slices.Clone(definitions[start+1:end]), (*tree.Node).IsLeaf)
		if len(higher) == 0 {
			continue
		}
		copied := base
		if around != nil && around.File == base.File {
			copied = around
		} else if start > 0 && !base.Has(tree.Override) {
			// What replaces a value of another type is not copied at all.
			copied = f.sections[slices.IndexFunc(f.sections, func(section *tree.Node) bool { return section.File == base.File })]
		}
		if f.warn(base, higher[0], copied) {
			continue
		}
		seen := map[string]bool{}
		for _, mapping := range higher {
			for _, entry := range mapping.Entries() {
				if !seen[entry.Key] {
					seen[entry.Key] = true
					f.visit(EntriesNamed(definitions[start:end], entry.Key), copied)
				}
			}
		}
	}
}

// warn reports whether base has another use within the copy, and warns at that use.
func (f *aliasFinder) warn(base, higher, copied *tree.Node) bool {
	if f.uses[copied] == nil {
		f.uses[copied] = map[tree.Pos][]*tree.Node{}
		for n := range copied.All() {
			if !n.IsScalar() {
				f.uses[copied][n.ValueAt] = append(f.uses[copied][n.ValueAt], n)
			}
		}
	}
	// The groups that Sections.Update makes share a position too, but none of them is an alias.
	uses := f.uses[copied][base.ValueAt]
	other := slices.IndexFunc(uses, func(n *tree.Node) bool { return n != base && (n.Has(tree.Alias) || base.Has(tree.Alias)) })
	if other < 0 {
		return false
	}
	f.Report(shape.Never, uses[other], check.SharedAlias, check.Subject(uses[other])+" may change with another use of its anchor",
		"For "+f.Syntax.Tool+" all uses of an anchor are one value, and "+PlaceOf(higher)+" merges into one of them. "+
			"The result shown keeps them apart, so it may differ here. Write the value out.").Label = "shared value"
	return true
}
