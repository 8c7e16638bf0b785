package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Remove deletes entries and items of one file, and the parents that they leave empty.
// Their comments stay. It passes over each node whose removal would change another
// value: one that holds a used anchor, that an alias copies, or that may hide an inherited key.
func Remove(nodes ...*tree.Node) []Edit {
	r := newRemoval()
	for _, n := range nodes {
		r.add(n)
	}
	if len(r.gone) == 0 {
		return nil
	}
	return keepingComments(nodes[0], r.edits())
}

// RemoveWithComments is Remove, but the CommentsOn each entry go with it.
func RemoveWithComments(nodes ...*tree.Node) []Edit {
	r := newRemoval()
	for _, n := range nodes {
		r.add(n)
	}
	for _, p := range r.gone {
		r.cutCommentsAbove(p)
	}
	return r.edits()
}

// removal collects the entries that are to go.
type removal struct {
	// keep holds the collections that stay even if they are left empty, as they gain other entries.
	keep map[*tree.Node]bool
	gone map[int]place
	// lost counts the children that each entry's value loses.
	lost map[int]int
	// emptied are the block collections that lose every child but have to stay.
	emptied []place
	// cuts are further stretches to delete.
	cuts []Edit
}

func newRemoval() *removal {
	return &removal{keep: map[*tree.Node]bool{}, gone: map[int]place{}, lost: map[int]int{}}
}

func (p place) removable() bool {
	parent := p.About(p.Parent)
	return !p.About(p.entry).HoldsAnchor && !parent.Shared && (!parent.Merges || !p.Inheritable[p.KeyText(p.entry)])
}

// add reports whether the node can go.
func (r *removal) add(n *tree.Node) bool {
	p, ok := editable(n)
	if !ok || !p.removable() {
		return false
	}
	// A repeated key goes as a whole, or its earlier value would come to light.
	definitions := []place{p}
	for _, earlier := range p.node.History {
		loser, ok := editable(earlier.Node)
		if !ok || !loser.removable() {
			return false
		}
		definitions = append(definitions, loser)
	}
	before := r.lost[p.Parent]
	for _, definition := range definitions {
		if _, known := r.gone[definition.entry]; !known {
			r.gone[definition.entry] = definition
			r.lost[p.Parent]++
		}
	}
	if after := r.lost[p.Parent]; after > before && after == p.About(p.Parent).Children {
		r.addEmptied(p.node.Parent)
	}
	return true
}

func (r *removal) addEmptied(parent *tree.Node) {
	// An empty override still clears what is below it.
	if r.keep[parent] || !parent.Has(tree.Override) && r.add(parent) {
		return
	}
	if p, found := locate(parent); found && !parent.Has(tree.Flow) {
		r.emptied = append(r.emptied, p)
	}
}

// cutCommentsAbove deletes the comment lines above an entry, and returns them.
func (r *removal) cutCommentsAbove(p place) string {
	comments := p.commentsAbove()
	if start := p.Tokens[p.First].LineStart(); comments != "" {
		r.cuts = append(r.cuts, Edit{Start: start - len(comments), End: start})
	}
	return comments
}

func (r *removal) edits() []Edit {
	cuts := r.cuts
	done, survivor := -1, scan.None
	for _, entry := range slices.Sorted(maps.Keys(r.gone)) {
		p := r.gone[entry]
		if p.First <= done {
			continue
		}
		if p.First > done+1 {
			survivor = p.First - 1
		}
		if p.inFlow() {
			done = p.Last
			if p.Is(done+1, scan.Comma) {
				done++
			}
			cuts = append(cuts, p.flowCuts(done, survivor)...)
			continue
		}
		// An emptied parent gives up only its own line, so that comments below it stay.
		if done = p.Last; r.lost[entry] > 0 && r.lost[entry] == p.About(entry).Children {
			if child := p.Entries[entry+1].First; p.StartsLine(child) && !p.Tokens[child].InFlow {
				done = child - 1
			}
		}
		cuts = append(cuts, r.blockCut(p, done, survivor))
	}
	edits := joinCuts(cuts)
	for _, p := range r.emptied {
		if !r.covers(p) {
			brackets := map[tree.Kind]string{tree.Map: " {}", tree.List: " []"}[p.node.Kind]
			edits = append(edits, insert(p.Tokens[p.value()-1].End, brackets)...)
		}
	}
	return edits
}

