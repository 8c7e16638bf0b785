package edit

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Move takes an entry, with its comments, to another path from the file's root.
// It reuses the parents that exist, writes the others, and removes those that it
// leaves empty. A mapping joins one that is there already; if any other value is in
// the way, Move returns nil.
func Move(n *tree.Node, to tree.Path) []Edit { return keepingComments(n, move(n.Written(), to)) }

func move(n *tree.Node, to tree.Path) []Edit {
	host, missing := deepestParent(n, to)
	if host == n.Parent && len(missing) == 1 && len(n.History) == 0 {
		return Rename(n, missing[0].Key)
	}
	trips, ok := planTrips(nil, n, host, missing)
	switch {
	case !ok || len(trips) == 0:
		return nil
	case host == n.Parent && len(missing) > 0:
		return trips[0].nestInPlace(missing)
	case len(trips) == 1 && trips[0].host.Has(tree.Flow):
		return trips[0].moveIntoFlow()
	}
	return moveIntoBlocks(trips)
}

// deepestParent follows a path as far as the file has it, not counting n.
func deepestParent(n *tree.Node, to tree.Path) (host *tree.Node, missing tree.Path) {
	for host = n.Root(); len(to) > 0; to = to[1:] {
		child := host.Child(to[0])
		if child == nil || child == n {
			break
		}
		host = child
	}
	return host, to
}

// trip is an entry on its way to new keys below a host: a mapping, or a key without a value.
type trip struct {
	place
	keys tree.Path
	host *tree.Node
	// hostEntry is scan.None for the root. hostLast is the host's last token.
	hostEntry, hostLast int
}

// planTrips adds n's trip or, where no key is missing, those of its entries. Deeper hosts come first.
func planTrips(trips []trip, n, host *tree.Node, missing tree.Path) ([]trip, bool) {
	p, ok := editable(n)
	bare := host.Kind == tree.Null && host.Raw == "" && !host.Has(tree.Quoted)
	if !ok || !p.removable() || len(n.History) > 0 || p.key() != p.First || host.Kind != tree.Map && !bare ||
		host.Has(tree.Alias|tree.Copied) || slices.ContainsFunc(missing, func(step tree.Step) bool { return step.InList }) {
		return nil, false
	}
	if len(missing) > 0 {
		t, ok := p.tripTo(host, missing)
		return append(trips, t), ok
	}
	if n.IsLeaf() || n.Kind != tree.Map || n.Has(tree.Alias|tree.Override) || p.About(p.entry).Merges {
		return nil, false
	}
	for _, child := range n.Children {
		if twin := host.Get(child.Key); twin != nil && ok {
			trips, ok = planTrips(trips, child, twin, nil)
			ok = ok && twin != n
		}
	}
	for _, child := range n.Children {
		if host.Get(child.Key) == nil && ok {
			trips, ok = planTrips(trips, child, host, tree.Keys(child.Key))
		}
	}
	return trips, ok
}

func (p place) tripTo(host *tree.Node, keys tree.Path) (trip, bool) {
	t := trip{place: p, keys: keys, host: host}
	var ok bool
	if t.hostEntry, t.hostLast, ok = p.extentOf(host); host == p.node.Parent {
		return t, true
	}
	// Between brackets only a mapping can take an entry.
	ok = ok && (host.Kind == tree.Map || !p.Tokens[t.hostLast].InFlow)
	return t, ok && !p.About(t.hostEntry).Shared && !p.holds(scan.Alias) && !p.lacksLastBreak(p.Last)
}

func (p place) nestInPlace(keys tree.Path) []Edit {
	start, end := p.Tokens[p.First].Start, p.Tokens[p.Last].End
	if !p.inFlow() {
		return []Edit{{start, scan.LineEnd(p.Text, end), p.asBlock(keys, p.Column(p.entry), "")}}
	}
	text, ok := p.asFlow(keys, p.entry)
	if !ok {
		return nil
	}
	return []Edit{{start, end, text}}
}

func moveIntoBlocks(trips []trip) []Edit {
	r := newRemoval()
	for _, t := range trips {
		r.keep[t.host] = true
	}
	var edits []Edit
	for _, t := range trips {
		if t.host.Has(tree.Flow) {
			return nil
		}
		r.add(t.node)
		var column int
		if t.host.IsLeaf() {
			column = t.Column(t.hostEntry) + t.Step
		} else {
			column = t.Column(t.firstChild(t.hostEntry, t.host))
		}
		comments := r.cutCommentsAbove(t.place)
		added := t.appendLines(t.hostLast, strings.Repeat(" ", column)+t.asBlock(t.keys, column, comments))
		if added == nil || t.Is(t.Last, scan.Block) && !t.endsAlike(added[0].Start, column) {
			return nil
		}
		edits = append(edits, added...)
	}
	return withoutOverlap(append(r.edits(), edits...))
}

// endsAlike reports whether the block scalar that ends the entry keeps its value at a new offset.
func (t trip) endsAlike(offset, column int) bool {
	return offset > 0 && scan.IsSpace(t.Text[offset-1]) && t.absorbed(t.Last, offset, column-t.Column(t.entry)) == offset
}

