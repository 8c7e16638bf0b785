package view

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// entry is a node that a search has reached.
type entry struct {
	merge.Cursor
	parent *entry
	step   tree.Step
}

func (e *entry) path() tree.Path {
	if e.parent == nil {
		return nil
	}
	return append(e.parent.path(), e.step)
}

// found is the result of a search, kept while the reader scrolls through it.
type found struct {
	filter filter
	// leaves are the rows of blame. pruned is the tree of the merged views, with tallies of its own.
	leaves []*entry
	pruned *tree.Node
	memo   Memo
	// notes say why the search shows these written nodes.
	notes map[*tree.Node]string
}

// filter is the part of a query that decides which rows there are.
type filter struct {
	find, file, only, sort string
	all, blame             bool
	root                   *tree.Node
}

func (v *View) search(query api.RowsQuery) *found {
	f := filter{find: strings.TrimSpace(query.Find), all: query.All || query.Find != "", blame: query.View == api.ViewBlame, root: v.rootOf(query.View)}
	if f.blame {
		f.file, f.only, f.sort = query.File, query.Only, query.Sort
	}
	if v.found == nil || v.found.filter != f {
		v.found = v.searchAfresh(f)
	}
	return v.found
}

func (v *View) searchAfresh(f filter) *found {
	s := searcher{View: v, filter: f, needles: v.needlesOf(f.find)}
	if f.find != "" {
		s.notes = s.sourcesOfDerived()
	}
	result := &found{filter: f, memo: Memo{runs: map[*tree.Node]*keptRun{}}, notes: s.notes}
	named := unnamed
	if f.find == "" {
		named = namedWholly
	}
	if result.pruned = s.below(&entry{Cursor: merge.Cursor{Node: f.root}}, named, false); result.pruned == nil {
		result.pruned = &tree.Node{Kind: tree.Map}
	}
	result.leaves = s.leaves
	if f.sort == api.SortLayer {
		slices.SortStableFunc(result.leaves, func(a, b *entry) int {
			return cmp.Or(v.LayerIndex(b.Node.File)-v.LayerIndex(a.Node.File), a.Node.Blamed().Compare(b.Node.Blamed()))
		})
	}
	return result
}

type searcher struct {
	*View
	filter
	needles
	notes map[*tree.Node]string
	// dotted is the folded path of the current node; scratch holds a folded value.
	dotted, scratch []byte
	leaves          []*entry
}

// naming is how well a search's text fits a path.
type naming int

const (
	unnamed naming = iota
	// namedInPassing is a fit in the middle of a word of a collection's key, as `queue` has in
	// `jobqueue`. It leaves out the defaults below, which would bury the keys of that name.
	namedInPassing
	namedWholly
)

// below collects the matching leaves of a collection, and returns it cut down to
// them, or nil. A list stays whole, so that its items keep their places.
func (s *searcher) below(parent *entry, named naming, troubled bool) *tree.Node {
	n, inside, length := parent.Node, parent.Inside(), len(s.dotted)
	var kept []*tree.Node
	for _, i := range s.order(n) {
		c, step := inside.Child(i), n.StepTo(i)
		named := named
		if named != namedWholly && (s.names(length, step) || s.buries(c)) {
			named = s.naming(c.Node, length)
		}
		troubled := troubled || s.only == api.OnlyProblem && s.problemOf(c.Node, true) != nil
		if !c.Node.IsLeaf() {
			if part := s.below(&entry{c, parent, step}, named, troubled); part != nil {
				kept = append(kept, part)
			}
		} else if (named == namedWholly || named == namedInPassing && !s.isDefault(c.Node) || s.holds(c)) && s.passes(c, troubled) {
			kept = append(kept, c.Node)
			if s.blame {
				s.leaves = append(s.leaves, &entry{c, parent, step})
			}
		}
	}
	switch {
	case len(kept) == 0:
		return nil
	case n.Kind == tree.List || s.blame || slices.Equal(kept, n.Children):
		return n
	}
	return n.WithChildren(kept)
}

// order returns the indexes of a collection's children as they are to be listed.
func (s *searcher) order(n *tree.Node) []int {
	order := make([]int, len(n.Children))
	for i := range order {
		order[i] = i
	}
	if s.sort == api.SortKey && n.Kind == tree.Map {
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(n.Children[a].Key, n.Children[b].Key) })
	}
	return order
}

// shortestNearMiss is the length below which nearly every key is near another.
const shortestNearMiss = 5

