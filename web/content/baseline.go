package content

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/stack"
)

// Diff shows edits only. So the baseline holds each layer of the stack as it came in:
// it follows when one is added, renamed or removed, and takes on the stack's options.

// FollowOptions gives the baseline the stack's dialect and options.
func (w *Work) FollowOptions() {
	loaded := *w.Stack
	loaded.Sources, loaded.Files, loaded.Off, loaded.Masked = w.Baseline.Sources, w.Baseline.Files, w.Baseline.Off, w.Baseline.Masked
	loaded.UTF16 = w.Baseline.UTF16
	w.Baseline = &loaded
}

// FollowLayers counts what was added to the stack since before as loaded, and what was
// removed as never there.
func (w *Work) FollowLayers(before *stack.Stack) {
	w.forgetRemoved(before)
	now, loaded := w.Stack, w.Baseline

	has := func(in *stack.Stack, source stack.Source) bool {
		return slices.ContainsFunc(in.Sources, SameAs(source))
	}
	loaded.Sources = slices.DeleteFunc(loaded.Sources, func(source stack.Source) bool { return !has(now, source) })
	at := len(loaded.Sources)
	for _, source := range slices.Backward(now.Sources) {
		if i := slices.IndexFunc(loaded.Sources, SameAs(source)); i >= 0 {
			at = i
		} else if !has(before, source) {
			loaded.Sources = slices.Insert(loaded.Sources, at, source)
		}
	}

	stays := map[string]bool{}
	for _, source := range now.Sources {
		stays[stack.Clean(source.Value)] = true // a template's copy may have been loaded, and then dropped
	}
	isNew := NewSince(before)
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

// NewSince returns a test for texts that a stack does not hold under any name.
func NewSince(before *stack.Stack) func(text *string) bool {
	held := map[*string]bool{nil: true}
	for _, text := range before.Files {
		held[text] = true
	}
	return func(text *string) bool { return !held[text] }
}

// SameAs matches the sources that bring in the same layers as this one. All settings are one layer.
func SameAs(source stack.Source) func(stack.Source) bool {
	return func(other stack.Source) bool {
		return source.IsSetting() && other.IsSetting() || other.Kind == source.Kind && other.Value == source.Value
	}
}
