package check

import (
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Offer gives the problem one fix, in place of any others.
func (p *Problem) Offer(title string, safe bool, edits func() []edit.Edit) {
	p.Fixes = func() []Fix { return Offer(Fix{Title: title, Safe: safe, Edits: edits()}) }
}

// OfferRemoval offers to remove the entry at fault.
func (p *Problem) OfferRemoval(safe bool) {
	n := p.Node
	p.Offer("Remove it", safe, func() []edit.Edit { return edit.Remove(n) })
}

// OfferValue suggests YAML text for the value at fault.
func (p *Problem) OfferValue(text string, safe bool) {
	n := p.Node
	p.Suggestion = text
	p.Offer("Change to "+AsCode(text), safe, func() []edit.Edit { return edit.SetValue(n, text) })
}

// OfferRename suggests another name for the entry at fault.
func (p *Problem) OfferRename(name string, safe bool) {
	p.Suggestion = name
	p.OfferMove("Rename to "+AsCode(name), p.Node.Parent.WrittenPath().With(tree.Step{Key: name}), safe)
}

// OfferMove offers to take the entry at fault to another path in its file.
// Where the file has a value there already, the entry can only be removed.
func (p *Problem) OfferMove(title string, to tree.Path, safe bool) {
	n := p.Node
	if !p.Refused {
		p.Meant = to
	}
	if present := n.Root().Find(to); present != nil && (n.Kind != tree.Map || present.Kind != tree.Map) {
		p.OfferRemoval(false)
		return
	}
	p.Target = to
	p.Offer(title, safe, func() []edit.Edit { return edit.Move(n, to) })
}
