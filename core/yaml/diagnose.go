package yaml

import (
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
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
		if d.Is(d.token, scan.Anchor) && isAnchorName(d.Source(d.token)[1:]) && d.token+1 < len(d.Tokens) && !d.StartsLine(d.token+1) {
			d.token++
		}
		for _, cause := range []func() *Error{
			d.unknownAlias, d.foreignLine, d.indentedWithTab, d.unclosedQuote, d.badEscape, d.curlyQuotes, d.reservedStart,
			d.quotedKey, d.brokenKey, d.colonInValue, d.textAfterValue, d.inBrackets, d.unevenIndentation, d.strayToken,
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
