package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
)

// Link returns a link that carries the stack, with its files and what was masked in them.
func (r *Result) Link(query api.ShareQuery) *api.Share {
	share, _ := r.link(query)
	return share
}

func (r *Result) link(query api.ShareQuery) (*api.Share, *stack.Stack) {
	s, masked := r.outgoing(query.KeepSecrets)
	link := stack.Link{Stack: s, Key: query.Key, Tab: query.Tab}
	for _, m := range masked {
		s.Masked = append(s.Masked, report.Place(m.File, m.Line))
	}
	base, _, _ := strings.Cut(query.Base, "#")
	share := &api.Share{URL: base + "#" + link.Fragment(), Files: []string{}, Masked: masked}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if s.Files[name] != nil {
			share.Files = append(share.Files, name)
		}
	}
	return share, s
}

// Share returns the link together with a report for a ticket and the equivalent command.
func (r *Result) Share(query api.ShareQuery) *api.Share {
	share, s := r.link(query)
	share.Markdown = r.engine.Resolve(s).ticketMarkdown(query.Key, share)
	share.Command = command(s, query.Key)
	return share
}
