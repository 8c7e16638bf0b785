package experiment

import (
	"slices"

	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/tree"
)

// section returns a section as the experiment sees it, as Context.merge_context
// does, or nil if no level has anything in it.
func (rules Rules) section(l levels, name string) *tree.Node {
	root := l[Top]
	parts := slices.DeleteFunc(scoped.EntriesNamed(l[lowestFor(name):], name), scoped.IsFalsy)
	switch {
	case name == "env_vars" && (len(parts) > 0 || root.Get(name) != nil):
		return blocks(parts, root.Get(name))
	case len(parts) == 0:
		return nil
	case name == "internals":
		internals := combine(parts, false).WithChildren(nil)
		for _, part := range parts {
			for _, key := range append(rules.Definitions(), "executables", "executable_injection") {
				if part.Get(key) != nil && internals.Get(key) == nil {
					internals = internals.With(combine(scoped.EntriesNamed(parts, key), rules.MergesFields()))
				}
			}
		}
		return internals
	}
	return combine(parts, false)
}

// combine joins lists, or updates mappings by name. Parts come lowest first. With byField, namesakes are updated in turn.
func combine(parts []*tree.Node, byField bool) *tree.Node {
	result := parts[len(parts)-1]
	// Going down from the top leaves the widest mapping, the section itself, for one pass.
	for _, lower := range slices.Backward(parts[:len(parts)-1]) {
		switch {
		case lower.Kind != result.Kind:
			result = scoped.Over(result, lower, tree.Overridden)
		case lower.Kind == tree.List:
			result = scoped.Over(result, lower, tree.Joined).WithChildren(slices.Concat(lower.Children, result.Children))
		default:
			result = scoped.Over(result, lower, tree.Merged).WithChildren(replaceByName(lower.Children, result.Children, byField))
		}
	}
	return result
}

// replaceByName is Python's dict.update: a higher entry replaces its namesake whole, in its place.
func replaceByName(lower, higher []*tree.Node, byField bool) []*tree.Node {
	unplaced := make(map[string]*tree.Node, len(higher))
	for _, entry := range higher {
		unplaced[entry.Key] = entry
	}
	entries := append(make([]*tree.Node, 0, len(lower)+len(higher)), lower...)
	for i, entry := range lower {
		if winner := unplaced[entry.Key]; winner != nil {
			if entries[i] = scoped.Over(winner, entry, tree.Overridden); byField && winner.Is(tree.Map) {
				entries[i] = combine([]*tree.Node{entry, winner}, false)
			}
			delete(unplaced, entry.Key)
		}
	}
	for _, entry := range higher {
		if unplaced[entry.Key] != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// blocks returns the levels' env_vars as a list, since Ramble applies them in turn.
// The list stands at the highest of them, or else at the empty section.
func blocks(parts []*tree.Node, section *tree.Node) *tree.Node {
	items := make([]*tree.Node, len(parts))
	for i, part := range parts {
		items[i], section = part.WithKey(""), part
	}
	list := section.WithChildren(items)
	list.Kind, list.Text, list.Raw, list.History = tree.List, "", "", nil
	return list
}
