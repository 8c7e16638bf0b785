package diagnose

import (
	"fmt"
	"strings"

	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scan"
)

// The causes of a syntax error that lie in colons, brackets and indentation.

// quotedKey finds `"key":value`, which needs a space outside brackets.
func (d *diagnosis) quotedKey() *Error {
	for key := max(d.token-2, 0); key <= d.token && key+1 < len(d.Tokens); key++ {
		if t := d.Tokens[key]; t.Kind.IsQuoted() && !t.InFlow && d.StartsLine(key) && d.Is(key+1, scan.Plain) && d.Text[t.End] == ':' {
			return d.fault(t.End, "The colon needs a space after it", "Only between brackets can a value follow it directly.", Replace("Add the space", t.End+1, t.End+1, " "))
		}
	}
	return nil
}

// brokenKey finds a line that lacks `: `. It fails on its own, or runs into the next key.
func (d *diagnosis) brokenKey() *Error {
	token := d.token
	// A comment after the broken line puts the failure off until the next key.
	if d.Is(token, scan.Colon) || d.StartsLine(token) && d.Is(token-1, scan.Plain) && d.StartsLine(token-1) &&
		(token == 1 || strings.Contains(strings.ReplaceAll(d.Source(token-1), "://", ""), ":")) && !d.says("':'") {
		token--
	}
	if !d.Is(token, scan.Plain) || d.Tokens[token].InFlow || !d.StartsLine(token) || !d.spansLines(token) && d.Is(token+1, scan.Colon) {
		return nil
	}
	start := d.start(token)
	line := strings.TrimRight(d.Source(token)[:scan.LineEnd(d.Source(token), 0)], " \t")
	end := start + strings.IndexAny(line+" ", ":= \t")
	switch rest := line[end-start:]; {
	case strings.HasPrefix(rest, ":"+noBreakSpace):
		return d.fault(end+1, "A no-break space follows the colon", "It looks like a space, but YAML takes it for part of a word.",
			Replace("Use a plain space", end+1, end+1+len(noBreakSpace), " "))
	case strings.HasPrefix(rest, ":"):
		return d.fault(end, "The colon needs a space after it", "Without one, "+Code(line)+" is one word and not a key with a value.", Replace("Add the space", end+1, end+1, " "))
	case strings.HasPrefix(line, "-") && len(line) > 1:
		return d.fault(start, "The dash needs a space after it", "Without one, "+Code(line)+" is one word and not a list item.", Replace("Add the space", start+1, start+1, " "))
	case !d.says("':'") && !d.Is(token+1, scan.Colon) && token == d.token:
		return nil
	case rest == "":
		return d.fault(start, Code(line)+" lacks its colon", "A key ends in a colon.", Replace("Add the colon", end, end, ":"))
	default:
		value := strings.TrimLeft(rest, "= \t")
		return d.fault(start, "The line is not `key: value`", "A colon and a space stand between a key and its value; a comment starts with `#`.",
			Replace("Add the colon", end, start+len(line)-len(value), ": "))
	}
}

// colonInValue finds a plain value that runs into a colon: on its own line, or at a key that is indented too far.
func (d *diagnosis) colonInValue() *Error {
	value := d.token
	if d.Is(value, scan.Colon) {
		value--
	}
	if !d.Is(value, scan.Plain) || !d.Is(value+1, scan.Colon) || d.Tokens[value].InFlow || d.StartsLine(value) || d.StartsLine(value+1) {
		return nil
	}
	if !d.spansLines(value) {
		return d.fault(d.start(value+1), "A value that holds `: ` needs quotes",
			"A colon with a space or the line's end after it ends a key. Quote the value, or give the second key a line of its own.", QuoteLine(d.Text, d.start(value)))
	}
	entry := d.EntryAt(value)
	if entry == scan.None {
		return nil
	}
	lineStart := d.Tokens[value+1].LineStart()
	key := lineStart + scan.Indentation(d.Text[lineStart:])
	return d.fault(key, "The key is indented too far", fmt.Sprintf("Line %d has a value already, so nothing can stand below it.", d.file.Pos(d.start(value)).Line),
		&Repair{Title: "Line it up with the line above", Edits: d.reindent(key, d.Column(entry))})
}

