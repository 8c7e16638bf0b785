package report

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// output streams text that is built by appending, and keeps the first write error.
type output struct {
	to  io.Writer
	buf []byte
	err error
}

const flushSize = 64 << 10

func (o *output) add(texts ...string) {
	for _, text := range texts {
		o.buf = append(o.buf, text...)
	}
}

func (o *output) addLine(line Line) { o.add(line.Lead, line.Name, line.Mid, line.Value, line.Tail) }

// pad fills a column that is this much too short, and adds a gap of two.
func (o *output) pad(missing int) { o.add(strings.Repeat(" ", max(missing, 0)+2)) }

func (o *output) endLine() {
	if o.buf = append(o.buf, '\n'); len(o.buf) >= flushSize {
		_ = o.flush() // the error is kept for the last flush
	}
}

func (o *output) flush() error {
	if o.err == nil {
		_, o.err = o.to.Write(o.buf)
	}
	o.buf = o.buf[:0]
	return o.err
}

// Printable escapes what could end a line or drive a terminal.
func Printable(text string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if plain == len(text) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if !unicode.IsGraphic(r) && r != '\u200d' { // the joiner is part of many scripts
			quoted := strconv.QuoteRuneToASCII(r)
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Shorten cuts text to at most limit characters, ending in an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := 0
	for offset := range text {
		switch limit--; {
		case limit == 0:
			end = offset
		case limit < 0:
			return text[:end] + "…"
		}
	}
	return text
}

// Source returns "file:line" for the place that answers for a value.
func Source(n *tree.Node) string { return string(appendSource(nil, n)) }

func appendSource(buf []byte, n *tree.Node) []byte {
	if name := Variable(n.File, n.Blamed().Line); name != "" {
		return append(append(buf, '$'), Printable(name)...)
	}
	return appendPlace(buf, n.File.Name, int(n.Blamed().Line))
}

// Variable returns the one that a line sets, in a listing of variables that nobody can open: a
// process's own, or a pipe. Such a line is known by that name. For any other line it returns "".
func Variable(file *tree.File, line int32) string {
	if line == 0 || file.Name != stack.Environment && file.Name != stack.Stdin && !strings.HasPrefix(file.Name, "/dev/fd/") && !strings.HasPrefix(file.Name, "/proc/self/fd/") {
		return ""
	}
	// The search ends at the first sign of YAML, since one line of JSON may hold a whole layer.
	text := strings.TrimPrefix(file.Line(line), "export ")
	if end := strings.IndexAny(text, "= \t:\"'[{"); end >= 0 && text[end] == '=' {
		return text[:end]
	}
	return ""
}

// Where returns what Source does, for a place that the engine has described.
func Where(file string, line int, variable string) string {
	if variable != "" {
		return "$" + Printable(variable)
	}
	return Place(file, line)
}

// Place returns "file:line", or the file alone for line 0.
func Place(file string, line int) string { return string(appendPlace(nil, file, line)) }

func appendPlace(buf []byte, file string, line int) []byte {
	if buf = append(buf, Printable(file)...); line == 0 {
		return buf
	}
	return strconv.AppendInt(append(buf, ':'), int64(line), 10)
}

// HasOneSource reports whether one definition gave n its whole value.
func HasOneSource(n *tree.Node) bool {
	if n.File == nil || n.IsLeaf() || n.Kind == tree.Map {
		return n.File != nil && n.IsLeaf()
	}
	for _, item := range n.Children {
		if item.File != n.File {
			return false
		}
	}
	return true
}

// Brief returns a value as one line of at most limit characters. Its cost does
// not grow with the size of a collection.
func Brief(syntax *yaml.Syntax, n *tree.Node, limit int) string {
	budget := limit
	return Shorten(syntax.Write(head(n, &budget)), limit)
}

// head returns n with only its first nodes, as many as the budget allows.
func head(n *tree.Node, budget *int) *tree.Node {
	if *budget--; n.IsLeaf() {
		return n
	}
	start := &tree.Node{Kind: n.Kind, Key: n.Key, KeyKind: n.KeyKind, Tag: n.Tag, Flags: n.Flags}
	for _, child := range n.Children {
		if *budget <= 0 {
			break
		}
		start.Children = append(start.Children, head(child, budget))
	}
	return start
}
