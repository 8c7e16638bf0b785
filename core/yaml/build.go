package yaml

import (
	"slices"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// builder turns yaml.v3's nodes into ours, taking both nodes and child lists from slabs.
type builder struct {
	doc     *Document
	input   *translation
	resolve scalar.Resolver

	// expected is about how many nodes are still to come.
	expected int
	nodes    []tree.Node
	children []*tree.Node
}

func (b *builder) document(y *yamlv3.Node) (*Document, *diagnose.Error) {
	root := b.node(nil, b.input.pos(y), 0)
	if err := b.value(root, y, 1); err != nil {
		return nil, err
	}
	if root.Kind != tree.Null {
		b.doc.Root = root
	}
	return b.doc, nil
}

func (b *builder) slabSize() int { return min(max(b.expected, 8), 1024) }

func (b *builder) node(parent *tree.Node, at tree.Pos, flags tree.Flags) *tree.Node {
	if len(b.nodes) == 0 {
		b.nodes = make([]tree.Node, b.slabSize())
		// This only saves time. A fresh page costs two faults if it is first read, as by a nil check, and one if it is first written.
		clear(b.nodes)
	}
	n := &b.nodes[0]
	b.nodes, b.expected = b.nodes[1:], b.expected-1
	n.File, n.Parent, n.At, n.Flags = b.doc.File, parent, at, flags
	return n
}

// room returns an empty list that holds count children.
func (b *builder) room(count int) []*tree.Node {
	if count > len(b.children) {
		b.children = make([]*tree.Node, max(count, b.slabSize()))
	}
	room := b.children[:0:count]
	b.children = b.children[count:]
	return room
}

// below returns the flags that a collection hands to its children.
func below(n *tree.Node) tree.Flags {
	if n.Has(tree.Alias | tree.Copied) {
		return tree.Copied
	}
	return 0
}

// value fills in n. depth counts the collections down to and including it.
func (b *builder) value(n *tree.Node, y *yamlv3.Node, depth int) *diagnose.Error {
	if y.Kind == yamlv3.AliasNode {
		n.Flags, y = n.Flags|tree.Alias, y.Alias
	} else if y.Anchor != "" {
		n.Flags |= tree.Anchor
	}
	n.ValueAt = b.input.pos(y)
	if y.Style&yamlv3.TaggedStyle != 0 && b.doc.Syntax.AnyTool && !isStandardTag(y.Tag) {
		n.Tag = spellTag(y.Tag)
	}
	if y.Kind == yamlv3.ScalarNode {
		return b.scalarValue(n, y)
	}
	if depth > MaxDepth {
		return tooDeep(n.ValueAt)
	}
	if y.Style&yamlv3.FlowStyle != 0 {
		n.Flags |= tree.Flow
	}
	if y.Style&yamlv3.TaggedStyle != 0 && n.Tag == "" && !b.fitsCollection(y) {
		return b.badTag(y)
	}
	if y.Kind == yamlv3.MappingNode {
		return b.mapping(n, y, depth)
	}
	n.Kind, n.Children = tree.List, b.room(len(y.Content))
	for i, content := range y.Content {
		item := b.node(n, b.input.pos(content), below(n))
		item.Index = int32(i)
		if err := b.value(item, content, depth+1); err != nil {
			return err
		}
		n.Children = append(n.Children, item)
	}
	return nil
}

func (b *builder) scalarValue(n *tree.Node, y *yamlv3.Node) (err *diagnose.Error) {
	style := y.Style
	if n.Tag != "" {
		n.Text, style = b.text(y), style&^yamlv3.TaggedStyle
	} else if n.Kind, n.Text, err = b.scalar(y); err != nil {
		return err
	}
	n.Raw = y.Value
	if style != 0 {
		n.Flags |= tree.Quoted
	}
	if n.Kind == tree.String && b.doc.Syntax.losesColon(n.Text, style&^yamlv3.TaggedStyle != 0) {
		n.Text = n.Text[:len(n.Text)-1]
		if below(n) == 0 {
			b.doc.LostColons = append(b.doc.LostColons, n)
		}
	}
	return nil
}

func (s *Syntax) losesColon(text string, isQuoted bool) bool {
	return s.ColonOverrides && (!isQuoted || !s.KeepsQuotedColons) && strings.HasSuffix(text, ":") && !strings.Contains(text, "@")
}

// text returns a scalar's characters as the file has them.
func (b *builder) text(y *yamlv3.Node) string {
	if b.input.hidesBOMs {
		y.Value = strings.ReplaceAll(y.Value, bomStandIn, bom)
	}
	return y.Value
}

func (b *builder) scalar(y *yamlv3.Node) (tree.Kind, string, *diagnose.Error) {
	text := b.text(y)
	switch {
	case y.Style&yamlv3.TaggedStyle != 0:
		return b.tagged(y)
	case y.Style != 0:
		return tree.String, text, nil
	}
	kind, text, err := b.resolve(text)
	if err != nil {
		return 0, "", b.badScalar(y, err)
	}
	return kind, text, nil
}

func (b *builder) key(n *tree.Node, y *yamlv3.Node) (err *diagnose.Error) {
	if y.Kind == yamlv3.AliasNode {
		y = y.Alias
	}
	switch {
	case y.Kind != yamlv3.ScalarNode:
		return b.collectionAsKey(n)
	case y.Style == 0 && (y.Value == "=" || y.Value == "<<"):
		// The Python loaders refuse these only as values.
		n.Key = y.Value
	case b.doc.Syntax.KeyText != nil && y.Style == 0:
		var reason error
		if n.Key, reason = b.doc.Syntax.KeyText(b.text(y)); reason != nil {
			return b.badScalar(y, reason)
		}
	case b.doc.Syntax.KeyText != nil:
		_, n.Key, err = b.scalar(y)
	default:
		n.KeyKind, n.Key, err = b.scalar(y)
	}
	if y.Style != 0 {
		n.Flags |= tree.QuotedKey
	}
	if n.KeyKind == tree.String && b.doc.Syntax.losesColon(n.Key, y.Style&^yamlv3.TaggedStyle != 0) {
		n.Key, n.Flags = n.Key[:len(n.Key)-1], n.Flags|tree.Override
	}
	return err
}

func (b *builder) mapping(n *tree.Node, y *yamlv3.Node, depth int) *diagnose.Error {
	n.Kind = tree.Map
	own := entries{list: b.room(len(y.Content) / 2)}
	var merges []*tree.Node
	var losers []*tree.Node
	for i := 0; i < len(y.Content); i += 2 {
		key := y.Content[i]
		entry := b.node(n, b.input.pos(key), below(n))
		if key.Tag == "!!merge" {
			entry.Key, merges = "<<", append(merges, entry)
		} else if err := b.key(entry, key); err != nil {
			return err
		} else if loser := own.put(entry); loser != nil {
			losers = append(losers, loser)
		}
		if err := b.value(entry, y.Content[i+1], depth+1); err != nil {
			return err
		}
	}
	b.recordRepeats(&own, losers)
	n.Children = own.list
	if merges != nil {
		return b.inherit(n, merges)
	}
	return nil
}

func (b *builder) recordRepeats(own *entries, losers []*tree.Node) {
	for _, loser := range slices.Backward(losers) {
		winner := own.list[own.find(loser)]
		winner.History = append(winner.History, tree.Definition{Node: loser, Fate: tree.Repeated})
		// A Python dict keeps the first key object, and so its `::`.
		winner.Flags = winner.Flags&^tree.Override | loser.Flags&tree.Override
		if !loser.Has(tree.Copied) {
			b.doc.Repeats = append(b.doc.Repeats, Repeat{loser, winner})
		}
	}
}
