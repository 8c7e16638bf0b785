package stack

// Option returns the text of a dialect's option, or "" if the stack has none.
func (s *Stack) Option(name string) string {
	text, _ := s.Options[name].(string)
	return text
}

// IsOn reports whether a dialect's switch is on.
func (s *Stack) IsOn(name string) bool { return s.Options[name] == true }

// SetOption gives an option a text or a bool. An empty text or false removes it.
func (s *Stack) SetOption(name string, value any) {
	if value == "" || value == false {
		delete(s.Options, name)
		return
	}
	if s.Options == nil {
		s.Options = map[string]any{}
	}
	s.Options[name] = value
}

// SetVar says what a name that depends on the machine stands for.
func (s *Stack) SetVar(name, value string) {
	if s.Vars == nil {
		s.Vars = map[string]string{}
	}
	s.Vars[name] = value
}
