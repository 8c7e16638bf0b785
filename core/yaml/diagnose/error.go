// Package diagnose names the cause of a syntax error in the user's terms, and offers a repair.
package diagnose

import (
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Error says why a loader refuses a file. In its texts, `backquotes` mark code.
type Error struct {
	At            tree.Pos
	Title, Detail string
	// Limit says that the file is past one of our limits, and may be valid.
	Limit bool
	// Repair is the obvious way to mend the file, or nil.
	Repair *Repair
}

func (e *Error) Error() string { return e.Title }

// Repair is a change to the text that removes an Error.
type Repair struct {
	Title string
	// Safe says that no other reading is plausible.
	Safe  bool
	Edits []edit.Edit
}

// Code marks the user's text in a message, cut to its first line and a readable length.
func Code(text string) string {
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

// Replace returns the repair that puts a text in place of a span.
func Replace(title string, start, end int, text string) *Repair {
	return &Repair{Title: title, Edits: []edit.Edit{{Start: start, End: end, Text: text}}}
}

// QuoteSpan returns the repair that puts a span of the text in quotes.
func QuoteSpan(text string, start, end int) *Repair {
	return Replace("Quote the value", start, end, scalar.SingleQuoted(text[start:end]))
}

// QuoteLine quotes a value from an offset up to the comment or the end of its line.
func QuoteLine(text string, start int) *Repair {
	value, _, _ := strings.Cut(text[start:scan.LineEnd(text, start)], " #")
	return QuoteSpan(text, start, start+len(strings.TrimRight(value, " \t")))
}

// StrayTabs describes the first of the tabs at these offsets, and repairs them all.
// refuses is the sentence that says who refuses the file.
func StrayTabs(f *tree.File, refuses string, offsets []int) *Error {
	err := &Error{At: f.Pos(offsets[0]), Title: "A tab stands where only spaces may",
		Detail: refuses + " It takes a tab only inside quotes, comments and block text.",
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
				err.Title, err.Detail = "The line is indented with a tab", refuses+" Indent with spaces only."
			}
		}
		err.Repair.Edits = append(err.Repair.Edits, edit.Edit{Start: at, End: at + 1, Text: spaces})
		previous = at
	}
	return err
}
