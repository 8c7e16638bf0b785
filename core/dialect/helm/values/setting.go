package values

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// The kinds of setting beside stack.Set.
const (
	SetJSON    = "set-json"
	SetString  = "set-string"
	SetFile    = "set-file"
	SetLiteral = "set-literal"
)

// Kinds lists the kinds of setting, lowest first.
var Kinds = []string{SetJSON, stack.Set, SetString, SetFile, SetLiteral}

// Helm's limits on a setting's key.
const (
	mostDots  = 30
	lastIndex = 65536
)

// Assignment is one `key=value` of a setting.
type Assignment struct {
	Kind string
	// Path is empty for a JSON object, which merges like a file.
	Path tree.Path
	// Value has parents up to a root of its own. Under SetFile its strings are the names of files.
	Value *tree.Node
	// unended says that the setting stops right after the `=`.
	unended bool
}

// parser mirrors pkg/strvals of Helm 4.2, but gives places and leaves the assigning for later.
type parser struct {
	kind, rest string
	file       *tree.File
	at         tree.Pos
}

func (p *parser) assignments(takesObject bool) (found []Assignment, err error) {
	if p.kind == SetJSON && strings.HasPrefix(strings.TrimSpace(p.rest), "{") {
		if !takesObject {
			return nil, errors.New("version 3 takes only `key=JSON`, not a whole object")
		}
		isValid := json.Valid([]byte(p.rest))
		object, err := p.json()
		if err == nil && !isValid {
			err = errors.New("text follows the JSON object")
		}
		return []Assignment{{Kind: p.kind, Value: object}}, err
	}
	for p.rest != "" {
		path, err := p.path()
		if err != nil || path == nil {
			return found, err
		}
		unended := p.rest == "" && p.kind != SetJSON && p.kind != SetLiteral
		value, err := p.value()
		if err != nil {
			return nil, err
		}
		found = append(found, Assignment{p.kind, path, p.placed(value, path), unended})
	}
	return found, nil
}

// KeyOf reads a key as `--set` does, as in `env[0].name`. It returns nil for any other text.
func KeyOf(text string) tree.Path {
	p := parser{kind: stack.Set, rest: text + "="}
	if path, _ := p.path(); p.rest == "" && !slices.Contains(path, tree.Step{}) {
		return path
	}
	return nil
}

// until takes the text before the first of some characters, and that character. It is 0 at the end.
func (p *parser) until(stops string) (text string, stop byte) {
	var taken []byte
	for i := 0; i < len(p.rest); i++ {
		c := p.rest[i]
		if strings.IndexByte(stops, c) >= 0 {
			p.rest = p.rest[i+1:]
			return string(taken), c
		}
		if c == '\\' && p.kind != SetLiteral {
			if i++; i == len(p.rest) {
				break
			}
		}
		taken = append(taken, p.rest[i])
	}
	p.rest = ""
	return string(taken), 0
}

// path takes a key up to its `=`. It is nil if the text ends after a dot or an index, which Helm lets pass.
func (p *parser) path() (path tree.Path, err error) {
	stops := "=[.,"
	if p.kind == SetLiteral {
		stops = "=[."
	}
	for dots := 0; dots <= mostDots && len(path) < yaml.MaxDepth; {
		key, stop := p.until(stops)
		if stop == ',' || stop == 0 && key != "" {
			return nil, fmt.Errorf("the key `%s` has no value. A comma starts the next key, so write one inside a value as `\\,`", key)
		}
		if path = append(path, tree.Step{Key: key}); stop == '.' {
			dots++
		}
		for stop == '[' && len(path) < yaml.MaxDepth {
			digits, closed := p.until("]")
			index, err := strconv.Atoi(digits)
			if closed == 0 || err != nil || index < 0 || index > lastIndex {
				return nil, fmt.Errorf("an index is a number from 0 to %d, between `[` and `]`", lastIndex)
			}
			path = append(path, tree.Step{Index: index, InList: true})
			if key, stop = p.until("[.="); key != "" {
				return nil, fmt.Errorf("`%s` follows an index without a dot", key)
			}
		}
		switch stop {
		case 0:
			return nil, nil
		case '=':
			return path, nil
		}
	}
	return nil, fmt.Errorf("a key may have %d dots at most", mostDots)
}