// reindent moves the line at an offset, and the deeper ones after it, to a column.
func (d *diagnosis) reindent(offset, column int) []edit.Edit {
	var edits []edit.Edit
	lineStart := scan.LineStart(d.Text, offset)
	old := offset - lineStart
	for at := lineStart; at < len(d.Text); at = scan.NextLine(d.Text, at) {
		spaces := scan.Indentation(d.Text[at:])
		if at+spaces == scan.LineEnd(d.Text, at) {
			continue
		}
		if spaces < old || spaces == old && at > lineStart && old == 0 {
			break
		}
		edits = append(edits, edit.Edit{Start: at, End: at + spaces, Text: strings.Repeat(" ", spaces-old+column)})
	}
	return edits
}

// textAfterValue finds a value such as `{name}/bin` or `"a" b`, which ends before its line does.
func (d *diagnosis) textAfterValue() *Error {
	first := d.token
	for first > 0 && !d.StartsLine(first) && (d.Tokens[first].InFlow || !d.followsKey(first) && !d.Is(first-1, scan.Dash)) {
		first--
	}
	t := d.Tokens[first]
	if first == d.token || d.StartsLine(first) || t.InFlow || t.Kind != scan.Open && !t.Kind.IsQuoted() {
		return nil
	}
	if t.Kind == scan.Open {
		if opener, closed := openBracket(d.Outline, d.token); opener != scan.None && (!closed || !strings.HasPrefix(d.Text[t.Start:], "{{")) {
			return nil
		}
		return d.needsQuotes(t.Start, QuoteLine(d.Text, t.Start))
	}
	if d.Is(d.token, scan.Comma) && (d.token+1 == len(d.Tokens) || d.StartsLine(d.token+1)) {
		return d.fault(d.start(d.token), "A comma follows the value", "Commas belong only between brackets.", Replace("Remove the comma", d.start(d.token), d.start(d.token)+1, ""))
	}
	return d.fault(d.start(d.token), "Text follows the closing quote", "Quotes must enclose the whole value; inside single quotes, write `'` twice.", QuoteLine(d.Text, t.Start))
}

func (d *diagnosis) inBrackets() *Error {
	opener, closed := openBracket(d.Outline, d.token)
	if d.token == len(d.Tokens)-1 && (opener == scan.None || closed) {
		opener, closed = openBracket(d.Outline, len(d.Tokens))
		if opener == scan.None && d.Tokens[d.token].InFlow {
			opener, closed = openBracket(d.Outline, d.token)
		}
	}
	switch {
	case opener == scan.None && d.Is(d.token, scan.Close):
		return d.fault(d.start(d.token), Code(d.Source(d.token))+" closes nothing", "No bracket is open here.", nil)
	case opener == scan.None:
		return nil
	case !closed:
		return d.unclosedBracket(opener)
	}
	t := d.Tokens[d.token]
	if t.Kind == scan.Plain && strings.Contains(d.Source(d.token), "?") || t.Kind == scan.Open && d.Is(d.token-1, scan.Plain) && d.Tokens[d.token-1].End == t.Start {
		return d.fault(t.Start, "The text needs quotes between brackets", "Inside `[]` and `{}`, a value without quotes cannot hold `?`, `[`, `]`, `{` or `}`.", nil)
	}
	previous := d.Tokens[d.token-1]
	end := previous.End
	if t.Kind == scan.Colon && previous.Kind == scan.Plain && d.spansLines(d.token-1) {
		end = scan.LineEnd(d.Text, previous.Start)
	} else if t.Kind > scan.Alias && t.Kind != scan.Open || previous.Kind > scan.Alias && previous.Kind != scan.Close {
		return nil
	}
	return d.fault(end, "A comma is missing", "Between brackets, a comma separates the entries.", Replace("Add the comma", end, end, ","))
}

