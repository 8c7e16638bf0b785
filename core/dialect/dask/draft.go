package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// respell returns a key's other spelling. It mirrors dask.config.canonical_name.
func respell(key string) string {
	if strings.Contains(key, "_") {
		return strings.ReplaceAll(key, "_", "-")
	}
	return strings.ReplaceAll(key, "-", "_")
}

// lookUp follows a dotted key as dask.config.get does, or returns nil.
func lookUp(n *tree.Node, dotted string) *tree.Node {
	for key := range strings.SplitSeq(dotted, ".") {
		if n = mappingsWin.Entry(n, key); n == nil {
			break
		}
	}
	return n
}

// draft is a tree that is being changed as Dask changes its dicts. It copies each
// mapping that it writes to, so the tree that it started from stays as it is.
type draft struct {
	root *tree.Node
	// places holds, for each copy, where its keys are. Node.Get must not be
	// used on a copy, as it would remember an index that goes out of date.
	places map[*tree.Node]map[string]int
}

func newDraft(root *tree.Node) *draft {
	return &draft{root: root, places: map[*tree.Node]map[string]int{}}
}

// own returns a mapping that may be written to: n, or its copy.
func (d *draft) own(n *tree.Node) *tree.Node {
	if d.places[n] == nil {
		n = n.Clone()
		n.Children = slices.Clone(n.Children)
		d.index(n)
	}
	return n
}

func (d *draft) index(mapping *tree.Node) {
	places := make(map[string]int, len(mapping.Children))
	for i, entry := range mapping.Children {
		places[entry.Key] = i
	}
	d.places[mapping] = places
}

// entry returns what a mapping has under a key in either spelling, or nil.
func (d *draft) entry(mapping *tree.Node, key string) *tree.Node {
	places := d.places[mapping]
	if places == nil {
		return mappingsWin.Entry(mapping, key)
	}
	place, found := places[key]
	if !found {
		if place, found = places[respell(key)]; !found {
			return nil
		}
	}
	return mapping.Children[place]
}

// put stores an entry in a mapping that the draft owns, in place of one with the same key.
func (d *draft) put(mapping, entry *tree.Node) {
	if place, found := d.places[mapping][entry.Key]; found {
		mapping.Children[place] = entry
		return
	}
	d.places[mapping][entry.Key] = len(mapping.Children)
	mapping.Children = append(mapping.Children, entry)
}

// get follows keys, or returns nil.
func (d *draft) get(keys []string) *tree.Node {
	n := d.root
	for _, key := range keys {
		if n = d.entry(n, key); n == nil {
			break
		}
	}
	return n
}

// open returns the mapping at a path, ready to be written to. Missing mappings are
// made, and blamed on cause. An entry that is no mapping stops it, and is returned.
func (d *draft) open(keys []string, cause *tree.Node) (mapping, obstacle *tree.Node) {
	d.root = d.own(d.root)
	mapping = d.root
	for _, key := range keys {
		next := d.entry(mapping, key)
		switch {
		case next == nil:
			next = &tree.Node{Kind: tree.Map, Key: key, File: cause.File, At: cause.At, Parent: mapping}
			d.index(next)
		case next.Kind != tree.Map:
			return mapping, next
		}
		next = d.own(next)
		d.put(mapping, next)
		mapping = next
	}
	return mapping, nil
}

// set gives value a key and stores it, keeping any spelling that is there. It mirrors
// the last step of dask.config.set. The caller must own value; what it replaces has the fate.
func (d *draft) set(mapping *tree.Node, key string, value *tree.Node, fate tree.Fate) {
	if old := d.entry(mapping, key); old != nil {
		key = old.Key
		value.History = tree.AppendHistory(slices.Clip(value.History), old, fate)
	}
	value.Key = key
	d.put(mapping, value)
}

// remove takes an entry out of a mapping that the draft owns.
func (d *draft) remove(mapping, entry *tree.Node) {
	place := d.places[mapping][entry.Key]
	mapping.Children = slices.Delete(mapping.Children, place, place+1)
	d.index(mapping)
}