// names takes a step from the path of this length, and reports whether the search asks for that key.
func (s *searcher) names(length int, step tree.Step) bool {
	if s.dotted = s.dotted[:length]; length > 0 {
		s.dotted = append(s.dotted, '.')
	}
	start := len(s.dotted)
	s.dotted = appendFolded(s.dotted, step.Name())
	for _, needle := range s.keys {
		if bytes.Contains(s.dotted, needle) {
			return true
		}
	}
	needle, key := s.keys[0], s.dotted[start:]
	// Keys that differ in a digit are different keys, not slips.
	if len(needle) < shortestNearMiss || len(key)-len(needle) > 2 || len(needle)-len(key) > 2 || bytes.ContainsAny(needle, "0123456789") {
		return false
	}
	slips := min(len(needle)/4, 2)
	return check.Distance(string(key), string(needle), slips) <= slips
}

// naming rates the current path, which the search asks for. The path of n's parent has this length.
func (s *searcher) naming(n *tree.Node, length int) naming {
	named := namedWholly // a near miss, or a part of what n replaced
	for _, needle := range s.keys {
		at := bytes.LastIndex(s.dotted, needle)
		if at < 0 {
			continue
		}
		if at == 0 || s.dotted[at-1] == '.' || s.dotted[at-1] == '-' || n.IsLeaf() && at+len(needle) > length {
			return namedWholly
		}
		named = namedInPassing
	}
	return named
}

// holds reports whether the search asks for a leaf's value, for one that it beat, or for one derived from it.
func (s *searcher) holds(c merge.Cursor) bool {
	return s.hasValue(c.Node) || s.notes[c.Node.Written()] != "" ||
		slices.ContainsFunc(c.Beaten(), func(d tree.Definition) bool { return s.hasValue(d.Node) })
}

func (s *searcher) hasValue(n *tree.Node) bool {
	value := s.folded(n)
	return slices.ContainsFunc(s.values, func(needle []byte) bool { return bytes.Contains(value, needle) }) || s.isEntry(n)
}

// isEntry reports whether the search is for a line with the current key and this value.
func (s *searcher) isEntry(n *tree.Node) bool {
	return s.entryKey != nil && bytes.HasSuffix(s.dotted, s.entryKey) && bytes.Contains(s.folded(n), s.entryValue)
}

// folded returns a leaf's value as it is shown and as it was written. The next call overwrites it.
func (s *searcher) folded(n *tree.Node) []byte {
	text := n.Text
	if n.IsLeaf() && (!n.IsScalar() || n.Tag != "") {
		text = s.Dialect.Syntax.Write(n)
	}
	if s.scratch = appendFolded(s.scratch[:0], text); n.Raw != text {
		s.scratch = appendFolded(append(s.scratch, 0), n.Raw)
	}
	return s.scratch
}

// buries reports whether the search asks for something that went with a collection which the
// cursor's value replaced. That has no row, so the value answers for it.
func (s *searcher) buries(c merge.Cursor) bool {
	length := len(s.dotted)
	defer func() { s.dotted = s.dotted[:length] }()
	return slices.ContainsFunc(c.Beaten(), func(d tree.Definition) bool { return s.inDropped(d.Node, c.Node, length) })
}

// inDropped searches the children of a lost collection that the winner, which may be nil, lacks.
func (s *searcher) inDropped(lost, winner *tree.Node, length int) bool {
	for i, child := range lost.Children {
		if step := lost.StepTo(i); winner.Child(step) == nil && (s.names(length, step) || s.hasValue(child) || s.inDropped(child, nil, len(s.dotted))) {
			return true
		}
	}
	return false
}

func (s *searcher) passes(c merge.Cursor, troubled bool) bool {
	switch {
	case s.file != "" && c.Node.File.Name != s.file:
		return false
	case s.only == api.OnlyProblem:
		return troubled
	case s.isUnderlying(c.Node):
		return s.only == "" && (s.all || s.file != "")
	case s.only == api.OnlyOverridden:
		return s.overridesLayer(c)
	case s.only == api.OnlyChanged:
		return s.differsFromDefault(c)
	}
	return true
}

// appendFolded is check.Fold without an allocation for ASCII, since it runs for every node.
func appendFolded(buf []byte, text string) []byte {
	for i := range len(text) {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			return append(buf, check.Fold(text[i:])...)
		case c == '_':
			buf = append(buf, '-')
		case 'A' <= c && c <= 'Z':
			buf = append(buf, c+'a'-'A')
		default:
			buf = append(buf, c)
		}
	}
	return buf
}

// countWithProblem counts the rows that api.OnlyProblem leaves. Each key press asks, so it makes none of them.
func (v *View) countWithProblem() int {
	if len(v.problemsAt()) == 0 {
		return 0
	}
	return v.troubledBelow(v.rootOf(api.ViewBlame))
}

func (v *View) troubledBelow(n *tree.Node) (count int) {
	for _, child := range n.Children {
		if v.problemOf(child, true) != nil {
			count += countLeaves(child)
		} else {
			count += v.troubledBelow(child)
		}
	}
	return count
}
