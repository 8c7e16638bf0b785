package session

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// Target says where new files go. The zero value is on top of their kind.
type Target struct {
	Gap *Gap
	// Scope is one of the dialect's slots.
	Scope string
	// Kind makes each file a source of this kind, such as a schema, whatever it looks like.
	Kind string
	// folder is one that the stack names but lacks. The files become its content.
	folder string
}

// joinsAsLayers reports whether the files are layers in their own right, whose content may pick the dialect.
func (t Target) joinsAsLayers() bool { return t.Kind == "" && t.folder == "" }

// StartEmpty replaces the work with none.
func (s *Session) StartEmpty() {
	s.displace("Start empty", content.Work{Stack: s.emptyStack(s.summary.Dialect), Chosen: s.work.Chosen}, View{}, "Removed all layers")
}

// displace is Replace, with a toast if the layers that go are the user's own.
func (s *Session) displace(title string, work content.Work, view View, toast string) {
	own := !s.work.Example && !s.IsEmpty()
	if s.Replace(title, work, view); own {
		s.toastWithUndo(toast)
	}
}

// IsEmpty reports whether the stack has no sources.
func (s *Session) IsEmpty() bool { return len(s.work.Stack.Sources) == 0 }

// AddBlank adds an empty layer of a kind of source under a free name, and opens it.
func (s *Session) AddBlank(kind, name string) {
	name = content.FreeName(s.work.Stack, name)
	s.addSource(stack.Source{Kind: kind, Value: name}, func(work *content.Work) {
		work.Stack.SetText(name, "")
		work.Identify(name, func(identity *content.Identity) { identity.Pasted = true })
	})
	s.awaited = awaited{blank: name}
}

// AddTemplate adds a bundled config on top, unless it is a layer already, and opens it.
func (s *Session) AddTemplate(template api.Template) {
	source := stack.Source{Kind: stack.Config, Value: template.Name}
	if slices.ContainsFunc(s.work.Stack.Sources, content.SameAs(source)) {
		s.Jump(api.Place{File: source.Value})
		s.Say("`" + template.Name + "` is a layer already")
		return
	}
	s.addSource(source, func(work *content.Work) {
		if template.Dialect != "" && (!work.Chosen || len(work.Stack.Sources) == 0) {
			s.setDialect(work, template.Dialect)
		}
	})
}

func (s *Session) addSource(source stack.Source, prepare func(*content.Work)) {
	s.changeLayers("Add "+source.Value, func(work *content.Work) {
		prepare(work)
		work.Stack.Sources = append(work.Stack.Sources, source)
	})
	s.Jump(api.Place{File: source.Value})
}

// AddSettings opens the layer of command-line settings, adding it if there is none.
func (s *Session) AddSettings() {
	if blank := (stack.Source{Kind: stack.Set}); !slices.ContainsFunc(s.work.Stack.Sources, content.SameAs(blank)) {
		s.changeLayers("Add the command line", func(work *content.Work) { work.Stack.Sources = append(work.Stack.Sources, blank) })
	}
	// Only the engine knows what it calls that layer.
	s.WhenAnswered(func() {
		index := slices.IndexFunc(s.summary.Layers, func(layer api.Layer) bool { return layer.Origin == api.FromSettings })
		s.Jump(api.Place{File: s.Layer(index).Name})
	})
}

// MoveToScope puts a layer's file into another of the dialect's slots.
func (s *Session) MoveToScope(layer api.Layer, scope string) {
	s.work.Example = false
	s.adopt(arrival{title: "Move " + layer.Label, target: Target{Scope: scope}, stage: func(*content.Work) api.AddQuery {
		return api.AddQuery{Paths: []string{layer.Path}}
	}})
}

// ExampleWork returns an example as work to load, with the view that shows its point.
func ExampleWork(example api.Example) (content.Work, View) {
	return content.Work{Stack: example.Stack, Example: true}, View{Open: example.Open, Key: example.Key, Why: example.Key != ""}
}

// IsExample reports whether the layers are an untouched example.
func (s *Session) IsExample() bool { return s.work.Example }

// OpenExample replaces the work with an example.
func (s *Session) OpenExample(example api.Example) {
	work, view := ExampleWork(example)
	s.displace("Open an example", work, view, "An example has taken the place of your layers")
}

// dropExample makes way for the user's first files, if the layers are still an example's.
// The references and schemas that the user added to it stay.
func (s *Session) dropExample(draft *content.Work) {
	if draft.Example {
		*draft = content.Work{Stack: s.emptyStack(draft.Stack.Dialect), Chosen: draft.Chosen}.Clone()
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
		maps.DeleteFunc(draft.Layers, func(name string, _ content.Identity) bool { return !slices.Contains(own, name) })
		draft.Stack = checks
		draft.FollowLayers(checks)
		return
	}
}
