package session

import (
	"cmp"

	"github.com/confblame/confblame/core/stack"
)

// ChooseDialect switches the dialect and keeps every layer.
func (s *Session) ChooseDialect(name string) {
	s.changeWork("Switch to "+s.DialectNamed(name).Title, func(work *Work) {
		s.setDialect(work, name)
		work.Chosen, work.Stack.Unsure = true, false
	})
}

// setDialect parks the options that belong to the dialect being left, and brings back those of the next.
func (s *Session) setDialect(work *Work, name string) {
	in := work.Stack
	if in.Dialect == name {
		return
	}
	carry := func(to, from *stack.Stack) {
		to.Dialect, to.Defaults, to.Replace, to.Experiment = from.Dialect, from.Defaults, from.Replace, from.Experiment
	}
	left := &stack.Stack{}
	if carry(left, in); left.Dialect != "" && !left.Equal(s.emptyStack(left.Dialect)) {
		work.Parked[left.Dialect] = left
	}
	carry(in, cmp.Or(work.Parked[name], s.emptyStack(name)))
	delete(work.Parked, name)
}

// emptyStack returns a dialect's stack as the page starts it: with the tool's defaults
// underneath, which a command line may have to ask for.
func (s *Session) emptyStack(name string) *stack.Stack {
	empty := &stack.Stack{Dialect: name}
	if dialect := s.DialectNamed(name); dialect.Defaults != "" && !dialect.DefaultsOn {
		empty.Defaults = new(true)
	}
	return empty
}

// undecide leaves the dialect to the engine. The page's habit of defaults must not sway it.
func undecide(in *stack.Stack) { in.Dialect, in.Defaults = "", nil }

// settleDialect switches on the defaults of a dialect that the engine chose. That completes
// the choice, so it is no action of its own.
func (s *Session) settleDialect() {
	in, defaults := s.work.Stack, s.emptyStack(s.summary.Dialect).Defaults
	if in.Dialect != "" || in.Defaults != nil || defaults == nil || s.host.ReadOnly {
		return
	}
	s.work.Stack = in.Clone()
	s.work.Stack.Dialect, s.work.Stack.Defaults = s.summary.Dialect, defaults
	s.work.followOptions()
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