// covers reports whether the entry, or one around it, goes.
func (r *removal) covers(p place) bool {
	for entry := p.entry; entry != scan.None; entry = p.Entries[entry].Parent {
		if _, goes := r.gone[entry]; goes {
			return true
		}
	}
	return false
}

// blockCut deletes an entry up to the line of its token last. survivor is the last token that stays before it.
func (r *removal) blockCut(p place, last, survivor int) Edit {
	first, end := p.Tokens[p.First], p.Tokens[last].End
	if p.StartsLine(p.First) {
		end = scan.NextLine(p.Text, end)
		if p.Is(survivor, scan.Block) {
			end = p.absorbed(survivor, end, 0)
		}
		return Edit{Start: first.LineStart(), End: end}
	}
	// The entry follows a dash. Its next sibling moves up there, if nothing else is in the way.
	if next := last + 1; next < len(p.Tokens) && p.Tokens[next].Column == first.Column && p.Tokens[next].LineStart() == scan.NextLine(p.Text, end) {
		if _, goes := r.gone[p.EntryAt(next)]; !goes {
			return Edit{Start: first.Start, End: p.Tokens[next].Start}
		}
	}
	return Edit{Start: p.Tokens[p.First-1].End, End: scan.LineEnd(p.Text, end)}
}

// absorbed returns the end of the blank and comment lines, from an offset on, that would
// become part of a block scalar if they came right after it and it were shifted.
func (l layout) absorbed(block, from, shift int) int {
	keepsBlankLines := strings.Contains(scan.BlockHeader(l.Source(block)), "+")
	end, column := from, shift
	if entry := l.EntryAt(block); entry != scan.None {
		column += l.Column(entry)
	}
	for at := from; at < len(l.Text); at = scan.NextLine(l.Text, at) {
		line := l.Text[at:scan.LineEnd(l.Text, at)]
		spaces := scan.Indentation(line)
		if spaces < len(line) && (spaces <= column || line[spaces] != '#') {
			break
		}
		if spaces > column || keepsBlankLines {
			end = scan.NextLine(l.Text, at)
		}
	}
	return end
}

// flowCuts deletes an entry up to its token last, which is its comma if it has one.
func (p place) flowCuts(last, survivor int) []Edit {
	first := p.Tokens[p.First]
	cut := Edit{Start: first.Start, End: p.Tokens[last].End}
	switch hasComma := p.Is(last, scan.Comma); {
	case last+1 == len(p.Tokens):
	case p.StartsLine(p.First) && p.StartsLine(last+1):
		cut = Edit{Start: first.LineStart(), End: scan.NextLine(p.Text, cut.End)}
	case hasComma && !p.StartsLine(last+1):
		cut.End = p.Tokens[last+1].Start
	}
	if p.Is(last, scan.Comma) || !p.Is(survivor, scan.Comma) {
		return []Edit{cut}
	}
	// JSON takes no comma after the last entry.
	comma := Edit{Start: p.Tokens[survivor].Start, End: p.Tokens[survivor].End}
	if !p.StartsLine(survivor + 1) {
		comma.End = p.Tokens[survivor+1].Start
	}
	return []Edit{comma, cut}
}

// joinCuts sorts deletions, and makes one of those that touch.
func joinCuts(cuts []Edit) []Edit {
	slices.SortFunc(cuts, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var joined []Edit
	for _, cut := range cuts {
		if last := len(joined) - 1; last >= 0 && cut.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, cut.End)
		} else {
			joined = append(joined, cut)
		}
	}
	return joined
}
