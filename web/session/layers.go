package session

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// Catalog returns what the engine offers.
func (s *Session) Catalog() *api.Catalog { return &s.catalog }

// Summary returns the summary that goes with the panes' last answers. It is never nil.
func (s *Session) Summary() *api.Summary { return &s.summary }

// Dialect describes the dialect in use, in the version in use.
func (s *Session) Dialect() api.Dialect {
	dialect := s.DialectNamed(s.summary.Dialect)
	dialect.Version, dialect.Rules = s.summary.ToolVersion, s.summary.Rules
	return dialect
}

// DialectNamed describes a dialect of the catalog.
func (s *Session) DialectNamed(name string) api.Dialect {
	for _, dialect := range s.catalog.Dialects {
		if dialect.Name == name {
			return dialect
		}
	}
	return api.Dialect{}
}

// Layer returns the layer that an answer's Layer number stands for, or a zero one.
func (s *Session) Layer(index int) api.Layer {
	if index < 0 || index >= len(s.summary.Layers) {
		return api.Layer{}
	}
	return s.summary.Layers[index]
}

// LayerNamed finds a layer by what blame calls it.
func (s *Session) LayerNamed(name string) (api.Layer, bool) {
	index := slices.IndexFunc(s.summary.Layers, func(layer api.Layer) bool { return layer.Name == name })
	return s.Layer(index), index >= 0
}

// OpenLayer returns the layer in the editor.
func (s *Session) OpenLayer() (api.Layer, bool) { return s.LayerNamed(s.view.Open) }

// topLayer names the highest layer that takes part, else the lowest that is the user's at all.
func (s *Session) topLayer() (name string) {
	for _, layer := range slices.Backward(s.summary.Layers) {
		if layer.Number > 0 {
			return layer.Name
		}
		if layer.Origin != api.FromDefaults {
			name = layer.Name
		}
	}
	return name
}

// Editable reports whether a layer's text can be changed.
func (s *Session) Editable(layer api.Layer) bool {
	_, known := s.textIn(s.work.Stack, layer)
	return !s.host.ReadOnly && !layer.ReadOnly && (known || layer.Missing && layer.Path != "")
}

// Text returns a layer's text as typed so far. It is not known for the tool's
// defaults, which api.Marks carries, nor for a file that is missing or was never read.
func (s *Session) Text(layer api.Layer) (text string, known bool) {
	s.takeTyped()
	return s.textIn(s.work.Stack, layer)
}

func (s *Session) textIn(in *stack.Stack, layer api.Layer) (string, bool) {
	switch layer.Origin {
	case api.FromDefaults:
		return "", false
	case api.FromSettings:
		if text := in.SettingsText(); text != "\n" {
			return text, true
		}
		return "", true
	}
	if text := in.Files[layer.Path]; text != nil {
		return *text, true
	}
	template, found := s.Template(layer.Name)
	return template.Text, found
}

// Template finds the bundled config that a source of this name stands for.
func (s *Session) Template(name string) (api.Template, bool) {
	for _, template := range s.catalog.Templates {
		if template.Name == strings.TrimSuffix(name, ".yaml") {
			return template, true
		}
	}
	return api.Template{}, false
}

func storeText(in *stack.Stack, layer api.Layer, text string) {
	if layer.Origin != api.FromSettings {
		in.SetText(layer.Path, text)
		return
	}
	in.Sources = slices.DeleteFunc(in.Sources, stack.Source.IsSetting)
	in.Sources = append(in.Sources, settingsOf(text)...)
}

// settingsOf keeps one blank setting for an empty text, so that its layer stays.
func settingsOf(text string) []stack.Source { return stack.ParseSettings(cmp.Or(text, "\n")) }

// SameText reports whether two texts would be stored alike. Only settings are not kept as typed.
func SameText(layer api.Layer, a, b string) bool {
	return a == b || layer.Origin == api.FromSettings && slices.Equal(settingsOf(a), settingsOf(b))
}

// LayersInUse counts the layers, defaults aside, that take part in the merge.
func (s *Session) LayersInUse() int {
	n, last := 0, 0
	for _, layer := range s.summary.Layers {
		if layer.Number > last && !layer.Off && !layer.Underlies() {
			n, last = n+1, layer.Number
		}
	}
	return n
}

// colourCount is how many layer colours the style sheet has.
const colourCount = 6

// keyOf returns a layer's key in Work.Layers. The documents of one file share it.
func keyOf(layer api.Layer) string { return cmp.Or(layer.Path, layer.Name) }

// ID returns what tells a layer from every other, in any work. It is empty for one that is gone.
func (s *Session) ID(layer api.Layer) string { return s.work.Layers[keyOf(layer)].ID }

// Refusal says why a missing layer's file could not be read, if that is known.
func (s *Session) Refusal(layer api.Layer) string {
	if !layer.Missing {
		return ""
	}
	return s.work.Layers[keyOf(layer)].Refusal
}

// Colour returns a layer's colour: 1 to 6, or 0 for the grey of read-only layers and those with no number.
func (s *Session) Colour(layer api.Layer) int {
	if layer.Number == 0 || layer.ReadOnly {
		return 0
	}
	return s.work.Layers[keyOf(layer)].Colour
}

// identifyLayers gives each layer of the summary an identity, and a new one the least
// used colour. It reports whether that changed anything.
func (s *Session) identifyLayers() bool {
	old := s.work.Layers
	s.work.Layers = map[string]content.Identity{}
	for key, identity := range old {
		if _, listed := s.work.Stack.Files[key]; listed {
			s.work.Layers[key] = identity
		}
	}
	hasColour := func(identity content.Identity) bool { return identity.Colour >= 1 && identity.Colour <= colourCount }
	var uses [colourCount]int
	for _, layer := range s.summary.Layers {
		identity := old[keyOf(layer)]
		if s.work.Layers[keyOf(layer)] = identity; hasColour(identity) {
			uses[identity.Colour-1]++
		}
	}
	for _, layer := range s.summary.Layers {
		s.work.Identify(keyOf(layer), func(identity *content.Identity) {
			if layer.Number > 0 && !layer.ReadOnly && !hasColour(*identity) {
				rarest := slices.Index(uses[:], slices.Min(uses[:]))
				identity.Colour = rarest + 1
				uses[rarest]++
			}
		})
	}
	return !maps.Equal(old, s.work.Layers)
}
