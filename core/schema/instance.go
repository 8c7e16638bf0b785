package schema

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// taggedPrefix starts the string that stands for a tagged value. No valid text has this byte.
const taggedPrefix = "\xff"

// instance is a tree as the library takes it. Dates and NaN become strings, an infinity
// a number beyond any float, and a tagged value a string that equals no other.
type instance struct {
	node  *tree.Node
	value any
	// tagged counts the tagged values so far.
	tagged int
}

// update returns the instance of another tree, whose own tag does not count. A mapping or list that
// is as it was stays the same Go value, by which the evaluator knows it.
func (in instance) update(n *tree.Node) instance {
	in.value, in.node = in.convert(n, in.node, in.value), n
	return in
}

// convert returns the value of n. before, which may be nil, stood in its place, and had the value was.
func (in *instance) convert(n, before *tree.Node, was any) any {
	if tree.Equal(n, before) {
		return was
	}
	child := func(n, before *tree.Node, was any) any {
		if n.Tag == "" {
			return in.convert(n, before, was)
		}
		in.tagged++
		return taggedPrefix + strconv.Itoa(in.tagged)
	}
	switch n.Kind {
	case tree.Map:
		object := make(map[string]any, len(n.Children))
		earlier, _ := was.(map[string]any)
		if earlier == nil {
			before = nil
		}
		// The keys 1 and "1" are one to JSON. The first counts, as it is the one that Get finds.
		for _, entry := range slices.Backward(n.Children) {
			object[entry.Key] = child(entry, before.Get(entry.Key), earlier[entry.Key])
		}
		return object
	case tree.List:
		array := make([]any, len(n.Children))
		earlier, _ := was.([]any)
		for i, item := range n.Children {
			if i < len(earlier) {
				array[i] = child(item, before.Children[i], earlier[i])
			} else {
				array[i] = child(item, nil, nil)
			}
		}
		return array
	case tree.Null:
		return nil
	case tree.Bool:
		return n.Text == "true"
	case tree.Int, tree.Float:
		if sign, infinite := strings.CutSuffix(n.Text, ".inf"); infinite {
			return json.Number(sign + strings.Repeat("9", 400) + ".5")
		}
		if n.Text != ".nan" {
			return json.Number(n.Text)
		}
	}
	return n.Text
}
