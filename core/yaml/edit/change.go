package edit

import (
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Rename gives an entry another key, in the same quotes. It returns nil if the mapping has that key.
func Rename(n *tree.Node, key string) []Edit {
	p, ok := editable(n)
	if !ok || p.node.Parent.Get(key) != nil {
		return nil
	}
	// A repeated key goes as a whole, or its earlier value would come to light.
	edits := p.replaceKey(key, p.node.Has(tree.Override))
	for _, earlier := range p.node.History {
		loser, ok := editable(earlier.Node)
		if !ok || edits == nil {
			return nil
		}
		edits = append(edits, loser.replaceKey(key, loser.node.Has(tree.Override))...)
	}
	return edits
}

func (p place) replaceKey(key string, override bool) []Edit {
	token := p.key()
	if token == scan.None {
		return nil
	}
	old := p.Tokens[token]
	text := writeKey(key, old.Kind, override, p.inFlow())
	return []Edit{{old.Start, old.End, text}}
}

// MarkOverride turns `key:` into the override `key::`.
func MarkOverride(n *tree.Node) []Edit {
	p, ok := editable(n)
	if !ok || p.node.Has(tree.Override) || p.node.KeyKind != tree.String || strings.Contains(p.node.Key, "@") {
		return nil
	}
	// The first spelling of a repeated key decides.
	if history := p.node.History; len(history) > 0 {
		return MarkOverride(history[len(history)-1].Node)
	}
	key := p.key()
	switch {
	case key == scan.None:
		return nil
	case p.Tokens[key].Kind.IsQuoted():
		return insert(p.Tokens[key].End-1, ":")
	case p.inFlow() || p.Indicator != key+1 || p.Tokens[key].End != p.Tokens[p.Indicator].Start:
		return p.replaceKey(p.node.Key, true)
	}
	return insert(p.Tokens[key].End, ":")
}

func insert(at int, text string) []Edit { return []Edit{{at, at, text}} }

// Quote makes a string of a value's text: of a plain scalar, or of brackets such as `{name}`.
func Quote(n *tree.Node) []Edit {
	p, ok := editable(n)
	if !ok || p.node.Has(tree.Quoted|tree.Alias) || !p.node.IsScalar() && (!p.isBracketed() || p.About(p.entry).HoldsAnchor) {
		return nil
	}
	start, end := p.valueSpan()
	if source := p.Text[start:end]; source != "" && !strings.ContainsAny(source, "\r\n") {
		return p.replaceValue(scalar.Quoted(source))
	}
	return nil
}

// QuoteKey makes a string of a plain key: `on:` becomes `"on":`.
func QuoteKey(n *tree.Node) []Edit {
	p, ok := editable(n)
	if !ok || p.key() != p.First || !p.Is(p.First, scan.Plain) {
		return nil
	}
	return []Edit{{p.Tokens[p.First].Start, p.Tokens[p.First].End, scalar.Quoted(p.Source(p.First))}}
}

// SetValue replaces a value with one line of YAML. An anchor on the value stays.
func SetValue(n *tree.Node, yamlText string) []Edit {
	p, ok := editable(n)
	if ok && p.inFlow() {
		yamlText, ok = p.forFlow(yamlText)
	}
	if !ok || !p.node.IsScalar() && (p.About(p.entry).HoldsAnchor || p.inFlow() && !p.isBracketed()) {
		return nil
	}
	return keepingComments(n, p.replaceValue(yamlText))
}

func (p place) replaceValue(yamlText string) []Edit {
	first := p.value()
	start, end := p.valueSpan()
	if strings.HasPrefix(p.Text[end:], "#") {
		yamlText += " "
	}
	switch {
	case p.Is(first-1, scan.Tag), p.Is(first-1, scan.Anchor) && p.Is(first-2, scan.Tag):
		return nil
	case start == end && p.Indicator == scan.None:
		if !p.inFlow() {
			return nil
		}
		return insert(end, ": "+yamlText)
	case start == end, p.Tokens[first-1].End == start && (p.Is(first-1, scan.Anchor) || p.Is(first-1, scan.Colon) && !p.JSON):
		return []Edit{{start, end, " " + yamlText}}
	case !p.inFlow() && p.StartsLine(first) && (!p.node.IsLeaf() || p.Is(first, scan.Block)):
		head := p.Tokens[first-1].End
		return []Edit{{head, head, " " + yamlText}, {p.Tokens[first].LineStart(), scan.NextLine(p.Text, end), ""}}
	}
	return []Edit{{start, end, yamlText}}
}

// AppendItems adds values, each one line of YAML, at the end of a list.
func AppendItems(list *tree.Node, yamlTexts []string) []Edit {
	p, ok := editable(list)
	if !ok || p.node.Kind != tree.List || p.node.Has(tree.Alias) || p.About(p.entry).Shared || len(yamlTexts) == 0 {
		return nil
	}
	items := make([]string, len(yamlTexts))
	for i, text := range yamlTexts {
		if !p.node.Has(tree.Flow) {
			items[i] = "- " + text
		} else if items[i], ok = p.forFlow(text); !ok {
			return nil
		}
	}
	if p.node.Has(tree.Flow) {
		return p.appendInFlow(p.entry, p.Last, items...)
	}
	indent := p.indentation(p.entry + 1)
	return p.appendLines(p.Last, indent+strings.Join(items, p.Newline+indent))
}

// indentation returns the blanks that put a line level with an entry.
func (l layout) indentation(entry int) string {
	first := l.Entries[entry].First
	if token := l.Tokens[first]; l.StartsLine(first) {
		return l.Text[token.LineStart():token.Start]
	}
	return strings.Repeat(" ", l.Column(entry))
}

// appendInFlow adds entries to the value of host, whose closing bracket is given.
func (l layout) appendInFlow(host, closer int, entries ...string) []Edit {
	if l.About(host).Children == 0 {
		return insert(l.Tokens[closer-1].End, strings.Join(entries, ", "))
	}
	last, separator := l.About(host).LastChild, ", "
	if l.StartsLine(l.Entries[last].First) {
		separator = "," + l.Newline + l.indentation(last)
	}
	return insert(l.Tokens[l.Entries[last].Last].End, separator+strings.Join(entries, separator))
}

// appendLines adds lines below the one on which a token ends.
func (l layout) appendLines(token int, lines string) []Edit {
	end := scan.LineEnd(l.Text, l.Tokens[token].End)
	if end < len(l.Text) {
		return insert(scan.NextLine(l.Text, end), lines+l.Newline)
	}
	if l.lacksLastBreak(token) {
		return nil
	}
	return insert(end, l.Newline+lines)
}

// lacksLastBreak reports whether a token is a block scalar whose value a line end after it would change.
func (l layout) lacksLastBreak(token int) bool {
	return l.Is(token, scan.Block) && l.Tokens[token].End == len(l.Text) && !strings.Contains(scan.BlockHeader(l.Source(token)), "-")
}

// PlainIndentation replaces each no-break space that indents a line, as in text copied from a web page.
func PlainIndentation(text string) []Edit {
	var edits []Edit
	for at := 0; at < len(text); at = scan.NextLine(text, at) {
		indent := text[at : len(text)-len(strings.TrimLeft(text[at:], " \u00A0"))]
		if plain := strings.ReplaceAll(indent, "\u00A0", " "); plain != indent {
			edits = append(edits, Edit{at, at + len(indent), plain})
		}
	}
	return edits
}
