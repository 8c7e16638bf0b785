package session

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/content"
)

// CanRename reports whether a layer has a file name of the user's.
func (s *Session) CanRename(layer api.Layer) bool {
	_, listed := s.work.Stack.Files[layer.Path]
	return listed && !layer.Missing && !layer.ReadOnly
}

// Rename gives a layer another name in its folder.
func (s *Session) Rename(layer api.Layer, name string) {
	name = strings.TrimSpace(name)
	switch to := path.Join(path.Dir(layer.Path), name); {
	case name == "" || to == layer.Path || !s.CanRename(layer):
	case strings.Contains(name, "/") || strings.Trim(name, ".") == "":
		s.Say("`" + name + "` is not a file name")
	case content.Taken(s.work.Stack, to):
		s.Say("There is already a `" + to + "`")
	case layer.Path == s.Location(s.Source(layer)):
		s.commitRename(layer, to, s.renamed(layer, to))
	default:
		s.renameIfStillFound(layer, to)
	}
}

// renameIfStillFound refuses a name under which the file would vanish, as an included one does.
func (s *Session) renameIfStillFound(layer api.Layer, to string) {
	draft, revision := s.renamed(layer, to), s.revision
	s.Ask(api.Request{Stack: draft.Stack, Summary: true}, func(reply api.Reply) {
		switch {
		case revision != s.revision:
			s.Rename(layer, path.Base(to))
		case reply.Summary != nil && !slices.ContainsFunc(reply.Summary.Layers, func(other api.Layer) bool { return other.Path == to }):
			s.Say("`" + layer.Label + "` keeps its name, because it is looked for by that name")
		default:
			s.commitRename(layer, to, draft)
		}
	})
}

func (s *Session) renamed(layer api.Layer, to string) content.Work {
	draft := s.draft()
	if template, found := s.Template(layer.Name); found && layer.Shadows && draft.Baseline.Files[layer.Path] == nil {
		draft.Baseline.SetText(layer.Path, template.Text) // the new name will not find it
	}
	draft.Rename(layer.Path, to, false)
	draft.Example = false
	return draft
}

func (s *Session) commitRename(layer api.Layer, to string, draft content.Work) {
	if s.commit("Rename "+layer.Label, draft); s.view.Open == layer.Name {
		s.Open(to)
	}
}

// renameIn gives a layer a new name in its folder as a fix does, to change what the tool
// reads. It returns the whole new name.
func renameIn(work *content.Work, layer api.Layer, name string) string {
	to := content.FreeName(work.Stack, path.Join(path.Dir(layer.Path), path.Base(name)))
	work.Rename(layer.Path, to, layer.Member)
	return to
}
