package share

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/share/redact"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// varsName stands for the file of a stack's variables, which have none.
const varsName = "--var"

// masking is what a sender is told about stacks that were masked.
type masking struct {
	secrets []api.Masked
	texts   []api.SharedText
	table   *redact.Table
}

// slot is a place in a stack that holds a user's text.
type slot struct {
	redact.Text
	// line is that of a setting or a variable in its list. A file has none.
	line  int
	store func(text string)
}

// Masked returns a copy of a stack with placeholders for its secrets.
func (e Sender) Masked(s *stack.Stack, query api.ShareQuery) *stack.Stack {
	s = s.Clone()
	e.mask(query, s)
	return s
}

// mask replaces the secrets in stacks that leave together: a stack, and perhaps the baseline of its diff.
func (e Sender) mask(query api.ShareQuery, stacks ...*stack.Stack) masking {
	options := redact.Options{KeepSecrets: query.KeepSecrets, Choices: query.Choices, PieceBytes: query.TextBytes}
	originals, slots := make([]*view.View, len(stacks)), make([][]slot, len(stacks))
	var texts []redact.Text
	indexes := map[redact.Text]int{}
	for i, s := range slices.Backward(stacks) {
		originals[i] = e.Resolve(s)
		slots[i] = slotsOf(originals[i], s)
		for _, layer := range originals[i].Layers {
			if layer.IsTemplate() && holdsText(layer) {
				s.SetText(layer.Path, originals[i].Dialect.Reduced(layer, nil))
			}
		}
		options.Syntax, options.Sections = originals[i].Dialect.Syntax, append(options.Sections, originals[i].Dialect.SecretSections...)
	}
	for _, slot := range slices.Concat(slots...) {
		if _, known := indexes[slot.Text]; !known {
			indexes[slot.Text], texts = len(texts), append(texts, slot.Text)
		}
	}
	results, table := redact.Mask(texts, options)

	m := masking{table: table}
	told := 0
	for i, s := range stacks {
		var places []string
		for _, slot := range slots[i] {
			result := results[indexes[slot.Text]]
			slot.store(result.Text)
			for _, secret := range result.Secrets {
				places = append(places, report.Place(slot.Name, max(slot.line, secret.Line)))
			}
			if indexes[slot.Text] == told {
				m.add(slot, result, i > 0)
				told++
			}
		}
		if s.Masked = withoutRepeats(append(Placeholders(originals[i]), places...)); places != nil {
			s.Verdicts = nil // so that the checks speak for themselves
			s.Verdicts = verdicts(originals[i], e.Resolve(s), table)
		}
	}
	return m
}

func withoutRepeats(places []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(places), func(place string) bool {
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
}

// slotsOf lists a stack's files, lowest first, then its settings and variables.
func slotsOf(r *view.View, s *stack.Stack) []slot {
	layers := r.Layers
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
		text := redact.Text{Name: layer.Name, Kind: redact.YAML, Parses: layer.Loaded != nil && layer.Loaded.Document != nil && layer.Document == 0}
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

// add tells of one slot. Settings and variables are joined into one text each.
func (m *masking) add(from slot, masked redact.Masked, inBaseline bool) {
	name := from.Name
	if inBaseline {
		name += " (baseline)"
	}
	for _, secret := range masked.Secrets {
		m.secrets = append(m.secrets, api.Masked{File: name, Line: max(from.line, secret.Line), Key: secret.Key})
	}
	if masked.Pieces == nil {
		return
	}
	if last := len(m.texts) - 1; from.line > 0 && last >= 0 && m.texts[last].Name == name {
		m.texts[last].Pieces = append(append(m.texts[last].Pieces, api.Piece{Text: "\n"}), masked.Pieces...)
	} else {
		m.texts = append(m.texts, api.SharedText{Name: name, Pieces: masked.Pieces})
	}
}

// Placeholders lists the "file:line" of the values that a sender masked, as long as any placeholder is left.
func Placeholders(r *view.View) []string {
	holdsOne := func(s slot) bool { return strings.Contains(s.Text.Text, redact.Mark) }
	if len(r.Stack.Masked) == 0 || !slices.ContainsFunc(slotsOf(r, r.Stack), holdsOne) {
		return nil
	}
	return slices.Clip(r.Stack.Masked)
}
