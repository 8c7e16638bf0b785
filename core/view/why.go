package view

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

// Why returns a key's whole history, or nil if nothing defines the key. A very long value or list is cut.
func (v *View) Why(key string) *api.Why { return v.History(key, false) }

// History is Why, and with inFull it cuts nothing.
func (v *View) History(key string, inFull bool) *api.Why {
	why, items := v.HistoryAndItems(key, inFull)
	if why != nil {
		why.Items = slices.Collect(items)
	}
	return why
}

// HistoryAndItems is History with the Items described one at a time, since a list may have a million.
func (v *View) HistoryAndItems(key string, inFull bool) (*api.Why, iter.Seq[api.Definition]) {
	path, c := v.Locate(key)
	if len(path) == 0 {
		return nil, nil
	}
	why := &api.Why{Key: path.String(), Dotted: path.Dotted(), Rule: v.rule(c), Definitions: []api.Definition{}}
	why.Copies = []api.Copy{{Title: "Dotted path", Text: why.Key}}
	h := historian{View: v, why: why, path: path, inFull: inFull}
	if c.Node != nil || !h.addDeletion() {
		h.addDefinitions(c)
	}
	variations := v.variations(path, c.Node)
	for _, variation := range variations[:h.fitting(len(variations))] {
		definition := h.definition(tree.Definition{Node: variation.Node})
		definition.Context, definition.Written = variation.Context, ""
		why.Variations = append(why.Variations, definition)
	}
	if c.Node == nil {
		if v.explainDerived(why, path); len(why.Definitions)+len(why.Variations)+len(why.References) == 0 {
			return nil, nil
		}
		return why, h.items(nil)
	}

	if why.Override = v.snippet(path); why.Override != "" {
		why.Copies = append(why.Copies, api.Copy{Title: "YAML snippet", Text: why.Override})
	}
	if v.Dialect.Explain != nil {
		v.addExplanation(why, c.Node, v.Dialect.Explain(&v.Result, path, c.Node), inFull)
	}
	why.Rule = cmp.Or(v.judge(path, tree.Definition{Node: c.Node}).reason, why.Rule)
	return why, h.items(c.Node)
}

func (v *View) addExplanation(why *api.Why, n *tree.Node, e dialect.Explanation, inFull bool) {
	why.Rule, why.About, why.Expanded = cmp.Or(e.Rule, why.Rule), e.About, e.Expanded
	why.Copies = append(why.Copies, e.Copies...)
	if v.isEditable(n.File) {
		why.Actions = toFixes(n.File, e.Actions)
	}
	why.References = v.references(e.References)
	const mostReaders, longestLine = 6, 200
	if len(e.Readers) > mostReaders && !inFull {
		e.Readers, why.Cut = e.Readers[:mostReaders], true
	}
	for _, reader := range e.Readers {
		reader.Text = report.Shorten(reader.Text, longestLine)
		reader.Layer = slices.IndexFunc(v.Layers, func(layer dialect.Layer) bool { return layer.Name == reader.File })
		why.Readers = append(why.Readers, reader)
	}
}

func (v *View) references(named []dialect.Reference) []api.Reference {
	var references []api.Reference
	derivations := sync.OnceValue(v.derivations)
	for _, r := range named {
		reference := api.Reference{Name: r.Name}
		if r.Node != nil {
			reference.Key, reference.Value, reference.Source = r.Path.String(), v.Brief(r.Node), v.Place(r.Node)
		} else if variations := v.variations(r.Path, nil); len(variations) > 0 {
			first := variations[0].Node
			reference.Key, reference.Source = v.mergedPath(first).String(), v.Place(first)
			if reference.Value = v.Brief(first) + " in one " + v.Dialect.Context.Noun; len(variations) > 1 {
				reference.Value = "set by " + check.Plural(len(variations), v.Dialect.Context.Noun)
			}
		} else if derived := derivationAt(derivations(), r.Path); derived != nil {
			reference.Value = derived.Value
		}
		references = append(references, reference)
	}
	return references
}

// mergedPath returns where a node stands in the merged tree, given that its file may wrap it in a key.
func (v *View) mergedPath(n *tree.Node) tree.Path {
	path := n.WrittenPath()
	if len(path) > 1 && v.Merged.Find(path) == nil {
		return path[1:]
	}
	return path
}

// mostInSnippet is the size beyond which the whole download serves better than a snippet.
const mostInSnippet = 2000

// snippet returns YAML that sets a key, with its parents. An item brings its whole list.
func (v *View) snippet(path tree.Path) string {
	if item := slices.IndexFunc(path, func(step tree.Step) bool { return step.InList }); item >= 0 {
		path = path[:item]
	}
	n := v.Merged.Find(path)
	if countLeaves(n) > mostInSnippet {
		return ""
	}
	for depth := len(path) - 1; depth >= 0; depth-- {
		n = v.Merged.Find(path[:depth]).WithChildren([]*tree.Node{n})
	}
	var text strings.Builder
	_ = report.WriteDocument(&text, report.YAML{Syntax: v.Dialect.Syntax}, n) // a Builder cannot fail
	return text.String()
}

// rule says what decided a value, in terms that hold for every dialect.
func (v *View) rule(c merge.Cursor) string {
	n, beaten := c.Node, c.Beaten()
	if n == nil && len(beaten) == 0 && v.Dialect.Context != nil {
		return "Only " + v.Dialect.Context.Noun + "s set it."
	}
	if n == nil {
		return "It is not in the result: a higher layer replaces what holds it."
	}
	has := func(fate tree.Fate) bool {
		is := func(d tree.Definition) bool { return d.Fate == fate }
		return slices.ContainsFunc(n.History, is) || slices.ContainsFunc(beaten, is)
	}
	switch {
	case has(tree.Ignored):
		return "A higher layer gives it a value that is no mapping. That cannot replace a mapping, so it has no effect."
	case has(tree.Displaced):
		return "It is set under its old name, which beats the new one."
	case has(tree.Cut):
		return "A key written with `::` drops what the lower layers gave."
	case has(tree.Joined):
		return "The layers' lists are joined."
	case has(tree.Merged):
		return "Mappings merge key by key, so each key below has a history of its own."
	case has(tree.Repeated):
		return "The key stands twice in one file, and only one of the two counts."
	case v.isDefault(n):
		return "No layer sets it, so the default applies."
	case len(beaten) == 0:
		return "Only `" + n.File.Name + "` sets it."
	case n.Written().Tag != "" && n.Kind == tree.Map:
		return "A mapping with a tag is one value: it replaces the others whole."
	case n.Kind == tree.List && beaten[0].Node.Kind == tree.List:
		return "A list is one value: the highest layer's list replaces the others whole."
	case !v.overridesLayer(c):
		return "`" + n.File.Name + "` replaces the default."
	}
	return "`" + n.File.Name + "` is the highest layer that sets it, and higher wins."
}
