package edit

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/scan"
	"github.com/confblame/confblame/core/tree"
)

// Move takes an entry, with its comments, to another path from the file's root.
// It reuses the parents that exist, writes the others, and removes those that it
// leaves empty. It returns nil if the file has that key already.
func Move(n *tree.Node, to tree.Path) []Edit {
	p, ok := editable(n)
	if !ok || p.key() == scan.None || len(p.node.History) > 0 || p.Is(p.First, scan.Question) {
		return nil
	}
	host, missing := deepestParent(p.node, to)
	switch {
	case host == nil:
		return nil
	case host == p.node.Parent && len(missing) == 1:
		return Rename(n, missing[0].Key)
	case !p.removable() || p.First != p.key():
		return nil
	case host == p.node.Parent:
		return p.nestInPlace(missing)
	case p.holds(scan.Alias) || p.lacksLastBreak(p.Last):
		return nil
	}
	return p.moveInto(host, missing)
}

// deepestParent follows a path as far as the file has it, not counting n. It returns
// the mapping, or the key without a value, at which the missing keys are to be written.
func deepestParent(n *tree.Node, to tree.Path) (host *tree.Node, missing tree.Path) {
	for host = n; host.Parent != nil; {
		host = host.Parent
	}
	for ; len(to) > 0; to = to[1:] {
		child := host.Child(to[0])
		if child == nil || child == n {
			break
		}
		host = child
	}
	bare := host.Kind == tree.Null && host.Raw == "" && !host.Has(tree.Quoted)
	if len(to) == 0 || host.Kind != tree.Map && !bare || host.Has(tree.Alias|tree.Copied) ||
		slices.ContainsFunc(to, func(step tree.Step) bool { return step.InList }) {
		return nil, nil
	}
	return host, to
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

func (p place) moveInto(host *tree.Node, keys tree.Path) []Edit {
	entry, last := scan.None, len(p.Tokens)-1
	if target, found := locate(host); found {
		entry, last = target.entry, target.Last
	} else if host.Parent != nil {
		return nil
	} else if p.Is(last, scan.DocumentEnd) {
		last--
	}
	// Neither the lone pair of `[a: 1]` nor the `a` of `{a}` has brackets to write into.
	bracketed := host.Has(tree.Flow) && (!host.Parent.Is(tree.List) || !p.Is(p.Entries[entry].Indicator, scan.Colon))
	if p.about(entry).shared || !bracketed && host.Parent != nil && host.Parent.Has(tree.Flow) {
		return nil
	}
	r := newRemoval(host)
	r.add(p.node)
	if host.Has(tree.Flow) {
		return p.moveIntoFlow(r, entry, last, keys)
	}
	var column int
	if host.IsLeaf() {
		column = p.Column(entry) + p.step
	} else {
		column = p.Column(entry + 1)
	}
	comments := p.commentsAbove()
	cuts := r.edits()
	if comments != "" {
		start := p.Tokens[p.First].LineStart()
		cuts = append(cuts, Edit{Start: start - len(comments), End: start})
	}
	added := p.appendLines(last, strings.Repeat(" ", column)+p.asBlock(keys, column, comments))
	if added == nil || p.Is(p.Last, scan.Block) && p.absorbed(p.Last, added[0].Start, column-p.Column(p.entry)) > added[0].Start {
		return nil
	}
	return withoutOverlap(append(cuts, added...))
}

func (p place) moveIntoFlow(r *removal, host, closer int, keys tree.Path) []Edit {
	sibling := scan.None
	if p.about(host).children > 0 {
		sibling = p.about(host).lastChild
	}
	text, ok := p.asFlow(keys, sibling)
	if !ok {
		return nil
	}
	// Where the host loses a child, the new entry takes that place between the commas.
	for _, gone := range r.gone {
		if gone.Parent == host && len(gone.node.History) == 0 {
			return []Edit{{p.Tokens[gone.First].Start, p.Tokens[gone.Last].End, text}}
		}
	}
	if r.lost[host] > 0 {
		return nil
	}
	return withoutOverlap(append(r.edits(), p.appendInFlow(host, closer, text)...))
}

// withoutOverlap returns the edits in order, or nil if two of them collide.
func withoutOverlap(edits []Edit) []Edit {
	edits = sorted(edits)
	for i := 1; i < len(edits); i++ {
		if edits[i].Start < edits[i-1].End {
			return nil
		}
	}
	return edits
}

// commentsAbove returns the comment lines that stand right above an entry, level with it.
// Those above the first entry describe the file.
func (p place) commentsAbove() string {
	if p.entry == 0 || p.inFlow() || !p.StartsLine(p.First) {
		return ""
	}
	key := p.Tokens[p.First]
	start := key.LineStart()
	before, _ := slices.BinarySearchFunc(p.Comments, start, func(t scan.Token, offset int) int { return t.Start - offset })
	for _, comment := range slices.Backward(p.Comments[:before]) {
		if comment.Column != key.Column || scan.NextLine(p.Text, comment.End) != start || comment.LineStart() < p.Tokens[p.First-1].End {
			break
		}
		start = comment.LineStart()
	}
	return p.Text[start:key.LineStart()]
}

// asBlock writes the entry below new keys, from the first of them on, which stands at a column.
func (p place) asBlock(keys tree.Path, column int, comments string) string {
	var out strings.Builder
	for _, parent := range keys[:len(keys)-1] {
		column += p.step
		out.WriteString(p.newKey(parent.Key) + ":" + p.newline + strings.Repeat(" ", column))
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
	return spellKey(keys[len(keys)-1].Key, p.Tokens[p.key()].Kind, p.node.Has(tree.Override), inFlow)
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
		opening, closing = opening+p.newKey(parent.Key)+": {", "}"+closing
		if ownLines {
			closing = p.newline + indent + closing
			indent += p.indentStep()
			opening += p.newline + indent
		}
	}
	if ownLines && p.StartsLine(p.First) && !strings.Contains(indent, "\t") {
		value = shift(value, len(indent)-p.Column(p.entry))
	}
	return opening + p.movedKey(keys, true) + ": " + p.properties() + value + closing, ok
}

// indentStep returns one level of indentation, which JSON may write as a tab.
func (l *layout) indentStep() string {
	if strings.HasPrefix(l.indentation(0), "\t") {
		return "\t"
	}
	return strings.Repeat(" ", l.step)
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
