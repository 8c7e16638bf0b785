package diagnose

import (
	"strings"

	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scan"
)

// The causes of a syntax error that lie in the characters of one line or value.

func (d *diagnosis) unknownAlias() *Error {
	name, found := strings.CutPrefix(d.message, "unknown anchor '")
	alias := "*" + strings.TrimSuffix(name, "' referenced")
	for i := 0; found && i < len(d.Tokens); i++ {
		if d.Is(i, scan.Alias) && strings.HasPrefix(d.Source(i), alias) && !scan.IsAnchorName(strings.TrimPrefix(d.Source(i), alias)) {
			return d.fault(d.start(i), "No anchor defines "+Code(alias),
				"An alias needs "+Code("&"+alias[1:])+" above it in the same file; anchors do not reach from one layer into another.", nil)
		}
	}
	return nil
}

// foreignLine finds what came along with a paste, or belongs to another language.
func (d *diagnosis) foreignLine() *Error {
	for token := max(d.token-1, 0); token <= d.token; token++ {
		start := d.start(token)
		lineStart := d.Tokens[token].LineStart()
		line := d.Text[start:scan.LineEnd(d.Text, start)]
		switch {
		case strings.HasPrefix(line, "```"):
			return d.fault(start, "A Markdown code fence is no YAML", "Remove the lines of backquotes around the text.", d.removeFences())
		case strings.HasPrefix(line, "<<<<<<<"):
			return d.fault(start, "A merge conflict is not resolved", "Keep one side, and remove the lines of `<`, `=` and `>`.", nil)
		case strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "/*"):
			var repair *Repair
			if line[1] == '/' {
				repair = Replace("Start the comment with `#`", start, start+len("//"), "#")
			}
			return d.fault(start, Code(line[:2])+" starts no comment", "In YAML a comment starts with `#`; JSON has none.", repair)
		case strings.HasPrefix(line, noBreakSpace) && strings.TrimLeft(d.Text[lineStart:start], " ") == "":
			return d.fault(start, "The line is indented with no-break spaces", "They look like spaces, but YAML takes them for part of a word.",
				&Repair{Title: "Use plain spaces", Edits: edit.PlainIndentation(d.Text)})
		}
	}
	return nil
}

const noBreakSpace = "\u00A0"

func (d *diagnosis) removeFences() *Repair {
	repair := &Repair{Title: "Remove the fences"}
	for at := scan.LineStart(d.Text, scan.LineEnd(d.Text, 0)); at < len(d.Text); at = scan.NextLine(d.Text, at) {
		if strings.HasPrefix(d.Text[at:], "```") {
			repair.Edits = append(repair.Edits, edit.Edit{Start: at, End: scan.NextLine(d.Text, at)})
		}
	}
	if repair.Edits == nil {
		return nil
	}
	return repair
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
	return StrayTabs(d.file, d.refuses, tabs)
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
		return d.fault(t.Start, "The quote is never closed", "The text that starts here runs on into the lines below.", Replace("Close the quote", end, end, line[:1]))
	}
	return nil
}

func (d *diagnosis) badEscape() *Error {
	if !d.Is(d.token, scan.DoubleQuoted) || !d.says("escape") && !d.says("hexdecimal") {
		return nil
	}
	t := d.Tokens[d.token]
	return d.fault(t.Start, "A backslash in double quotes starts an escape", "Use single quotes, or double each backslash.",
		Replace("Double the backslashes", t.Start, t.End, strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\`, `\\`).Replace(d.Source(d.token))))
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
		Replace("Use straight quotes", start, end, straight))
}

// reservedStart finds a value whose first character has a meaning of its own.
func (d *diagnosis) reservedStart() *Error {
	t, source := d.Tokens[d.token], d.Source(d.token)
	switch {
	case t.Kind == scan.Plain && strings.Contains("@`%|>", source[:1]):
	case (t.Kind == scan.Alias || t.Kind == scan.Anchor) && !scan.IsAnchorName(source[1:]):
	case t.Kind == scan.Block && d.says("comment or line break"):
	case t.Kind == scan.Dash && d.followsKey(d.token):
		return d.fault(t.Start, "A list cannot start on its key's line", "Put each `- item` on a line of its own, or quote the value if it is text.", QuoteLine(d.Text, t.Start))
	default:
		return nil
	}
	repair := QuoteLine(d.Text, t.Start)
	if t.InFlow || d.StartsLine(d.token) && d.Is(d.token+1, scan.Colon) {
		repair = QuoteSpan(d.Text, t.Start, t.End)
	}
	return d.needsQuotes(t.Start, repair)
}

func (d *diagnosis) needsQuotes(start int, repair *Repair) *Error {
	first := Code(d.Text[start : start+1])
	if d.Text[start] == '`' {
		first = "a backquote"
	}
	return d.fault(start, "A value that starts with "+first+" needs quotes", "At the start of a value, "+first+" has a meaning of its own.", repair)
}
