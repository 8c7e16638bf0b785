package session

import (
	"errors"
	"slices"
	"strings"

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
}

// ExampleWork returns an example as work to load, with the view that shows its point.
func ExampleWork(example api.Example) (Work, View) {
	return Work{Stack: example.Stack, Example: true}, View{Open: example.Open, Key: example.Key, Why: example.Key != ""}
}

// OpenExample replaces the work with an example.
func (s *Session) OpenExample(example api.Example) {
	own := !s.work.Example && !s.IsEmpty()
	work, view := ExampleWork(example)
	s.Replace("Open an example", work, view)
	if own {
		s.toastWithUndo("An example has taken the place of your layers")
	}
}

// StartEmpty replaces the work with none.
func (s *Session) StartEmpty() {
	own := !s.work.Example && !s.IsEmpty()
	s.Replace("Start empty", Work{Stack: &stack.Stack{Dialect: s.summary.Dialect}, Chosen: s.work.Chosen}, View{})
	if own {
		s.toastWithUndo("Removed all layers")
	}
}

// IsEmpty reports whether the stack has no sources.
func (s *Session) IsEmpty() bool { return len(s.work.Stack.Sources) == 0 }

// AddBlank adds an empty layer of a kind of source under a free name, and opens it.
func (s *Session) AddBlank(kind, name string) {
	name = freeName(s.Work().Stack, name)
	s.addSource(stack.Source{Kind: kind, Value: name}, func(next *stack.Stack) { next.SetText(name, "") })
}

// AddTemplate adds a bundled config on top, and opens it.
func (s *Session) AddTemplate(template api.Template) {
	s.addSource(stack.Source{Kind: stack.Config, Value: template.Name}, func(next *stack.Stack) {
		if template.Dialect != "" && (!s.work.Chosen || len(next.Sources) == 0) {
			next.Dialect = template.Dialect
		}
	})
}

func (s *Session) addSource(source stack.Source, prepare func(*stack.Stack)) {
	s.changeWork("Add "+source.Value, func(work *Work) {
		prepare(work.Stack)
		work.Stack.Sources = append(work.Stack.Sources, source)
		work.Example = false
		rebase(work)
	})
	s.Jump(api.Place{File: source.Value})
}

// AddSettings opens the layer of command-line settings, adding it if there is none.
func (s *Session) AddSettings() {
	if !slices.ContainsFunc(s.work.Stack.Sources, func(source stack.Source) bool { return source.Kind == stack.Set }) {
		s.Change("Add the command line", func(next *stack.Stack) {
			next.Sources = append(next.Sources, stack.Source{Kind: stack.Set})
		})
	}
	// Only the engine knows what it calls that layer.
	s.WhenAnswered(func() {
		index := slices.IndexFunc(s.summary.Layers, func(layer api.Layer) bool { return layer.Origin == api.FromSettings })
		s.Jump(api.Place{File: s.Layer(index).Name})
	})
}

// rebase counts what was just added as loaded, so that Diff goes on showing edits only.
func rebase(work *Work) {
	loaded := work.Stack.Clone()
	for name := range loaded.Files {
		if text := work.Baseline.Files[name]; text != nil {
			loaded.Files[name] = text
		}
	}
	for _, source := range work.Baseline.Sources {
		if _, wasFile := work.Baseline.Files[source.Value]; !wasFile {
			delete(loaded.Files, source.Value) // the copy of a template is an edit
		}
	}
	work.Baseline = loaded
}

// Paste makes a layer of a text, as the dialect sees fit. A saved stack replaces the work.
func (s *Session) Paste(text string) {
	s.Dismiss(noticeRefused)
	if strings.TrimSpace(text) == "" || s.OpenLink(text) || s.openSaved("The pasted text", text) {
		return
	}
	if err := stack.CheckText(text); err != nil {
		s.refuse([]string{"The pasted text " + err.Reason + "."})
		return
	}
	s.adopt("Paste", Target{}, func(*stack.Stack) api.AddQuery { return api.AddQuery{Paste: text} })
}

// openSaved reports whether the text is a saved stack, and if so opens it.
func (s *Session) openSaved(name, text string) bool {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return false
	}
	saved, err := stack.Parse(text)
	switch {
	case errors.Is(err, stack.ErrNotStack):
		return false
	case err != nil:
		s.refuse([]string{name + ": " + err.Error() + "."})
	default:
		s.Replace("Open a saved stack", Work{Stack: saved, Chosen: true}, View{})
		s.toastWithUndo("Opened a saved stack")
	}
	return true
}

// MoveToScope puts a layer's file into another of the dialect's slots.
func (s *Session) MoveToScope(layer api.Layer, scope string) {
	s.work.Example = false
	s.adopt("Move "+layer.Label, Target{Scope: scope}, func(*stack.Stack) api.AddQuery {
		return api.AddQuery{Paths: []string{layer.Path}}
	})
}
