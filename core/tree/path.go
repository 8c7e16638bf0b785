package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Step leads from a collection to one child: by key, or by index in a list.
type Step struct {
	Key    string
	Index  int
	InList bool
}

// Name returns the key, or the index as text.
func (s Step) Name() string {
	if s.InList {
		return strconv.Itoa(s.Index)
	}
	return s.Key
}

// StepTo returns the step from n to its i-th child.
func (n *Node) StepTo(i int) Step {
	if n.Kind == List {
		return Step{Index: i, InList: true}
	}
	return Step{Key: n.Children[i].Key}
}

// Child follows one step, or returns nil. A key that is a number also selects a list item.
func (n *Node) Child(step Step) *Node {
	if !n.Is(List) {
		if step.InList {
			return nil
		}
		return n.Get(step.Key)
	}
	index, err := step.Index, error(nil)
	if !step.InList {
		index, err = strconv.Atoi(step.Key)
	}
	if err != nil || index < 0 || index >= len(n.Children) {
		return nil
	}
	return n.Children[index]
}

// Find follows a path by exact keys, or returns nil.
func (n *Node) Find(path Path) *Node {
	for _, step := range path {
		n = n.Child(step)
	}
	return n
}

// WrittenPath returns the node's path in its own file.
func (n *Node) WrittenPath() Path {
	var path Path
	for n = n.Written(); n.Parent != nil; n = n.Parent.Written() {
		if n.Parent.Kind == List {
			path = append(path, Step{Index: int(n.Index), InList: true})
		} else {
			path = append(path, Step{Key: n.Key})
		}
	}
	slices.Reverse(path)
	return path
}

// Path leads from a root to a node.
type Path []Step

// Keys returns the path through these keys.
func Keys(keys ...string) Path {
	path := make(Path, len(keys))
	for i, key := range keys {
		path[i].Key = key
	}
	return path
}

// With returns a new path that is one step longer.
func (p Path) With(step Step) Path { return append(p[:len(p):len(p)], step) }

// Dotted joins the steps with dots. It is for display: a key may hold a dot.
func (p Path) Dotted() string {
	names := make([]string, len(p))
	for i, step := range p {
		names[i] = step.Name()
	}
	return strings.Join(names, ".")
}

// String is Dotted with quotes where a key needs them, so that ParsePath reads it back.
func (p Path) String() string { return string(p.Append(nil)) }

// Append appends the path's String.
func (p Path) Append(buf []byte) []byte {
	for i, step := range p {
		if i > 0 {
			buf = append(buf, '.')
		}
		if name := step.Name(); needsQuotes(name) {
			buf = strconv.AppendQuote(buf, name)
		} else {
			buf = append(buf, name...)
		}
	}
	return buf
}

func needsQuotes(name string) bool {
	for _, r := range name {
		if r == '.' || r < ' ' || r > '~' && !strconv.IsPrint(r) {
			return true
		}
	}
	return name == "" || name[0] == '"'
}

// Values returns the steps as JSON has them: strings and integers. It is never nil.
func (p Path) Values() []any {
	values := make([]any, len(p))
	for i, step := range p {
		if step.InList {
			values[i] = step.Index
		} else {
			values[i] = step.Key
		}
	}
	return values
}

// ParsePath reads keys joined by dots. A key that holds a dot stands in double quotes.
// Every step comes back as a key; Child takes a number for an index.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest, more := text, true; more; {
		var key string
		if strings.HasPrefix(rest, `"`) {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				return nil, fmt.Errorf("key %q has an unclosed quote", text)
			}
			key, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
			if rest, more = strings.CutPrefix(rest[len(quoted):], "."); !more && rest != "" {
				return nil, fmt.Errorf("key %q needs a dot after its closing quote", text)
			}
		} else if key, rest, more = strings.Cut(rest, "."); key == "" {
			return nil, fmt.Errorf("key %q has an empty part; write it as parent.child", text)
		}
		path = append(path, Step{Key: key})
	}
	return path, nil
}
