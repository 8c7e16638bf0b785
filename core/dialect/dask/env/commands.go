package env

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/confblame/confblame/core/tree"
)

// The parser's own limit on nesting is past what a browser's stack holds, so Read looks at the
// depth of the calls after each small piece of a command. This allows some hundreds of levels.
const mostFrames, pieceBytes = 2000, 128

var errTooDeep = errors.New("it nests too deeply")

// commandReader parses a text one command at a time.
type commandReader struct {
	file   *tree.File
	parser *syntax.Parser
	// base is the offset of the command being read, and next that of the byte that the parser gets next.
	// lineEnd and pieceEnd are those of the line and of the piece after that byte.
	base, next, lineEnd, pieceEnd int
}

func newCommandReader(file *tree.File) commandReader {
	language := syntax.LangBash
	if first := file.Line(1); strings.HasPrefix(first, "#!") && strings.Contains(first, "zsh") {
		language = syntax.LangZsh
	}
	return commandReader{file: file, parser: syntax.NewParser(syntax.Variant(language))}
}

// parse reads the command that starts at an offset. It then ends at lineEnd.
func (r *commandReader) parse(at int) (*syntax.File, error) {
	r.base, r.next, r.lineEnd, r.pieceEnd = at, at, at, at+pieceBytes
	return r.parser.Parse(r, "")
}

// Read gives the parser whole lines until its command is complete, since the next line need not be a shell's.
func (r *commandReader) Read(buffer []byte) (int, error) {
	text := r.file.Text
	if r.next == r.lineEnd {
		if r.next == len(text) || r.next > r.base && !r.parser.Incomplete() {
			return 0, io.EOF
		}
		r.lineEnd = r.lineAfter(r.next)
	}
	if r.next == r.pieceEnd {
		if r.pieceEnd += pieceBytes; runtime.Callers(mostFrames, make([]uintptr, 1)) > 0 {
			return 0, errTooDeep
		}
	}
	count := copy(buffer, text[r.next:min(r.lineEnd, r.pieceEnd)])
	if r.next += count; r.next == r.lineEnd && count > 0 && buffer[count-1] == '\r' {
		buffer[count-1] = '\n'
	}
	return count, nil
}

func (r *commandReader) lineAfter(offset int) int {
	return r.file.LineStart(r.file.Pos(offset).Line + 1)
}

// offset never points between a CR and its LF, as the parser's ends of words do.
func (r *commandReader) offset(p syntax.Pos) int {
	offset := min(r.base+int(p.Offset()), r.lineEnd)
	if offset > 0 && strings.HasPrefix(r.file.Text[offset-1:], "\r\n") {
		offset--
	}
	return offset
}

func (r *commandReader) source(n syntax.Node) string {
	start := r.offset(n.Pos())
	return r.file.Text[start:max(start, r.offset(n.End()))]
}
