package ramble

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// In Ramble, an anchor and its aliases are one Python object, and merge_yaml changes
// objects in place. So what a higher scope merges into one use can show in the others.
// This file replays the merge on shared objects, for the few sections in which that can happen.

// sharesObjects marks the root of a layer that aliases a list or a mapping.
const sharesObjects = tree.Anchor

func aliasesCollection(n *tree.Node) bool {
	return !n.IsScalar() && (n.Has(tree.Alias) || slices.ContainsFunc(n.Children, aliasesCollection))
}

// held is a definition with the Python object that its place now holds, which is nil for a scalar.
type held struct {
	node   *tree.Node
	object *[]held
}

// copies gives the uses of one anchor, which have one ValueAt, one object.
type copies map[tree.Pos]*[]held

func (c copies) of(n *tree.Node) held {
	if n.IsScalar() {
		return held{node: n}
	}
	if n.File.Name == settingsName || n.Written().Key != n.Key {
		return c.shallow(n) // made by us, at a position that others may have too
	}
	if c[n.ValueAt] == nil {
		c[n.ValueAt] = c.shallow(n).object
	}
	return held{n, c[n.ValueAt]}
}

func (c copies) shallow(n *tree.Node) held {
	children := make([]held, len(n.Children))
	for i, child := range n.Children {
		children[i] = c.of(child)
	}
	return held{n, &children}
}

// mergeInPlace mirrors ramble.config.merge_yaml. layer holds the objects of the source's own file.
func mergeInPlace(dest held, source *tree.Node, layer copies) held {
	if source.IsScalar() || dest.node.Kind != source.Kind {
		return layer.shallow(source)
	}
	name := func(h held) string { return scalarKey(h.node.KeyKind, h.node.Key) }
	if source.Kind == tree.List {
		name = func(h held) string { return itemKey(h.tree()) }
	}
	lower := make(map[string]held, len(*dest.object))
	for _, h := range *dest.object {
		lower[name(h)] = h
	}
	var children []held
	for _, child := range source.Children {
		h := copies{}.of(child)
		key := name(h)
		if old, found := lower[key]; found && source.Kind == tree.Map && !child.Has(tree.Override) {
			h = mergeInPlace(old, child, layer)
		}
		delete(lower, key)
		children = append(children, h)
	}
	for _, h := range *dest.object {
		if _, stays := lower[name(h)]; stays {
			children = append(children, h)
		}
	}
	if *dest.object = children; source.Kind == tree.List {
		return held{source, dest.object}
	}
	return held{source, new(children)} // a merged mapping is also copied
}

func (h held) tree() *tree.Node {
	if h.node.IsScalar() {
		return h.node
	}
	children := make([]*tree.Node, len(*h.object))
	for i, child := range *h.object {
		children[i] = child.tree()
	}
	return h.node.WithChildren(children)
}

// withSharedObjects returns the merged tree with the changes that sharing causes, and warns of each.
func withSharedObjects(r *dialect.Result) (*tree.Node, []check.Problem) {
	var roots []*tree.Node
	for _, layer := range r.Layers {
		if layer.Loaded != nil && layer.Loaded.Root != nil {
			roots = append(roots, layer.Loaded.Root)
		}
	}
	c, merged := newChecker(), r.Base
	for _, section := range r.Base.Children {
		first := slices.IndexFunc(roots, func(root *tree.Node) bool {
			return root.Has(sharesObjects) && root.Get(section.Key) != nil && aliasesCollection(root.Get(section.Key))
		})
		if first < 0 || entriesNamed(roots[first+1:], section.Key) == nil {
			continue
		}
		top := held{&tree.Node{Kind: tree.Map}, new([]held)}
		for _, definition := range entriesNamed(roots, section.Key) {
			top = mergeInPlace(top, &tree.Node{Kind: tree.Map, Children: []*tree.Node{definition}}, copies{})
		}
		merged = &tree.Node{Kind: tree.Map, Children: merged.With(c.reconciled(section, top.tree().Children[0])).Children}
	}
	return merged, unwrapPaths(c.Problems)
}

// reconciled returns the replayed value, with the nodes and histories of the plain merge where the two agree.
func (c *checker) reconciled(plain, replayed *tree.Node) *tree.Node {
	switch {
	case plain == nil:
		return replayed
	case tree.Equal(plain, replayed):
		return plain
	case plain.Kind != replayed.Kind, plain.IsScalar():
		return replayed.Over(plain, tree.Overridden)
	}
	definitions := tree.AppendHistory(nil, plain, tree.InEffect)
	if i := slices.IndexFunc(definitions, func(d tree.Definition) bool { return d.Node.Has(tree.Alias | tree.Anchor) }); i >= 0 {
		c.Report(never, definitions[i].Node, sharedAlias, check.Subject(plain)+" changes with another use of its anchor",
			"For Ramble all uses of an anchor are one value, and a higher scope merges into one of them. Write the value out to keep them apart.").Label = "shared value"
	}
	if plain.Kind == tree.List {
		return plain.WithChildren(replayed.Children)
	}
	entries := make([]*tree.Node, len(replayed.Children))
	for i, entry := range replayed.Children {
		entries[i] = c.reconciled(plain.Get(entry.Key), entry)
	}
	return plain.WithChildren(entries)
}
