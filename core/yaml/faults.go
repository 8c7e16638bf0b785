package yaml

import (
	"strings"
	"unicode/utf8"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

func (s *Syntax) refuses() string {
	if s == Core {
		return "The file cannot be read as YAML."
	}
	return s.Tool + " refuses the file."
}

// code marks the user's text in a message, cut to its first line and a readable length.
func code(text string) string {
	const most = 60
	end := scan.LineEnd(text[:min(len(text), most)], 0)
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	if end < len(text) {
		text = text[:end] + "…"
	}
	return "`" + strings.ReplaceAll(text, "`", "'") + "`"
}

func replace(title string, start, end int, text string) *Repair {
	return &Repair{Title: title, Edits: []edit.Edit{{Start: start, End: end, Text: text}}}
}

func quoteSpan(text string, start, end int) *Repair {
	return replace("Quote the value", start, end, scalar.SingleQuoted(text[start:end]))
}

// quoteLine quotes a value from an offset up to the comment or the end of its line.
func quoteLine(text string, start int) *Repair {
	value, _, _ := strings.Cut(text[start:scan.LineEnd(text, start)], " #")
	return quoteSpan(text, start, start+len(strings.TrimRight(value, " \t")))
}

// strayTabs describes the first of the tabs at these offsets, and repairs them all.
func strayTabs(f *tree.File, s *Syntax, offsets []int) *Error {
	err := &Error{At: f.Pos(offsets[0]), Title: "A tab stands where only spaces may",
		Detail: s.refuses() + " It takes a tab only inside quotes, comments and block text.",
		Repair: &Repair{Title: "Replace the tabs with spaces", Safe: true}}
	indenting, previous := false, -1
	for i, at := range offsets {
		if before := strings.TrimRight(f.Text[previous+1:at], " "); before != "" || i == 0 {
			indenting = before == "" || before == "\uFEFF" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
		}
		spaces := " "
		if indenting {
			spaces = "  "
		}
		// How deep a tab indents is a guess, unless nothing follows it.
		if after := strings.TrimLeft(f.Text[at+1:], " "); indenting && after != "" && !scan.IsSpace(after[0]) && after[0] != '#' {
			err.Repair.Safe = false
			if f.LineStart(err.At.Line+1) > at {
				err.Title, err.Detail = "The line is indented with a tab", s.refuses()+" Indent with spaces only."
			}
		}
		err.Repair.Edits = append(err.Repair.Edits, edit.Edit{Start: at, End: at + 1, Text: spaces})
		previous = at
	}
	return err
}

func flowColon(text string, s *Syntax, t scan.Token) *Error {
	return &Error{Title: code(text[t.Start:t.End]) + " needs quotes between brackets",
		Detail: s.refuses() + " Inside `[]` and `{}` its loader takes no colon within a word. Quote the text, or put a space after the colon if it ends a key.",
		Repair: quoteSpan(text, t.Start, t.End)}
}

func secondDocument(text string, s *Syntax, t scan.Token) *Error {
	err := &Error{Title: "A second document starts here",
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
		err.Repair = replace("Remove `---`", t.Start, t.End, "")
		err.Repair.Safe = true
	}
	return err
}

func (b *builder) badScalar(y *yamlv3.Node, reason error) *Error {
	f, at := b.doc.File, b.input.pos(y)
	err := &Error{At: at, Title: code(y.Value) + " needs quotes",
		Detail: b.doc.Syntax.refuses() + " It takes the text for " + reason.Error() + "."}
	if start := f.Offset(at); strings.HasPrefix(f.Text[start:], y.Value) {
		err.Repair = quoteSpan(f.Text, start, start+len(y.Value))
	}
	return err
}

// collectionAsKey mostly meets a template's `{{ name }}`: a mapping whose key is a mapping.
func (b *builder) collectionAsKey(entry *tree.Node) *Error {
	f, refuses := b.doc.File, b.doc.Syntax.refuses()
	if start := f.Offset(entry.Parent.ValueAt); strings.HasPrefix(f.Text[start:], "{{") {
		err := &Error{At: entry.Parent.ValueAt, Title: "A value that starts with `{` needs quotes",
			Detail: refuses + " Without quotes, `{{ }}` is a mapping whose key is another mapping."}
		if outer := entry.Parent.Parent; outer != nil && !outer.Has(tree.Flow) {
			err.Repair = quoteLine(f.Text, start)
		}
		return err
	}
	return &Error{At: entry.At, Title: "A mapping or a list cannot be a key",
		Detail: refuses + " Quote the key if it starts with `{` or `[`."}
}
