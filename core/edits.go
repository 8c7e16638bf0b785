package core

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/fix"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

func (e *Engine) viewOf(s *stack.Stack) *view.View { return e.Resolve(s).View }

func (r *Result) subject() fix.Subject { return fix.Subject{View: r.View, Resolve: r.engine.viewOf} }

// Fix makes the harmless fixes, in memory, in the layers that may be changed.
// It returns the new result and the problems that it fixed, each with the fix made.
func (r *Result) Fix(mayChange func(api.Layer) bool) (*Result, []api.Problem) {
	s, fixed := r.subject().Fix(mayChange)
	if fixed == nil {
		return r, nil
	}
	return r.engine.Resolve(s), fixed
}

// Review makes the chosen fixes, in memory, and lists them with those that remain.
func (r *Result) Review(query api.ReviewQuery) *api.Review { return r.subject().Review(query) }

// Minimize cuts a file down to what differs from the layers below it.
func (r *Result) Minimize(name string) (*api.Minimized, error) { return r.subject().Minimize(name) }

// Set returns the smallest edit after which a key has a value, or why there is none.
// mayChange says why a layer cannot be written, or returns nil.
func (r *Result) Set(query api.SetQuery, mayChange func(api.Layer) error) (*api.Fix, error) {
	return r.subject().Set(query, mayChange)
}
