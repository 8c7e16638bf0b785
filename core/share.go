package core

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/redact"
	"github.com/confblame/confblame/core/stack"
)

// mask replaces the secrets in an outgoing stack, and says where they were.
func (r *Result) mask(s *stack.Stack) []api.Masked {
	var masked []api.Masked
	// A file that is both a config and, say, an environment is masked as each in turn.
	for _, layer := range r.Layers {
		if text := s.Files[layer.Path]; text != nil && layer.Path != "" {
			layer.Text = *text
		} else if layer.Origin != api.FromSettings {
			continue
		}
		text, found := r.redactLayer(layer)
		masked = append(masked, found...)
		if layer.Origin == api.FromSettings {
			s.Sources = slices.DeleteFunc(s.Sources, func(source stack.Source) bool { return source.Kind == stack.Set })
			s.Sources = append(s.Sources, stack.ParseSettings(text)...)
		} else {
			s.SetText(layer.Path, text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		value := s.Vars[name]
		if s.Vars[name] = redact.URLs(value); redact.LooksSecret(name) {
			s.Vars[name] = redact.Mask
		}
		if s.Vars[name] != value {
			masked = append(masked, api.Masked{File: "--var", Key: name})
		}
	}
	return masked
}

func (r *Result) redactLayer(layer dialect.Layer) (string, []api.Masked) {
	if layer.Format != nil && !layer.IsYAML() && r.Dialect.Redact != nil {
		return r.Dialect.Redact(layer)
	}
	if layer.Loaded != nil && layer.Loaded.Document != nil && layer.IsYAML() {
		return redact.ParsedYAML(layer.Name, layer.Text, true)
	}
	return redact.YAML(layer.Name, layer.Text)
}
