package sections

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// update returns a layer's sections with former spellings converted, as the
// update functions of ramble.schema do before merging.
func (v Version) update(c *shape.Checker, root *tree.Node) *tree.Node {
	if groups := root.Get("filter_groups"); v >= V07 && groups.Is(tree.Map) {
		root = root.With(overridingEach(groups))
	}
	if config := root.Get("config"); config.Get("spack_flags").Is(tree.Map) {
		root = root.With(convertSpackFlags(c, config))
	}
	spack := root.Get("spack")
	if packages := spack.Get("packages"); packages.Is(tree.Map) {
		spack = spack.With(renamedInEach(packages, "spack_spec", "pkg_spec", false))
	}
	if environments := spack.Get("environments"); environments.Is(tree.Map) {
		spack = spack.With(renamedInEach(environments, "external_spack_env", "external_env", true))
	}
	if spack != nil {
		root = root.With(spack)
	}
	return root
}

// overridingEach makes each entry of a mapping replace its lower namesake whole.
func overridingEach(n *tree.Node) *tree.Node {
	entries := make([]*tree.Node, len(n.Children))
	for i, entry := range n.Children {
		entries[i] = entry.Clone()
		entries[i].Flags |= tree.Override
	}
	return n.WithChildren(entries)
}

func convertSpackFlags(c *shape.Checker, config *tree.Node) *tree.Node {
	old := config.Get("spack_flags")
	group := func(name string, in *tree.Node, entries ...*tree.Node) *tree.Node {
		made := old.WithKey(name).WithChildren(entries)
		made.History = nil
		return displacing(made, in.Get(name))
	}
	spack := config.Get("spack")
	if spack == nil || spack.Kind == tree.Null {
		spack = group("spack", config, group("flags", nil))
	}
	for _, names := range [][2]string{{"global_args", "global"}, {"install", "install"}, {"concretize", "concretize"}} {
		flags := old.Get(names[0])
		if flags == nil || flags.Kind == tree.Null {
			continue
		}
		if spack.Kind != tree.Map {
			c.Report(onLoad, spack, check.WrongType, "`spack` must be a mapping", "It converts `spack_flags` into keys of `spack`.")
			return config
		}
		spack = spack.With(group(names[1], spack, flags.WithKey("flags")))
	}
	return config.With(spack).Without(old)
}

// renamedInEach renames a key in each entry of a mapping. displaces says what happens where both names stand.
func renamedInEach(n *tree.Node, from, to string, displaces bool) *tree.Node {
	entries := slices.Clone(n.Children)
	for i, entry := range entries {
		if old := entry.Get(from); old != nil && (displaces || entry.Get(to) == nil) {
			entries[i] = entry.With(displacing(old.WithKey(to), entry.Get(to))).Without(old)
		}
	}
	return n.WithChildren(entries)
}

// displacing returns n in the place of other, which may be nil. As in Python, the old key stays, and so its `::`.
func displacing(n, other *tree.Node) *tree.Node {
	if other == nil {
		return n
	}
	n = n.Over(other, tree.Displaced)
	n.Flags |= other.Flags & tree.Override
	return n
}
