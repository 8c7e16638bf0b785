package api

import "github.com/confblame/confblame/core/yaml/edit"

// ApplyEdits returns the text with the edits made, just as the engine would make them.
func ApplyEdits(text string, edits []Edit) string {
	spans := make([]edit.Edit, len(edits))
	for i, e := range edits {
		spans[i] = edit.Edit{Start: e.Start, End: e.End, Text: e.Text}
	}
	return edit.Apply(text, spans)
}
