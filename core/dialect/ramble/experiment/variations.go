package experiment

import (
	"cmp"
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// levelIndex lists, for a section alone or a section and one of its names, the outermost levels
// inside `applications` that have it. Its size is linear in that of `applications`.
type levelIndex map[[2]string][]place

// place is one level. It shares the list of those around it with its siblings, since there can be thousands.
type place struct {
	outer *levels
	level *tree.Node
}

func (p place) levels() levels { return append(slices.Clip(*p.outer), p.level) }

func (p place) holds(l levels) bool { return len(*p.outer) < len(l) && l[len(*p.outer)] == p.level }

func (rules Rules) indexLevels(root *tree.Node) levelIndex {
	index := levelIndex{}
	var latest [Own]*levels
	for l := range topOf(root).all {
		if l.depth() < Own {
			latest[l.depth()] = new(slices.Clone(l))
		}
		if l.depth() == Top {
			continue
		}
		note := func(section, name string) {
			// Levels come in the order of the tree, so only the last one can lie around this one.
			key := [2]string{section, name}
			if earlier := index[key]; earlier == nil || !earlier[len(earlier)-1].holds(l) {
				index[key] = append(earlier, place{latest[l.depth()-1], l.last()})
			}
		}
		for _, section := range l.last().Entries() {
			if section.Key == "n_repeats" || slices.Contains(rules.InLevels(), section.Key) {
				note(section.Key, "")
				for _, entry := range section.Entries() {
					note(section.Key, entry.Key)
				}
			}
		}
	}
	return index
}

// Variations returns a way to list the experiments that see another value at a path, or nil if none can.
func (rules Rules) Variations(r *dialect.Result) func(tree.Path, *tree.Node) []dialect.Variation {
	index := rules.indexLevels(r.Base)
	if len(index) == 0 {
		return nil
	}
	chosen := rules.chosen(r).levels
	return func(path tree.Path, n *tree.Node) []dialect.Variation {
		section, name, seenBy := rules.variationAt(path)
		if seenBy == nil {
			return nil
		}
		var variations []dialect.Variation
		for _, p := range index[[2]string{section, name}] {
			for e := range p.levels().experiments {
				if seen := seenBy(e); seen != nil && !tree.Equal(seen, n) && !slices.Equal(e, chosen) {
					variations = append(variations, dialect.Variation{Context: e.name(), Node: seen})
				}
			}
		}
		return variations
	}
}

// variationAt returns the key of a level that bears on a path, and how an
// experiment's value there is found. That is nil if no level can change it.
func (rules Rules) variationAt(path tree.Path) (section, name string, seenBy func(levels) *tree.Node) {
	if len(path) == 0 {
		return "", "", nil
	}
	if section = path[0].Key; len(path) > 1 {
		name = path[1].Key
	}
	replacedAt := func(depth int) func(levels) *tree.Node {
		if len(path) < depth {
			return nil
		}
		return func(e levels) *tree.Node {
			if entry, level := e.highest(path[:depth]); level > Top {
				return cmp.Or(entry.Find(path[depth:]), entry)
			}
			return nil
		}
	}
	joined := func(e levels) *tree.Node { return rules.section(e, section).Find(path[1:]) }

	switch {
	case section == "config" && name == "n_repeats":
		return name, "", func(e levels) *tree.Node {
			if count := e[Own].Get(name); count != nil && count.Text != "0" {
				return count
			}
			return nil
		}
	case section == "variables", section == "variants", section == "zips", section == "formatted_executables":
		return section, name, replacedAt(2)
	case section == "internals" && rules.MergesFields() && slices.Contains(rules.Definitions(), name):
		return section, name, replacedAt(4)
	case section == "internals" && name == "custom_executables", section == "env_vars" && name == "set":
		return section, name, replacedAt(3)
	case section == "internals" && len(path) == 2, section != "env_vars" && section != "internals" && len(path) == 1:
		return section, name, joined
	}
	return "", "", nil
}
