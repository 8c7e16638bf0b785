package merge

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// Remove returns a mapping without the entry at a path of keys in any spelling, and
// that entry. If there is none, the mapping comes back as it is.
func (r *Rules) Remove(mapping *tree.Node, path tree.Path) (rest, removed *tree.Node) {
	entry := r.Entry(mapping, path[0].Key)
	if entry == nil {
		return mapping, nil
	}
	if len(path) == 1 {
		return mapping.Without(entry), entry
	}
	if entry, removed = r.Remove(entry, path[1:]); removed == nil {
		return mapping, nil
	}
	return mapping.With(entry), removed
}

// Set returns a mapping with the value at a path of keys, each in the spelling that is there
// already. What it replaces has the fate. Missing parents are made, and blamed on the value.
// So is one in the place of a parent that is no mapping, which is returned as the obstacle.
func (r *Rules) Set(mapping *tree.Node, path tree.Path, value *tree.Node, fate tree.Fate) (result, obstacle *tree.Node) {
	old, key := r.Entry(mapping, path[0].Key), path[0].Key
	if old != nil {
		key = old.Key
	}
	var entry *tree.Node
	if len(path) == 1 {
		if entry = value.WithKey(key); old != nil {
			entry.History = tree.AppendHistory(slices.Clip(entry.History), old, fate)
		}
		return mapping.With(entry), nil
	}
	if old.Is(tree.Map) {
		entry, obstacle = r.Set(old, path[1:], value, fate)
		return mapping.With(entry), obstacle
	}
	entry = &tree.Node{Kind: tree.Map, Key: key, File: value.File, At: value.At, Parent: mapping}
	if old != nil {
		entry.Parent, entry.History = old.Parent, tree.AppendHistory(nil, old, tree.Ignored)
	}
	entry, _ = r.Set(entry, path[1:], value, fate)
	return mapping.With(entry), old
}
