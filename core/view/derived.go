package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// derivations lists the values that no layer sets, and that the tool works out from others.
func (v *View) derivations() []dialect.Derivation {
	if v.Dialect.Derive == nil {
		return nil
	}
	return v.Dialect.Derive(&v.Result)
}

func derivationAt(all []dialect.Derivation, path tree.Path) *dialect.Derivation {
	if i := slices.IndexFunc(all, func(d dialect.Derivation) bool { return slices.Equal(d.Path, path) }); i >= 0 {
		return &all[i]
	}
	return nil
}

// explainDerived fills in the history of a key that has no definition, if the tool derives it.
func (v *View) explainDerived(why *api.Why, path tree.Path) {
	if d := derivationAt(v.derivations(), path); d != nil {
		why.Rule, why.Expanded = "No layer sets it. "+v.Dialect.Title+" derives it from other values.", &d.Value
		why.References = v.references(d.From)
	}
}

// sourcesOfDerived returns a note for each value from which a key that the search names is
// derived. Such a key has no row, so these rows answer for it.
func (s *searcher) sourcesOfDerived() map[*tree.Node]string {
	notes := map[*tree.Node]string{}
	for _, d := range s.derivations() {
		name := d.Path[len(d.Path)-1]
		s.dotted = appendFolded(s.dotted[:0], d.Path[:len(d.Path)-1].Dotted())
		if !s.names(len(s.dotted), name) && !s.isEntry(&tree.Node{Text: d.Value}) {
			continue
		}
		for _, from := range d.From {
			note := "gives `" + name.Key + ": " + d.Value + "`"
			if other, noted := notes[from.Node.Written()]; noted && other != note {
				note = "gives `" + name.Key + "`"
			}
			notes[from.Node.Written()] = note
		}
	}
	s.dotted = s.dotted[:0]
	return notes
}
