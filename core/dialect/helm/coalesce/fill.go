package coalesce

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/tree"
)

// Global is the key whose entries each chart hands down to its subcharts.
const Global = "global"

// part is a chart as one pass sees it.
type part struct {
	*chart.Chart
	key      string
	defaults *tree.Node
	subs     []*part
	// declared are its enabled dependencies.
	declared []chart.Dependency
}

// fill puts a chart's defaults below v, then those of its subcharts. It mirrors coalesce of Helm 4.2.
func (m *merger) fill(p *part, v *value, keepNulls bool) {
	defaults := &value{node: p.defaults}
	for key, lower := range defaults.all {
		higher := v.get(key)
		// The nulls under a subchart's key wait for that subchart's own defaults.
		keeps := keepNulls || higher.is(tree.Map) && slices.ContainsFunc(p.subs, func(sub *part) bool { return sub.key == key })
		if !keeps && !m.KeepsDefaultNulls {
			if lower.node = withoutNulls(lower.node); higher == nil && lower.is(tree.Null) {
				continue
			}
		}
		if higher.is(tree.Null) && !keeps {
			v.remove(key, lower)
		} else {
			m.putBelow(v, key, lower, keeps)
		}
	}
	v.open()
	v.orderAfter(defaults)

	for _, sub := range p.subs {
		own := v.get(sub.key)
		switch {
		case own == nil && sub.Defaults.File != nil:
			own = &value{node: sub.Defaults.WithChildren(nil).WithKey(sub.key)}
		case own == nil:
			own = made(sub.Chart, sub.Path)
		case !own.is(tree.Map):
			m.refuse(own.node, sub)
			continue
		case sub.Defaults.File != nil:
			own.node = values.Over(own.node, sub.Defaults, tree.Merged)
		}
		v.set(sub.key, own)
		m.handDown(v.get(Global), own, sub)
		m.fill(sub, own, keepNulls)
	}
}

// made returns an empty mapping that Helm makes for a subchart. It is blamed on the subchart's name.
func made(c *chart.Chart, path tree.Path) *value {
	n := &tree.Node{Kind: tree.Map, File: c.Named.File}
	for _, step := range path {
		n = &tree.Node{Kind: tree.Map, Key: step.Key, Parent: n, File: n.File, At: c.Named.At, ValueAt: c.Named.ValueAt}
	}
	return &value{node: n}
}

// putBelow gives v a lower definition of one key.
func (m *merger) putBelow(v *value, key string, lower *value, keepNulls bool) {
	switch higher := v.get(key); {
	case higher == nil:
		v.set(key, lower)
	case higher.is(tree.Map) && lower.is(tree.Map):
		m.tables(higher, lower, keepNulls)
	case higher != lower:
		v.beats(key, lower, tree.Overridden)
	}
}

// tables merges lower into higher. It mirrors coalesceTablesFullKey.
func (m *merger) tables(higher, lower *value, keepNulls bool) {
	if higher.busy || higher == lower {
		return
	}
	higher.busy, higher.node = true, values.Over(higher.node, lower.node, tree.Merged)
	for key, entry := range lower.all {
		if higher.get(key).is(tree.Null) && !keepNulls {
			higher.remove(key, entry)
		} else {
			m.putBelow(higher, key, entry, keepNulls)
		}
	}
	higher.open()
	higher.orderAfter(lower)
	// Helm 4 writes the nulls into the lower mapping too, which shows where that is an import's source.
	for key, entry := range higher.all {
		if entry.is(tree.Null) && !m.KeepsDefaultNulls {
			lower.set(key, entry)
		}
	}
	higher.busy = false
}

// handDown merges a chart's globals above those of a subchart. It mirrors coalesceGlobals, which
// copies only the first level of each: what the subchart adds further down shows in its parent too.
func (m *merger) handDown(globals, own *value, sub *part) {
	lower := own.get(Global)
	switch {
	case globals != nil && !globals.is(tree.Map), lower != nil && !lower.is(tree.Map):
		return
	case lower == nil:
		lower = made(sub.Chart, sub.Path.With(tree.Step{Key: Global}))
		own.set(Global, lower)
	}
	if globals == nil {
		return
	}
	for key, higher := range globals.all {
		if higher.is(tree.Map) {
			shallow := &value{node: higher.node, entries: map[string]*value{}}
			for key, entry := range higher.all {
				shallow.set(key, entry)
			}
			higher = shallow
		}
		entry := lower.get(key)
		if entry != nil && entry.is(tree.Map) != higher.is(tree.Map) {
			lower.beats(key, higher, tree.Ignored)
		} else if lower.set(key, higher); entry != nil {
			m.putBelow(lower, key, entry, true)
		}
	}
}

func (m *merger) refuse(n *tree.Node, sub *part) {
	problem := check.At(n, check.Error, check.WrongType, "`"+sub.key+"` is "+check.WithArticle(n.Kind.String())+", not a mapping",
		"It is the key of a subchart, so Helm stops with a type mismatch. Only the subchart's condition or tags switch it off.")
	problem.Refused, problem.OnValue, problem.Label = true, true, "not a mapping"
	m.Problems = append(m.Problems, problem)
}
