package session

import "github.com/confblame/confblame/core/api"

// Comparison returns what Diff is asking about, or nil if it is not up.
func (s *Session) Comparison() *api.DiffQuery {
	var request api.Request
	for _, pane := range s.panes {
		if pane.Mounted() {
			pane.Query(&request)
		}
	}
	return request.Diff
}

// AskAside asks about a stack other than the open one. Unlike Ask, it works before any is loaded.
func (s *Session) AskAside(request api.Request, answer func(api.Reply)) {
	s.host.Ask(request, func(reply api.Reply) { s.host.Later(func() { answer(reply) }) })
}
