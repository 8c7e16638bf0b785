// Package coalesce fills the user's values from a chart, in Helm's three passes: it chooses
// the subcharts, folds their defaults and imports into their parents', and then fills.
package coalesce

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Rules are what differs between releases.
type Rules struct {
	// KeepsDefaultNulls lets a null in a chart's values.yaml reach the templates, as in Helm 3.
	KeepsDefaultNulls bool
}

// Result is what the top chart's templates see.
type Result struct {
	// Values is a mapping, and Deleted is dialect.Result.Deleted.
	Values, Deleted *tree.Node
	// Problems are what Helm refuses.
	Problems []check.Problem
	// PassedOver are the conditions and tags that hold no boolean.
	PassedOver []Switch
}

// Switch is the value of a condition or a tag, and the key of the subchart that it is meant to switch.
type Switch struct {
	Node     *tree.Node
	Subchart string
}

type merger struct {
	Rules
	Result
	// imported counts the nodes that imports have copied.
	imported int
}

// Fill returns the final values, and marks the charts that are Disabled.
func (r Rules) Fill(top *chart.Chart, user *tree.Node) Result {
	m := &merger{Rules: r}
	chosen := m.choose(top, user)
	m.fold(chosen)
	final := &value{node: user}
	m.fill(chosen, final, false)
	m.Values, m.Deleted = final.tree(), final.deletions()
	return m.Result
}

// choose returns a chart with its enabled subcharts. It mirrors processDependencyEnabled, which at
// every depth fills the values of the top chart, and does not yet know the aliases further down.
func (m *merger) choose(c *chart.Chart, seen *tree.Node) *part {
	if !c.Chooses {
		return asStored(c, c.Key)
	}
	p, all := &part{Chart: c, key: c.Key, defaults: c.Defaults}, &value{node: seen}
	for _, sub := range c.Subcharts {
		p.subs = append(p.subs, asStored(sub, sub.Key))
	}
	m.fill(p, all, false)
	seen, p.subs = all.tree(), nil
	off := map[string]bool{}
	for _, d := range c.Dependencies {
		if off[d.Key] = !m.enables(d, c.Path, seen); !off[d.Key] {
			p.declared = append(p.declared, d)
		}
	}
	for _, sub := range c.Subcharts {
		if !off[sub.Key] {
			p.subs = append(p.subs, m.choose(sub, seen))
			continue
		}
		for below := range sub.All() {
			below.Disabled = true
		}
	}
	return p
}

// asStored returns a chart with each subchart once, under its own name.
func asStored(c *chart.Chart, key string) *part {
	p := &part{Chart: c, key: key, defaults: c.Defaults, declared: c.Dependencies}
	for _, sub := range c.Subcharts {
		if !slices.ContainsFunc(p.subs, func(other *part) bool { return other.Folder == sub.Folder }) {
			p.subs = append(p.subs, asStored(sub, sub.Name))
		}
	}
	return p
}

func (m *merger) enables(d chart.Dependency, below tree.Path, seen *tree.Node) bool {
	read := func(path tree.Path) (on, decides bool) {
		n := seen
		for _, step := range path {
			n = n.Get(step.Key)
		}
		if n != nil && n.Kind != tree.Bool {
			m.PassedOver = append(m.PassedOver, Switch{n, d.Key})
		}
		return n != nil && n.Text == "true", n.Is(tree.Bool)
	}
	for _, condition := range d.Conditions {
		if on, decides := read(slices.Concat(below, condition)); decides {
			return on
		}
	}
	enabled := true
	for _, tag := range d.Tags {
		if on, decides := read(tree.Keys("tags", tag)); decides && on {
			return true
		} else if decides {
			enabled = false
		}
	}
	return enabled
}

// fold mirrors processDependencyImportValues: a chart that declares dependencies takes in all their defaults.
func (m *merger) fold(p *part) {
	for _, sub := range p.subs {
		m.fold(sub)
	}
	if p.declared == nil {
		return
	}
	all, imports := &value{node: &tree.Node{Kind: tree.Map}}, &value{node: &tree.Node{Kind: tree.Map}}
	m.fill(p, all, true)
	for _, d := range p.declared {
		key := d.Key
		if !p.Chooses {
			key = d.Name
		}
		for _, i := range d.Imports {
			if table := all.get(key).find(i.Child); table.is(tree.Map) && m.mayImport(table, d) {
				m.tables(imports, below(i.Parent, table), true)
			}
		}
	}
	folded := &value{node: all.tree()}
	order := &value{node: folded.node}
	m.tables(folded, &value{node: imports.tree()}, true)
	order.open()
	folded.orderAfter(order)
	p.defaults = folded.tree()
}

// mayImport refuses imports that multiply past the limit on nodes.
func (m *merger) mayImport(table *value, d chart.Dependency) bool {
	if m.imported > yaml.MaxNodes {
		return false
	}
	for range table.tree().All() {
		if m.imported++; m.imported > yaml.MaxNodes {
			m.Problems = append(m.Problems, check.At(d.Node, check.Error, check.Limit, "The imports are too large", "What they copy is past the limit on nodes."))
			return false
		}
	}
	return true
}

// below returns a mapping inside a new one for each step of a path.
func below(path tree.Path, table *value) *value {
	for _, step := range slices.Backward(path) {
		parent := &value{node: table.node.Written().WithChildren(nil)}
		parent.set(step.Key, table)
		table = parent
	}
	return table
}
