package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// Site is the public address of the page, where links lead. A build may set it.
var Site = ""

// Link returns a link that carries the stack, with its files and what was masked in them.
func (r *Result) Link(query api.ShareQuery) *api.Share {
	share, _ := r.link(query)
	return share
}

func (r *Result) link(query api.ShareQuery) (*api.Share, stack.Link) {
	results := []*Result{r}
	if query.Diff != nil {
		results = append(results, r.engine.Resolve(r.baseline(*query.Diff)))
	}
	stacks, masked := r.engine.leaving(query, results...)
	link := stack.Link{Stack: stacks[0], Key: query.Key, Tab: query.Tab}
	if len(stacks) > 1 && !stacks[1].Equal(stacks[0]) {
		link.Baseline = stacks[1]
	}
	base, _, _ := strings.Cut(query.Base, "#")
	share := &api.Share{URL: base + "#" + link.Fragment(), Files: []string{}, Masked: masked.secrets, Texts: masked.texts}
	for _, name := range slices.Sorted(maps.Keys(link.Stack.Files)) {
		if link.Stack.Files[name] != nil {
			share.Files = append(share.Files, name)
		}
	}
	return share, link
}

// Share returns the link together with a report for a ticket and the equivalent command.
func (r *Result) Share(query api.ShareQuery) *api.Share {
	share, link := r.link(query)
	share.Markdown = r.engine.Resolve(link.Stack).ticketMarkdown(query.Key, share)
	share.Command = command(link)
	return share
}
