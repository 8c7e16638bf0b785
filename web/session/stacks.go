package session

import (
	"cmp"
	"strconv"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// openRepository reads what a repository's stacks need, which one file can tell of the next, and then replaces the work.
func (s *Session) openRepository(r *content.Repository) {
	if reason := content.PastLimit(r.Stack, 0); reason != "" {
		s.refuse([]string{"Nothing was added: " + reason + "."})
		return
	}
	s.Ask(api.Request{Stack: r.Stack, Stacks: true}, func(reply api.Reply) {
		if reply.Stacks == nil {
			s.refuse([]string{"Nothing was added: " + reply.Error + "."})
			return
		}
		s.inBackground(func() func() {
			if r.Read(reply.Stacks.Used) {
				return func() { s.openRepository(r) }
			}
			return func() { s.arriveInRepository(r, *reply.Stacks) }
		})
	})
}

func (s *Session) arriveInRepository(r *content.Repository, stacks api.Stacks) {
	reasons := r.Refusals
	for _, p := range stacks.Problems {
		reasons = append(reasons, "`"+p.File+":"+strconv.Itoa(max(p.Line, 1))+"`: "+p.WithHint())
	}
	defer s.refuse(reasons)
	if len(stacks.Named) == 0 {
		return
	}
	for _, named := range stacks.Named {
		named.Stack.Defaults = cmp.Or(named.Stack.Defaults, s.emptyStack(named.Stack.Dialect).Defaults)
	}
	own := !s.work.Example && !s.IsEmpty()
	if s.Replace("Open "+api.StacksFile, r.Work(stacks), View{}); own {
		s.toastWithUndo("The stacks of `" + api.StacksFile + "` have taken the place of your layers")
	}
}

// StackNames lists the stacks of a repository that was dropped, and names the one that is shown.
func (s *Session) StackNames() (names []string, shown string) {
	for _, named := range s.work.Stacks {
		names = append(names, named.Name)
	}
	return names, s.work.StackName
}

// NamedStack returns one of those stacks, which must not be changed, or nil.
func (s *Session) NamedStack(name string) *stack.Stack { return s.work.Named(name) }

// ChooseStack shows another of those stacks.
func (s *Session) ChooseStack(name string) {
	if name == s.work.StackName || s.NamedStack(name) == nil {
		return
	}
	draft := s.draft()
	if draft.ChooseStack(name); s.begin("Show " + name) {
		s.markEdit(&draft)
		s.install(draft)
	}
}
