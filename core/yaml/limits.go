package yaml

import (
	"fmt"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
)

// The limits on one file, with its aliases expanded.
const (
	// MaxDepth is how many collections may stand inside each other.
	MaxDepth = 200
	// MaxNodes counts scalars and collections, but not keys.
	MaxNodes = 2_000_000
	// MaxExpandedBytes counts the text of all keys and scalars.
	MaxExpandedBytes = 64 << 20
)

func tooDeep(at tree.Pos) *diagnose.Error {
	return &diagnose.Error{At: at, Limit: true, Title: "The nesting is too deep",
		Detail: fmt.Sprintf("The limit is %d levels of mappings and lists.", MaxDepth)}
}

func tooManyNodes(at tree.Pos) *diagnose.Error {
	return &diagnose.Error{At: at, Limit: true, Title: "The file holds too many values",
		Detail: fmt.Sprintf("The limit is %d,000,000 values, counting each copy that an alias makes.", MaxNodes/1_000_000)}
}

// size is what a value amounts to once its aliases are expanded.
type size struct{ nodes, bytes, depth int }

// measurer sizes a document in time linear in its text, before anything is copied.
type measurer struct {
	input *translation
	// anchored holds the anchors whose value has ended.
	anchored map[*yamlv3.Node]size
}

func measure(root *yamlv3.Node, input *translation) (size, *diagnose.Error) {
	return measurer{input, map[*yamlv3.Node]size{}}.size(root)
}

func (m measurer) size(y *yamlv3.Node) (size, *diagnose.Error) {
	if y.Kind == yamlv3.AliasNode {
		target, ended := m.anchored[y.Alias]
		if !ended {
			return size{}, &diagnose.Error{At: m.input.pos(y), Limit: true, Title: "`*" + y.Value + "` is part of its own value",
				Detail: "The alias makes a cycle, so the value has no end. Point it at an anchor outside this value."}
		}
		return target, nil
	}
	total := size{nodes: 1, bytes: len(y.Value)}
	for i, child := range y.Content {
		part, err := m.size(child)
		if err != nil {
			return size{}, err
		}
		if y.Kind == yamlv3.MappingNode && i%2 == 0 {
			part.nodes--
		}
		total = size{total.nodes + part.nodes, total.bytes + part.bytes, max(total.depth, part.depth+1)}
		switch {
		case total.nodes > MaxNodes:
			return size{}, tooManyNodes(m.input.pos(child))
		case total.depth > MaxDepth:
			return size{}, tooDeep(m.input.pos(child))
		case total.bytes > MaxExpandedBytes:
			return size{}, &diagnose.Error{At: m.input.pos(child), Limit: true, Title: "The aliases expand to too much text",
				Detail: fmt.Sprintf("The limit is %d MiB, counting each copy that an alias makes.", MaxExpandedBytes>>20)}
		}
	}
	if y.Anchor != "" {
		m.anchored[y] = total
	}
	return total, nil
}
