package view

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// Summary describes the layers and counts what became of them.
func (v *View) Summary() *api.Summary {
	v.memo.prepare(v)
	final := v.tallyOf(v.memo, merge.Cursor{Node: v.Merged})
	// A finishing pass may show one definition twice, so the base says how many there are.
	base := v.tallyOf(v.memo, merge.Cursor{Node: v.Base})
	summary := &api.Summary{Dialect: v.Dialect.Name, Layers: v.Cards(), Leaves: final.leaves, Set: final.set}
	summary.ToolVersion, summary.Rules, summary.Note = v.Dialect.Recorded(v.Stack), v.Dialect.Dialect.Rules, v.Dialect.Note(v.Stack)

	for _, problem := range v.Problems {
		layer := &api.Layer{}
		if i := v.LayerIndex(problem.File); i != api.NoLayer {
			layer = &summary.Layers[i]
		}
		if problem.Severity == check.Error {
			summary.Errors, layer.Errors = summary.Errors+1, layer.Errors+1
		} else {
			summary.Warnings, layer.Warnings = summary.Warnings+1, layer.Warnings+1
		}
		if problem.Code.IsUnknown() && problem.Node != nil {
			layer.Unknown += max(v.tallyOf(v.memo, merge.Cursor{Node: problem.Node}).leaves, 1)
		}
	}
	deleted := v.tallyOf(v.memo, merge.Cursor{Node: cmp.Or(v.Deleted, &tree.Node{})})
	// A value that the tool does not take counts as overridden.
	var unused tally
	for n := range v.unused() {
		if !slices.ContainsFunc(v.problemsAt()[n.Written()], func(p *check.Problem) bool { return p.Code.IsUnknown() }) {
			v.countEntry(v.memo, &unused, merge.Cursor{Node: n}, false)
		}
	}
	for i := range summary.Layers {
		layer, values := &summary.Layers[i], int(base.shareOf(i).won+base.shareOf(i).lost)
		if layer.Unused != "" {
			continue
		}
		layer.Overridden = min(int(final.shareOf(i).lost+deleted.shareOf(i).lost+unused.shareOf(i).won), max(values-layer.Unknown, 0))
		layer.InEffect = max(values-layer.Unknown-layer.Overridden, 0)
	}
	if summary.NoResult = v.NoResult(); v.Dialect.Contexts != nil {
		summary.Contexts = v.Dialect.Contexts(&v.Result)
		summary.HasScript = v.Dialect.Script != nil && summary.Contexts != nil
	}
	return summary
}

// NoResult returns the title of the problem that leaves the stack without a result, or "".
func (v *View) NoResult() string {
	if i := slices.IndexFunc(v.Problems, func(p check.Problem) bool { return p.LeavesNoResult }); i >= 0 {
		return v.Problems[i].Title
	}
	return ""
}

// Cards returns the layers' descriptions with their numbers and labels.
func (v *View) Cards() []api.Layer {
	cards := make([]api.Layer, len(v.Layers))
	namesEndingIn := map[string]map[string]bool{}
	number, numbered := 0, -1
	for i, layer := range v.Layers {
		cards[i] = layer.Layer
		cards[i].Language = "yaml"
		if layer.Format != nil {
			cards[i].Language = layer.Format.Language
		}
		if layer.Origin != api.FromDefaults && layer.Origin != api.FromChecks && layer.Skipped == "" && !layer.Missing && !layer.IsTemplate() {
			// The files of a read-only source are one card.
			if !layer.ReadOnly || layer.Source != numbered {
				number++
			}
			cards[i].Number, numbered = number, layer.Source
		}
		for _, ending := range endings(layer.Name) {
			if namesEndingIn[ending] == nil {
				namesEndingIn[ending] = map[string]bool{}
			}
			if layer.Origin != api.FromDefaults {
				namesEndingIn[ending][layer.Name] = true
			}
		}
	}
	for i := range cards {
		card := &cards[i]
		if card.Label != "" {
			continue
		}
		card.Label = card.Name
		for _, ending := range endings(card.Name) {
			if len(namesEndingIn[ending]) <= 1 && card.Origin != api.FromDefaults {
				card.Label = ending
				break
			}
		}
		if folder := strings.TrimSuffix(card.Name, card.Label); folder != "" {
			card.Folder = path.Clean(folder)
		}
	}
	return cards
}

// endings returns a path's last name, then its last two, and so on.
func endings(name string) []string {
	var found []string
	for i := len(name) - 2; i >= 0; i-- {
		if name[i] == '/' {
			found = append(found, name[i+1:])
		}
	}
	return append(found, name)
}
