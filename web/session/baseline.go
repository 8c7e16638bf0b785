package session

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/stack"
)

// Diff shows edits only. So the baseline holds each layer of the stack as it came in:
// it follows when one is added, renamed or removed, and takes on the stack's options.

// Baseline returns what Diff compares with unless the user picks another, and its title.
func (s *Session) Baseline() (*stack.Stack, string) {
	if s.compared != nil {
		return s.compared.work.Stack, s.compared.title
	}
	return s.work.Baseline, "As loaded"
}

// Comparisons counts the times that Diff was given something new to show: other work, or one action.
func (s *Session) Comparisons() int { return s.loads + s.comparisons }

func (s *Session) compareWith(title string, work Work) {
	s.comparisons++
	s.compared = &step{title: title, work: work}
	s.changed()
	s.notify(OnStack)
	s.ShowTab(TabDiff)
}

// followOptions gives the baseline the stack's dialect and options.
func (w *Work) followOptions() {
	loaded := *w.Stack
	loaded.Sources, loaded.Files, loaded.Off, loaded.Masked = w.Baseline.Sources, w.Baseline.Files, w.Baseline.Off, w.Baseline.Masked
	loaded.UTF16 = w.Baseline.UTF16
	w.Baseline = &loaded
}

// followLayers counts what was added to the stack since before as loaded, and what was
// removed as never there.
func (w *Work) followLayers(before *stack.Stack) {
	w.forgetRemoved(before)
	now, loaded := w.Stack, w.Baseline

	has := func(in *stack.Stack, source stack.Source) bool {
		return slices.ContainsFunc(in.Sources, sameAs(source))
	}
	loaded.Sources = slices.DeleteFunc(loaded.Sources, func(source stack.Source) bool { return !has(now, source) })
	at := len(loaded.Sources)
	for _, source := range slices.Backward(now.Sources) {
		if i := slices.IndexFunc(loaded.Sources, sameAs(source)); i >= 0 {
			at = i
		} else if !has(before, source) {
			loaded.Sources = slices.Insert(loaded.Sources, at, source)
		}
	}

	stays := map[string]bool{}
	for _, source := range now.Sources {
		stays[stack.Clean(source.Value)] = true // a template's copy may have been loaded, and then dropped
	}
	isNew := newSince(before)
	for name, text := range now.Files {
		_, isLoaded := loaded.Files[name]
		switch as := w.Layers[name].LoadedAs; {
		case as != "" && !isNew(text):
			name = as
		case isNew(text) || text == nil && !isLoaded:
			loaded.Files[name] = text
		}
		stays[name] = true
	}
	maps.DeleteFunc(loaded.Files, func(name string, _ *string) bool { return !stays[name] })
	loaded.Off = slices.DeleteFunc(loaded.Off, func(off string) bool { return !stays[off] && !slices.Contains(now.Off, off) })
}

// newSince returns a test for texts that a stack does not hold under any name.
func newSince(before *stack.Stack) func(text *string) bool {
	held := map[*string]bool{nil: true}
	for _, text := range before.Files {
		held[text] = true
	}
	return func(text *string) bool { return !held[text] }
}

// sameAs matches the sources that bring in the same layers as this one. All settings are one layer.
func sameAs(source stack.Source) func(stack.Source) bool {
	return func(other stack.Source) bool {
		return source.IsSetting() && other.IsSetting() || other.Kind == source.Kind && other.Value == source.Value
	}
}
