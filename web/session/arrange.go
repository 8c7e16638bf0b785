package session

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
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
	same, sources := content.SameAs(s.Source(layer)), s.work.Stack.Sources
	if layer.Source >= 0 && layer.Source < len(sources) && same(sources[layer.Source]) {
		return layer.Source
	}
	return slices.IndexFunc(sources, same)
}

// kindOf describes a source's kind. One that was kept from another dialect is as that has it.
func (s *Session) kindOf(source stack.Source) api.SourceKind {
	kind, found := s.Dialect().Kind(source.Kind)
	for i := 0; !found && i < len(s.catalog.Dialects); i++ {
		kind, found = s.catalog.Dialects[i].Kind(source.Kind)
	}
	return kind
}

// Location returns the file or folder that a source names.
func (s *Session) Location(source stack.Source) string {
	if _, folder, named := strings.Cut(source.Value, "="); named && s.kindOf(source).Labelled {
		return stack.Clean(folder)
	}
	return stack.Clean(source.Value)
}

// Ordered reports whether a source's place in the list decides its precedence.
func (s *Session) Ordered(source stack.Source) bool { return s.kindOf(source).Ordered }

// Toggle leaves a layer out of the merge or puts it back, and says what that changed.
func (s *Session) Toggle(layer api.Layer) {
	index := s.sourceIndex(layer)
	s.toggle(layer.Label, layer.Off, func(next *stack.Stack) {
		switch {
		case layer.Origin == api.FromDefaults:
			next.Defaults = &layer.Off
		case layer.Origin == api.FromSettings:
			toggleSettings(next, layer)
		case index < 0:
		case layer.Off:
			for _, other := range s.summary.Layers {
				// The other files of a folder that was off stay off.
				if other.Source == layer.Source && other.Member && other.Skipped == "" && layer.Member && next.Sources[index].Off && !slices.Contains(next.Off, other.Path) {
					next.Off = append(next.Off, other.Path)
				}
			}
			next.Sources[index].Off = false
			next.Off = slices.DeleteFunc(next.Off, func(off string) bool { return off == layer.Path })
		case layer.Member:
			next.Off = append(next.Off, layer.Path)
		default:
			next.Sources[index].Off = true
		}
	})
}

// toggleSettings switches the layer as a whole. A setting's own switch is the `#` before it.
func toggleSettings(in *stack.Stack, layer api.Layer) {
	switch at := slices.Index(in.Off, layer.Name); {
	case at >= 0:
		in.Off = slices.Delete(in.Off, at, at+1)
	case !layer.Off:
		in.Off = append(in.Off, layer.Name)
	default: // every line is commented out
		for i, source := range in.Sources {
			in.Sources[i].Off = source.Off && !source.IsSetting()
		}
	}
}

// ToggleFolder switches the whole source that a layer is a member of.
func (s *Session) ToggleFolder(member api.Layer) {
	if index, source := s.sourceIndex(member), s.Source(member); index >= 0 {
		s.toggle(s.Location(source), source.Off, func(next *stack.Stack) { next.Sources[index].Off = !source.Off })
	}
}

func (s *Session) toggle(label string, on bool, edit func(*stack.Stack)) {
	state := "off"
	if on {
		state = "on"
	}
	before := s.current()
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

// neighbour returns the index of the next ordered source up (+1) or down (-1), or -1.
func (s *Session) neighbour(sources []stack.Source, from, direction int) int {
	for i := from + direction; i >= 0 && i < len(sources); i += direction {
		if s.Ordered(sources[i]) {
			return i
		}
	}
	return -1
}

// CanShift reports whether Shift would move the layer's source.
func (s *Session) CanShift(layer api.Layer, direction int) bool {
	return s.Ordered(s.Source(layer)) && s.neighbour(s.shownSources(), layer.Source, direction) >= 0
}

// Shift moves a layer's source one place up (+1) or down (-1).
func (s *Session) Shift(layer api.Layer, direction int) {
	if from := s.sourceIndex(layer); from >= 0 {
		s.moveSource(from, s.neighbour(s.work.Stack.Sources, from, direction))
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
	if from < 0 || to < 0 || !s.Ordered(s.work.Stack.Sources[from]) {
		return
	}
	source := s.work.Stack.Sources[from]
	label := path.Base(source.Value)
	s.Change("Move "+label, func(next *stack.Stack) {
		next.Sources = slices.Insert(slices.Delete(next.Sources, from, from+1), to, source)
	})
	ordered := slices.DeleteFunc(slices.Clone(s.work.Stack.Sources), func(source stack.Source) bool { return !s.Ordered(source) })
	s.Announce(fmt.Sprintf("%s moved to position %d of %d", label, slices.Index(ordered, source)+1, len(ordered)))
}
