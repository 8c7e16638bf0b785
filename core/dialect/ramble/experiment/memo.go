package experiment

import (
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// memo keeps the printed names from one key press to the next, since thousands take longer than a frame to make.
type memo struct {
	rules Rules
	base  *tree.Node
	// chosen is the experiment of this name in base.
	name   string
	chosen viewpoint
	// current has what was rendered for base, and previous for the merge before it.
	current, previous map[renderKey]*rendering
}

// renderKey is an experiment's keys as they are written, and the budget that it was given.
type renderKey struct {
	application, workload, experiment string
	budget                            int
}

// rendering is the answer of viewpoint.render, with all that it depends on.
type rendering struct {
	all        []rendered
	budgetLeft int
	own        *tree.Node
	asked      map[entryName]*tree.Node
}

func (rules Rules) memoOf(r *dialect.Result) *memo {
	m, isOurs := (*r.Memo).(*memo)
	switch {
	case !isOurs || m.rules != rules:
		m = &memo{rules: rules, base: r.Base, current: map[renderKey]*rendering{}}
	case m.base != r.Base:
		m = &memo{rules: rules, base: r.Base, current: map[renderKey]*rendering{}, previous: m.current}
	}
	*r.Memo = m
	return m
}

// render is viewpoint.render, which it calls only if something that went into the names has changed.
func (m *memo) render(e levels, budget *int) []rendered {
	if *budget <= 0 {
		return nil
	}
	key := renderKey{e[Application].Key, e[Workload].Key, e[Own].Key, *budget}
	if m.current[key] == nil {
		made := m.previous[key]
		if made == nil || !made.holdsFor(e) {
			made = &rendering{budgetLeft: *budget, asked: map[entryName]*tree.Node{}}
			made.all = viewpoint{Rules: m.rules, levels: e, asked: made.asked}.render(&made.budgetLeft)
		}
		// A reused rendering takes the new nodes too, so that it keeps no old tree alive.
		for asked := range made.asked {
			made.asked[asked] = e.entry(asked.section, asked.name)
		}
		made.own, m.current[key] = e[Own], made
	}
	*budget = m.current[key].budgetLeft
	return m.current[key].all
}

func (made *rendering) holdsFor(e levels) bool {
	for asked, n := range made.asked {
		if !isSpeltAlike(n, e.entry(asked.section, asked.name)) {
			return false
		}
	}
	return !slices.ContainsFunc([]string{"matrix", "matrices", "exclude"}, func(key string) bool {
		return !isSpeltAlike(made.own.Get(key), e[Own].Get(key))
	})
}

// isSpeltAlike is stricter than tree.Equal, because a name can show the `TRUE` that was written.
func isSpeltAlike(a, b *tree.Node) bool {
	return a == b || a != nil && b != nil && a.Kind == b.Kind && a.Key == b.Key && a.Text == b.Text && a.Raw == b.Raw &&
		slices.EqualFunc(a.Children, b.Children, isSpeltAlike)
}
