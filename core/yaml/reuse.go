package yaml

import (
	"slices"
	"sort"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// decoded is a text with yaml.v3's nodes of it. A file that is being edited keeps its last
// one, since yaml.v3 is most of a key press and an edit changes only a few entries.
type decoded struct {
	file *tree.File
	root *yamlv3.Node
}

// maxKeptBytes bounds the texts whose nodes are kept, as those take over twenty times as much.
const maxKeptBytes = 2 << 20

// entangles reports whether a token ties entries to the rest of the text. A directive changes all tags, a `?` parts a
// key from its value, and where yaml.v3 places the null of `[a: ]` depends on how many tokens came before it.
func entangles(token, previous scan.Kind) bool {
	return token == scan.Directive || token == scan.Question || previous == scan.Colon && (token == scan.Comma || token == scan.Close)
}

// decodeEdited is decode for a text that may be an edit of the one in a memo, which may be nil.
func decodeEdited(text string, memo *any) (*yamlv3.Node, *failure) {
	if memo == nil || len(text) > maxKeptBytes {
		return decode(text)
	}
	now := &decoded{file: &tree.File{Text: text}}
	if earlier, isKept := (*memo).(*decoded); isKept && earlier.update(now.file) {
		now.root = earlier.root
	} else if root, failed := decode(text); root == nil {
		return nil, failed
	} else {
		now.root = root
	}
	*memo = now
	return now.root, nil
}

// update makes the nodes those of another text, by decoding only the entries around what differs.
// It changes nothing and reports false unless those entries mean the same by themselves as in their place.
func (d *decoded) update(to *tree.File) bool {
	before, after := d.file.Text, to.Text
	start, end, shorter := 0, 0, min(len(before), len(after))
	for start < shorter && before[start] == after[start] {
		start++
	}
	for start+end < shorter && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	s := d.around(int(d.file.Pos(start).Line), int(d.file.Pos(len(before)-end).Line))
	if s.in == nil {
		return false
	}
	// The first line is unchanged, so it opens the same kind of collection. An alias of an outer anchor is a failure.
	part, _ := decode(after[d.file.LineStart(int32(s.fromLine)) : d.file.LineStart(int32(s.toLine))+len(after)-len(before)])
	if part == nil || hasAnchor(part) || slices.ContainsFunc(s.in.Content[s.from:s.to], hasAnchor) {
		return false
	}
	if added := int(to.LineCount() - d.file.LineCount()); added != 0 {
		moveLines(d.root, s.toLine, added)
	}
	moveLines(part, 1, s.fromLine-1)
	s.in.Content = slices.Replace(s.in.Content, s.from, s.to, part.Content...)
	return true
}

// stretch is some entries of a block collection that fill whole lines. Both ranges are half-open.
type stretch struct {
	in               *yamlv3.Node
	from, to         int
	fromLine, toLine int
}

// around returns the deepest stretch that starts above one line and ends below another. Its collection is nil if there is none.
func (d *decoded) around(firstLine, lastLine int) (found stretch) {
	toLine := int(d.file.LineCount()) + 1
	for y := d.root; y.Content != nil && y.Style&yamlv3.FlowStyle == 0; {
		width := 1
		if y.Kind == yamlv3.MappingNode {
			width = 2
		}
		firstBelow := func(line int) int {
			return width * sort.Search(len(y.Content)/width, func(i int) bool { return y.Content[i*width].Line > line })
		}
		from, to := firstBelow(firstLine-1)-width, firstBelow(lastLine)
		if from < 0 || to < len(y.Content) && !d.opensLine(y, to) {
			break
		}
		if to < len(y.Content) {
			toLine = y.Content[to].Line
		}
		if d.opensLine(y, from) {
			found = stretch{y, from, to, y.Content[from].Line, toLine}
		}
		if to-from > width {
			break
		}
		y = y.Content[to-1]
	}
	return found
}

// opensLine reports whether a key, or an item with its dash, is the first thing on its line.
func (d *decoded) opensLine(in *yamlv3.Node, i int) bool {
	line := d.file.Line(int32(in.Content[i].Line))
	lead := strings.TrimLeft(line[:min(in.Content[i].Column-1, len(line))], " ")
	return in.Kind == yamlv3.MappingNode && lead == "" || in.Kind == yamlv3.SequenceNode && strings.TrimRight(lead, " ") == "-"
}

func hasAnchor(y *yamlv3.Node) bool {
	return y.Anchor != "" || slices.ContainsFunc(y.Content, hasAnchor)
}

func moveLines(y *yamlv3.Node, fromLine, by int) {
	if y.Line >= fromLine {
		y.Line += by
	}
	for _, child := range y.Content {
		moveLines(child, fromLine, by)
	}
}