func (t trip) moveIntoFlow() []Edit {
	sibling := scan.None
	if host := t.About(t.hostEntry); host.Children > 0 {
		sibling = host.LastChild
	}
	text, ok := t.asFlow(t.keys, sibling)
	if !ok {
		return nil
	}
	r := newRemoval()
	r.keep[t.host] = true
	r.add(t.node)
	switch r.lost[t.hostEntry] {
	case 0:
		return withoutOverlap(append(r.edits(), t.appendInFlow(t.hostEntry, t.hostLast, text)...))
	case 1:
		// The new entry takes the place of the one that goes, between the same commas.
		for _, gone := range r.gone {
			if gone.Parent == t.hostEntry {
				return []Edit{{t.Tokens[gone.First].Start, t.Tokens[gone.Last].End, text}}
			}
		}
	}
	return nil
}

// withoutOverlap returns the edits in order, or nil if two of them collide.
func withoutOverlap(edits []Edit) []Edit {
	edits = Sorted(edits)
	for i := 1; i < len(edits); i++ {
		switch before, e := edits[i-1], edits[i]; {
		case e.Start >= before.End:
		case e.Start == e.End && before.Text == "":
			// An insertion into a deletion comes right before it.
			edits[i-1], edits[i] = Edit{before.Start, before.Start, e.Text}, before
		default:
			return nil
		}
	}
	return edits
}

// asBlock writes the entry below new keys, from the first of them on, which stands at a column.
func (p place) asBlock(keys tree.Path, column int, comments string) string {
	var out strings.Builder
	for _, parent := range keys[:len(keys)-1] {
		column += p.Step
		out.WriteString(p.newKey(parent.Key, false) + ":" + p.Newline + strings.Repeat(" ", column))
	}
	for rest := comments; rest != ""; rest = rest[scan.NextLine(rest, 0):] {
		out.WriteString(strings.TrimLeft(rest[:scan.NextLine(rest, 0)], " ") + strings.Repeat(" ", column))
	}
	out.WriteString(p.movedKey(keys, false))
	if p.inFlow() {
		start, end := p.valueSpan()
		return out.String() + strings.TrimRight(": "+p.properties()+p.Text[start:end], " ")
	}
	rest := p.Text[p.Tokens[p.Indicator].Start:scan.LineEnd(p.Text, p.Tokens[p.Last].End)]
	return out.String() + shift(rest, column-p.Column(p.entry))
}

// properties returns the value's anchor and tag, each with a space after it.
func (p place) properties() (text string) {
	for token := p.value() - 1; p.Tokens[token].Kind.IsProperty(); token-- {
		text = p.Source(token) + " " + text
	}
	return text
}

func (p place) movedKey(keys tree.Path, inFlow bool) string {
	key := keys[len(keys)-1].Key
	if key == p.node.Key && (p.inFlow() || !inFlow) {
		return p.Source(p.key())
	}
	return writeKey(key, p.Tokens[p.key()].Kind, p.node.Has(tree.Override), inFlow)
}

// asFlow writes the entry below new keys, to stand between brackets. Where its future
// sibling has a line of its own, so does each new key.
func (p place) asFlow(keys tree.Path, sibling int) (string, bool) {
	start, end := p.valueSpan()
	value, ok := p.Text[start:end], true
	if !p.inFlow() {
		// A block collection, and a comment on the line, would have to be given up.
		rest := strings.TrimSpace(p.Text[end:scan.LineEnd(p.Text, end)])
		if !p.node.IsLeaf() && !p.node.Has(tree.Flow) || rest != "" || strings.ContainsAny(p.Text[p.Tokens[p.First].Start:end], "\r\n") {
			return "", false
		}
		value, ok = p.forFlow(value)
	}
	opening, closing, indent := "", "", ""
	ownLines := sibling != scan.None && p.StartsLine(p.Entries[sibling].First)
	if ownLines {
		indent = p.indentation(sibling)
	}
	for _, parent := range keys[:len(keys)-1] {
		opening, closing = opening+p.newKey(parent.Key, true)+": {", "}"+closing
		if ownLines {
			closing = p.Newline + indent + closing
			indent += p.indentStep()
			opening += p.Newline + indent
		}
	}
	if ownLines && p.StartsLine(p.First) && !strings.Contains(indent, "\t") {
		value = shift(value, len(indent)-p.Column(p.entry))
	}
	return opening + p.movedKey(keys, true) + ": " + p.properties() + value + closing, ok
}

// indentStep returns one level of indentation, which JSON may write as a tab.
func (l layout) indentStep() string {
	if strings.HasPrefix(l.indentation(0), "\t") {
		return "\t"
	}
	return strings.Repeat(" ", l.Step)
}

// shift moves all lines but the first to the right, or to the left as far as they can go.
func shift(text string, by int) string {
	var out strings.Builder
	for at := 0; at < len(text); {
		next := scan.NextLine(text, at)
		line := text[at:next]
		if at > 0 && scan.LineEnd(line, 0) > 0 {
			spaces := scan.Indentation(line)
			line = strings.Repeat(" ", max(spaces+by, 0)) + line[spaces:]
		}
		out.WriteString(line)
		at = next
	}
	return out.String()
}
