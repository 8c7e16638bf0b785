package edit

import (
	"iter"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Comments yields each comment of a YAML text, which need not be valid, with its offset.
func Comments(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if !strings.Contains(text, "#") {
			return
		}
		var token scan.Token
		for scanner := scan.New(text); scanner.Next(&token); {
			if start, comment := commentIn(text, token); comment != "" && !yield(start, comment) {
				return
			}
		}
	}
}

// commentIn returns the comment that a token is or, for a block scalar, has on its first line.
func commentIn(text string, token scan.Token) (start int, comment string) {
	if token.Kind != scan.Comment && token.Kind != scan.Block {
		return 0, ""
	}
	line := text[token.Start:scan.LineEnd(text, token.Start)]
	hash := strings.IndexByte(line, '#')
	if hash < 0 {
		return 0, ""
	}
	return token.Start + hash, strings.TrimRight(line[hash:], " \t")
}

// commentsBetween returns the comments that start in a stretch of the text, in order.
func (l layout) commentsBetween(start, end int) []string {
	var found []scan.Token
	for _, tokens := range [][]scan.Token{l.Tokens, l.Comments} {
		first, _ := slices.BinarySearchFunc(tokens, start, func(t scan.Token, offset int) int { return t.Start - offset })
		for i := first; i < len(tokens) && tokens[i].Start < end; i++ {
			if at, comment := commentIn(l.Text, tokens[i]); comment != "" && at < end {
				found = append(found, scan.Token{Start: at, End: at + len(comment)})
			}
		}
	}
	slices.SortFunc(found, func(a, b scan.Token) int { return a.Start - b.Start })
	comments := make([]string, len(found))
	for i, token := range found {
		comments[i] = l.Text[token.Start:token.End]
	}
	return comments
}

// CommentsOn returns the comments that speak of an entry: those right above it and those
// on its lines. Of a mapping that is written as a block, only the key's line counts.
func CommentsOn(n *tree.Node) []string {
	p, found := locate(n)
	if !found || len(p.Comments) == 0 && !p.holds(scan.Block) {
		return nil
	}
	end := p.Tokens[p.Last].End
	if p.node.Kind == tree.Map && !p.node.Has(tree.Flow) {
		end = p.Tokens[p.First].End
	}
	return p.commentsBetween(p.Tokens[p.First].LineStart()-len(p.commentsAbove()), scan.LineEnd(p.Text, end))
}

// commentsAbove returns the comment lines that stand right above an entry, level with it.
// Those above a collection that opens the file describe the file.
func (p place) commentsAbove() string {
	if p.entry == 0 && !p.node.IsLeaf() || p.inFlow() || !p.StartsLine(p.First) {
		return ""
	}
	key := p.Tokens[p.First]
	start := key.LineStart()
	before, _ := slices.BinarySearchFunc(p.Comments, start, func(t scan.Token, offset int) int { return t.Start - offset })
	for _, comment := range slices.Backward(p.Comments[:before]) {
		if comment.Column != key.Column || scan.NextLine(p.Text, comment.End) != start || p.First > 0 && comment.LineStart() < p.Tokens[p.First-1].End {
			break
		}
		start = comment.LineStart()
	}
	return p.Text[start:key.LineStart()]
}

// keepingComments returns the edits of n's file with the comments that they would drop put back.
func keepingComments(n *tree.Node, edits []Edit) []Edit {
	if edits == nil {
		return nil
	}
	l, edits := layoutOf(n.Written().File), Sorted(edits)
	written := map[string]int{}
	for _, e := range edits {
		for _, comment := range Comments(e.Text) {
			written[comment]++
		}
	}
	// Where an entry moves, the comments around it go along.
	arrival := slices.IndexFunc(edits, func(e Edit) bool {
		return e.Start == e.End && strings.HasSuffix(e.Text, l.Newline) && e.Start == scan.LineStart(l.Text, e.Start)
	})
	var added []Edit
	for i, e := range edits {
		lost := slices.DeleteFunc(l.commentsBetween(e.Start, e.End), func(comment string) bool {
			written[comment]--
			return written[comment] >= 0
		})
		switch {
		case len(lost) == 0:
		case arrival >= 0:
			edits[arrival].Text = l.commentLines(lost, edits[arrival].Text) + edits[arrival].Text
		case len(lost) == 1 && e.Text != "" && !strings.ContainsAny(e.Text, "\r\n") && e.End == scan.LineEnd(l.Text, e.End):
			edits[i].Text += " " + lost[0]
		default:
			start := scan.LineStart(l.Text, e.Start)
			added = append(added, Edit{start, start, l.commentLines(lost, l.Text[start:])})
		}
	}
	return withoutOverlap(append(edits, added...))
}

// commentLines puts each comment on a line of its own, level with the text that is to follow.
func (l layout) commentLines(comments []string, next string) string {
	indent := next[:scan.Indentation(next)]
	return indent + strings.Join(comments, l.Newline+indent) + l.Newline
}
