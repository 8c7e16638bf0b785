package ramble

import (
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// levelIndex tells which experiments can change a key. It is linear in the size of `applications`.
type levelIndex struct {
	experiments []experiment
	// spans lists, for a section alone or a section and one of its names, the experiments below each level that has it.
	spans map[[2]string][]span
}

// span is a stretch of levelIndex.experiments.
type span struct{ from, to int }

func indexLevels(root *tree.Node) *levelIndex {
	index := &levelIndex{experiments: slices.Collect(experimentsOf(root)), spans: map[[2]string][]span{}}
	for depth := range levelLists {
		for from, to := 0, 0; from < len(index.experiments); from = to {
			level := index.experiments[from][depth]
			for to < len(index.experiments) && index.experiments[to][depth] == level {
				to++
			}
			index.add(level, span{from, to})
		}
	}
	return index
}

func (x *levelIndex) add(level *tree.Node, below span) {
	note := func(section, name string) {
		key := [2]string{section, name}
		x.spans[key] = append(x.spans[key], below)
	}
	for _, section := range level.Entries() {
		if section.Key == "n_repeats" || slices.Contains(levelSections, section.Key) {
			note(section.Key, "")
			for _, entry := range section.Entries() {
				note(section.Key, entry.Key)
			}
		}
	}
}

// touching returns the experiments of which some level has the key, in order.
func (x *levelIndex) touching(section, name string) []experiment {
	var places []int
	for _, s := range x.spans[[2]string{section, name}] {
		for i := s.from; i < s.to; i++ {
			places = append(places, i)
		}
	}
	slices.Sort(places)
	var found []experiment
	for _, i := range slices.Compact(places) {
		found = append(found, x.experiments[i])
	}
	return found
}

// highest returns what the highest level of the experiment has at a path, or nil.
func (e experiment) highest(path tree.Path) *tree.Node {
	for _, level := range slices.Backward(e[:]) {
		if n := level.Find(path); n != nil {
			return n
		}
	}
	return nil
}

func elsewhere(r *dialect.Result) func(tree.Path, *tree.Node) []dialect.Variation {
	index := indexLevels(r.Base)
	if len(index.spans) == 0 {
		return nil
	}
	return func(path tree.Path, n *tree.Node) []dialect.Variation {
		section, name, seenBy := variationAt(r.Base, path)
		if seenBy == nil {
			return nil
		}
		var variations []dialect.Variation
		for _, e := range index.touching(section, name) {
			if seen := seenBy(e); seen != nil && !tree.Equal(seen, n) {
				variations = append(variations, dialect.Variation{Context: e.name(), Node: seen})
			}
		}
		return variations
	}
}

// variationAt returns the key of a level that bears on a path, and how an
// experiment's value there is found. That is nil if no level can change it.
func variationAt(root *tree.Node, path tree.Path) (section, name string, seenBy func(experiment) *tree.Node) {
	if len(path) == 0 {
		return "", "", nil
	}
	if section = path[0].Key; len(path) > 1 {
		name = path[1].Key
	}
	replacedAt := func(depth int) func(experiment) *tree.Node {
		if len(path) < depth {
			return nil
		}
		return func(e experiment) *tree.Node {
			entry := e.highest(path[:depth])
			if inner := entry.Find(path[depth:]); inner != nil {
				return inner
			}
			return entry
		}
	}
	joined := func(e experiment) *tree.Node { return e.section(root, section).Find(path[1:]) }

	switch {
	case section == "config" && name == "n_repeats":
		return name, "", func(e experiment) *tree.Node {
			if count := e[2].Get(name); count != nil && count.Text != "0" {
				return count
			}
			return nil
		}
	case section == "variables", section == "variants", section == "zips", section == "formatted_executables":
		return section, name, replacedAt(2)
	case section == "internals" && name == "custom_executables", section == "env_vars" && name == "set":
		return section, name, replacedAt(3)
	case section == "internals" && len(path) == 2, section != "env_vars" && section != "internals" && len(path) == 1:
		return section, name, joined
	}
	return "", "", nil
}