func (d *diagnosis) unclosedBracket(opener int) *Error {
	start, closer := d.start(opener), string(closerOf(d.Source(opener)[0]))
	line, _, _ := strings.Cut(d.Text[start:scan.LineEnd(d.Text, start)], " #")
	var repair *Repair
	if line = strings.TrimRight(line, " \t"); !strings.ContainsAny(line[len(line)-1:], ",[{") && strings.Count(line, "[")+strings.Count(line, "{") == 1 && !strings.ContainsAny(line, "]}") {
		repair = Replace("Close the bracket", start+len(line), start+len(line), closer)
	}
	return d.fault(start, Code(d.Source(opener))+" is never closed", "It needs a "+Code(closer)+", or quotes around the value if that is text.", repair)
}

func (d *diagnosis) unevenIndentation() *Error {
	t := d.Tokens[d.token]
	if !d.StartsLine(d.token) || t.InFlow || d.token == 0 || !d.says("expected key") && !d.says("'-' indicator") && !d.says("<document start>") {
		return nil
	}
	// The nearest level above at which a line of its kind stands is probably the one meant.
	best, column := scan.None, int(t.Column)
	distance := func(entry int) int { return max(d.Column(entry)-column, column-d.Column(entry)) }
	for entry := d.EntryAt(d.token - 1); entry != scan.None; entry = d.Entries[entry].Parent {
		first := d.Tokens[d.Entries[entry].First]
		if alike := (first.Kind == scan.Dash) == (t.Kind == scan.Dash); !alike && distance(entry) == 0 {
			return d.fault(t.Start, "Keys and list items stand side by side",
				fmt.Sprintf("This line is level with line %d, but one level holds either `key: value` lines or `- item` lines.", d.file.Pos(first.Start).Line), nil)
		} else if alike && !first.InFlow && (best == scan.None || distance(entry) < distance(best)) {
			best = entry
		}
	}
	if best == scan.None || distance(best) == 0 {
		return nil
	}
	line := d.file.Pos(d.start(d.Entries[best].First)).Line
	return d.fault(t.Start, "The indentation is uneven",
		fmt.Sprintf("Lines of one level need the same indentation: this one has %d, and line %d has %d.", column, line, d.Column(best)),
		&Repair{Title: fmt.Sprintf("Line it up with line %d", line), Edits: d.reindent(t.Start, d.Column(best))})
}

// strayToken names what stands where nothing of its kind can.
func (d *diagnosis) strayToken() *Error {
	t := d.Tokens[d.token]
	switch {
	case t.Kind == scan.Comma && (d.Is(d.token-1, scan.Comma) || d.Is(d.token-1, scan.Open)):
		return d.fault(t.Start, "The comma has no entry before it", "Between brackets, one comma separates two entries.", Replace("Remove the comma", t.Start, t.End, ""))
	case t.Kind == scan.Colon && t.InFlow && d.Is(d.token-2, scan.Colon):
		return d.fault(t.Start, "A second colon follows the value", "Put a comma before the next key, or quote the value if the colon is part of it.", nil)
	case d.says("':'") && d.StartsLine(d.token) && (d.Is(d.token-1, scan.Colon) || d.Is(d.token-1, scan.Dash)) && d.EntryAt(d.token-1) != scan.None:
		return d.fault(t.Start, "The value is not indented", "On a line of its own, a value stands further right than its key.",
			Replace("Indent it", t.Start, t.Start, "  "))
	case t.Kind == scan.Dash && t.InFlow:
		return d.fault(t.Start, "A dash cannot start an item between brackets", "Commas separate the items there.", Replace("Remove the dash", t.Start, t.End, ""))
	case t.Kind == scan.Colon && (d.StartsLine(d.token) || d.Tokens[d.token-1].Kind > scan.Tag && !d.Is(d.token-1, scan.Close)):
		return d.fault(t.Start, "The colon has no key before it", "Write the key on the same line, or quote the colon if it is text.", nil)
	case !t.InFlow && d.Is(d.token-1, scan.Close) && d.EntryAt(d.token-1) == scan.None:
		return d.fault(t.Start, "Text follows the last bracket", "A file that starts with a bracket ends where that is closed.", nil)
	}
	return nil
}
