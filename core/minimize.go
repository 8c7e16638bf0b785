package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// Minimize cuts a layer down to what differs from the layers below it. Every
// removal is tried out: one that would change the merged result is not made.
func (r *Result) Minimize(name string) (*api.Minimized, error) {
	layer := r.Named(name)
	switch {
	case layer == nil || layer.Loaded == nil:
		return nil, fmt.Errorf("%s is not one of the merged layers", name)
	case !layer.IsYAML() || layer.Path == "":
		return nil, fmt.Errorf("%s is not a YAML file of yours, so it cannot be minimized", name)
	case r.Broken != nil:
		return nil, fmt.Errorf("%s does not parse, so the result cannot be compared", r.Broken.File)
	}

	var lower []*tree.Node
	for _, below := range r.Layers[:r.LayerIndex(layer.File)] {
		if below.Loaded != nil && below.Loaded.Root != nil {
			lower = append(lower, below.Loaded.Root)
		}
	}
	// Each trial parses the file again, so a long one gets fewer.
	const trialBytes, fewestTrials = 8 << 20, 8
	m := minimizer{Result: r, layer: layer, trials: max(trialBytes/(len(layer.Text)+4096), fewestTrials)}
	if layer.Loaded.Root != nil {
		m.removeWhatCanGo(repeats(r.Rules, layer.Loaded.Root, merge.Layers(r.Rules, lower...)))
	}

	text := edit.Apply(layer.Text, m.edits)
	return &api.Minimized{
		File: layer.Name, Text: text, Edits: view.ToEdits(layer.File, m.edits),
		Lines: countLines(layer.Text), Removed: countLines(layer.Text) - countLines(text),
	}, nil
}

// repeats lists the entries of a mapping that say what the lower layers already do.
func repeats(rules *merge.Rules, mapping, lower *tree.Node) []*tree.Node {
	var found []*tree.Node
	for _, n := range mapping.Children {
		below := rules.Entry(lower, n.Key)
		switch {
		case below == nil || n.Has(tree.Override|tree.Copied|tree.Anchor) || len(n.History) > 0:
		case n.Kind == tree.Map && !n.IsLeaf() && !n.Has(tree.Alias):
			found = append(found, repeats(rules, n, below)...)
		case below.Key == n.Key && (tree.Equal(n, below) || n.Kind == tree.Map && n.IsLeaf() && below.Kind == tree.Map):
			found = append(found, n.Written())
		}
	}
	return found
}

type minimizer struct {
	*Result
	layer  *dialect.Layer
	trials int

	removed []*tree.Node
	edits   []edit.Edit
}

// removeWhatCanGo removes all the entries or, if that changes the result, what it can of each half.
func (m *minimizer) removeWhatCanGo(entries []*tree.Node) {
	if len(entries) == 0 || m.trials == 0 {
		return
	}
	m.trials--
	removed := slices.Concat(m.removed, entries)
	if edits := edit.Remove(removed...); edits != nil && m.keepsResult(edit.Apply(m.layer.Text, edits)) {
		m.removed, m.edits = removed, edits
	} else if len(entries) > 1 {
		m.removeWhatCanGo(entries[:len(entries)/2])
		m.removeWhatCanGo(entries[len(entries)/2:])
	}
}

func (m *minimizer) keepsResult(text string) bool {
	s := m.Stack.Clone()
	s.Dialect = m.Dialect.Name
	s.SetText(m.layer.Path, text)
	trial := m.engine.Resolve(s)
	return trial.Broken == nil && trial.Count(check.Error) <= m.Count(check.Error) && tree.Equal(trial.Merged, m.Merged)
}

func countLines(text string) int {
	if text = strings.TrimRight(text, "\r\n"); text == "" {
		return 0
	}
	return int((&tree.File{Text: text}).LineCount())
}
