package view

import (
	"iter"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/multiline"
)

// historian lists the definitions of one key.
type historian struct {
	*View
	why    *api.Why
	path   tree.Path
	inFull bool
}

func (h historian) addDefinitions(c merge.Cursor) {
	var all []tree.Definition
	if n := c.Node; n != nil {
		all = []tree.Definition{{Node: n}}
		for _, d := range n.History {
			if !d.Fate.Lost() {
				all[0] = tree.Definition{Node: n.Written(), Fate: d.Fate}
				all = append(all, d)
			}
		}
		if standIn := h.judge(h.path, all[0]).standIn; standIn != nil {
			used := h.describe(standIn, mergeVerdicts[tree.InEffect])
			used.Written = standIn.WrittenPath().String()
			h.why.Definitions = append(h.why.Definitions, used)
		}
	}
	for _, d := range append(all, c.Beaten()...) {
		h.why.Definitions = append(h.why.Definitions, h.definition(d))
	}
}

func (h historian) definition(d tree.Definition) api.Definition {
	path, definition := h.path, h.describe(d.Node, h.judge(h.path, d))
	if d.Fate == tree.Overridden && h.isDefault(d.Node) {
		definition.Label = "default"
	}
	// A wrapper around the whole file, or an item's old index, is no news.
	if written := d.Node.WrittenPath(); len(written) > 0 && !path[len(path)-1].InList {
		if len(written) > len(path)+1 || !strings.HasSuffix("."+written.Dotted(), "."+path.Dotted()) {
			definition.Written = written.String()
		}
	}
	return definition
}

func (h historian) describe(n *tree.Node, verdict verdict) api.Definition {
	definition := api.Definition{Place: *h.Place(n), Value: h.Brief(n), Type: n.Kind.String(), Fate: verdict.fate, Label: verdict.alone}
	// The keys of a mapping that takes part have rows and histories of their own.
	takesPart := n.Kind == tree.Map && !n.IsLeaf() && !n.Parent.Is(tree.List) && (verdict.fate == api.FateInEffect || verdict.fate == api.FateMerged)
	if !takesPart && (len(definition.Value) > shortLength || strings.Contains(n.Text, "\n")) {
		var cut bool
		definition.Text, cut = h.wholeText(n, h.inFull)
		h.why.Cut = h.why.Cut || cut
	}
	return definition
}

// fitting returns how many entries of a list the card shows.
func (h historian) fitting(count int) int {
	const most = 200
	if h.inFull || count <= most {
		return count
	}
	h.why.Cut = true
	return most
}

// items yields the items of a list that met other lists, then those that were dropped.
func (h historian) items(list *tree.Node) iter.Seq[api.Definition] {
	return func(yield func(api.Definition) bool) {
		if !list.Is(tree.List) || !slices.ContainsFunc(list.History, func(d tree.Definition) bool { return len(d.Node.Items()) > 0 }) {
			return
		}
		for _, d := range append([]tree.Definition{{Node: list}}, merge.Cursor{Node: list}.Beaten()...) {
			verdict, items := h.judge(h.path, d), d.Node.Items()
			if d.Fate.Lost() {
				verdict.alone = "dropped"
			}
			for _, item := range items[:h.fitting(len(items))] {
				if !yield(h.describe(item, verdict)) {
					return
				}
			}
		}
	}
}

// A card shows up to cardLength characters and cardLeaves leaves of a value, until the reader
// asks for the rest. shortLength is what fits between a definition's source and its fate.
const cardLength, cardLeaves, shortLength = 4000, 200, 24

// wholeText returns a value as lines.
func (v *View) wholeText(n *tree.Node, inFull bool) (text string, cut bool) {
	if !inFull && countLeaves(n) > cardLeaves {
		return report.Brief(v.Dialect.Syntax, n, cardLength), true
	}
	whole := strings.Join(multiline.Lines(v.Dialect.Syntax, n), "\n")
	if text = whole; !inFull {
		text = report.Shorten(whole, cardLength)
	}
	return text, text != whole
}
