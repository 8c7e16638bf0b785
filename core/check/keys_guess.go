package check

import (
	"cmp"
	"slices"
	"sort"

	"github.com/confblame/confblame/core/tree"
)

// A guess looks at no more candidates than these, so that its cost does not grow
// with the reference. One that has not seen them all is never sure.
const (
	maxSiblings  = 128
	maxNamesakes = 32
	maxFitted    = 32
)

// nameIndex holds names among which to look for a slip.
type nameIndex struct {
	// byStart and byEnd are sorted if there are more than maxSiblings.
	byStart, byEnd []string
}

func compareFromEnd(a, b string) int {
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a[i] != b[j] {
			return cmp.Compare(a[i], b[j])
		}
	}
	return cmp.Compare(len(a), len(b))
}

// nearestChild returns the key that name most likely misspells.
func (known *knownKey) nearestChild(name string) (nearest string, sure bool) {
	known.namesOnce.Do(func() {
		var names []string
		for _, child := range known.ordered {
			if !child.hidden {
				names = append(names, child.name)
			}
		}
		known.names = indexNames(names)
	})
	return known.names.nearest(name)
}

func indexNames(names []string) nameIndex {
	if len(names) <= maxSiblings {
		return nameIndex{byStart: names}
	}
	return nameIndex{slices.Sorted(slices.Values(names)), slices.SortedFunc(slices.Values(names), compareFromEnd)}
}

// nearest is Nearest for any number of names. Among many it tries those that
// start or end most like name, as one slip leaves one end intact.
func (index nameIndex) nearest(name string) (nearest string, sure bool) {
	if index.byEnd == nil {
		return Nearest(name, index.byStart)
	}
	start, _ := slices.BinarySearch(index.byStart, name)
	end, _ := slices.BinarySearchFunc(index.byEnd, name, compareFromEnd)
	nearest, _ = Nearest(name, slices.Concat(around(index.byStart, start, maxSiblings/4), around(index.byEnd, end, maxSiblings/4)))
	return nearest, false
}

// around returns up to count items that surround a position.
func around[T any](items []T, position, count int) []T {
	start := max(min(position-count/2, len(items)-count), 0)
	return items[start:min(start+count, len(items))]
}

func (k *Keys) indexByName() map[string][]*knownKey {
	index, rank := map[string][]*knownKey{}, 0
	var walk func(*knownKey)
	walk = func(parent *knownKey) {
		for _, key := range parent.ordered {
			rank++
			if key.rank = rank; !key.hidden {
				index[hyphenated(key.name)] = append(index[hyphenated(key.name)], key)
			}
			walk(key)
		}
	}
	walk(k.root)
	return index
}

// fit counts how many of an entry's first keys a known key has below it.
func fit(entry *tree.Node, known *knownKey) int {
	count := 0
	for _, child := range entry.Children[:min(len(entry.Children), maxFitted)] {
		if entry.Kind == tree.Map && known.child(child.Key) != nil {
			count++
		}
	}
	return count
}

// couldBe reports whether an entry's value has the shape of a known key's.
func couldBe(entry *tree.Node, known *knownKey) bool {
	switch {
	case entry.Kind == tree.Null:
		return true
	case entry.Kind != tree.Map:
		return known.below == nil
	case known.below == nil:
		return !known.scalar
	}
	return entry.IsLeaf() || fit(entry, known) > 0
}

// place is where a key of an entry's name belongs.
type place struct {
	path tree.Path
	// inLine says that the entry only stands too high or too low, and not on another branch.
	inLine bool
	// fit is what the function of that name says, and missing counts the path's parents that the layer lacks.
	fit, missing int
	// shift is the difference in depth.
	shift int
}

// compare puts the likelier place first.
func (p place) compare(other place) int {
	onBranch := func(p place) int {
		if p.inLine {
			return 0
		}
		return 1
	}
	return cmp.Or(other.fit-p.fit, onBranch(p)-onBranch(other), p.missing-other.missing, p.shift-other.shift)
}

// bestPlace finds where else an entry's name is known. The path is nil if nowhere plausible.
func (c *keyChecker) bestPlace(entry *tree.Node, written tree.Path, parent *knownKey) (best place, sure bool) {
	namesakes := c.byName()[hyphenated(entry.Key)]
	position := sort.Search(len(namesakes), func(i int) bool { return namesakes[i].rank > parent.rank })
	plausible := 0
	for _, known := range around(namesakes, position, maxNamesakes) {
		if !couldBe(entry, known) || areSections(known.parent, parent) {
			continue
		}
		path := known.path()
		p := place{path: path, inLine: within(written, path) || within(path, written), fit: fit(entry, known)}
		if !p.inLine && p.fit == 0 && !differInOneStep(written, path) {
			continue
		}
		_, reached, _ := c.entryAt(path[:len(path)-1])
		p.missing, p.shift = len(path)-1-reached, max(len(path)-len(written), len(written)-len(path))
		if plausible++; best.path == nil || p.compare(best) < 0 {
			best = p
		}
	}
	convincing := best.fit > 0 && best.fit == len(entry.Children) || best.missing == 0 && best.shift == 1
	return best, plausible == 1 && best.inLine && convincing && len(namesakes) <= maxNamesakes
}

// areSections reports whether both are sections of one mapping, between which no key is moved.
func areSections(a, b *knownKey) bool {
	return a.parent != nil && a.parent == b.parent && a.parent.anySection != nil
}

// within reports whether the steps of short all come in long, in their order.
func within(short, long tree.Path) bool {
	for _, step := range long {
		if len(short) > 0 && hyphenated(short[0].Key) == hyphenated(step.Key) {
			short = short[1:]
		}
	}
	return len(short) == 0
}

func differInOneStep(a, b tree.Path) bool {
	if len(a) != len(b) {
		return false
	}
	differences := 0
	for i := range a {
		if hyphenated(a[i].Key) != hyphenated(b[i].Key) {
			differences++
		}
	}
	return differences == 1
}

// leadsSomewhere reports whether the keys are a known path from here.
func (known *knownKey) leadsSomewhere(keys []string) bool {
	for _, key := range keys {
		if known.below == nil {
			return !known.scalar
		}
		if known = cmp.Or(known.child(key), known.anySection); known == nil {
			return false
		}
	}
	return true
}
