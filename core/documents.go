package core

import (
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/yaml"
)

// splitDocuments replaces each layer whose file holds several documents by a layer
// for each. It takes and returns the layers' entries.
func splitDocuments(plan *dialect.Plan, ofFiles []*entry) []*entry {
	layers, entries := make([]dialect.Layer, 0, len(ofFiles)), make([]*entry, 0, len(ofFiles))
	for i, layer := range plan.Layers {
		documents := ofFiles[i].documents()
		if layer.Skipped != "" || len(documents) > 1 && !plan.CountDocuments(layer, len(documents)) {
			documents = ofFiles[i : i+1]
		}
		for j, e := range documents {
			if start, _ := e.file.Extent(); len(documents) > 1 {
				layer.Document, layer.Line = j+1, int(e.file.Pos(start).Line)
			}
			layer.File = e.file
			layers, entries = append(layers, layer), append(entries, e)
		}
	}
	plan.Layers = layers
	return entries
}

// documents returns an entry for each document of the text, which is e itself for most.
func (e *entry) documents() []*entry {
	if e.parts != nil {
		return e.parts
	}
	if e.format != nil && e.format.Splits && len(e.file.Text) <= stack.MaxFileBytes {
		if parts := yaml.Split(e.file); parts != nil && stack.CheckText(e.file.Text) == nil {
			// One more than the limit is enough to refuse the stack.
			for _, part := range parts[:min(len(parts), stack.MaxFiles+1)] {
				e.parts = append(e.parts, &entry{file: part, format: e.format})
			}
		}
	}
	if e.parts == nil {
		e.parts = []*entry{e}
	}
	return e.parts
}