func (p *parser) value() (*tree.Node, error) {
	switch {
	case p.kind == SetLiteral:
		text, _ := p.until("")
		return p.scalar(text), nil
	case p.kind == SetJSON:
		if p.skipsComma() {
			return p.node(tree.Null, "null"), nil
		}
		return p.json()
	case !strings.HasPrefix(p.rest, "{"):
		text, _ := p.until(",")
		return p.scalar(text), nil
	}
	list := p.node(tree.List, "")
	for p.rest = p.rest[1:]; ; {
		text, stop := p.until(",}")
		switch adopt(list, tree.Step{Index: len(list.Children), InList: true}, p.scalar(text)); stop {
		case 0:
			return nil, errors.New("the list lacks its `}`")
		case '}':
			p.rest = strings.TrimPrefix(p.rest, ",")
			return list, nil
		}
	}
}

// skipsComma takes blanks and one comma, and reports whether a value ends there.
func (p *parser) skipsComma() (ends bool) {
	p.rest, ends = strings.CutPrefix(strings.TrimLeftFunc(p.rest, unicode.IsSpace), ",")
	return ends || p.rest == ""
}

// scalar types a value. Its Raw stays empty, as only a number from YAML or JSON is a float to Helm.
func (p *parser) scalar(text string) *tree.Node {
	number, err := strconv.ParseInt(text, 10, 64)
	switch lower := strings.ToLower(text); {
	case p.kind != stack.Set:
	case lower == "true" || lower == "false":
		return p.node(tree.Bool, lower)
	case lower == "null":
		return p.node(tree.Null, lower)
	case err == nil && (text == "0" || text[0] != '0'):
		return p.node(tree.Int, strconv.FormatInt(number, 10))
	}
	return p.node(tree.String, text)
}

func (p *parser) json() (*tree.Node, error) {
	var value any
	decoder := json.NewDecoder(strings.NewReader(p.rest))
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("the value is not JSON (%w)", err)
	}
	p.rest = p.rest[decoder.InputOffset():]
	p.skipsComma()
	n := p.fromJSON(value, 1)
	if n == nil {
		return nil, fmt.Errorf("the value is past confblame's limit of %d levels", yaml.MaxDepth)
	}
	return n, nil
}

// fromJSON returns nil for a value that is too deep.
func (p *parser) fromJSON(value any, depth int) *tree.Node {
	n, fits := p.node(tree.Null, "null"), depth <= yaml.MaxDepth
	add := func(step tree.Step, value any) {
		if !fits {
			return
		}
		child := p.fromJSON(value, depth+1)
		if fits = child != nil; fits {
			adopt(n, step, child)
		}
	}
	switch value := value.(type) {
	case map[string]any:
		n.Kind, n.Text = tree.Map, ""
		for _, key := range slices.Sorted(maps.Keys(value)) {
			add(tree.Step{Key: key}, value[key])
		}
	case []any:
		n.Kind, n.Text = tree.List, ""
		for i, item := range value {
			add(tree.Step{Index: i, InList: true}, item)
		}
	case string:
		n.Kind, n.Text = tree.String, value
	case bool:
		n.Kind, n.Text = tree.Bool, strconv.FormatBool(value)
	case float64:
		n.Kind, n.Text = float64Text(value)
		n.Raw = n.Text
	}
	if !fits {
		return nil
	}
	return n
}

func (p *parser) node(kind tree.Kind, text string) *tree.Node {
	return &tree.Node{Kind: kind, Text: text, File: p.file, At: p.at, ValueAt: p.at}
}

// placed gives a value a parent for each step of its path.
func (p *parser) placed(value *tree.Node, path tree.Path) *tree.Node {
	child := value
	for _, step := range slices.Backward(path) {
		parent := p.node(tree.Map, "")
		if step.InList {
			parent.Kind = tree.List
		}
		adopt(parent, step, child)
		child = parent
	}
	return value
}

func adopt(parent *tree.Node, step tree.Step, child *tree.Node) {
	child.Parent, child.Key, child.Index = parent, step.Key, int32(step.Index)
	parent.Children = append(parent.Children, child)
}
