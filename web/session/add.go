package session

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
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
	own := !s.work.Example && !s.IsEmpty()
	s.Replace("Start empty", Work{Stack: s.emptyStack(s.summary.Dialect), Chosen: s.work.Chosen}, View{})
	if own {
		s.toastWithUndo("Removed all layers")
	}
}

// IsEmpty reports whether the stack has no sources.
func (s *Session) IsEmpty() bool { return len(s.work.Stack.Sources) == 0 }

// AddBlank adds an empty layer of a kind of source under a free name, and opens it.
func (s *Session) AddBlank(kind, name string) {
	name = freeName(s.work.Stack, name)
	s.addSource(stack.Source{Kind: kind, Value: name}, func(work *Work) {
		work.Stack.SetText(name, "")
		work.identify(name, func(identity *Identity) { identity.Pasted = true })
	})
	s.awaited = awaited{blank: name}
}

// AddTemplate adds a bundled config on top, unless it is a layer already, and opens it.
func (s *Session) AddTemplate(template api.Template) {
	source := stack.Source{Kind: stack.Config, Value: template.Name}
	if slices.ContainsFunc(s.work.Stack.Sources, sameAs(source)) {
		s.Jump(api.Place{File: source.Value})
		s.Say("`" + template.Name + "` is a layer already")
		return
	}
	s.addSource(source, func(work *Work) {
		if template.Dialect != "" && (!work.Chosen || len(work.Stack.Sources) == 0) {
			s.setDialect(work, template.Dialect)
		}
	})
}

func (s *Session) addSource(source stack.Source, prepare func(*Work)) {
	s.changeLayers("Add "+source.Value, func(work *Work) {
		prepare(work)
		work.Stack.Sources = append(work.Stack.Sources, source)
	})
	s.Jump(api.Place{File: source.Value})
}

// AddSettings opens the layer of command-line settings, adding it if there is none.
func (s *Session) AddSettings() {
	if blank := (stack.Source{Kind: stack.Set}); !slices.ContainsFunc(s.work.Stack.Sources, sameAs(blank)) {
		s.changeLayers("Add the command line", func(work *Work) { work.Stack.Sources = append(work.Stack.Sources, blank) })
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
	s.adopt(arrival{title: "Move " + layer.Label, target: Target{Scope: scope}, stage: func(*Work) api.AddQuery {
		return api.AddQuery{Paths: []string{layer.Path}}
	}})
}
