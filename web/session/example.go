package session

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// ExampleWork returns an example as work to load, with the view that shows its point.
func ExampleWork(example api.Example) (Work, View) {
	return Work{Stack: example.Stack, Example: true}, View{Open: example.Open, Key: example.Key, Why: example.Key != ""}
}

// IsExample reports whether the layers are an untouched example.
func (s *Session) IsExample() bool { return s.work.Example }

// OpenExample replaces the work with an example.
func (s *Session) OpenExample(example api.Example) {
	own := !s.work.Example && !s.IsEmpty()
	work, view := ExampleWork(example)
	s.Replace("Open an example", work, view)
	if own {
		s.toastWithUndo("An example has taken the place of your layers")
	}
}

// dropExample makes way for the user's first files, if the layers are still an example's.
// The references and schemas that the user added to it stay.
func (s *Session) dropExample(draft *Work) {
	if draft.Example {
		*draft = Work{Stack: s.emptyStack(draft.Stack.Dialect), Chosen: draft.Chosen}.clone()
		return
	}
	for _, example := range s.catalog.Examples {
		var own []string
		for _, source := range draft.Stack.Sources {
			if (source.Kind == stack.Schema || source.Kind == stack.Reference) && !slices.Contains(example.Stack.Sources, source) {
				own = append(own, source.Value)
			}
		}
		rest := draft.Stack.Clone()
		if takeOut(rest, own); len(own) == 0 || !rest.Equal(example.Stack) {
			continue
		}
		checks := s.emptyStack(rest.Dialect)
		checks.Sources, checks.Files = draft.Stack.Sources, draft.Stack.Files
		checks.Sources = slices.DeleteFunc(checks.Sources, func(source stack.Source) bool { return !slices.Contains(own, source.Value) })
		maps.DeleteFunc(checks.Files, func(name string, _ *string) bool { return !slices.Contains(own, name) })
		maps.DeleteFunc(draft.Layers, func(name string, _ Identity) bool { return !slices.Contains(own, name) })
		draft.Stack = checks
		draft.followLayers(checks)
		return
	}
}
