package diagnose

import (
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// diagnosis names the usual cause of a failure, from the tokens around the one at fault.
type diagnosis struct {
	*scan.Outline
	file    *tree.File
	refuses string
	message string
	// token is the one at fault.
	token int
}

// Explain describes the fault at an offset, of which yaml.v3 gave the message.
// refuses is the sentence that says who refuses the file.
func Explain(f *tree.File, offset int, message, refuses string) *Error {
	d := diagnosis{Outline: f.Outline(), file: f, refuses: refuses, message: message}
	if d.token = d.TokenAt(offset); d.token != scan.None {
		if d.Is(d.token, scan.Anchor) && scan.IsAnchorName(d.Source(d.token)[1:]) && d.token+1 < len(d.Tokens) && !d.StartsLine(d.token+1) {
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
	return d.fault(offset, "The line is not valid YAML", "The parser says: "+message+".", nil)
}

func (d *diagnosis) fault(offset int, title, advice string, repair *Repair) *Error {
	return &Error{At: d.file.Pos(offset), Title: title, Detail: d.refuses + " " + advice, Repair: repair}
}

func (d *diagnosis) says(part string) bool { return strings.Contains(d.message, part) }

func (d *diagnosis) start(token int) int { return d.Tokens[token].Start }

func (d *diagnosis) spansLines(token int) bool { return strings.ContainsAny(d.Source(token), "\r\n") }

// followsKey reports whether a token is the start of a value on its key's line.
func (d *diagnosis) followsKey(token int) bool {
	return d.Is(token-1, scan.Colon) && !d.StartsLine(token)
}
