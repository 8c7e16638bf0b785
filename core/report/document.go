package report

import (
	"io"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// WriteDocument writes a tree as YAML or JSON.
func WriteDocument(w io.Writer, layout Layout, root *tree.Node) error {
	out := output{to: w}
	Lines(layout, root, func(line Line, _ *tree.Node) {
		out.addLine(line)
		out.endLine()
	})
	return out.flush()
}

// WriteHeader writes the comment that records where an effective config came from.
func WriteHeader(w io.Writer, title string, sources []string) error {
	out := output{to: w}
	out.add("# ", Printable(title), "\n# Sources, lowest precedence first:\n")
	for _, source := range sources {
		out.add("#   ", Printable(source), "\n")
	}
	return out.flush()
}

// widestColumn caps padding, so that one long line does not stretch all the others.
const widestColumn = 72

func (l Line) width() int {
	return len(l.Lead) + utf8.RuneCountInString(l.Name) + len(l.Mid) + utf8.RuneCountInString(l.Value)
}

// WriteAnnotated writes YAML with each value's source in a comment.
func WriteAnnotated(w io.Writer, syntax *yaml.Syntax, root *tree.Node) error {
	width := 0
	Lines(YAML{syntax}, root, func(line Line, _ *tree.Node) {
		if line.width() <= widestColumn {
			width = max(width, line.width())
		}
	})
	out := output{to: w}
	Lines(YAML{syntax}, root, func(line Line, n *tree.Node) {
		out.addLine(line)
		if n.IsLeaf() && n.File != nil {
			out.pad(width - line.width())
			out.add("# ", Source(n))
		}
		out.endLine()
	})
	return out.flush()
}

// WriteLabelled writes YAML with each line's source in front. The line that opens the first key has `---` instead.
func WriteLabelled(w io.Writer, syntax *yaml.Syntax, root *tree.Node) error {
	label := func(n *tree.Node) string {
		if n.File == nil || n == root.Children[0] && !n.IsLeaf() {
			return "---"
		}
		return Source(n)
	}
	width := 0
	Lines(YAML{syntax}, root, func(_ Line, n *tree.Node) { width = max(width, utf8.RuneCountInString(label(n))) })
	out := output{to: w}
	Lines(YAML{syntax}, root, func(line Line, n *tree.Node) {
		out.add(label(n))
		out.pad(width - utf8.RuneCountInString(label(n)))
		out.addLine(line)
		out.endLine()
	})
	return out.flush()
}
