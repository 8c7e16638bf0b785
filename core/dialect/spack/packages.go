package spack

import (
	"cmp"
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/dialect/spack/sections"
	"github.com/confblame/confblame/core/tree"
)

// packageFlag is the option that chooses a package.
const packageFlag = "package"

// ruleKeys are those for which a package's own value, unless it is empty, takes the place of that of `all`.
var ruleKeys = []string{"require", "prefer", "conflict", "variants"}

func isEmpty(n *tree.Node) bool { return n == nil || n.IsLeaf() && n.Text == "" }

// packageNames lists the packages that have settings of their own.
func packageNames(r *dialect.Result) []string {
	var names []string
	for _, entry := range r.Base.Get("packages").Entries() {
		if entry.Key != "all" {
			names = append(names, entry.Key)
		}
	}
	slices.Sort(names)
	return names
}

// isVirtual reports whether a name, such as `mpi`, stands for whatever provides it. No rule of `all` applies to such
// a name. Only the recipes know for sure, so it goes by the providers in the defaults and in all, which may be nil.
func isVirtual(all *tree.Node, name string) bool {
	return cmp.Or(all.Get("providers").Get(name), tool.DefaultValues().Find(tree.Keys("packages", "all", "providers", name))) != nil
}

// forPackage returns the tree with the named package's effective settings as its only entry in `packages`.
// It mirrors RequirementParser._raw_yaml_data and spack.package_prefs.
func forPackage(root *tree.Node, name string) *tree.Node {
	packages := root.Get("packages")
	if name == "" || !packages.Is(tree.Map) {
		return root
	}
	all, own := packages.Get("all"), packages.Get(name)
	if !own.Is(tree.Map) || own == all {
		// No line names the package, so the one that it draws on answers for it.
		own = cmp.Or(all, packages).WithKey(name).WithChildren(nil)
		own.Kind, own.Text, own.History = tree.Map, "", nil
	}
	if isVirtual(nil, name) {
		all = nil
	}
	settings := inherit(own, all, slices.Concat(ruleKeys, []string{"target", "permissions"}))
	return root.With(packages.WithChildren([]*tree.Node{settings}))
}

// inherit returns a mapping's entries that are not empty, and for those keys that it then lacks, the entries of all.
func inherit(own, all *tree.Node, keys []string) *tree.Node {
	var entries []*tree.Node
	for _, entry := range own.Children {
		switch general := all.Get(entry.Key); {
		case entry.Key == "permissions" && entry.Is(tree.Map) && general.Is(tree.Map):
			entry = inherit(scoped.Over(entry, general, tree.Merged), general, []string{"read", "write", "group"})
		case isEmpty(general) || !slices.Contains(keys, entry.Key):
		case isEmpty(entry):
			entry = scoped.Over(general, entry, tree.Ignored)
		default:
			entry = scoped.Over(entry, general, tree.Overridden)
		}
		entries = append(entries, entry)
	}
	for _, general := range all.Entries() {
		if slices.Contains(keys, general.Key) && own.Get(general.Key) == nil {
			entries = append(entries, general)
		}
	}
	return own.WithChildren(slices.DeleteFunc(entries, isEmpty))
}

// hiddenBy returns a way to list the packages whose own value takes the place of one of `all`.
func hiddenBy(r *dialect.Result) func(tree.Path, *tree.Node) []dialect.Variation {
	packages := r.Merged.Get("packages")
	all := packages.Get("all")
	if all == nil || r.Stack.Option(packageFlag) != "" {
		return nil
	}
	return func(path tree.Path, n *tree.Node) []dialect.Variation {
		if n == nil || len(path) < 3 || path[0].Key != "packages" || path[1].Key != "all" {
			return nil
		}
		key := path[2:3]
		if path[2].Key == "permissions" && len(path) == 4 {
			key = path[2:]
		} else if !slices.Contains(ruleKeys, path[2].Key) {
			return nil
		}
		var variations []dialect.Variation
		for _, entry := range packages.Children {
			own := entry.Find(key)
			isRepeated := slices.ContainsFunc(rulesIn(own), func(rule *tree.Node) bool { return tree.Equal(rule, n) })
			if !isEmpty(own) && !tree.Equal(own, all.Find(key)) && !isRepeated && !isVirtual(all, entry.Key) {
				variations = append(variations, dialect.Variation{Context: entry.Key, Node: own})
			}
		}
		return variations
	}
}

// unused lists the idle keys of `all`, and the externals that Spack drops.
func unused(r *dialect.Result) []dialect.Unused {
	var found []dialect.Unused
	packages := r.Merged.Get("packages")
	for _, key := range sections.IdleInAll {
		if n := packages.Get("all").Get(key); sections.WhyIdle(n) != "" {
			found = append(found, dialect.Unused{Node: n, Rule: sections.WhyIdle(n)})
		}
	}
	for _, entry := range packages.Entries() {
		for _, external := range entry.Get("externals").Items() {
			if isDropped(external) {
				found = append(found, dialect.Unused{Node: external, Rule: whyDropped})
			}
		}
	}
	return found
}

const whyDropped = "Spack ignores an external whose spec has no exact version."

func isDropped(external *tree.Node) bool {
	return external.Get("spec").Is(tree.String) && !hasExactVersion(external.Get("spec").Text)
}
