package edit

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

// writeKey writes a key in the style of a token, or in quotes if it needs them.
func writeKey(key string, like scan.Kind, override, inFlow bool) string {
	plain := like == scan.Plain && scalar.CanBePlain(key, inFlow) && scalar.IsStringToAll(key) && (!override || !inFlow)
	if override {
		key += ":"
	}
	switch {
	case plain:
		return key
	case like == scan.SingleQuoted && !strings.ContainsFunc(key, func(r rune) bool { return !strconv.IsPrint(r) }):
		return scalar.SingleQuoted(key)
	}
	return scalar.JSONQuoted(key)
}

// newKey writes a key that the file does not have yet.
func (l layout) newKey(key string, inFlow bool) string {
	if l.JSON {
		return scalar.JSONQuoted(key)
	}
	return writeKey(key, scan.Plain, false, inFlow)
}

// forFlow rewrites one line of YAML to stand between brackets, and as JSON in a JSON
// file. It fails where quotes might change a value's type.
func (l layout) forFlow(value string) (string, bool) {
	var edits []Edit
	var t scan.Token
	for scanner := scan.New(value); scanner.Next(&t); {
		source := value[t.Start:t.End]
		switch {
		case t.Kind == scan.Block:
			return "", false
		case t.Kind == scan.SingleQuoted && l.JSON && !t.Unclosed:
			source = strings.ReplaceAll(source[1:len(source)-1], "''", "'")
		case t.Kind != scan.Plain, l.JSON && json.Valid([]byte(source)), !l.JSON && scalar.CanBePlain(source, true):
			continue
		case !scalar.IsStringToAll(source):
			return "", false
		}
		edits = append(edits, Edit{t.Start, t.End, scalar.JSONQuoted(source)})
	}
	return Apply(value, edits), true
}
