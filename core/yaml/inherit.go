package yaml

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
)

// inherit mirrors flatten_mapping of PyYAML 6: the inherited keys come first,
// those of the last mapping in a list before those of the first, and later ones win.
func (b *builder) inherit(n *tree.Node, merges []*tree.Node) *diagnose.Error {
	var inherited, overwriting []*tree.Node
	own := n.Clone() // n is about to get other entries, so it must not index these
	for _, merge := range merges {
		sources := []*tree.Node{merge}
		if merge.Kind == tree.List {
			sources = merge.Children
		}
		for _, source := range slices.Backward(sources) {
			if source.Kind != tree.Map {
				return &diagnose.Error{At: merge.At, Title: "`<<` needs a mapping, or a list of mappings",
					Detail: b.doc.Syntax.refuses() + " Write `<<: *name`, where `&name` marks a mapping."}
			}
			inherited = append(inherited, source.Children...)
			if b.doc.Syntax.MergesOverwrite {
				overwriting = append(overwriting, b.overwrite(own, merge, source)...)
			}
		}
	}
	if b.doc.Syntax.DropsMerges {
		if below(n) == 0 {
			b.doc.DroppedMerges = append(b.doc.DroppedMerges, merges...)
		}
		return nil
	}
	if below(n) == 0 {
		b.doc.ExtraMerges = append(b.doc.ExtraMerges, merges[1:]...)
	}
	all := entries{list: make([]*tree.Node, 0, len(inherited)+len(n.Children))}
	var places []*tree.Node // a key keeps its first place, and takes its last value
	if b.doc.Syntax.MergesLast {
		if len(merges) > 1 {
			return &diagnose.Error{At: merges[1].At, Title: "`<<` stands twice in one mapping", Detail: b.doc.Syntax.refuses() + " Write one `<<: [*first, *second]`."}
		}
		places = slices.Clone(n.Children)
		for _, source := range merges[0].Items() {
			places = append(places, source.Children...)
		}
	}
	for _, entry := range slices.Concat(places, inherited, n.Children, overwriting) {
		entry.Parent = n
		all.put(entry)
	}
	n.Children = slices.Clip(all.list)
	return nil
}

// overwrite returns the entries of a source that replace one which n has above the `<<`.
func (b *builder) overwrite(own, merge, source *tree.Node) (winners []*tree.Node) {
	for _, entry := range source.Children {
		if loser := own.Get(entry.Key); loser != nil && loser.At.Compare(merge.At) < 0 {
			entry.History, winners = tree.AppendHistory(entry.History, loser, tree.Repeated), append(winners, entry)
			if below(own) == 0 {
				b.doc.Overwritten = append(b.doc.Overwritten, Repeat{loser, entry})
			}
		}
	}
	return winners
}
