package parse

import (
	"fmt"
	"strings"

	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/scan"
	"github.com/confblame/confblame/core/tree"
)

// diagnosis names the usual cause of a failure, from the tokens around the one at fault.
type diagnosis struct {
	*scan.Outline
	file    *tree.File
	syntax  *Syntax
	message string
	// token is the one at fault.
	token int
}

func diagnose(f *tree.File, s *Syntax, input *translation, failed *failure) *Error {
	d := diagnosis{Outline: scan.NewOutline(f.Text), file: f, syntax: s, message: failed.message}
	theirs := d.Outline
	if input.text != f.Text {
		theirs = scan.NewOutline(input.text)
	}
	offset := 0
	if token := culprit(theirs, failed); token != scan.None {
		offset = input.offset(theirs.Tokens[token].Start)
	}
	if d.token = d.TokenAt(offset); d.token != scan.None {
		for _, cause := range []func() *Error{
			d.unknownAlias, d.indentedWithTab, d.unclosedQuote, d.badEscape, d.curlyQuotes, d.reservedStart,
			d.brokenKey, d.colonInValue, d.textAfterValue, d.inBrackets, d.unevenIndentation,
		} {
			if err := cause(); err != nil {
				return err
			}
		}
	}
	return d.fault(offset, "The line is not valid YAML", "The parser says: "+failed.message+".", nil)
}

func (d *diagnosis) fault(offset int, title, advice string, repair *Repair) *Error {
	return &Error{At: d.file.Pos(offset), Title: title, Detail: d.syntax.refuses() + " " + advice, Repair: repair}
}

func (d *diagnosis) says(part string) bool { return strings.Contains(d.message, part) }

func (d *diagnosis) start(token int) int { return d.Tokens[token].Start }

func (d *diagnosis) spansLines(token int) bool { return strings.ContainsAny(d.Source(token), "\r\n") }

// followsKey reports whether a token is the start of a value on its key's line.
func (d *diagnosis) followsKey(token int) bool {
	return d.Is(token-1, scan.Colon) && !d.StartsLine(token)
}

func (d *diagnosis) unknownAlias() *Error {
	name, found := strings.CutPrefix(d.message, "unknown anchor '")
	alias := "*" + strings.TrimSuffix(name, "' referenced")
	for i := 0; found && i < len(d.Tokens); i++ {
		if d.Is(i, scan.Alias) && strings.HasPrefix(d.Source(i), alias) && !isAnchorName(strings.TrimPrefix(d.Source(i), alias)) {
			return d.fault(d.start(i), "No anchor defines "+code(alias),
				"An alias needs "+code("&"+alias[1:])+" above it in the same file; anchors do not reach from one layer into another.", nil)
		}
	}
	return nil
}

func (d *diagnosis) indentedWithTab() *Error {
	if !d.says("tab character") && !d.says("cannot start any token") {
		return nil
	}
	var tabs []int
	for i, t := range d.Tokens {
		from, to := t.LineStart(), t.End
		if !d.StartsLine(i) {
			from = scan.NextLine(d.Text[:to], t.Start)
		}
		if t.InFlow || t.Kind != scan.Plain && (t.Kind != scan.Block || i != d.token) {
			to = t.Start
		}
		for at := from; at < to && !t.InFlow; at = scan.NextLine(d.Text[:to], at) {
			for ; at < to && (d.Text[at] == ' ' || d.Text[at] == '\t'); at++ {
				if d.Text[at] == '\t' {
					tabs = append(tabs, at)
				}
			}
		}
	}
	if len(tabs) == 0 || !d.says("tab character") && tabs[0] > d.Tokens[d.token].End {
		return nil
	}
	return strayTabs(d.file, d.syntax, tabs)
}

// unclosedQuote blames a quote that runs to the end, or on to the next value's opening quote.
func (d *diagnosis) unclosedQuote() *Error {
	for i := max(d.token-2, 0); i <= d.token; i++ {
		t := d.Tokens[i]
		runsOn := t.Kind.IsQuoted() && d.spansLines(i) && (i+1 == len(d.Tokens) || !d.StartsLine(i+1) || d.says("document indicator"))
		if !t.Unclosed && !runsOn {
			continue
		}
		line := strings.TrimRight(d.Text[t.Start:scan.LineEnd(d.Text, t.Start)], " \t")
		if last := strings.TrimRight(line, "”’"); last != line {
			return d.curly(t.Start+len(last), t.Start+len(line), line[:1])
		}
		value, _, _ := strings.Cut(line, " #")
		if t.InFlow {
			value = strings.TrimRight(value, ",]} ")
		}
		end := t.Start + len(strings.TrimRight(value, " \t"))
		return d.fault(t.Start, "The quote is never closed", "The text that starts here runs on into the lines below.", replace("Close the quote", end, end, line[:1]))
	}
	return nil
}

