package share

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/share/redact"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// varsName stands for the file of a stack's variables, which have none.
const varsName = "--var"

// slot is a place in a stack that holds a user's text.
type slot struct {
	redact.Text
	// line is that of a setting or a variable in its list. A file has none.
	line  int
	store func(text string)
}

// slotsOf lists a stack's files, lowest first, then its settings and variables.
// The stack has the given layers, and gives the result r, perhaps under other names.
func slotsOf(r *view.View, s *stack.Stack, layers []dialect.Layer) []slot {
	parses := func(text string) bool {
		return slices.ContainsFunc(r.Layers, func(layer dialect.Layer) bool {
			return layer.Loaded != nil && layer.Loaded.Document != nil && layer.Document == 0 && layer.IsYAML() && layer.Text == text
		})
	}
	var slots []slot
	listed := map[string]bool{}
	addFile := func(path string, text redact.Text) {
		if s.Files[path] != nil && !listed[path] {
			text.Text, listed[path] = *s.Files[path], true
			slots = append(slots, slot{Text: text, store: func(text string) { s.Files[path] = &text }})
		}
	}
	for _, layer := range layers {
		if layer.IsTemplate() {
			listed[layer.Path] = true
			continue
		}
		text := redact.Text{Name: layer.Name, Kind: redact.YAML, Parses: parses(layer.Text)}
		if layer.Origin == api.FromChecks && s.Sources[layer.Source].Kind == stack.Schema || layer.Format != nil && layer.Format.Language == dialect.SchemaLanguage {
			text.Kind = redact.Schema
		} else if layer.Format != nil && !layer.IsYAML() {
			text.Kind = redact.Lines
		}
		text.NamesKeys = layer.Format != nil && layer.Format.NamesKeys
		var packed *dialect.Packed
		if r.Dialect.Unpack != nil && s.Files[layer.Path] != nil && !listed[layer.Path] {
			if name := redact.PairName(r.Merged, layer.Under); name != "" {
				layer.Under = tree.Keys(name)
			}
			packed = r.Dialect.Unpack(layer)
		}
		if packed == nil {
			addFile(layer.Path, text)
		} else {
			text.Text, listed[layer.Path] = packed.Rest, true
			inner := redact.Text{Name: layer.Name + " (" + packed.Name + ")", Text: packed.Text, Kind: redact.YAML}
			slots = append(slots,
				slot{Text: text, store: func(rest string) { s.Files[layer.Path] = &rest }},
				slot{Text: inner, store: func(text string) { s.Files[layer.Path] = new(packed.Pack(*s.Files[layer.Path], text)) }})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.Files)) {
		addFile(path, redact.Text{Name: path, Kind: redact.YAML})
	}

	settings, line := redact.Text{Name: "--" + stack.Set, Kind: redact.Setting}, 0
	if i := slices.IndexFunc(layers, func(layer dialect.Layer) bool { return layer.Origin == api.FromSettings }); i >= 0 {
		settings.Name = layers[i].Name
	}
	for i, source := range s.Sources {
		if source.IsSetting() {
			parts := []string{source.Value}
			if line++; r.Dialect.CutSetting != nil {
				parts = r.Dialect.CutSetting(source)
			}
			for j, part := range parts {
				key, _, _ := strings.Cut(part, "=")
				path, _ := r.Locate(key)
				settings.Text, settings.PairName = part, redact.PairName(r.Merged, path)
				slots = append(slots, slot{settings, line, func(text string) {
					// The slots are stored in their order.
					if parts[j] = text; j == len(parts)-1 {
						s.Sources[i].Value = strings.Join(parts, ",")
					}
				}})
			}
		}
	}
	for i, name := range slices.Sorted(maps.Keys(s.Vars)) {
		text := redact.Text{Name: varsName, Text: name + "=" + s.Vars[name], Kind: redact.Setting}
		slots = append(slots, slot{text, i + 1, func(text string) { _, s.Vars[name], _ = strings.Cut(text, "=") }})
	}
	return slots
}
