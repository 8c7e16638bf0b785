package guess

import (
	"iter"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// These bound the work of a guess, whatever the size of a file. The limit for each
// top-level key leaves room for the later ones, which may be the telling ones.
const (
	mostClueBytes   = 256 << 10
	mostClues       = 300
	mostCluesPerTop = 30
	deepestClue     = 4
)

// clues yields a file's key paths outside lists, with their offsets. It does not parse, because the
// dialect, and so the loader, is not known yet, and because the guess must hold still while the file is typed.
func clues(file *tree.File) iter.Seq2[int, dialect.Clue] {
	return func(yield func(int, dialect.Clue) bool) {
		// A CR alone ends a line too. Replacing it keeps the offsets.
		text := strings.ReplaceAll(file.Text[:min(len(file.Text), mostClueBytes)], "\r", "\n")
		r := clueReader{text: text, name: file.Name, yield: yield}
		r.readBlock(len(r.text) - len(strings.TrimPrefix(r.text, "\uFEFF")))
	}
}

type clueReader struct {
	text, name string
	yield      func(int, dialect.Clue) bool
	path       []string
	// count is the number of clues so far, and underTop that of those below the current top-level key.
	count, underTop int
}

// found takes a key at a depth, with the text after its colon.
func (r *clueReader) found(offset, depth int, key, after string) {
	if r.path = append(r.path[:depth], strings.Trim(key, "\"' \t\r\n")); depth == 0 {
		r.underTop = 0
	}
	if depth >= deepestClue || r.underTop >= mostCluesPerTop || r.count >= mostClues {
		return
	}
	r.count, r.underTop = r.count+1, r.underTop+1
	value := strings.TrimLeft(after, ": \t")
	clue := dialect.Clue{File: r.name, Path: r.path, DoubleColon: strings.HasPrefix(after, ":")}
	if clue.Scalar = value != "" && !strings.Contains("\r\n#&*!{[", value[:1]); !r.yield(offset, clue) {
		r.count = mostClues
	}
}

func (r *clueReader) readBlock(next int) {
	var indents []int
	// Lines indented by more than opaque belong to a list's item or to a scalar.
	opaque := len(r.text)
	for line := range strings.Lines(r.text[next:]) {
		content := strings.TrimLeft(line, " ")
		offset, indent := next+len(line)-len(content), len(line)-len(content)
		if next += len(line); r.count >= mostClues {
			return
		}
		if content = strings.TrimSpace(strings.TrimPrefix(content, "---")); indent > opaque || content == "" || content[0] == '#' || content[0] == '%' {
			continue
		}
		if opaque = len(r.text); content[0] == '{' && len(indents) == 0 {
			r.readFlow(offset, len(r.text), 0)
			return
		}
		key, after, isKey := strings.Cut(content, ":")
		if content[0] == '-' {
			opaque = indent
			continue
		}
		if rest, isQuoted := strings.CutPrefix(after, content[:1]+":"); isQuoted && (content[0] == '\'' || content[0] == '"') {
			after = ":" + rest // `'key:':` is how programs write `key::`
		}
		if !isKey || after != "" && !strings.Contains(" \t:", after[:1]) {
			continue
		}
		for len(indents) > 0 && indents[len(indents)-1] >= indent {
			indents = indents[:len(indents)-1]
		}
		r.found(offset, len(indents), key, after)
		indents = append(indents, indent)
		if value := strings.TrimLeft(after, ": \t"); value != "" && !strings.Contains("#&!", value[:1]) {
			if opaque = indent; value[0] == '{' {
				r.readFlow(offset+len(key), next, len(indents))
			}
		}
	}
}

// readFlow reads the keys of the mapping in braces that starts in a stretch of the text.
func (r *clueReader) readFlow(start, end, depth int) {
	braces, lists, keyAt := 0, 0, -1
	for i := start; i < end && r.count < mostClues; i++ {
		switch c := r.text[i]; {
		case c == '"':
			for i++; i < end && r.text[i] != '"'; i++ {
				if r.text[i] == '\\' {
					i++
				}
			}
		case c == '[':
			lists++
		case c == ']':
			lists--
		case lists > 0:
		case c == '{':
			braces, keyAt = braces+1, i+1
		case c == '}':
			if braces--; braces <= 0 {
				return
			}
		case c == ',' && braces > 0:
			keyAt = i + 1
		case c == ':' && keyAt >= 0 && depth+braces-1 <= len(r.path):
			key := strings.TrimLeft(r.text[keyAt:i], " \t\r\n")
			r.found(i-len(key), depth+braces-1, key, r.text[i+1:end])
			keyAt = -1
		}
	}
}
