package yaml

import (
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/scan"
)

func (s *Syntax) refuses() string {
	if s == Core {
		return "The file cannot be read as YAML."
	}
	return s.Tool + " refuses the file."
}

func flowColon(text string, s *Syntax, t scan.Token) *diagnose.Error {
	return &diagnose.Error{Title: diagnose.Code(text[t.Start:t.End]) + " needs quotes between brackets",
		Detail: s.refuses() + " Inside `[]` and `{}` its loader takes no colon within a word. Quote the text, or put a space after the colon if it ends a key.",
		Repair: diagnose.QuoteSpan(text, t.Start, t.End)}
}

func secondDocument(text string, s *Syntax, t scan.Token) *diagnose.Error {
	err := &diagnose.Error{Title: "A second document starts here",
		Detail: s.refuses() + " A layer is one document: remove the separator, or move what follows into a file of its own."}
	if t.Kind != scan.DocumentStart {
		return err
	}
	var next scan.Token
	rest, empty := scan.New(text[t.End:]), true
	for empty && rest.Next(&next) {
		empty = next.Kind == scan.Comment
	}
	if empty {
		err.Detail = s.refuses() + " A `---` after the settings starts another document, even an empty one."
		err.Repair = diagnose.Replace("Remove `---`", t.Start, t.End, "")
		err.Repair.Safe = true
	}
	return err
}

func (b *builder) badScalar(y *yamlv3.Node, reason error) *diagnose.Error {
	f, at := b.input.file, b.input.pos(y)
	err := &diagnose.Error{At: at, Title: diagnose.Code(y.Value) + " needs quotes",
		Detail: b.doc.Syntax.refuses() + " It takes the text for " + reason.Error() + "."}
	if start := f.Offset(at); strings.HasPrefix(f.Text[start:], y.Value) {
		err.Repair = diagnose.QuoteSpan(f.Text, start, start+len(y.Value))
	}
	return err
}

// collectionAsKey mostly meets a template's `{{ name }}`: a mapping whose key is a mapping.
func (b *builder) collectionAsKey(entry *tree.Node) *diagnose.Error {
	f, refuses := b.input.file, b.doc.Syntax.refuses()
	if start := f.Offset(entry.Parent.ValueAt); strings.HasPrefix(f.Text[start:], "{{") {
		err := &diagnose.Error{At: entry.Parent.ValueAt, Title: "A value that starts with `{` needs quotes",
			Detail: refuses + " Without quotes, `{{ }}` is a mapping whose key is another mapping."}
		if outer := entry.Parent.Parent; outer != nil && !outer.Has(tree.Flow) {
			err.Repair = diagnose.QuoteLine(f.Text, start)
		}
		return err
	}
	return &diagnose.Error{At: entry.At, Title: "A mapping or a list cannot be a key",
		Detail: refuses + " Quote the key if it starts with `{` or `[`."}
}
