package session

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// arrival is something on its way into the stack.
type arrival struct {
	title  string
	target Target
	// stage puts new files into a draft, and says what to ask about them.
	stage func(draft *content.Work) api.AddQuery
	// done, if it is set, runs once they are in.
	done func()
}

// adopt asks the engine which sources an arrival makes and what of it the tool reads, and
// applies that as one action. It starts again if the stack changes meanwhile.
func (s *Session) adopt(a arrival) {
	draft, revision := s.draft(), s.revision
	if a.target.joinsAsLayers() {
		s.dropExample(&draft)
	}
	before := draft.Stack.Clone()
	query := a.stage(&draft)
	query.Scope = a.target.Scope
	if reason := content.PastLimit(draft.Stack, len(query.Paste)); reason != "" {
		s.refuseAll(reason)
		return
	}
	asked := draft.Stack.Clone()
	if !draft.Chosen && a.target.Scope == "" && a.target.joinsAsLayers() {
		undecide(asked)
	}
	s.Ask(api.Request{Stack: asked, Add: &query}, func(reply api.Reply) {
		added := reply.Added
		switch {
		case revision != s.revision:
			s.adopt(a)
			return
		case added == nil:
			s.refuseAll(reply.Error)
			return
		case query.Paste != "" && !addsText(*added):
			s.refuse([]string{noVariable})
			return
		}
		s.place(added, draft, query.Paths, a.target)
		replaced := s.applyAdded(&draft, *added, query.Paste != "")
		s.screen(&draft, content.NewSince(before), func(summary *api.Summary) {
			if revision != s.revision {
				s.adopt(a)
				return
			}
			s.dropBarren(draft.Stack, summary, query.Paths)
			draft.FollowLayers(before)
			draft.Example = false
			s.arrive(a.title, draft, added.Open, replaced)
			if added.Open == "" && asked.Dialect != "" && len(query.Paths) > 0 {
				s.offerOtherDialect(asked, query, a)
			}
			if a.done != nil {
				a.done()
			}
		})
	})
}

func (s *Session) arrive(title string, draft content.Work, open, replaced string) {
	isAnother := draft.Serial != s.work.Serial
	if s.commit(title, draft); isAnother {
		s.loads++
		s.SetView(View{Tab: s.view.Tab})
	}
	if open != "" {
		s.Open(open)
	}
	if replaced != "" {
		s.toastWithUndo("That replaced the `" + replaced + "` which was there")
	}
}

func addsText(added api.Added) bool {
	for _, text := range added.Texts {
		if strings.TrimSpace(text) != "" {
			return true
		}
	}
	return len(added.Moved) > 0 || len(added.Texts) == 0 // a command brings only sources
}

// place overrules the engine's choice of sources where the user pointed at a place.
func (s *Session) place(added *api.Added, draft content.Work, paths []string, target Target) {
	old := draft.Stack.Sources
	switch {
	case target.Kind != "":
		*added = api.Added{Dialect: draft.Stack.Dialect, Sources: old, Open: paths[0]}
		for _, name := range paths {
			added.Sources = append(added.Sources, stack.Source{Kind: target.Kind, Value: name})
		}
	case target.Gap != nil && draft.Serial == s.work.Serial:
		at := s.gapIndex(*target.Gap)
		fresh := slices.DeleteFunc(slices.Clone(added.Sources), func(source stack.Source) bool { return slices.Contains(old, source) })
		if at >= 0 && len(old)+len(fresh) == len(added.Sources) {
			added.Sources = slices.Insert(old, at, fresh...)
		}
	}
}

// applyAdded returns the name of a file whose text was replaced, if any was.
func (s *Session) applyAdded(draft *content.Work, added api.Added, pasted bool) (replaced string) {
	in := draft.Stack
	s.setDialect(draft, added.Dialect)
	in.Sources = added.Sources
	if added.NoValidate {
		in.Validate = new(false)
	}
	for _, name := range slices.Sorted(maps.Keys(added.Texts)) {
		if old := in.Files[name]; pasted && old != nil && strings.TrimSpace(*old) != "" {
			replaced = name
		}
		in.SetText(name, added.Texts[name])
		draft.Identify(name, func(identity *content.Identity) { identity.Pasted = pasted })
	}
	for _, from := range slices.Sorted(maps.Keys(added.Moved)) {
		to := added.Moved[from]
		if in.Files[to] != nil {
			replaced = to
		}
		draft.Move(from, to, false)
	}
	return replaced
}

// dropBarren takes out those of the new folders that gave no file, not even a skipped one.
func (s *Session) dropBarren(from *stack.Stack, summary *api.Summary, paths []string) {
	for i, source := range slices.Backward(slices.Clone(from.Sources)) {
		isFileOfIt := func(layer api.Layer) bool { return layer.Source == i && !isFolderIn(from, layer) }
		if slices.Contains(paths, source.Value) && !slices.ContainsFunc(summary.Layers, isFileOfIt) {
			s.refuse([]string{"`" + source.Value + "` holds no config files where they are looked for. Drop the folder that they are in."})
			takeOut(from, []string{source.Value})
		}
	}
}

func takeOut(from *stack.Stack, paths []string) {
	for _, root := range paths {
		from.Sources = slices.DeleteFunc(from.Sources, func(source stack.Source) bool { return source.Value == root })
		maps.DeleteFunc(from.Files, func(name string, _ *string) bool { return content.Within(name, root) })
	}
}

// offerOtherDialect asks whether a folder that the chosen dialect has no use for is another's.
func (s *Session) offerOtherDialect(asked *stack.Stack, query api.AddQuery, again arrival) {
	alone := &stack.Stack{Files: asked.Files}
	s.Ask(api.Request{Stack: alone, Add: &query}, func(reply api.Reply) {
		if reply.Added == nil || reply.Added.Open == "" || reply.Added.Dialect == asked.Dialect {
			return
		}
		other := s.DialectNamed(reply.Added.Dialect)
		s.Notify(Notice{
			ID: noticeRefused, Text: s.Dialect().Title + " reads nothing from this folder, but it looks like " + other.Title + " config.",
			Actions: []Action{{"Switch to " + other.Title + " and add it", func() {
				s.Dismiss(noticeRefused)
				s.changeLayers("Take the folder out", func(work *content.Work) { takeOut(work.Stack, query.Paths) })
				s.ChooseDialect(other.Name)
				s.adopt(again)
			}}},
		})
	})
}

// isFolderIn reports whether a layer stands for a whole folder, as one that is skipped does.
func isFolderIn(in *stack.Stack, layer api.Layer) bool {
	_, isFile := in.Files[layer.Path]
	return !isFile && layer.Skipped != "" && content.Taken(in, layer.Path)
}
