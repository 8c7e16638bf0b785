package unread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/dialect/helm/coalesce"
	"github.com/confblame/confblame/core/dialect/helm/templates"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// known is all that the charts say of one path in the values.
type known struct {
	reads templates.Reads
	// defaults include stand-ins, without a File, for the keys that Helm itself reads.
	defaults []*tree.Node
	rules    []rule
	// listed says that the defaults, a schema or Helm have the key, and open that nothing can be told below it.
	listed, open bool

	// chart is set at a chart's own key, and top is that of the top chart.
	chart *chart.Chart
	top   *known
	// global is set in top, once it is asked for.
	global *known
}

// rule is a part of a schema.
type rule struct{ node, root *tree.Node }

func topOf(top *chart.Chart, reads templates.Reads) *known {
	k := &known{reads: reads}
	k.top = k
	for c := range top.All() {
		k.addOwn(tree.Keys("tags"))
		for _, d := range c.Dependencies {
			for _, tag := range d.Tags {
				k.addOwn(tree.Keys("tags", tag))
			}
		}
	}
	k.enter(top)
	return k
}

func (k *known) addOwn(path tree.Path) {
	k.defaults = append(k.defaults, (&tree.Node{Kind: tree.Null}).Under(path))
}

// enter adds what a chart says of its own key.
func (k *known) enter(c *chart.Chart) {
	k.chart, k.listed, k.defaults = c, true, append(k.defaults, c.Defaults)
	if c.Schema != nil {
		if document, _ := c.Schema.Document(); document != nil && document.Root != nil {
			k.addRule(rule{document.Root, document.Root})
		}
	}
	for _, d := range c.Dependencies {
		for _, condition := range d.Conditions {
			k.addOwn(condition)
		}
		if sub := c.Subchart(d.Key); sub != nil {
			for _, imported := range d.Imports {
				if values := sub.Defaults.Find(imported.Child); values != nil {
					k.defaults = append(k.defaults, values.Under(imported.Parent))
				}
			}
		}
	}
}

// mostRules bounds the parts of the schemas that are followed for one path.
const mostRules = 200

// addRule adds a part of a schema, with those that it refers to or combines.
func (k *known) addRule(r rule) {
	if !r.node.Is(tree.Map) || slices.Contains(k.rules, r) {
		return
	}
	if len(k.rules) == mostRules {
		k.open = true
		return
	}
	k.rules = append(k.rules, r)
	for _, entry := range r.node.Children {
		switch entry.Key {
		case "$ref":
			pointer, isLocal := strings.CutPrefix(entry.Text, "#/")
			target := r.root.Find(tree.Keys(strings.Split(pointer, "/")...))
			k.open = k.open || !isLocal || target == nil
			k.addRule(rule{target, r.root})
		case "if", "then", "else":
			k.addRule(rule{entry, r.root})
		case "allOf", "anyOf", "oneOf", "dependentSchemas":
			for _, part := range entry.Children {
				k.addRule(rule{part, r.root})
			}
		}
	}
}

// lacks reports whether a chart declares a dependency that is not there, so that its keys are not known.
func lacks(c *chart.Chart, d chart.Dependency) bool {
	return !slices.ContainsFunc(c.Subcharts, func(sub *chart.Chart) bool { return sub.Name == d.Name })
}

// step returns what is known of an entry.
func (k *known) step(key string) *known {
	if k.chart != nil && key == coalesce.Global {
		if k.top.global == nil {
			k.top.global = &known{top: k.top, listed: true}
			k.top.global.addGlobals(k.top)
		}
		return k.top.global
	}
	next := k.plainStep(key)
	if k.chart == nil {
		return next
	}
	if sub := k.chart.Subchart(key); sub != nil {
		next.enter(sub)
	} else if slices.ContainsFunc(k.chart.Dependencies, func(d chart.Dependency) bool { return d.Key == key && lacks(k.chart, d) }) {
		next.open = true
	}
	return next
}

// addGlobals joins the `global` of a chart and of all below it. Helm hands globals down, and deep ones up too.
func (k *known) addGlobals(of *known) {
	own := of.plainStep(coalesce.Global)
	k.reads, k.defaults, k.rules = k.reads.Or(own.reads), append(k.defaults, own.defaults...), append(k.rules, own.rules...)
	k.open = k.open || own.open || slices.ContainsFunc(of.chart.Dependencies, func(d chart.Dependency) bool { return lacks(of.chart, d) })
	for _, sub := range of.chart.Subcharts {
		if sub.Key != coalesce.Global {
			k.addGlobals(of.step(sub.Key))
		}
	}
}

func (k *known) plainStep(key string) *known {
	next := &known{reads: k.reads.Key(key), open: k.open, top: k.top}
	for _, mapping := range k.defaults {
		if entry := mapping.Get(key); entry != nil {
			next.listed, next.defaults = true, append(next.defaults, entry)
		}
	}
	for _, r := range k.rules {
		property := r.node.Get("properties").Get(key)
		isRequired := slices.ContainsFunc(r.node.Get("required").Items(), func(name *tree.Node) bool { return name.Text == key })
		next.listed = next.listed || property != nil || isRequired
		next.addRule(rule{cmp.Or(property, r.node.Get("additionalProperties")), r.root})
		for _, patterned := range r.node.Get("patternProperties").Entries() {
			next.addRule(rule{patterned, r.root})
		}
	}
	return next
}

func (k *known) isKnown() bool { return k.listed || k.open || k.reads.IsRead() }

// names lists the entries that are known by name, those of the defaults first.
func (k *known) names() (names []string) {
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	for _, mapping := range k.defaults {
		for _, entry := range mapping.Entries() {
			add(entry.Key)
		}
	}
	if k.chart != nil {
		for _, sub := range k.chart.Subcharts {
			add(sub.Key)
		}
		add(coalesce.Global)
	}
	for _, r := range k.rules {
		for _, entry := range r.node.Get("properties").Entries() {
			add(entry.Key)
		}
	}
	for _, name := range k.reads.Names() {
		add(name)
	}
	return names
}

// about returns the first paragraph of a schema's description.
func (k *known) about() string {
	for _, r := range k.rules {
		if description := r.node.Get("description"); description.Is(tree.String) {
			first, _, _ := strings.Cut(strings.TrimSpace(description.Text), "\n\n")
			return strings.Join(strings.Fields(first), " ")
		}
	}
	return ""
}

// mostKeys bounds a shape, since a schema may refer to itself.
const mostKeys = 30_000

// shape returns the keys that are known by name, level by level.
func (k *known) shape() *shape.Shape {
	type pending struct {
		*known
		key *shape.Key
	}
	top := &shape.Key{}
	queue := []pending{{k, top}}
	for i := 0; i < len(queue); i++ {
		here := queue[i]
		names := here.names()
		if here.key.Shape = shape.Anything; len(names) == 0 || len(queue) > mostKeys {
			continue
		}
		here.key.Shape = shape.Mapping(shape.Never)
		for _, name := range names {
			next := here.step(name)
			key := &shape.Key{Name: name, About: next.about()}
			if i := slices.IndexFunc(next.defaults, func(n *tree.Node) bool { return n.File != nil && n.Key == name }); i >= 0 {
				key.Default = next.defaults[i]
			}
			here.key.Shape.Add(key)
			queue = append(queue, pending{next, key})
		}
	}
	return top.Shape
}
