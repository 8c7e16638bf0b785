package helm

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/coalesce"
	"github.com/confblame/confblame/core/parallel"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

var (
	typeClash   = &check.Code{Name: "type-clash", Meaning: "A mapping replaces a default that is none, or the reverse."}
	keptValue   = &check.Code{Name: "kept-value", Meaning: "A null or an empty value does not remove what it is meant to."}
	lostDefault = &check.Code{Name: "lost-default", Meaning: "A bare key or an index removes more of the chart's defaults than it seems to."}
	idleSwitch  = &check.Code{Name: "idle-switch", Meaning: "A subchart's condition or tag is no boolean, so Helm passes over it."}
	outranked   = &check.Code{Name: "outranked", Meaning: "A value loses to an earlier flag of a higher kind, or to the `global` of a parent chart."}
)

// checker finds the problems that only the merge shows.
type checker struct {
	*dialect.Result
	*model
	layerOf map[*tree.File]*dialect.Layer
	// kindAt has the kind of each line of the settings.
	kindAt   map[int32]string
	problems []check.Problem
}

func (v *version) check(r *dialect.Result) []check.Problem {
	c := &checker{Result: r, model: modelOf(r), layerOf: map[*tree.File]*dialect.Layer{}, kindAt: map[int32]string{}}
	c.prepare()
	for _, a := range c.assignments {
		c.kindAt[a.Value.At.Line] = a.Kind
	}
	for i := range r.Layers {
		c.layerOf[r.Layers[i].File] = &r.Layers[i]
	}
	tree.Walk(c.user, func(path tree.Path, n *tree.Node) bool {
		if final := r.Merged.Find(path); final != nil {
			c.clash(path, n, final)
			c.null(path, n, final)
			c.emptying(path, n, final)
			c.rank(n, final)
		}
		return n.Kind == tree.Map
	})
	c.bareKeys()
	c.settings()
	c.switches()
	c.problems = append(c.problems, c.chart.CheckRepeats(v.sharesDependencies)...)
	for sub := range c.chart.All() {
		if part := r.Merged.Find(sub.Path); !sub.Disabled && part.Is(tree.Map) {
			c.parentNulls(sub, part)
			if sub.Schema != nil {
				c.problems = append(c.problems, sub.Schema.Check(part, v.takesURNs)...)
			}
		}
	}
	c.problems = append(c.problems, c.templates.Keys(r).Check(r, c.problems)...)
	for i, p := range c.problems {
		// `--allow` cannot make Helm take a key that a schema refuses.
		c.problems[i].Refused = p.Refused || p.Severity == check.Error && p.Code.IsUnknown()
		if layer := c.layerOf[p.File]; layer == nil || layer.ReadOnly || !layer.IsYAML() {
			c.problems[i].Fixes = nil
		}
	}
	return c.problems
}

// prepare compiles the schemas and analyses the templates side by side. They are most of the time that a chart's first check takes.
func (c *checker) prepare() {
	jobs := []func(){func() { c.templates.Keys(c.Result) }}
	for sub := range c.chart.All() {
		if !sub.Disabled && sub.Schema != nil {
			jobs = append(jobs, sub.Schema.Compile)
		}
	}
	parallel.Each(len(jobs), func(i int) { jobs[i]() })
}

// warn adds a problem and returns it, to be completed at once.
func (c *checker) warn(n *tree.Node, code *check.Code, label, title, detail string) *check.Problem {
	c.problems = append(c.problems, check.At(n, check.Warning, code, title, detail))
	problem := &c.problems[len(c.problems)-1]
	problem.Label = label
	return problem
}

func (c *checker) inChart(n *tree.Node) bool {
	layer := c.layerOf[n.File]
	return layer == nil || layer.ReadOnly
}

func (c *checker) isSetting(n *tree.Node) bool {
	layer := c.layerOf[n.File]
	return layer != nil && layer.Origin == api.FromSettings
}

// defaultOf returns the highest definition that the chart has of a final entry which the user sets, or nil.
func (c *checker) defaultOf(final *tree.Node) *tree.Node {
	for _, d := range final.History {
		if c.inChart(d.Node) {
			return d.Node
		}
	}
	return nil
}

func isEmpty(n *tree.Node) bool { return n.Kind == tree.Null || n.IsLeaf() && n.Text == "" }

func (c *checker) clash(path tree.Path, n, final *tree.Node) {
	if c.chartAt(path) != nil {
		return // Helm refuses that
	}
	lower := c.defaultOf(final)
	if lower == nil || isEmpty(lower) || n.Kind == tree.Null || n.Written() != final.Written() || (n.Kind == tree.Map) == (lower.Kind == tree.Map) {
		return
	}
	if c.templates.Keys(c.Result).Takes(path, n.Kind) {
		return
	}
	c.warn(n, typeClash, "default is "+check.WithArticle(lower.Kind.String()),
		check.Subject(n)+" is "+check.WithArticle(n.Kind.String())+", but its default is "+check.WithArticle(lower.Kind.String()),
		"It replaces the default at "+report.Source(lower)+" whole, whatever Helm's log says. The templates may not expect this type.")
}

// switches reports each condition or tag of the user's that Helm passes over.
func (c *checker) switches() {
	for _, s := range c.passedOver {
		n := s.Node
		if c.inChart(n) || n.Kind == tree.Null || n.Kind == tree.Map {
			continue
		}
		problem := c.warn(n, idleSwitch, "not a boolean", check.Subject(n)+" is "+check.Describe(n.Kind, n.Text)+", not a boolean",
			"Only `true` or `false` switches the subchart `"+s.Subchart+"`. Helm passes over anything else, and a subchart that nothing switches off is on.")
		if word := strings.ToLower(n.Text); word == "true" || word == "false" {
			problem.OfferValue(word, false)
		}
	}
}

// rank reports the definitions that lose although they are written later, or nearer to their subchart.
func (c *checker) rank(n, final *tree.Node) {
	if n.Kind != tree.Map && n.Written() != final.Written() && !tree.Equal(n, final) && slices.Contains(final.WrittenPath(), tree.Step{Key: coalesce.Global}) {
		c.warn(n, outranked, "loses to global", check.Subject(n)+" loses to the `global` of a parent chart",
			"Helm hands the value at "+report.Source(final)+" down, and it beats what is set for the subchart. Set it in that `global` instead.")
	}
	if !c.isSetting(n) {
		return
	}
	for _, d := range n.History {
		if d.Fate == tree.Overridden && d.Node.File == n.File && d.Node.At.Line > n.At.Line && !tree.Equal(n, d.Node) {
			winner, loser := "--"+c.kindAt[n.At.Line], "--"+c.kindAt[d.Node.At.Line]
			c.warn(d.Node, outranked, "loses to "+winner, check.Subject(n)+" loses to an earlier `"+winner+"`",
				"Helm ranks flags by their kind before their order, so `"+winner+"` at "+report.Source(n)+" beats `"+loser+"` wherever that stands.")
		}
	}
}
