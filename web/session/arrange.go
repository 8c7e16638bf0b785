package session

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/ui"
)

// Source returns the source that brings in a layer, or a zero one for defaults.
func (s *Session) Source(layer api.Layer) stack.Source {
	if sources := s.shownSources(); layer.Source >= 0 && layer.Source < len(sources) {
		return sources[layer.Source]
	}
	return stack.Source{}
}

func (s *Session) shownSources() []stack.Source {
	if s.shown == nil {
		return nil
	}
	return s.shown.Sources
}

// sourceIndex finds a layer's source in the current stack, which can be an action
// ahead of the summary. It returns -1 if the source is gone.
func (s *Session) sourceIndex(layer api.Layer) int {
	want, sources := s.Source(layer), s.work.Stack.Sources
	same := func(source stack.Source) bool { return source.Kind == want.Kind && source.Value == want.Value }
	if layer.Source >= 0 && layer.Source < len(sources) && same(sources[layer.Source]) {
		return layer.Source
	}
	return slices.IndexFunc(sources, same)
}

// Location returns the file or folder that a source names.
func Location(source stack.Source) string {
	if _, folder, named := strings.Cut(source.Value, "="); named && source.Kind == stack.Scope {
		return stack.Clean(folder)
	}
	return stack.Clean(source.Value)
}

// Ordered reports whether a source's place in the list decides its precedence.
func Ordered(source stack.Source) bool {
	return source.Kind == stack.Config || source.Kind == stack.ConfigScope
}

// Toggle leaves a layer out of the merge or puts it back, and says what that changed.
func (s *Session) Toggle(layer api.Layer) {
	index := s.sourceIndex(layer)
	s.toggle(layer.Label, layer.Off, func(next *stack.Stack) {
		switch {
		case layer.Origin == api.FromDefaults:
			next.Defaults = &layer.Off
		case layer.Origin == api.FromSettings:
			for i, source := range next.Sources {
				if source.Kind == stack.Set {
					next.Sources[i].Off = !layer.Off
				}
			}
		case index < 0:
		case layer.Off:
			next.Sources[index].Off = false
			next.Off = slices.DeleteFunc(next.Off, func(off string) bool { return off == layer.Path })
		case layer.Member:
			next.Off = append(next.Off, layer.Path)
		default:
			next.Sources[index].Off = true
		}
	})
}

// ToggleFolder switches the whole source that a layer is a member of.
func (s *Session) ToggleFolder(member api.Layer) {
	if index, source := s.sourceIndex(member), s.Source(member); index >= 0 {
		s.toggle(Location(source), source.Off, func(next *stack.Stack) { next.Sources[index].Off = !source.Off })
	}
}

func (s *Session) toggle(label string, on bool, edit func(*stack.Stack)) {
	state := "off"
	if on {
		state = "on"
	}
	before := s.Work()
	s.Change("Switch "+label+" "+state, edit)
	after := s.work.Stack
	s.Ask(api.Request{Diff: &api.DiffQuery{Against: before.Stack}}, func(reply api.Reply) {
		if reply.Diff == nil || s.work.Stack != after {
			return
		}
		counts := reply.Diff.Counts
		changed := counts[api.GroupChanged] + counts[api.GroupAdded] + counts[api.GroupRemoved]
		toast := Toast{Text: ui.Count(changed, "value") + " changed"}
		if changed > 0 {
			toast.Actions = []Action{{"Show diff", func() { s.compareWith("Before "+label+" was "+state, before) }}}
		}
		s.ShowToast(toast)
	})
}

func (s *Session) compareWith(title string, work Work) {
	s.compared = &step{title: title, work: work}
	s.changed()
	s.notify(OnStack)
	s.ShowTab(TabDiff)
}

// neighbour returns the index of the next ordered source up (+1) or down (-1), or -1.
func neighbour(sources []stack.Source, from, direction int) int {
	for i := from + direction; i >= 0 && i < len(sources); i += direction {
		if Ordered(sources[i]) {
			return i
		}
	}
	return -1
}

// CanShift reports whether Shift would move the layer's source.
func (s *Session) CanShift(layer api.Layer, direction int) bool {
	return Ordered(s.Source(layer)) && neighbour(s.shownSources(), layer.Source, direction) >= 0
}

// Shift moves a layer's source one place up (+1) or down (-1).
func (s *Session) Shift(layer api.Layer, direction int) {
	if from := s.sourceIndex(layer); from >= 0 {
		s.moveSource(from, neighbour(s.work.Stack.Sources, from, direction))
	}
}

// Gap is the place just above or below a layer's source.
type Gap struct {
	Layer api.Layer
	Above bool
}

// gapIndex returns where in the sources something that is put into the gap goes, or -1.
func (s *Session) gapIndex(gap Gap) int {
	index := s.sourceIndex(gap.Layer)
	if index >= 0 && gap.Above {
		index++
	}
	return index
}

