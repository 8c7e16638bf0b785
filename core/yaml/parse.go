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
	// One document of several is read by itself, so that the time follows its size and not the file's.
	own := f.Excerpt()
	doc, err := read(own, &Document{File: f, Syntax: s})
	if err == nil || err.Repair == nil {
		return doc, err
	}
	if len(own.Text) <= maxTrialBytes && !getsFurther(own, s, err) {
		err.Repair = nil
		return nil, err
	}
	start, _ := f.Extent()
	for i := range err.Repair.Edits {
		err.Repair.Edits[i].Start += start
		err.Repair.Edits[i].End += start
	}
	return nil, err
}

// getsFurther reports whether the loader gets past an error after its repair, which is only a guess.
func getsFurther(f *tree.File, s *Syntax, err *diagnose.Error) bool {
	repaired := &tree.File{Text: edit.Apply(f.Text, err.Repair.Edits)}
	_, next := read(repaired, &Document{File: repaired, Syntax: s})
	if next == nil {
		return true
	}
	next.At.Line += f.FirstLine() - 1
	return next.At.Line >= err.At.Line && (next.At != err.At || next.Title != err.Title)
}

// maxTrialBytes is the size up to which a second reading goes unnoticed.
const maxTrialBytes = 64 << 10

// read fills in a document from f, which is the Excerpt of its file. A repair's offsets are f's.
func read(f *tree.File, doc *Document) (*Document, *diagnose.Error) {
	s := doc.Syntax
	found := scanAhead(f, s)
	if found.refusal != nil && found.refusal.Limit {
		return nil, found.refusal
	}
	input := translate(f, found.patches, found.oddBreaks)
	if found.innerBOMs {
		input.hideInnerBOMs()
	}
	memo := f.Memo
	if found.refusal != nil || found.entangled || found.oddBreaks || found.innerBOMs {
		memo = nil
	}
	root, failure := decodeEdited(input.text, memo)
	if failure != nil && found.idleTabs != nil && strings.Contains(failure.message, "tab character") {
		err := diagnose.StrayTabs(f, s.refuses(), found.idleTabs)
		err.At = f.Pos(found.idleTabs[0])
		return nil, err
	}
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
