package fix

import (
	"cmp"
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/yaml/edit"
)

// mostReviewed is how many fixes one review lists.
const mostReviewed = 200

// Review makes the chosen fixes to the end, in memory, and lists them with those that remain.
// Each is worked out on the text that the ones before it left, so any choice gives a right patch.
func (r Subject) Review(query api.ReviewQuery) *api.Review {
	f := newFixer(r, mostReviewed, func(o *offer) bool {
		if query.Choose {
			return slices.Contains(query.Chosen, o.id)
		}
		return o.fix.Safe
	})
	f.asked = query.Choose
	f.run()

	left := f.offers()
	listed := min(len(left), f.room)
	review := &api.Review{More: len(left) - listed}
	var earlier []Change
	for round, offers := range append(f.rounds, left[:listed]) {
		for _, o := range offers {
			review.Fixes = append(review.Fixes, r.reviewed(o, earlier, round < len(f.rounds)))
		}
		earlier = append(earlier, changeOf(offers))
	}
	// The order must not depend on the choice, or rows would jump as they are ticked.
	slices.SortStableFunc(review.Fixes, func(a, b api.ReviewedFix) int {
		return cmp.Or(a.Problem.Shown.Layer-b.Problem.Shown.Layer, a.Problem.Line-b.Problem.Line, cmp.Compare(a.ID, b.ID))
	})
	review.Patch = r.patchTo(f.View, changeOf(slices.Concat(f.rounds...)))
	return review
}

// reviewed describes a fix that follows earlier changes. Its line is that of the text which the user has.
func (r Subject) reviewed(o *offer, earlier []Change, ticked bool) api.ReviewedFix {
	fix := api.ReviewedFix{ID: o.id, Problem: o.shown(), Ticked: ticked}
	for _, hunk := range edit.Hunks(o.layer.Text, o.fix.Edits) {
		fix.Hunks = append(fix.Hunks, api.Hunk(hunk))
	}
	if layer := r.Named(o.layer.Name); layer != nil && fix.Problem.Line > 0 {
		offset := o.problem.File.Offset(o.problem.At)
		for _, change := range slices.Backward(earlier) {
			offset = edit.OffsetBefore(change.Edits[layer.Path], offset)
		}
		fix.Problem.Line = int(layer.File.Pos(offset).Line)
	}
	return fix
}

// patchTo returns, for each file that a change reached, the fix that gives it the text that it has in the end.
func (r Subject) patchTo(end *view.View, change Change) []api.Fix {
	var patch []api.Fix
	reached := maps.Clone(change.Edits)
	for _, layer := range r.Layers {
		if _, edited := reached[layer.Path]; edited {
			whole := []edit.Edit{{End: len(layer.Text), Text: *end.Stack.Files[layer.Path]}}
			patch = append(patch, api.Fix{File: layer.Name, Edits: view.ToEdits(layer.File, whole), AsUTF8: slices.Contains(change.AsUTF8, layer.Path)})
			delete(reached, layer.Path)
		}
	}
	return patch
}
