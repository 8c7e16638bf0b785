package fix

import (
	"math"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

// Fix makes the safe fixes that pass the gate, in memory, in the layers that may be
// changed. It returns the new stack and the problems that it fixed, each with the fix made.
func (r Subject) Fix(mayChange func(api.Layer) bool) (*stack.Stack, []api.Problem) {
	f := newFixer(r, math.MaxInt, func(o *offer) bool { return o.fix.Safe && mayChange(o.layer.Layer) })
	f.run()
	var fixed []api.Problem
	for _, o := range slices.Concat(f.rounds...) {
		fixed = append(fixed, o.shown())
	}
	s := f.Stack.Clone()
	s.Dialect, s.ToolVersion = r.Stack.Dialect, r.Stack.ToolVersion // if that was a guess, it still has to show
	return s, fixed
}

// fixer makes fixes in rounds, as one can uncover another, and those at one spot take a round each.
type fixer struct {
	Subject
	wants func(*offer) bool
	// asked says that the user chose the fixes, which therefore need not pass the gate.
	asked bool
	// room is how many more fixes may be made, and trials how many more stacks resolved.
	room, trials int

	rounds [][]*offer
	// refused holds the id of each fix that the gate turned down.
	refused map[string]bool
}

func newFixer(r Subject, most int, wants func(*offer) bool) *fixer {
	// Enough for some rounds, and to single out a few harmful fixes among thousands.
	const fewestTrials = 64
	bytes, counted := 0, map[string]bool{}
	for _, p := range r.Problems {
		if p.Fixes != nil && p.File != nil && !counted[p.File.Name] {
			bytes, counted[p.File.Name] = bytes+len(p.File.Text), true
		}
	}
	return &fixer{Subject: r, wants: wants, room: most, trials: trialsFor(bytes, fewestTrials), refused: map[string]bool{}}
}

func (f *fixer) run() {
	// A refused fix may be harmless once others are made, so it is tried again after them.
	for done := -1; done < len(f.rounds); clear(f.refused) {
		done = len(f.rounds)
		for batch := f.nextBatch(); len(batch) > 0; batch = f.nextBatch() {
			f.make(batch)
		}
		if len(f.refused) == 0 {
			return
		}
	}
}

// nextBatch returns wanted fixes that can be made at once. Repairs of files that
// do not load go first and alone, as the other fixes depend on what those files say.
func (f *fixer) nextBatch() []*offer {
	if f.trials <= 0 {
		return nil
	}
	offers := slices.DeleteFunc(f.offers(), func(o *offer) bool { return f.refused[o.id] || !f.wants(o) })
	if slices.ContainsFunc(offers, func(o *offer) bool { return isBroken(o.layer) }) {
		offers = slices.DeleteFunc(offers, func(o *offer) bool { return !isBroken(o.layer) })
	}
	offers = withoutClashes(offers)
	return offers[:min(len(offers), f.room)]
}

func (f *fixer) make(batch []*offer) {
	var after *view.View
	if f.trials--; f.asked {
		after = f.with(changeOf(batch))
	} else if after, batch = f.harmless(batch); after == nil {
		return
	}
	f.View, f.rounds, f.room = after, append(f.rounds, batch), f.room-len(batch)
}

// harmless returns the fixes that pass the gate together, and their result if there are any.
func (f *fixer) harmless(batch []*offer) (after *view.View, kept []*offer) {
	after, harm := f.Try(changeOf(batch))
	if harm == nil {
		return after, batch
	}
	kept = sift(nil, withoutCulprits(batch, harm.Errors), func(offers []*offer) bool {
		result, harm := f.Try(changeOf(offers))
		if harm == nil {
			after = result
		}
		return harm == nil
	}, &f.trials)
	for _, o := range batch {
		f.refused[o.id] = true
	}
	for _, o := range kept {
		delete(f.refused, o.id)
	}
	return after, kept
}

// withoutCulprits drops the fixes that leave an error at their own key. It spares a search for each.
func withoutCulprits(batch []*offer, added []*check.Problem) []*offer {
	faulty := &keyIndex{}
	for _, p := range added {
		if p.Node != nil && p.Node.IsLeaf() {
			faulty.add(keyOf(p))
		}
	}
	return slices.DeleteFunc(slices.Clone(batch), func(o *offer) bool { return slices.ContainsFunc(o.keys(), faulty.holds) })
}
