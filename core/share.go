package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/redact"
	"github.com/confblame/confblame/core/report"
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
	isLayer := map[string]bool{}
	for _, layer := range r.Layers {
		isLayer[layer.Path] = true
	}
	for name := range s.Files {
		if !isLayer[name] {
			s.Files[name] = nil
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
	return s, masked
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

// Link returns a link that carries the stack, with its files and what was masked in them.
func (r *Result) Link(query api.ShareQuery) *api.Share {
	share, _ := r.link(query)
	return share
}

func (r *Result) link(query api.ShareQuery) (*api.Share, *stack.Stack) {
	s, masked := r.outgoing(query.KeepSecrets)
	link := stack.Link{Stack: s, Key: query.Key, Tab: query.Tab}
	for _, m := range masked {
		link.Masked = append(link.Masked, report.Place(m.File, m.Line))
	}
	base, _, _ := strings.Cut(query.Base, "#")
	share := &api.Share{URL: base + "#" + link.Fragment(), Files: []string{}, Masked: masked}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if s.Files[name] != nil {
			share.Files = append(share.Files, name)
		}
	}
	return share, s
}

// Share returns the link together with a report for a ticket and the equivalent command.
func (r *Result) Share(query api.ShareQuery) *api.Share {
	share, s := r.link(query)
	share.Markdown = r.engine.Resolve(s).ticketMarkdown(query.Key, share)
	share.Command = command(s, query.Key)
	return share
}

// command returns the shell line that gives a stack's result.
func command(s *stack.Stack, key string) string {
	words := []string{"confblame", "blame"}
	if key != "" && key[0] != '-' {
		words = []string{"confblame", "explain", key}
	}
	words = append(words, "--dialect", s.Dialect)
	for _, source := range s.Sources {
		if !source.Off && source.Value != "" {
			words = append(words, "--"+source.Kind, source.Value)
		}
	}
	for _, file := range s.Off {
		words = append(words, "--skip", file)
	}
	for _, allowed := range s.Allow {
		words = append(words, "--allow", allowed)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		words = append(words, "--var", name+"="+s.Vars[name])
	}
	d := dialectNamed(s.Dialect)
	if s.Experiment != "" && slices.Contains(d.Options, "experiment") {
		words = append(words, "--experiment", s.Experiment)
	}
	flipsDefaults := d.Defaults != "" && s.Defaults != nil && *s.Defaults != d.DefaultsOn
	for _, flag := range []struct {
		name string
		used bool
	}{
		{"--defaults", flipsDefaults && !d.DefaultsOn},
		{"--no-defaults", flipsDefaults && d.DefaultsOn},
		{"--replace", s.Replace && slices.Contains(d.Options, "replace")},
		{"--no-validate", !s.Validates()},
	} {
		if flag.used {
			words = append(words, flag.name)
		}
	}
	for i, word := range words {
		words[i] = report.ShellWord(word)
	}
	return strings.Join(words, " ")
}
