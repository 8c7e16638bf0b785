package yaml

import (
	"errors"
	"io"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Parse reads a file, whose text must be valid UTF-8, as the loader does.
// Aliases and `<<` are expanded into copies, so each node has one Parent.
func Parse(f *tree.File, s *Syntax) (*Document, *diagnose.Error) {
	if f.Whole() != f {
		return parsePart(f, s)
	}
	doc, err := read(f, s)
	if err != nil && err.Repair != nil && len(f.Text) <= maxTrialBytes {
		// A repair is a guess, so it is offered only if the loader then gets further.
		_, next := read(&tree.File{Text: edit.Apply(f.Text, err.Repair.Edits)}, s)
		if next != nil && (next.At.Line < err.At.Line || next.At == err.At && next.Title == err.Title) {
			err.Repair = nil
		}
	}
	return doc, err
}

// maxTrialBytes is the size up to which a second reading goes unnoticed.
const maxTrialBytes = 64 << 10

func read(f *tree.File, s *Syntax) (*Document, *diagnose.Error) {
	found := scanAhead(f, s)
	if found.refusal != nil && found.refusal.Limit {
		return nil, found.refusal
	}
	input := translate(f, found.patches, found.oddBreaks)
	if found.innerBOMs {
		input.hideInnerBOMs()
	}
	root, failure := decode(input.text)
	if failure != nil {
		// The prescan cannot be trusted past a syntax error, so the earlier fault counts.
		if err := failure.explain(f, s, input); found.refusal == nil || err.At.Line < found.refusal.At.Line {
			return nil, err
		}
	}
	if found.refusal != nil {
		return nil, found.refusal
	}
	if s.Defect != nil {
		if err := s.Defect(f); err != nil {
			return nil, err
		}
	}
	doc := &Document{File: f, Syntax: s}
	if root == nil {
		return doc, nil
	}
	b := builder{doc: doc, input: input, resolve: found.resolve, expected: found.nodes + 1}
	if found.aliases {
		size, err := measure(root, input)
		if err != nil {
			return nil, err
		}
		b.expected = size.nodes
	}
	return b.document(root)
}

// failure is yaml.v3's refusal of a text.
type failure struct {
	// message is without the line number, which is often wrong.
	message string
	// read is how many bytes yaml.v3 had taken in by then.
	read int
}

func (failed *failure) explain(f *tree.File, s *Syntax, input *translation) *diagnose.Error {
	decoded := f
	if input.text != f.Text {
		decoded = &tree.File{Text: input.text}
	}
	offset := diagnose.Culprit(decoded.Outline(), failed.read, func(text string) bool {
		_, again := decode(text)
		return again != nil && again.message == failed.message
	})
	return diagnose.Explain(f, input.offset(offset), failed.message, s.refuses())
}

// decode returns the first document's value, or nil if there is none.
func decode(text string) (*yamlv3.Node, *failure) {
	reader := strings.NewReader(text)
	decoder := yamlv3.NewDecoder(reader)
	var first, second yamlv3.Node
	err := decoder.Decode(&first)
	if err == nil {
		// Only the next call sees any stray text after the document.
		err = decoder.Decode(&second)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		message := strings.TrimPrefix(err.Error(), "yaml: ")
		if strings.HasPrefix(message, "line ") {
			_, message, _ = strings.Cut(message, ": ")
		}
		return nil, &failure{message, len(text) - reader.Len()}
	}
	if len(first.Content) == 0 {
		return nil, nil
	}
	return first.Content[0], nil
}
