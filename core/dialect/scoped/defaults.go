package scoped

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// BuiltinName is the layer of the values in the program itself.
const BuiltinName = "_builtin"

// defaultLayers returns the builtin values and, if shipped is set, the files of the defaults scope.
func (t *Tool) defaultLayers(shipped bool) []dialect.Layer {
	layer := func(name, text string) dialect.Layer {
		return dialect.Layer{
			Layer: api.Layer{Name: name, Origin: api.FromDefaults, Source: -1, Scope: Defaults, Fixed: t.Name + "'s own values lie under all others."},
			Text:  text, Format: t.Formats.shipped,
		}
	}
	layers := []dialect.Layer{layer(BuiltinName, t.Sections.Builtin)}
	for _, section := range t.Sections.Names {
		if value := t.Sections.Shipped(section); shipped && value != "" {
			layers = append(layers, layer(Defaults+"/"+section+SectionSuffix, section+":"+value+"\n"))
		}
	}
	return layers
}

func (t *Tool) mergeDefaults() *tree.Node {
	var roots []*tree.Node
	for _, layer := range t.defaultLayers(true) {
		roots = append(roots, t.loadSections(&tree.File{Name: layer.Name, Text: layer.Text}).Root)
	}
	return merge.Layers(t.Rules, roots...)
}

// setDefaults gives each key its value among the defaults, for completion to show.
func setDefaults(s *shape.Shape, defaults *tree.Node) {
	for _, entry := range defaults.Entries() {
		if known := s.Named(entry.Key); known != nil {
			known.Default = entry
			setDefaults(known.Shape, entry)
		}
	}
}
