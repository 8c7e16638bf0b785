package spack

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/tree"
)

const quotes = `'"`

// splitSetting mirrors ConfigPath.process.
func splitSetting(text string) ([]scoped.Part, error) {
	if keyLength(text) == 0 {
		return nil, errors.New("it does not start with a section's name")
	}
	var parts []scoped.Part
	seenOverride := false
	for column := int32(1); text != ""; {
		size := keyLength(text)
		if size == 0 {
			size = len(text) // what is no key is the value
		}
		rest := strings.TrimLeft(text[size:], ":")
		written := text[:len(text)-len(rest)]
		part := scoped.Part{Column: column, Override: strings.HasSuffix(written, "::") || rest == "" && strings.HasSuffix(written, ":")}
		if part.Override && seenOverride {
			return nil, errors.New("it holds `::` twice, or ends in a colon after one")
		}
		signed := strings.TrimRight(written, ":")
		unsigned := strings.TrimRight(signed, "+-")
		if unsigned != signed {
			part.Sign = signed[len(signed)-1]
		}
		part.Text = strings.Trim(unsigned, quotes)
		part.Literal = part.Override || part.Sign != 0 || strings.IndexAny(unsigned, quotes) == 0
		parts, seenOverride = append(parts, part), seenOverride || part.Override
		column, text = column+int32(utf8.RuneCountInString(written)), rest
	}
	return parts, nil
}

// keyLength returns the length of the key that a text starts with, quoted or free of quotes, or 0.
func keyLength(text string) int {
	size := strings.IndexAny(text, quotes+":")
	switch {
	case size < 0:
		return len(text)
	case size == 0 && text[0] != ':':
		if size = strings.IndexByte(text[1:], text[0]) + 2; size <= 2 {
			return 0
		}
		if size < len(text) && (text[size] == '+' || text[size] == '-') {
			size++
		}
	}
	if size < len(text) && text[size] != ':' {
		return 0
	}
	return size
}

func settingsLayer(r *dialect.Result) *dialect.Layer {
	if i := slices.IndexFunc(r.Layers, func(l dialect.Layer) bool {
		return l.Scope == scoped.CommandLine && l.Loaded != nil && l.Loaded.Root != nil
	}); i >= 0 {
		return &r.Layers[i]
	}
	return nil
}

// joinSettings returns the merged scopes with the `+` and `-` of the settings applied, which the merge does not know.
func joinSettings(r *dialect.Result) *tree.Node {
	root := r.Base
	if settings := settingsLayer(r); settings != nil {
		tool.SignedKeys(settings.File, func(path tree.Path, sign byte) {
			root = replaceAt(root, path, func(n *tree.Node) *tree.Node { return joined(n, sign) })
		})
	}
	return root
}

func replaceAt(n *tree.Node, path tree.Path, replace func(*tree.Node) *tree.Node) *tree.Node {
	if len(path) == 0 {
		return replace(n)
	}
	if child := n.Get(path[0].Key); child != nil {
		return n.With(replaceAt(child, path[1:], replace))
	}
	return n
}

// joined returns a setting's merged value with a lower string joined to it, or under `-` with the lower items first.
func joined(n *tree.Node, sign byte) *tree.Node {
	if first := slices.IndexFunc(n.Items(), func(item *tree.Node) bool { return item.File != n.File }); first > 0 && sign == '-' {
		return n.WithChildren(slices.Concat(n.Children[first:], n.Children[:first]))
	}
	i := slices.IndexFunc(n.History, func(d tree.Definition) bool { return d.Node.File != n.File })
	if i < 0 || n.Kind != tree.String || n.History[i].Node.Kind != tree.String || n.History[i].Fate != tree.Overridden {
		return n
	}
	whole, lower := n.Clone(), n.History[i].Node
	if whole.Text = n.Text + lower.Text; sign == '-' {
		whole.Text = lower.Text + n.Text
	}
	whole.Raw, whole.History = whole.Text, slices.Clone(n.History)
	whole.History[i].Fate = tree.Joined
	return whole
}
