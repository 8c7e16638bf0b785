// Package python reads and writes values as Python does: its literals, its truth and PyYAML's loader.
package python

import (
	"encoding/base64"
	"errors"
	"math/big"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

var (
	errNotLiteral = errors.New("not a Python literal")
	// errUnhashable is the one failure that Dask does not answer by keeping the text.
	errUnhashable = errors.New("a list, set or dict is used as a key or in a set")
	// ErrTooManyNodes is for a literal past the limit on nodes.
	ErrTooManyNodes = errors.New("too many values")
)

// Python refuses source text beyond these.
const (
	maxBrackets = 200
	maxDigits   = 4300
)

// Interpret reads a variable's value. It mirrors dask.config.interpret_value.
// The nodes have no position yet. Tuples and sets become lists; complex numbers
// and `...`, for which a tree has no kind, stay text.
func Interpret(text string) (*tree.Node, error) {
	// Python reads any line end in source text as LF.
	reader := literalReader{rest: strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")}
	value, err := reader.whole()
	if !errors.Is(err, errNotLiteral) {
		return value, err
	}
	switch word := strings.ToLower(text); word {
	case "none", "null":
		return newScalar(tree.Null, "null"), nil
	case "true", "false":
		return newScalar(tree.Bool, word), nil
	}
	return newScalar(tree.String, text), nil
}

// ReadJSON reads what Python's json.loads reads, or returns nil.
func ReadJSON(text string) *tree.Node {
	reader := literalReader{rest: strings.ReplaceAll(strings.TrimSpace(text), "\r", " "), json: true}
	value, _ := reader.whole()
	return value
}

// CutLiteral returns the whole lines at the start of a text that are one literal.
func CutLiteral(text string) (literal string, found bool) {
	reader := literalReader{rest: text}
	found = reader.expression() != nil && (reader.rest == "" || reader.rest[0] == '\n')
	return text[:len(text)-len(reader.rest)], found
}

func newScalar(kind tree.Kind, text string) *tree.Node { return &tree.Node{Kind: kind, Text: text} }

// literalReader reads what Python's ast.literal_eval reads, or its json.loads.
type literalReader struct {
	rest  string
	json  bool
	depth int
	// count is the number of values so far.
	count int
	// unhashable is reported last, as Python parses everything before it evaluates.
	unhashable bool
}

func (r *literalReader) whole() (*tree.Node, error) {
	r.rest = strings.TrimLeft(r.rest, " \t")
	if !r.skipBlankLines() {
		return nil, errNotLiteral
	}
	value := r.expression()
	switch {
	case r.count > yaml.MaxNodes:
		return nil, ErrTooManyNodes
	case value == nil || !r.skipBlankLines() || r.rest != "":
		return nil, errNotLiteral
	case r.unhashable:
		return nil, errUnhashable
	}
	return value, nil
}

// skipBlankLines reports false where the line that it stops in is indented.
func (r *literalReader) skipBlankLines() bool {
	indented := false
	for r.skipSpace(); r.rest != "" && r.rest[0] == '\n'; r.skipSpace() {
		r.rest = r.rest[1:]
		code := strings.TrimLeft(r.rest, " \t")
		indented = len(code) < len(r.rest) && !strings.HasPrefix(code, "#")
	}
	return !indented
}

// skipSpace passes blanks and comments, and line ends inside brackets.
func (r *literalReader) skipSpace() {
	for r.rest != "" {
		switch c := r.rest[0]; {
		case c == ' ', c == '\t', c == '\f', c == '\n' && r.depth > 0:
			r.rest = r.rest[1:]
		case c == '#':
			r.rest = r.rest[LineLength(r.rest):]
		case len(r.rest) > 2 && r.rest[:2] == "\\\n":
			r.rest = r.rest[2:]
		default:
			return
		}
	}
}

func (r *literalReader) take(token string) bool {
	r.skipSpace()
	var found bool
	r.rest, found = strings.CutPrefix(r.rest, token)
	return found
}

// expression reads one value, or a tuple without its brackets. Like every
// method that returns a node, it gives nil for what is no literal.
func (r *literalReader) expression() *tree.Node {
	first := r.value()
	if first == nil || !r.take(",") {
		return first
	}
	return r.items(&tree.Node{Kind: tree.List, Children: []*tree.Node{first}})
}

// items reads values up to a closing bracket or the end of the line.
func (r *literalReader) items(list *tree.Node) *tree.Node {
	for r.skipSpace(); r.rest != "" && !strings.ContainsRune(")]}\n", rune(r.rest[0])); r.skipSpace() {
		item := r.value()
		if item == nil {
			return nil
		}
		if list.Children = append(list.Children, item); !r.take(",") {
			break
		}
	}
	return list
}

func (r *literalReader) value() *tree.Node {
	if r.count++; r.count > yaml.MaxNodes {
		return nil
	}
	negative := r.take("-")
	if !negative && !r.take("+") {
		return r.atom()
	}
	operand := strings.TrimLeft(r.rest, "( \t\n")
	number := r.atom()
	if !number.Is(tree.Int) && !number.Is(tree.Float) || operand[0] == '-' || operand[0] == '+' {
		return nil
	}
	if negative && number.Text != "0" {
		number.Text = "-" + number.Text
	}
	return number
}

func (r *literalReader) atom() *tree.Node {
	switch {
	case r.take("("):
		return r.bracketed(")", func() *tree.Node {
			if r.skipSpace(); strings.HasPrefix(r.rest, ")") {
				return &tree.Node{Kind: tree.List}
			}
			return r.expression()
		})
	case r.take("["):
		return r.bracketed("]", func() *tree.Node { return r.items(&tree.Node{Kind: tree.List, Flags: tree.Flow}) })
	case r.take("{"):
		return r.bracketed("}", r.dictOrSet)
	case r.rest == "":
		return nil
	case unicode.IsDigit(rune(r.rest[0])) || r.rest[0] == '.':
		return r.number()
	case r.atString():
		return r.joinedStrings()
	}
	return r.word()
}

func (r *literalReader) bracketed(closing string, inside func() *tree.Node) *tree.Node {
	if r.depth++; r.depth > maxBrackets {
		return nil
	}
	value := inside()
	if value == nil || !r.take(closing) {
		return nil
	}
	r.depth--
	return value
}

// dictOrSet marks its result Flow, as a list is: only a tuple lacks the flag, and only a tuple can be a key.
func (r *literalReader) dictOrSet() *tree.Node {
	result := &tree.Node{Kind: tree.Map, Flags: tree.Flow}
	places := map[string]int{}
	for r.skipSpace(); !strings.HasPrefix(r.rest, "}"); r.skipSpace() {
		key := r.value()
		if key == nil {
			return nil
		}
		r.unhashable = r.unhashable || !hashable(key)
		entry, kind := key, tree.List
		if r.take(":") {
			if entry, kind = r.value(), tree.Map; entry == nil {
				return nil
			}
			entry.Key, entry.KeyKind = key.Text, key.Kind
		}
		if len(result.Children) > 0 && kind != result.Kind {
			return nil
		}
		result.Kind = kind
		identity := key.Kind.String() + ":" + key.Text
		if place, repeated := places[identity]; repeated && key.IsScalar() {
			result.Children[place] = entry
		} else {
			places[identity] = len(result.Children)
			result.Children = append(result.Children, entry)
		}
		if !r.take(",") {
			break
		}
	}
	return result
}

func hashable(n *tree.Node) bool {
	for _, item := range n.Children {
		if !hashable(item) {
			return false
		}
	}
	return !n.Has(tree.Flow)
}

func (r *literalReader) word() *tree.Node {
	word := r.rest[:NameLength(r.rest)]
	r.rest = r.rest[len(word):]
	switch {
	case !r.json && word == "None", r.json && word == "null":
		return newScalar(tree.Null, "null")
	case !r.json && (word == "True" || word == "False"), r.json && (word == "true" || word == "false"):
		return newScalar(tree.Bool, strings.ToLower(word))
	case !r.json && word == "set" && r.take("(") && r.take(")"):
		return &tree.Node{Kind: tree.List, Flags: tree.Flow}
	case r.json && word == "Infinity":
		return newScalar(tree.Float, ".inf")
	case r.json && word == "NaN":
		return newScalar(tree.Float, ".nan")
	}
	return nil
}

func (r *literalReader) number() *tree.Node {
	based := len(r.rest) > 1 && r.rest[0] == '0' && strings.ContainsRune("xXoObB", rune(r.rest[1]))
	end := 0
	for ; end < len(r.rest); end++ {
		c := r.rest[end]
		exponentSign := (c == '+' || c == '-') && !based && r.rest[end-1]|0x20 == 'e'
		if !IsNameByte(c) && c != '.' && !exponentSign {
			break
		}
	}
	token := r.rest[:end]
	r.rest = r.rest[end:]

	// Go's rules for prefixes and underscores are Python's, but for a leading zero.
	if !based && strings.ContainsAny(token, ".eE") {
		if number, ok := Float(token); ok {
			return newScalar(tree.Float, tree.FormatFloat(number))
		}
		return nil
	}
	if len(token)-strings.Count(token, "_") > maxDigits {
		return nil
	}
	integer, ok := new(big.Int).SetString(token, 0)
	if !ok || !based && token[0] == '0' && integer.Sign() != 0 {
		return nil
	}
	return newScalar(tree.Int, integer.String())
}

// joinedStrings reads neighbouring strings, which Python joins.
func (r *literalReader) joinedStrings() *tree.Node {
	var text strings.Builder
	var kind tree.Kind
	for first := true; r.atString(); first = false {
		part, partKind, ok := r.oneString()
		if !ok || !first && partKind != kind {
			return nil
		}
		kind = partKind
		text.WriteString(part)
		r.skipSpace()
	}
	if kind == tree.Binary {
		return newScalar(kind, base64.StdEncoding.EncodeToString([]byte(text.String())))
	}
	return &tree.Node{Text: text.String(), Flags: tree.Quoted}
}