func (d *diagnosis) badEscape() *Error {
	if !d.Is(d.token, scan.DoubleQuoted) || !d.says("escape") && !d.says("hexdecimal") {
		return nil
	}
	t := d.Tokens[d.token]
	return d.fault(t.Start, "A backslash in double quotes starts an escape", "Use single quotes, or double each backslash.",
		replace("Double the backslashes", t.Start, t.End, strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\`, `\\`).Replace(d.Source(d.token))))
}

func (d *diagnosis) curlyQuotes() *Error {
	start := d.start(d.token)
	if d.Is(d.token, scan.Colon) && d.token > 0 {
		start = d.start(d.token - 1)
	}
	line := d.Text[start:scan.LineEnd(d.Text, start)]
	if strings.TrimLeft(line, "“”„‘’") == line {
		return nil
	}
	return d.curly(start, start+len(line), strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'").Replace(line))
}

func (d *diagnosis) curly(start, end int, straight string) *Error {
	return d.fault(start, "Curly quotes do not quote", "YAML knows only straight quotes; a word processor or a web page has changed these.",
		replace("Use straight quotes", start, end, straight))
}

// reservedStart finds a value whose first character has a meaning of its own.
func (d *diagnosis) reservedStart() *Error {
	t, source := d.Tokens[d.token], d.Source(d.token)
	switch {
	case t.Kind == scan.Plain && strings.Contains("@`%|>", source[:1]):
	case (t.Kind == scan.Alias || t.Kind == scan.Anchor) && !isAnchorName(source[1:]):
	case t.Kind == scan.Block && d.says("comment or line break"):
	case t.Kind == scan.Dash && d.followsKey(d.token):
		return d.fault(t.Start, "A list cannot start on its key's line", "Put each `- item` on a line of its own, or quote the value if it is text.", quoteLine(d.Text, t.Start))
	default:
		return nil
	}
	repair := quoteLine(d.Text, t.Start)
	if t.InFlow || d.StartsLine(d.token) && d.Is(d.token+1, scan.Colon) {
		repair = quoteSpan(d.Text, t.Start, t.End)
	}
	return d.needsQuotes(t.Start, repair)
}

func (d *diagnosis) needsQuotes(start int, repair *Repair) *Error {
	first := code(d.Text[start : start+1])
	if d.Text[start] == '`' {
		first = "a backquote"
	}
	return d.fault(start, "A value that starts with "+first+" needs quotes", "At the start of a value, "+first+" has a meaning of its own.", repair)
}

// brokenKey finds a line that lacks `: `. It fails on its own, or runs into the next key.
func (d *diagnosis) brokenKey() *Error {
	token := d.token
	if d.Is(token, scan.Colon) {
		token--
	}
	if !d.Is(token, scan.Plain) || d.Tokens[token].InFlow || !d.StartsLine(token) || !d.spansLines(token) && d.Is(token+1, scan.Colon) {
		return nil
	}
	start := d.start(token)
	line := strings.TrimRight(d.Source(token)[:scan.LineEnd(d.Source(token), 0)], " \t")
	end := start + strings.IndexAny(line+" ", ":= \t")
	switch rest := line[end-start:]; {
	case strings.HasPrefix(rest, ":\u00A0"):
		return d.fault(end+1, "A no-break space follows the colon", "It looks like a space, but YAML takes it for part of a word.",
			replace("Use a plain space", end+1, end+1+len("\u00A0"), " "))
	case strings.HasPrefix(rest, ":"):
		return d.fault(end, "The colon needs a space after it", "Without one, "+code(line)+" is one word and not a key with a value.", replace("Add the space", end+1, end+1, " "))
	case strings.HasPrefix(line, "-") && len(line) > 1:
		return d.fault(start, "The dash needs a space after it", "Without one, "+code(line)+" is one word and not a list item.", replace("Add the space", start+1, start+1, " "))
	case !d.says("':'") && !d.Is(token+1, scan.Colon):
		return nil
	case rest == "":
		return d.fault(start, code(line)+" lacks its colon", "A key ends in a colon.", replace("Add the colon", end, end, ":"))
	default:
		value := strings.TrimLeft(rest, "= \t")
		return d.fault(start, "The line is not `key: value`", "A colon and a space stand between a key and its value; a comment starts with `#`.",
			replace("Add the colon", end, start+len(line)-len(value), ": "))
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
			"A colon with a space or the line's end after it ends a key. Quote the value, or give the second key a line of its own.", quoteLine(d.Text, d.start(value)))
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
		return d.needsQuotes(t.Start, quoteLine(d.Text, t.Start))
	}
	if d.Is(d.token, scan.Comma) && (d.token+1 == len(d.Tokens) || d.StartsLine(d.token+1)) {
		return d.fault(d.start(d.token), "A comma follows the value", "Commas belong only between brackets.", replace("Remove the comma", d.start(d.token), d.start(d.token)+1, ""))
	}
	return d.fault(d.start(d.token), "Text follows the closing quote", "Quotes must enclose the whole value; inside single quotes, write `'` twice.", quoteLine(d.Text, t.Start))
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
		return d.fault(d.start(d.token), code(d.Source(d.token))+" closes nothing", "No bracket is open here.", nil)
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
	return d.fault(end, "A comma is missing", "Between brackets, a comma separates the entries.", replace("Add the comma", end, end, ","))
}

func (d *diagnosis) unclosedBracket(opener int) *Error {
	start, closer := d.start(opener), string(closerOf(d.Source(opener)[0]))
	line, _, _ := strings.Cut(d.Text[start:scan.LineEnd(d.Text, start)], " #")
	var repair *Repair
	if line = strings.TrimRight(line, " \t"); !strings.ContainsAny(line[len(line)-1:], ",[{") && strings.Count(line, "[")+strings.Count(line, "{") == 1 && !strings.ContainsAny(line, "]}") {
		repair = replace("Close the bracket", start+len(line), start+len(line), closer)
	}
	return d.fault(start, code(d.Source(opener))+" is never closed", "It needs a "+code(closer)+", or quotes around the value if that is text.", repair)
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
