package ramble

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// updated returns a layer's sections with former spellings converted, as the
// update functions of ramble.schema do before merging.
func (c *checker) updated(root *tree.Node) *tree.Node {
	if config := root.Get("config"); config.Get("spack_flags").Is(tree.Map) {
		root = put(root, c.convertSpackFlags(config))
	}
	spack := root.Get("spack")
	if packages := spack.Get("packages"); packages.Is(tree.Map) {
		spack = put(spack, renamedInEach(packages, "spack_spec", "pkg_spec", false))
	}
	if environments := spack.Get("environments"); environments.Is(tree.Map) {
		spack = put(spack, renamedInEach(environments, "external_spack_env", "external_env", true))
	}
	if spack != nil {
		root = put(root, spack)
	}
	return root
}

func (c *checker) convertSpackFlags(config *tree.Node) *tree.Node {
	old := config.Get("spack_flags")
	group := func(name string, in *tree.Node, entries ...*tree.Node) *tree.Node {
		made := withChildren(renamed(old, name), entries)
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
			c.report(onLoad, spack, check.WrongType, "`spack` must be a mapping", "It converts `spack_flags` into keys of `spack`.")
			return config
		}
		spack = put(spack, group(names[1], spack, renamed(flags, "flags")))
	}
	return without(put(config, spack), old)
}

// renamedInEach renames a key in each entry of a mapping. displaces says what happens where both names stand.
func renamedInEach(n *tree.Node, from, to string, displaces bool) *tree.Node {
	entries := slices.Clone(n.Children)
	for i, entry := range entries {
		if old := entry.Get(from); old != nil && (displaces || entry.Get(to) == nil) {
			entries[i] = without(put(entry, displacing(renamed(old, to), entry.Get(to))), old)
		}
	}
	return withChildren(n, entries)
}

// renamed returns the value under a new key, which has no `::`.
func renamed(n *tree.Node, key string) *tree.Node {
	n = n.Clone()
	n.Key, n.Flags = key, n.Flags&^tree.Override
	return n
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

// put returns a mapping with the entry in the place of its namesake, or else at the end.
func put(n, entry *tree.Node) *tree.Node {
	entries := slices.Clone(n.Children)
	if i := slices.Index(entries, n.Get(entry.Key)); i >= 0 {
		entries[i] = entry
		return withChildren(n, entries)
	}
	return withChildren(n, append(entries, entry))
}

func without(n, entry *tree.Node) *tree.Node {
	return withChildren(n, slices.DeleteFunc(slices.Clone(n.Children), func(other *tree.Node) bool { return other == entry }))
}
