package diff

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// IsUpgrade reports whether two results follow different releases of one tool, in either order.
func IsUpgrade(baseline, v *view.View) bool {
	return baseline.Dialect.Name == v.Dialect.Name && baseline.Dialect.Version != v.Dialect.Version
}

// asUpgrade puts the lines that stop or start working before the changed values, and the changed
// defaults last. A default that only one release has is no news, since no line of the stack uses it.
func asUpgrade(baseline, v *view.View, changes []Change) []Change {
	all := slices.Concat(onlyFailing(v, baseline, api.GroupStops), onlyFailing(baseline, v, api.GroupStarts))
	if baseline.Broken != nil || v.Broken != nil {
		return all // one side lacks a layer, so its values are not the tool's
	}
	var defaults []Change
	for _, c := range withoutRenames(changes) {
		switch {
		case !isDefaultOrAbsent(baseline, c.Old) || !isDefaultOrAbsent(v, c.New):
			all = append(all, c)
		case c.Group == api.GroupChanged:
			c.Group = api.GroupDefault
			defaults = append(defaults, c)
		}
	}
	return append(all, defaults...)
}

// withoutRenames drops the values that only arrive under another key, as the tool renames their own.
func withoutRenames(changes []Change) []Change {
	type source struct {
		file string
		at   tree.Pos
	}
	sourceOf := func(n *tree.Node) source { return source{n.File.Name, n.At} }
	removed, renamed := map[source]*tree.Node{}, map[*tree.Node]bool{}
	for _, c := range changes {
		if c.Group == api.GroupRemoved {
			removed[sourceOf(c.Old)] = c.Old
		}
	}
	for _, c := range changes {
		if c.Group != api.GroupAdded {
			continue
		}
		if old := removed[sourceOf(c.New)]; old != nil && old.File.Text == c.New.File.Text && tree.Equal(old, c.New) {
			renamed[old], renamed[c.New] = true, true
		}
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return renamed[c.Old] || renamed[c.New] })
}

func isDefaultOrAbsent(v *view.View, n *tree.Node) bool {
	if n == nil {
		return true
	}
	layer := v.LayerOf(n)
	return layer != nil && layer.Origin == api.FromDefaults
}

func fails(p *check.Problem) bool { return p.Severity == check.Error || p.Fails || p.Code.IsUnknown() }

// onlyFailing lists the lines that fail in v, but not in the other result.
func onlyFailing(v, other *view.View, group string) (changes []Change) {
	for i := range v.Problems {
		p := &v.Problems[i]
		// Where a layer does not load, its other faults are unknown.
		if !fails(p) || p.File == nil || other.Broken != nil && !p.Refused || other.Troubles(p.File, p.Path, fails) {
			continue
		}
		n := p.Node
		if n == nil {
			n = &tree.Node{Kind: tree.String, Text: p.File.Line(p.At.Line), File: p.File, At: p.At}
		}
		c := Change{Group: group, Path: p.Path, New: n, Reason: p.Title}
		if group == api.GroupStarts {
			c.Old, c.New = n, nil
		}
		changes = append(changes, c)
	}
	return changes
}
