package check

import (
	"cmp"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Editor changes a layer's text, so that one check serves layers of any format.
// Each method returns nil where it cannot make the change safely.
type Editor interface {
	Remove(n *tree.Node) []edit.Edit
	Move(n *tree.Node, to tree.Path) []edit.Edit
	SetValue(n *tree.Node, asYAML string) []edit.Edit
}

// YAML is the editor of YAML files.
var YAML Editor = yamlEditor{}

type yamlEditor struct{}

func (yamlEditor) Remove(n *tree.Node) []edit.Edit                { return edit.Remove(n) }
func (yamlEditor) Move(n *tree.Node, to tree.Path) []edit.Edit    { return edit.Move(n, to) }
func (yamlEditor) SetValue(n *tree.Node, text string) []edit.Edit { return edit.SetValue(n, text) }

// Offer gives the problem one fix, in place of any others.
func (p *Problem) Offer(title string, safe bool, edits func() []edit.Edit) {
	p.Fixes = func() []Fix { return Offer(Fix{Title: title, Safe: safe, Edits: edits()}) }
}

// OfferRemoval offers to remove the entry at fault.
func (p *Problem) OfferRemoval(safe bool) {
	n, editor := p.Node, cmp.Or(p.Editor, YAML)
	p.Offer("Remove it", safe, func() []edit.Edit { return editor.Remove(n) })
}

// OfferValue suggests YAML text for the value at fault. An empty text suggests nothing.
func (p *Problem) OfferValue(text string, safe bool) {
	if text == "" {
		return
	}
	n, editor := p.Node, cmp.Or(p.Editor, YAML)
	p.Suggestion = text
	p.Offer("Change to "+AsCode(Shorten(text)), safe, func() []edit.Edit { return editor.SetValue(n, text) })
}

// OfferRename suggests another name for the entry at fault.
func (p *Problem) OfferRename(name string, safe bool) {
	p.Suggestion = name
	p.OfferMove("Rename to "+AsCode(name), p.Node.Parent.WrittenPath().With(tree.Step{Key: name}), safe)
}

// OfferMove offers to take the entry at fault to another path in its file.
// Where the file has a value there already, the entry can only be removed.
func (p *Problem) OfferMove(title string, to tree.Path, safe bool) {
	n, editor := p.Node, cmp.Or(p.Editor, YAML)
	if !p.Refused {
		p.Meant = to
	}
	if present := n.Root().Find(to); present != nil && (n.Kind != tree.Map || present.Kind != tree.Map) {
		p.OfferRemoval(false)
		return
	}
	p.Target = to
	p.Offer(title, safe, func() []edit.Edit { return editor.Move(n, to) })
}
