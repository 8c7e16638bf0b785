package core

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// withTemplates returns the stack with these files, its dialect named and the text
// of its templates, so that it keeps its meaning in any later release.
func (r *Result) withTemplates(files map[string]*string) *stack.Stack {
	s := r.Stack.Clone()
	s.Dialect, s.Files = r.Dialect.Name, maps.Clone(files)
	for _, layer := range r.Layers {
		if layer.Origin == api.FromTemplate {
			s.SetText(layer.Path, layer.Text)
		}
	}
	return s
}

// outgoing returns the stack as it may leave the user's hands: with the text of
// only those files that were read, and without their secrets unless those are to be kept.
func (r *Result) outgoing(keepSecrets bool) (*stack.Stack, []api.Masked) {
	s := r.withTemplates(r.files.seen)
	s.Sources = slices.DeleteFunc(s.Sources, func(source stack.Source) bool { return !takes(r.Dialect, source.Kind) })
	if keepSecrets {
		return s, nil
	}

	isLayer := map[string]bool{}
	for _, layer := range r.Layers {
		isLayer[layer.Path] = true
	}
	for name := range s.Files {
		if !isLayer[name] {
			s.Files[name] = nil
		}
	}
	return s, r.mask(s)
}
