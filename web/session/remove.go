package session

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// CanRemove reports whether a layer is the user's to remove. A file that another
// one includes, and that is missing, goes only when that line does.
func (s *Session) CanRemove(layer api.Layer) bool {
	_, listed := s.work.Stack.Files[layer.Path]
	return layer.Origin != api.FromDefaults && !layer.ReadOnly && (listed || !layer.Member || !layer.Missing)
}

// Remove takes a layer and its text out of the stack.
func (s *Session) Remove(layer api.Layer) {
	isSibling := func(other api.Layer) bool { return other.Source == layer.Source && other.Path != layer.Path }
	switch {
	case !s.CanRemove(layer):
	case layer.Origin == api.FromSettings:
		s.remove(layer.Label, func(next *stack.Stack) {
			next.Sources = slices.DeleteFunc(next.Sources, content.SameAs(stack.Source{Kind: stack.Set}))
			next.Off = slices.DeleteFunc(next.Off, func(off string) bool { return off == layer.Name })
		})
	case layer.Path != s.Location(s.Source(layer)) && slices.ContainsFunc(s.summary.Layers, isSibling):
		s.remove(layer.Label, func(next *stack.Stack) {
			maps.DeleteFunc(next.Files, func(name string, _ *string) bool { return content.Within(name, layer.Path) })
		})
	default:
		s.removeSource(layer, layer.Label)
	}
}

// RemoveFolder takes out the whole source that a layer is a member of.
func (s *Session) RemoveFolder(member api.Layer) {
	s.removeSource(member, s.Location(s.Source(member)))
}

// removeSource also removes the files that the source brought in from elsewhere, unless another needs them.
func (s *Session) removeSource(layer api.Layer, label string) {
	if s.sourceIndex(layer) < 0 {
		return
	}
	source := s.Source(layer)
	isIt := content.SameAs(source)
	brought, needed := map[string]bool{}, map[string]bool{}
	for _, other := range s.summary.Layers {
		if isIt(s.Source(other)) {
			brought[other.Path] = true
		} else {
			needed[other.Path] = true
		}
	}
	defer s.keepFinding(needed, layer.Scope, s.Location(source), label)
	s.remove(label, func(next *stack.Stack) {
		next.Sources = slices.DeleteFunc(next.Sources, isIt)
		if s.work.Stacks != nil {
			return // the files are the repository's, and its other stacks may read them
		}
		maps.DeleteFunc(next.Files, func(name string, _ *string) bool {
			return len(next.Sources) == 0 || (brought[name] || content.Within(name, s.Location(source))) && !needed[name]
		})
	})
}

// keepFinding completes the removal of a scope whose folder told what a name such as `~` stands for.
// If a needed file went missing with it, the stack's options get that name.
func (s *Session) keepFinding(needed map[string]bool, scopeName, folder, label string) {
	scopes, revision := s.Dialect().Scopes, s.revision
	at := slices.IndexFunc(scopes, func(scope api.Scope) bool { return scope.Name == scopeName })
	if at < 0 {
		return
	}
	name, value, known := scopes[at].Implies(folder)
	name = strings.TrimPrefix(name, "$")
	s.WhenAnswered(func() {
		for _, layer := range s.summary.Layers {
			delete(needed, layer.Path)
		}
		maps.DeleteFunc(needed, func(file string, _ bool) bool { return s.work.Stack.Files[file] == nil })
		if _, given := s.work.Stack.Vars[name]; !known || given || len(needed) == 0 || revision != s.revision {
			return
		}
		s.Amend("Remove "+label, func(next *stack.Stack) {
			next.Vars = map[string]string{name: value}
			maps.Copy(next.Vars, s.work.Stack.Vars)
		})
		s.toastWithUndo("Removed `" + label + "`. Options now say where `" + name + "` is.")
	})
}

func (s *Session) remove(label string, edit func(*stack.Stack)) {
	s.changeLayers("Remove "+label, func(work *content.Work) { edit(work.Stack) })
	s.toastWithUndo("Removed `" + label + "`")
}

// Restore drops the copy that shadows a template.
func (s *Session) Restore(layer api.Layer) {
	s.Change("Restore "+layer.Label, func(next *stack.Stack) { delete(next.Files, layer.Path) })
	s.toastWithUndo("Restored the template `" + layer.Label + "`")
}
