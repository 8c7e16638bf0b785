package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scan"
)

// commentClash finds the comments on which Token.move_comment of ruamel.yaml 0.11.15
// raises: it hands a comment on from a colon or a dash to the next token, and
// fails if that has one on the same side.
func commentClash(f *tree.File) *diagnose.Error {
	if !strings.Contains(f.Text, "#") {
		return nil
	}
	o := f.Outline()
	for i, comment := range o.Comments {
		before := o.TokenAt(comment.Start)
		if before == scan.None || o.Tokens[before].InFlow {
			continue
		}
		clash := &diagnose.Error{Title: "Ramble crashes on this comment"}
		const crash = "The YAML is valid, but Ramble's loader stops with \"not enough arguments for format string\" "
		if onItsLine := o.Tokens[before].End > comment.LineStart(); onItsLine && o.Is(before, scan.Colon) && isFollowedByBlankLine(o, before+1) {
			clash.Detail = crash + "where a key has a comment, and a blank line follows its value or its first item."
		} else if o.Is(before, scan.Dash) && isCommentedAbove(o, before, o.Comments[:i]) {
			clash.Detail = crash + "where a list item has one comment before its dash and another right after it."
		} else {
			continue
		}
		clash.At = f.Pos(comment.Start)
		if key := o.Entries[o.EntryAt(before)].First; o.StartsLine(key) && o.Tokens[key].LineStart() == comment.LineStart() {
			clash.Repair = moveCommentUp(o, o.Tokens[key], o.Tokens[before], comment)
		}
		return clash
	}
	return nil
}

// isFollowedByBlankLine looks at the value, or the first item of a list level with its key, that
// starts at a token. The loader keeps blank lines after unquoted text as a comment.
func isFollowedByBlankLine(o *scan.Outline, token int) bool {
	key := o.EntryAt(token - 1)
	if o.Is(token, scan.Dash) && int(o.Tokens[token].Column) == o.Column(key) {
		token++
	}
	if !o.Is(token, scan.Plain) && !o.Is(token, scan.Block) || o.Is(token+1, scan.Colon) || token > o.Entries[key].Last {
		return false
	}
	value := o.Tokens[token]
	if value.Kind == scan.Block && strings.Contains(scan.BlockHeader(o.Source(token)), "+") {
		return false
	}
	rest := o.Text[value.End:]
	next := rest[scan.NextLine(rest, 0):]
	blank := scan.Indentation(next)
	return scan.Indentation(rest) == scan.LineEnd(rest, 0) && blank < len(next) && blank == scan.LineEnd(next, 0)
}

// isCommentedAbove reports whether the last of the earlier comments is handed to a dash.
func isCommentedAbove(o *scan.Outline, dash int, earlier []scan.Token) bool {
	if len(earlier) == 0 || dash == 0 || o.Is(dash-1, scan.Block) {
		return false
	}
	comment, previous := earlier[len(earlier)-1], o.Tokens[dash-1]
	if comment.Start > o.Tokens[dash].Start || comment.Start < previous.End || comment.LineStart() < previous.End && previous.Kind != scan.Dash {
		return false
	}
	// The start or the end of an indented list takes the comment for itself.
	var open []int
	for entry := o.EntryAt(dash - 1); entry != scan.None && o.Column(entry) >= int(o.Tokens[dash].Column); entry = o.Entries[entry].Parent {
		open = append(open, entry)
	}
	return len(open) > 0 && o.Column(open[len(open)-1]) == int(o.Tokens[dash].Column) && !slices.ContainsFunc(open, func(entry int) bool {
		return o.Column(entry) > int(o.Tokens[dash].Column) && o.Is(o.Entries[entry].First, scan.Dash)
	})
}

func moveCommentUp(o *scan.Outline, first, last, comment scan.Token) *diagnose.Repair {
	line := o.Text[comment.Start:scan.NextLine(o.Text, comment.End)]
	if comment.End == len(o.Text) {
		line += "\n"
	}
	return &diagnose.Repair{Title: "Move the comment above the line", Safe: true, Edits: []edit.Edit{
		{Start: first.Start, End: first.Start, Text: line + strings.Repeat(" ", int(first.Column))},
		{Start: last.End, End: comment.End},
	}}
}
