package view

import (
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// needles are the readings of a search's text, folded. A leaf matches if any of them does.
type needles struct {
	// keys are parts of a dotted path, and values parts of a value. The first of each is the text as typed.
	keys, values [][]byte
	// entryKey and entryValue are the end of a path and a part of its value, from a text like `key: value`.
	entryKey, entryValue []byte
}

// needlesOf reads a text as a path in any of its forms, as a value, and as a line of a merged view.
func (v *View) needlesOf(text string) needles {
	fold := func(text string) []byte { return appendFolded(nil, text) }
	n := needles{keys: [][]byte{fold(text)}, values: [][]byte{fold(text)}}
	if v.Dialect.KeyOf != nil {
		if path := v.Dialect.KeyOf(text); path != nil {
			n.keys = append(n.keys, fold(path.Dotted()))
		}
	}
	line := strings.TrimSuffix(strings.TrimPrefix(text, "- "), ",")
	key, value, isEntry := strings.Cut(line+" ", ": ")
	if path, err := tree.ParsePath(strings.TrimSpace(key)); err == nil {
		key = path.Dotted()
	}
	if value = strings.TrimSpace(value); isEntry && strings.Trim(value, "{[|+-") != "" {
		n.entryKey, n.entryValue = fold(key), fold(unquoted(value))
	} else if key = strings.TrimSpace(key); key != text && key != "" {
		n.keys = append(n.keys, fold(key))
	}
	if value := unquoted(line); value != text && value != "" {
		n.values = append(n.values, fold(value))
	}
	return n
}

func unquoted(text string) string {
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return strings.Trim(text, `"'`)
}