// Move puts a layer's source into a gap.
func (s *Session) Move(layer api.Layer, gap Gap) {
	from, to := s.sourceIndex(layer), s.gapIndex(gap)
	if to > from {
		to--
	}
	s.moveSource(from, to)
}

func (s *Session) moveSource(from, to int) {
	if from < 0 || to < 0 || !Ordered(s.work.Stack.Sources[from]) {
		return
	}
	source := s.work.Stack.Sources[from]
	label := path.Base(source.Value)
	s.Change("Move "+label, func(next *stack.Stack) {
		next.Sources = slices.Insert(slices.Delete(next.Sources, from, from+1), to, source)
	})
	ordered := slices.DeleteFunc(slices.Clone(s.work.Stack.Sources), func(source stack.Source) bool { return !Ordered(source) })
	s.Announce(fmt.Sprintf("%s moved to position %d of %d", label, slices.Index(ordered, source)+1, len(ordered)))
}

// CanRemove reports whether a layer is the user's to remove. A file that another
// one includes, and that is missing, goes only when that line does.
func CanRemove(layer api.Layer) bool {
	return layer.Origin != api.FromDefaults && (!layer.Member || !layer.Missing)
}

// Remove takes a layer and its text out of the stack.
func (s *Session) Remove(layer api.Layer) {
	switch {
	case !CanRemove(layer):
	case layer.Origin == api.FromSettings:
		s.remove(layer.Label, func(next *stack.Stack) {
			next.Sources = slices.DeleteFunc(next.Sources, func(source stack.Source) bool { return source.Kind == stack.Set })
		})
	case slices.ContainsFunc(s.summary.Layers, func(other api.Layer) bool { return other.Source == layer.Source && other != layer }):
		s.remove(layer.Label, func(next *stack.Stack) {
			maps.DeleteFunc(next.Files, func(name string, _ *string) bool { return within(name, layer.Path) })
		})
	default:
		s.removeSource(layer, layer.Label)
	}
}

// RemoveFolder takes out the whole source that a layer is a member of.
func (s *Session) RemoveFolder(member api.Layer) {
	s.removeSource(member, Location(s.Source(member)))
}

func (s *Session) removeSource(layer api.Layer, label string) {
	index := s.sourceIndex(layer)
	if index < 0 {
		return
	}
	s.remove(label, func(next *stack.Stack) {
		location := Location(next.Sources[index])
		next.Sources = slices.Delete(next.Sources, index, index+1)
		needed := map[string]bool{}
		for _, other := range s.summary.Layers {
			needed[other.Path] = needed[other.Path] || other.Source != layer.Source
		}
		maps.DeleteFunc(next.Files, func(name string, _ *string) bool {
			return within(name, location) && !needed[name]
		})
	})
}

func (s *Session) remove(label string, edit func(*stack.Stack)) {
	s.Change("Remove "+label, func(next *stack.Stack) {
		edit(next)
		next.Off = slices.DeleteFunc(next.Off, func(off string) bool { return !taken(next, off) })
	})
	s.toastWithUndo("Removed `" + label + "`")
}

// CanRename reports whether a layer has a file name of the user's.
func CanRename(layer api.Layer) bool {
	return (layer.Origin == api.FromFile || layer.Origin == api.FromChecks) && !layer.Missing
}

// Rename gives a layer another name in its folder.
func (s *Session) Rename(layer api.Layer, name string) {
	name = strings.TrimSpace(name)
	switch to := path.Join(path.Dir(layer.Path), name); {
	case name == "" || to == layer.Path:
	case strings.Contains(name, "/") || strings.Trim(name, ".") == "":
		s.Say("`" + name + "` is not a file name")
	case taken(s.work.Stack, to):
		s.Say("There is already a `" + to + "`")
	default:
		s.changeWork("Rename "+layer.Label, func(work *Work) {
			work.Example = false
			renameIn(work, layer, name)
		})
		if s.view.Open == layer.Name {
			s.Open(to)
		}
	}
}

// Restore drops the copy that shadows a template.
func (s *Session) Restore(layer api.Layer) {
	s.Change("Restore "+layer.Label, func(next *stack.Stack) { delete(next.Files, layer.Path) })
	s.toastWithUndo("Restored the template `" + layer.Label + "`")
}

// ChooseDialect switches the dialect and keeps every layer.
func (s *Session) ChooseDialect(name string) {
	s.changeWork("Switch to "+s.DialectNamed(name).Title, func(work *Work) {
		if work.Stack.Dialect != name {
			// These belong to the dialect that is being left.
			work.Stack.Defaults, work.Stack.Replace, work.Stack.Experiment = nil, false, ""
		}
		work.Stack.Dialect, work.Chosen = name, true
	})
}
