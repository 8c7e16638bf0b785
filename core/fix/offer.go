package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/yaml/edit"
)

// offer is a problem's best fix, where that changes the content of its file.
type offer struct {
	fix     check.Fix
	problem *check.Problem
	layer   *dialect.Layer
	// id names the same fix of the same problem while other lines change.
	id string
	// shown returns the problem with this fix alone.
	shown func() api.Problem
}

// offers lists the fixes in the order of their problems.
func (r Subject) offers() []*offer {
	var offers []*offer
	for i := range r.Problems {
		p := &r.Problems[i]
		layer := r.LayerIndex(p.File)
		if p.Fixes == nil || layer == api.NoLayer || r.Layers[layer].Path == "" || r.Layers[layer].ReadOnly {
			continue
		}
		fixes := p.Fixes()
		if len(fixes) == 0 || len(fixes[0].Edits) == 0 && !fixes[0].AsUTF8 {
			continue
		}
		offers = append(offers, &offer{
			fix: fixes[0], problem: p, layer: &r.Layers[layer],
			id: strings.Join([]string{p.File.Name, p.Code.Name, p.Path.String(), p.Title}, "\n"),
			shown: func() api.Problem {
				problem := r.Shown(api.Window{From: i, Count: 1})[0]
				problem.Shown.Fixes = problem.Shown.Fixes[:1]
				return problem
			},
		})
	}
	return offers
}

// keys returns the entry that the problem names and, if the fix moves it, its new place.
func (o *offer) keys() []Key {
	var keys []Key
	if key := keyOf(o.problem); len(key.Path) > 0 {
		keys = append(keys, key)
	}
	if aim := o.problem.Aim(); aim != nil {
		keys = append(keys, Key{File: o.layer.Name, Path: aim, WasUnknown: o.problem.StopsTool() && o.problem.Code.IsUnknown()})
	}
	return keys
}

func changeOf(offers []*offer) Change {
	change := Change{Edits: map[string][]edit.Edit{}}
	for _, o := range offers {
		change.Edits[o.layer.Path] = append(change.Edits[o.layer.Path], o.fix.Edits...)
		change.Keys = append(change.Keys, o.keys()...)
		if o.fix.AsUTF8 {
			change.AsUTF8 = append(change.AsUTF8, o.layer.Path)
		}
	}
	return change
}

// withoutClashes drops each fix that touches the text of an earlier one, or creates the same key.
func withoutClashes(offers []*offer) []*offer {
	type target struct{ file, key string }
	taken, aimedAt := map[string][]edit.Edit{}, map[target]bool{}
	return slices.DeleteFunc(offers, func(o *offer) bool {
		edits, aim := taken[o.layer.Path], target{o.layer.Path, firstNewKey(o.problem)}
		// place finds the first of the sorted edits that does not end before e.
		place := func(e edit.Edit) int {
			i, _ := slices.BinarySearchFunc(edits, e.Start, func(other edit.Edit, start int) int { return cmp.Compare(other.End, start) })
			return i
		}
		touches := func(e edit.Edit) bool { i := place(e); return i < len(edits) && edits[i].Start <= e.End }
		if aim.key != "" && aimedAt[aim] || slices.ContainsFunc(o.fix.Edits, touches) {
			return true
		}
		for _, e := range slices.Backward(edit.Sorted(o.fix.Edits)) {
			i, _ := slices.BinarySearchFunc(edits, e.End, func(other edit.Edit, end int) int { return cmp.Compare(other.End, end) })
			edits = slices.Insert(edits, i, e)
		}
		taken[o.layer.Path], aimedAt[aim] = edits, true
		return false
	})
}

// firstNewKey names the first key that a fix creates, or is "".
func firstNewKey(p *check.Problem) string {
	if p.Node == nil {
		return ""
	}
	root, aim := p.Node.Root(), p.Aim()
	for i, step := range aim {
		if root = root.Child(step); root == nil {
			return check.Fold(aim[:i+1].String())
		}
	}
	return check.Fold(aim.String())
}

// OnlySuggest makes every fix a suggestion, as an edit under the wrong rules could do harm.
func OnlySuggest(problems []check.Problem) {
	for i := range problems {
		if offered := problems[i].Fixes; offered != nil {
			problems[i].Fixes = func() []check.Fix {
				fixes := slices.Clone(offered())
				for j := range fixes {
					fixes[j].Safe = false
				}
				return fixes
			}
		}
	}
}
