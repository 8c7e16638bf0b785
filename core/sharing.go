package core

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/share"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

func (e *Engine) sender() share.Sender {
	plan := func(d *dialect.Dialect, s *stack.Stack, files stack.FS) *dialect.Plan {
		plan := e.plan(d, s, files)
		e.addOtherSources(plan, d)
		return plan
	}
	return share.Sender{Resolve: e.viewOf, Plan: plan, Home: e.Home, Version: Version}
}

// Link returns a link that carries the stack, with its files and what was masked in them.
func (r *Result) Link(query api.ShareQuery) *api.Share {
	link, _ := r.engine.sender().Link(query, r.withBaseline(query.Diff)...)
	return link
}

// Share returns the link together with a report for a ticket and the equivalent command.
func (r *Result) Share(query api.ShareQuery) *api.Share {
	return r.engine.sender().Share(query, r.withBaseline(query.Diff)...)
}

func (r *Result) withBaseline(diff *api.DiffQuery) []*view.View {
	if diff == nil {
		return []*view.View{r.View}
	}
	return []*view.View{r.View, r.engine.viewOf(r.baseline(*diff))}
}

// Masked returns the result with placeholders for its secrets, for output that others can read.
// Its files keep their names and lines, and it has the same problems.
func (r *Result) Masked() *Result {
	return r.engine.Resolve(r.engine.sender().Masked(r.View))
}

// MaskedWith returns the result and a baseline with the same placeholders for the same secrets,
// and a link from base that shows their difference.
func (r *Result) MaskedWith(baseline *Result, base string) (masked, maskedBaseline *Result, link string) {
	share, stacks := r.engine.sender().Link(api.ShareQuery{Base: base, Tab: "diff"}, r.View, baseline.View)
	if masked = r.engine.Resolve(stacks.Stack); stacks.Baseline == nil {
		return masked, masked, share.URL
	}
	return masked, r.engine.Resolve(stacks.Baseline), share.URL
}

// Placeholders lists the "file:line" of the values that a sender masked, as long as any placeholder is left.
func (r *Result) Placeholders() []string { return share.Placeholders(r.View) }

// outgoing returns the stack as an export carries it.
func (r *Result) outgoing(query api.ExportQuery, mask bool) *stack.Stack {
	whole := r.View
	if r.section != "" { // A name in another section may give a secret away.
		whole = r.engine.viewOf(r.Stack)
	}
	if !mask {
		return r.engine.sender().Outgoing(whole)
	}
	return r.engine.sender().MaskedOutgoing(api.ShareQuery{KeepSecrets: query.KeepSecrets, Choices: query.Choices}, whole)
}
