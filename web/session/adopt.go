package session

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// adopt lets stage put new files into a copy of the stack, asks the engine which
// sources they make, and applies both as one action.
func (s *Session) adopt(title string, target Target, stage func(*stack.Stack) api.AddQuery) {
	replacesExample := s.work.Example && target.Kind == ""
	staged := s.Work().Stack.Clone()
	if replacesExample {
		staged = &stack.Stack{Dialect: staged.Dialect}
	}
	query, revision := stage(staged), s.revision
	query.Scope = target.Scope
	if reason := pastLimit(staged, len(query.Paste)); reason != "" {
		s.refuse([]string{"Nothing was added: " + reason + "."})
		return
	}
	asked := staged.Clone()
	if !s.work.Chosen && target.Scope == "" {
		asked.Dialect = ""
	}
	s.Ask(api.Request{Stack: asked, Add: &query}, func(reply api.Reply) {
		switch {
		case revision != s.revision:
			s.adopt(title, target, stage)
		case reply.Added != nil && query.Paste != "" && !addsText(*reply.Added, staged):
			s.refuse([]string{"Nothing was added: none of the pasted variables is one that the tool reads."})
		case reply.Added == nil:
			s.refuse([]string{"Nothing was added: " + reply.Error + "."})
		default:
			added := *reply.Added
			s.place(&added, staged, query.Paths, target, replacesExample)
			s.applyAdded(title, staged, added, replacesExample)
			s.WhenAnswered(func() {
				if s.dropBarren(query.Paths); added.Open == "" && asked.Dialect != "" {
					s.offerOtherDialect(asked, query, func() { s.adopt(title, target, stage) })
				}
			})
		}
	})
}

func addsText(added api.Added, to *stack.Stack) bool {
	for name, text := range added.Texts {
		if old := to.Files[name]; old != nil {
			text = strings.TrimPrefix(text, *old)
		}
		if strings.TrimSpace(text) != "" {
			return true
		}
	}
	return len(added.Moved) > 0
}

// place overrules the engine's choice of sources where the user pointed at a place.
func (s *Session) place(added *api.Added, staged *stack.Stack, paths []string, target Target, alone bool) {
	switch {
	case target.Kind != "":
		*added = api.Added{Dialect: staged.Dialect, Sources: staged.Sources, Open: paths[0]}
		for _, name := range paths {
			added.Sources = append(added.Sources, stack.Source{Kind: target.Kind, Value: name})
		}
	case target.Gap != nil && !alone:
		at := s.gapIndex(*target.Gap)
		fresh := slices.DeleteFunc(slices.Clone(added.Sources), func(source stack.Source) bool {
			return slices.Contains(staged.Sources, source)
		})
		if at >= 0 && len(staged.Sources)+len(fresh) == len(added.Sources) {
			added.Sources = slices.Insert(staged.Sources, at, fresh...)
		}
	}
}

func (s *Session) applyAdded(title string, staged *stack.Stack, added api.Added, replacesExample bool) {
	replaced := ""
	s.changeWork(title, func(work *Work) {
		if replacesExample {
			*work = Work{Baseline: &stack.Stack{}, Chosen: work.Chosen}
		}
		work.Stack = staged
		staged.Dialect, staged.Sources = added.Dialect, added.Sources
		for _, from := range slices.Sorted(maps.Keys(added.Moved)) {
			to := added.Moved[from]
			if to != from && staged.Files[to] != nil {
				replaced = to
			}
			move(work, from, to)
			if file, found := s.unread[from]; found {
				s.unread[to] = file
			}
		}
		for name, text := range added.Texts {
			staged.SetText(name, text)
		}
		rebase(work)
	})
	if replacesExample {
		s.loads++
		s.SetView(View{Tab: s.view.Tab})
	}
	s.Open(added.Open)
	if replaced != "" {
		s.toastWithUndo("That replaced the `" + replaced + "` which was there")
	}
}

// dropBarren takes out those of the new folders that gave no layer, and so have no card to remove them by.
func (s *Session) dropBarren(paths []string) {
	for i, source := range slices.Backward(s.work.Stack.Sources) {
		if s.Failed() || !slices.Contains(paths, source.Value) || slices.ContainsFunc(s.summary.Layers, func(layer api.Layer) bool { return layer.Source == i }) {
			continue
		}
		s.refuse([]string{"`" + source.Value + "` holds no config files where they are looked for. Drop the folder that they are in."})
		s.work.Stack = s.work.Stack.Clone()
		takeOut(s.work.Stack, []string{source.Value})
		s.changed()
		s.notify(OnStack)
	}
}

func takeOut(from *stack.Stack, paths []string) {
	for _, root := range paths {
		from.Sources = slices.DeleteFunc(from.Sources, func(source stack.Source) bool { return source.Value == root })
		maps.DeleteFunc(from.Files, func(name string, _ *string) bool { return within(name, root) })
	}
}

// offerOtherDialect asks whether a folder that the chosen dialect has no use for is another's.
func (s *Session) offerOtherDialect(asked *stack.Stack, query api.AddQuery, addAgain func()) {
	undecided := asked.Clone()
	undecided.Dialect, undecided.Sources = "", nil
	s.Ask(api.Request{Stack: undecided, Add: &query}, func(reply api.Reply) {
		if reply.Added == nil || reply.Added.Open == "" || reply.Added.Dialect == asked.Dialect {
			return
		}
		other := s.DialectNamed(reply.Added.Dialect)
		s.Notify(Notice{
			ID: noticeRefused, Text: s.Dialect().Title + " reads nothing from this folder, but it looks like " + other.Title + " config.",
			Actions: []Action{{"Switch to " + other.Title + " and add it", func() {
				s.Dismiss(noticeRefused)
				s.Change("Take the folder out", func(next *stack.Stack) { takeOut(next, query.Paths) })
				s.ChooseDialect(other.Name)
				addAgain()
			}}},
		})
	})
}
