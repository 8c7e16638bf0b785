package core

import (
	"path"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// baseline returns the stack that a diff compares with.
func (r *Result) baseline(query api.DiffQuery) *stack.Stack {
	if query.Against != nil {
		return query.Against
	}
	return r.Without(query.Without)
}

// Without returns the stack with the named layer switched off, or with no name, every source that is the user's own.
func (r *Result) Without(name string) *stack.Stack {
	s := r.Dialect.Pinned(r.Stack)
	layer := r.Named(name)
	switch {
	case layer == nil:
		s.Sources = slices.DeleteFunc(s.Sources, func(source stack.Source) bool {
			kind, _ := r.Dialect.Kind(source.Kind)
			return !kind.ReadOnly
		})
		if r.Dialect.Context != nil {
			delete(s.Options, r.Dialect.Context.Name)
		}
	case layer.Origin == api.FromDefaults:
		s.Defaults = new(false)
	case layer.Member:
		s.Off = append(s.Off, layer.Path)
	default:
		for i, source := range s.Sources {
			if i == layer.Source || layer.Origin == api.FromSettings && source.IsSetting() {
				s.Sources[i].Off = true
			}
		}
	}
	return s
}

// WithoutHighest returns the stack without the source of its highest layer.
func (r *Result) WithoutHighest() *stack.Stack {
	s := r.Dialect.Pinned(r.Stack)
	for _, layer := range slices.Backward(r.Layers) {
		if layer.Loaded == nil || layer.Origin == api.FromDefaults {
			continue
		}
		source := layer.Source
		for i := range s.Sources { // settings share one layer, and the last is the highest
			if s.Sources[layer.Source].IsSetting() && s.Sources[i].IsSetting() && !s.Sources[i].Off {
				source = i
			}
		}
		s.Sources[source].Off = true
		break
	}
	return s
}

// WithOlder returns the stack with an older copy of one of its files in that file's place, and the layer's name.
// It is the file of the same name, else the one most like the text. The stack is nil if it has no file.
func (r *Result) WithOlder(name, text string) (*stack.Stack, string) {
	var chosen api.Layer
	best := -1.0
	for _, layer := range r.Layers {
		if layer.Origin != api.FromFile || layer.Loaded == nil {
			continue
		}
		score := stack.Likeness(text, layer.Text)
		if path.Base(layer.Path) == name {
			score++
		}
		if score >= best {
			chosen, best = layer.Layer, score
		}
	}
	if best < 0 {
		return nil, ""
	}
	s := r.Dialect.Pinned(r.Stack)
	s.SetText(chosen.Path, text)
	return s, chosen.Name
}
