// Package share makes what leaves the user's machine: links, saved stacks and reports. All of
// them hold only what the answer uses and name nobody's home, and their secrets are masked.
package share

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

// Sender shares the results of one engine.
type Sender struct {
	Resolve func(*stack.Stack) *view.View
	// Plan lists a stack's layers, references and schemas without loading them.
	Plan func(*dialect.Dialect, *stack.Stack, stack.FS) *dialect.Plan
	// Home is the user's home folder, if it is known. Version is that of confblame.
	Home, Version string
}

// Link returns a link that carries a result, with its files and what was masked in them.
// A second result is the baseline of a diff.
func (e Sender) Link(query api.ShareQuery, results ...*view.View) (*api.Share, stack.Link) {
	masked := e.maskOutgoing(query, results...)
	stacks := masked.stacks
	// A key that repeats a secret has been renamed.
	link := stack.Link{Stack: stacks[0], Key: masked.table.Hide(query.Key), Tab: query.Tab}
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
func (e Sender) Share(query api.ShareQuery, results ...*view.View) *api.Share {
	share, link := e.Link(query, results...)
	if !query.LinkOnly {
		share.Markdown, share.Command = e.ticket(e.Resolve(link.Stack), link.Key, share), command(link, share.URL)
	}
	return share
}
