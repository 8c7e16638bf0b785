package session

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// ReplaceText gives a layer the text of the one file that list returns. Unless the layer
// was missing, Diff then shows what that changed.
func (s *Session) ReplaceText(layer api.Layer, list func() []File) {
	s.Dismiss(noticeRefused)
	id := s.ID(layer)
	s.inBackground(func() func() {
		files := list()
		if len(files) != 1 || strings.Contains(files[0].Path, "/") {
			return func() { s.addAt(layer, files) }
		}
		text, refusal := files[0].read(stack.MaxFileBytes)
		return func() {
			if refusal != "" {
				s.refuse([]string{refusal})
			} else if s.ID(layer) == id {
				s.Screen(layer, text, func(kept string) { s.replaceText(layer, kept, files[0]) })
			}
		}
	})
}

func (s *Session) replaceText(layer api.Layer, text string, from File) {
	title, before := "Replace the text of "+layer.Label, s.current()
	defer s.Open(layer.Name)
	store := func(in *stack.Stack) {
		storeText(in, layer, text)
		in.SetUTF16(layer.Path, from.isUTF16)
	}
	if layer.Missing {
		s.changeLayers(title, func(work *Work) { store(work.Stack) })
		return
	}
	s.Change(title, store)
	s.compareWith("Before "+layer.Label+" was replaced", before)
	s.toastWithUndo("`" + layer.Label + "` now has the text of `" + from.Path + "`")
}

// addAt takes a folder or several files that were dropped on one card. They fill a missing
// folder; else they are added as anywhere on the page.
func (s *Session) addAt(layer api.Layer, files []File) {
	list := func() []File { return files }
	if layer.Missing && !configLike(layer.Path) && !taken(s.work.Stack, layer.Path) {
		s.AddFiles(list, Target{folder: layer.Path})
		return
	}
	s.addFiles(list, Target{}, func() {
		s.WhenAnswered(func() {
			if slices.ContainsFunc(s.summary.Layers, func(other api.Layer) bool { return other.Path == layer.Path && other.Missing }) {
				s.toastWithUndo("`" + layer.Label + "` is one file, and is still missing. What you dropped was added beside it.")
			}
		})
	})
}
