package fix

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

var (
	decimal = lazy.Pattern(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	version = lazy.Pattern(`^\d+(\.\d+)*$`)
)

// readings returns what a typed value may mean, the likeliest first. now is the key's value so far, or nil.
// No loader's surprises apply: `4:00:00`, `0123` and `no` are texts.
func readings(typed string, now *tree.Node) []*tree.Node {
	text := &tree.Node{Text: typed, Flags: tree.Quoted}
	if on, isSwitch := map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}[strings.ToLower(typed)]; isSwitch && now.Is(tree.Bool) {
		return []*tree.Node{{Kind: tree.Bool, Text: on}}
	}
	n := asYAML(typed)
	_, wasNumber := now.Number()
	switch {
	case n == nil:
		return []*tree.Node{text}
	case n.IsNumber():
		if !decimal().MatchString(typed) {
			return []*tree.Node{text}
		}
		// As a number, the version 1.10 would lose its zero.
		if !wasNumber && n.Text != typed || now.Is(tree.String) && version().MatchString(now.Text) {
			return []*tree.Node{text, n}
		}
		return []*tree.Node{n, text}
	}
	return []*tree.Node{asMeant(n)}
}

// asYAML returns a typed value as YAML 1.2 reads it, or nil where it is plain text.
func asYAML(typed string) *tree.Node {
	doc, err := yaml.Parse(&tree.File{Text: "value: " + typed}, yaml.Core)
	if err != nil || len(doc.Root.Children) != 1 || typed == "" {
		return nil
	}
	n, ends := doc.Root.Children[0], typed[:1]+typed[len(typed)-1:]
	start, end := edit.ValueSpan(n)
	switch {
	case end-start != len(typed) || hasTag(n): // the rest, such as a comment, would be lost
		return nil
	case n.Kind == tree.List && ends == "[]", n.Kind == tree.String && (ends == `""` || ends == "''"):
	// `{name}` and `{a}-{b}` are templates, where a mapping has a colon and a space.
	case n.Kind == tree.Map && ends == "{}" && (n.IsLeaf() || strings.Contains(typed, ": ") || strings.Contains(typed, `":`)):
	case n.IsScalar() && n.Kind != tree.String && n.Raw == typed && typed != "~":
	default:
		return nil
	}
	return n
}

func hasTag(n *tree.Node) bool { return n.Tag != "" || slices.ContainsFunc(n.Children, hasTag) }

// asMeant returns a value whose texts stay texts to every loader, as do numbers that would lose a digit.
func asMeant(n *tree.Node) *tree.Node {
	meant := &tree.Node{Key: n.Key, KeyKind: n.KeyKind, Kind: n.Kind, Text: n.Text, Flags: tree.Quoted | tree.QuotedKey}
	if n.IsNumber() && n.Raw != n.Text {
		meant.Kind, meant.Text = tree.String, n.Raw
	}
	for _, child := range n.Children {
		meant.Children = append(meant.Children, asMeant(child))
	}
	return meant
}
