package session

import (
	"cmp"
	"maps"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// ChooseDialect switches the dialect and keeps every layer.
func (s *Session) ChooseDialect(name string) {
	s.changeWork("Switch to "+s.DialectNamed(name).Title, func(work *content.Work) {
		s.setDialect(work, name)
		work.Chosen, work.Stack.Unsure = true, false
	})
}

// ChooseVersion applies the rules of another release of the tool.
func (s *Session) ChooseVersion(version string) {
	s.changeWork("Switch to "+s.Dialect().Title+" "+version, func(work *content.Work) {
		work.Chosen, work.Stack.Dialect, work.Stack.ToolVersion = true, s.summary.Dialect, version
	})
}

// ChooseContext shows the result as one of the summary's contexts sees it, or with "" as none does.
func (s *Session) ChooseContext(name string) {
	if context := s.Dialect().Context; context != nil {
		s.Change("Choose the "+context.Noun, func(next *stack.Stack) { next.SetOption(context.Name, name) })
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
	draft.ChooseStack(name)
	s.advance("Show "+name, draft)
}

// setDialect parks the options that belong to the dialect being left, and brings back those of the next.
func (s *Session) setDialect(work *content.Work, name string) {
	in := work.Stack
	if in.Dialect == name {
		return
	}
	carry := func(to, from *stack.Stack) {
		to.Dialect, to.Defaults, to.ToolVersion, to.Options = from.Dialect, from.Defaults, from.ToolVersion, maps.Clone(from.Options)
	}
	left := &stack.Stack{}
	if carry(left, in); left.Dialect != "" && !left.Equal(s.emptyStack(left.Dialect)) {
		work.Parked[left.Dialect] = left
	}
	carry(in, cmp.Or(work.Parked[name], s.emptyStack(name)))
	delete(work.Parked, name)
}

// emptyStack returns a dialect's stack as the page starts it: with the newest rules, and
// the tool's defaults underneath, which a command line may have to ask for.
func (s *Session) emptyStack(name string) *stack.Stack {
	dialect := s.DialectNamed(name)
	empty := &stack.Stack{Dialect: name, ToolVersion: dialect.Version}
	if dialect.Defaults != "" && !dialect.DefaultsOn {
		empty.Defaults = new(true)
	}
	return empty
}

// undecide leaves the dialect to the engine. The page's habit of defaults must not sway it.
func undecide(in *stack.Stack) { in.Dialect, in.ToolVersion, in.Defaults = "", "", nil }

// settleDialect records the version of a dialect that the engine chose, and switches on its
// defaults. That completes the choice, so it is no action of its own.
func (s *Session) settleDialect() {
	in, defaults := s.work.Stack, s.emptyStack(s.summary.Dialect).Defaults
	if in.Dialect != "" || defaults == nil && s.summary.ToolVersion == "" || s.host.ReadOnly {
		return
	}
	s.work.Stack = in.Clone()
	s.work.Stack.Dialect, s.work.Stack.ToolVersion = s.summary.Dialect, s.summary.ToolVersion
	s.work.Stack.Defaults = cmp.Or(in.Defaults, defaults)
	s.work.FollowOptions()
	s.changed()
	s.notify(OnStack)
}

// AllKeys reports whether the result shows the defaults that no layer touches.
func (s *Session) AllKeys() bool { return s.allKeys }

// ShowAllKeys sets what AllKeys returns.
func (s *Session) ShowAllKeys(all bool) { s.allKeys = all }

// Exported returns the stack whose result a download holds. Unless all keys are shown, it lacks
// the defaults that only the page puts underneath: a config file that held them would pin them.
func (s *Session) Exported() *stack.Stack {
	in := s.current().Stack
	if !s.allKeys && !s.Dialect().DefaultsOn {
		in = in.Clone()
		in.Defaults = nil
	}
	return in
}
