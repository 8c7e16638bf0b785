package unread

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// Keys is what a chart makes of the keys of one result.
type Keys struct {
	// Shape has the keys that the chart names, for completion and suggestions.
	Shape      func() *shape.Shape
	top        *known
	incomplete bool
}

// Check reports the keys of the user's layers that nothing reads, and the numbers that a template
// prints with an exponent. It leaves out the keys that have an error among the other problems.
func (k *Keys) Check(r *dialect.Result, others []check.Problem) (problems []check.Problem) {
	if k == nil {
		return nil
	}
	refused := map[*tree.Node]bool{}
	for _, p := range others {
		refused[p.Node] = refused[p.Node] || p.Severity == check.Error
	}
	stray := &shape.Checker{Tool: &shape.Tool{Rules: merge.Plain, Unread: "Helm accepts it, but no template of the chart reads it, so it has no effect."}}
	var walk func(mapping, final *tree.Node, in *known)
	walk = func(mapping, final *tree.Node, in *known) {
		isSwitch := in.reads.IsTested() && mapping.Is(tree.Map) && in.isSwitch(final)
		for _, entry := range mapping.Entries() {
			here, winner := in.step(entry.Key), final.Get(entry.Key)
			switch {
			case here.isKnown():
				if winner != nil && winner.Written() == entry.Written() && here.reads.IsPrinted() && !here.reads.IsTyped() {
					problems = append(problems, values.CheckPrinted(winner)...)
				}
				walk(entry, winner, here)
			case k.incomplete, servesAnother(entry), isSwitch && check.Likely(entry.Key, in.names()) == "":
			case winner == nil || !refused[winner.Written()]:
				stray.StrayBelow(entry, k.Shape())
			}
		}
	}
	for _, layer := range r.Layers {
		if !layer.ReadOnly {
			walk(layer.Values(), r.Merged, k.top)
		}
	}
	for _, p := range stray.Problems {
		// A chart has many namesakes, such as `enabled`, so another parent is only a hint, and none if it is a sibling's.
		if p.Code == check.MisplacedKey && len(p.Aim()) == len(p.Path) && p.Node.IsLeaf() {
			p = check.At(p.Node, p.Severity, p.Code, "", p.Detail)
		} else if p.Code == check.MisplacedKey {
			p.Detail += " The chart has " + check.AsCode(p.Suggestion) + "."
		}
		if p.Code != check.DottedKey {
			p.Title, p.Label = "Nothing reads "+check.AsCode(p.Node.Key), "never read"
		}
		if p.Code = check.UnreadKey; p.Fixes == nil {
			p.OfferRemoval(false)
		}
		problems = append(problems, p)
	}
	return problems
}

// servesAnother reports whether an entry's text also stands elsewhere, where it may well be read.
func servesAnother(entry *tree.Node) bool {
	for n := range entry.All() {
		if n.Has(tree.Anchor) {
			return true
		}
	}
	for n := entry.Parent; n != nil; n = n.Parent {
		if n.Has(tree.Anchor) {
			return true
		}
	}
	return entry.Has(tree.Copied)
}

// isSwitch reports whether the keys of a tested mapping may be there only to make it pass an `if`, as in `tls: {enabled: true}`.
func (k *known) isSwitch(final *tree.Node) bool {
	return !slices.ContainsFunc(final.Entries(), func(entry *tree.Node) bool { return k.step(entry.Key).isKnown() })
}

func (k *Keys) at(path tree.Path) *known {
	here := k.top
	for _, step := range path {
		here = here.step(step.Name())
	}
	return here
}

// Takes reports whether the chart is ready for a kind of value at a path: a template asks for the type, or a schema names this one.
func (k *Keys) Takes(path tree.Path, kind tree.Kind) bool {
	here, name := k.at(path), map[tree.Kind]string{tree.Map: "object", tree.List: "array", tree.String: "string", tree.Bool: "boolean"}[kind]
	isName := func(n *tree.Node) bool { return name != "" && n.Is(tree.String) && n.Text == name }
	return here.reads.IsTyped() || slices.ContainsFunc(here.rules, func(r rule) bool {
		return isName(r.node.Get("type")) || slices.ContainsFunc(r.node.Get("type").Items(), isName)
	})
}

// Explain adds a key's description, and the lines of the templates that read it.
func (k *Keys) Explain(path tree.Path, e *dialect.Explanation) {
	if k == nil {
		return
	}
	here := k.at(path)
	e.About = here.about()
	for _, line := range here.reads.Lines() {
		e.Readers = append(e.Readers, api.Reader{Place: api.Place{File: line.File, Line: line.Number}, Text: line.Text})
	}
}
