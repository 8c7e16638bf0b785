package shape

import (
	"cmp"
	"slices"
	"sort"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// mostNamesakes bounds the places that a guess looks at, so that its cost does
// not grow with the shape. A guess that has not seen them all is never sure.
const mostNamesakes = 32

// placeIndex lists every place below one shape at which a name is known.
type placeIndex struct {
	// byName has the places of each name with hyphens, in the order of their ranks.
	byName map[string][]*place
	ranks  map[*Shape]int
}

// place is one way down from the top shape. Its rank counts up in the order of a walk.
type place struct {
	parent *place
	step   tree.Step
	shape  *Shape
	rank   int
}

func indexPlaces(top *Shape) *placeIndex {
	index, rank := &placeIndex{map[string][]*place{}, map[*Shape]int{}}, 0
	var walk func(*place, *Shape)
	walk = func(parent *place, s *Shape) {
		if s.Keys != nil {
			index.ranks[s] = rank
		}
		if s.Item != nil {
			walk(&place{parent: parent, step: tree.Step{InList: true}}, s.Item)
		}
		for _, key := range append(slices.Clip(s.Keys), s.Free) {
			if rank++; key != nil && !key.Hidden {
				here, name := &place{parent, tree.Step{Key: key.Name}, key.Shape, rank}, check.Hyphenated(key.Name)
				index.byName[name] = append(index.byName[name], here)
				walk(here, key.Shape)
			}
		}
	}
	walk(nil, top)
	return index
}

// pathTo returns the path from the entry at hand to a place. Free names and list
// items are the entry's own for as long as the two paths agree. It is nil for a place in another list.
func (c *Checker) pathTo(p *place) tree.Path {
	var path tree.Path
	for ; p != nil; p = p.parent {
		path = append(path, p.step)
	}
	slices.Reverse(path)
	agreed := 0
	for _, outer := range c.above[:min(len(c.above), len(path))-1] {
		key := cmp.Or(outer.shape.Alike(outer.step.Key), outer.shape.Free)
		if step := path[agreed]; step.InList != outer.step.InList || !step.InList && step.Key != key.Name {
			break
		}
		path[agreed] = outer.step
		agreed++
	}
	if slices.ContainsFunc(path[agreed:], func(step tree.Step) bool { return step.InList }) {
		return nil
	}
	return path
}

// guess is a path at which an entry may belong.
type guess struct {
	path tree.Path
	// inLine says that the entry only stands too high or too low, and not on another branch.
	inLine bool
	// fit counts the entry's keys that are known there, and missing the parents that the file lacks.
	fit, missing int
	// shift is the difference in depth.
	shift int
}

func (g guess) isLikelierThan(other guess) bool {
	if g.fit == other.fit && g.inLine != other.inLine {
		return g.inLine
	}
	return cmp.Or(other.fit-g.fit, g.missing-other.missing, g.shift-other.shift) < 0
}

// bestPlace finds where else an entry's name is known. The path is nil if nowhere is plausible.
func (c *Checker) bestPlace(entry *tree.Node, written tree.Path) (best guess, sure bool) {
	top, depth := c.above[0].shape, len(c.above)
	if top.index == nil {
		return best, false
	}
	top.index.placesOnce.Do(func() { top.index.places = indexPlaces(top) })
	namesakes, here := top.index.places.byName[check.Hyphenated(entry.Key)], top.index.places.ranks[c.above[depth-1].shape]
	position := sort.Search(len(namesakes), func(i int) bool { return namesakes[i].rank > here })
	// Sections that users may add to are alternatives, so no key is moved from one to another.
	inSection := depth > 1 && c.above[depth-2].shape.Free != nil

	plausible := 0
	for _, p := range check.Around(namesakes, position, mostNamesakes) {
		path := c.pathTo(p)
		if path == nil || !p.shape.couldBe(entry) {
			continue
		}
		g := guess{path: path, inLine: within(written, path) || within(path, written), fit: p.shape.Fit(entry), shift: max(len(path)-depth, depth-len(path))}
		onOtherBranch := g.shift == 0 && differences(written, path) == 1
		switch {
		case g.shift == 0 && (g.inLine || inSection && differences(written[:depth-2], path) == 0):
			continue
		case !g.inLine && g.fit == 0 && !onOtherBranch:
			continue
		}
		_, g.missing = c.inFile(entry, path)
		if plausible++; best.path == nil || g.isLikelierThan(best) {
			best = g
		}
	}
	convincing := best.fit > 0 && best.fit == len(entry.Children) || best.missing == 0 && best.shift == 1
	return best, plausible == 1 && best.inLine && convincing && len(namesakes) <= mostNamesakes
}

func isSameStep(a, b tree.Step) bool { return check.Hyphenated(a.Name()) == check.Hyphenated(b.Name()) }

// within reports whether the steps of short all come in long, in their order.
func within(short, long tree.Path) bool {
	for _, step := range long {
		if len(short) > 0 && isSameStep(short[0], step) {
			short = short[1:]
		}
	}
	return len(short) == 0
}

// differences counts the steps of a that b, which is no shorter, does not have in the same position.
func differences(a, b tree.Path) int {
	count := 0
	for i, step := range a {
		if !isSameStep(step, b[i]) {
			count++
		}
	}
	return count
}
