package spack

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

var (
	hidesAll        = &check.Code{Name: "hides-all", Meaning: "A package's own `require`, `prefer`, `conflict` or `variants` takes the place of that of `all`."}
	droppedExternal = &check.Code{Name: "dropped-external", Meaning: "An external has no exact version, so Spack ignores it."}
	emptyList       = &check.Code{Name: "empty-list", Meaning: "An empty list without `::` keeps the items of the lower scopes."}
	replacedSpec    = &check.Code{Name: "replaced-spec", Meaning: "`variants` or `require` replaces a lower scope's value, because only lists join."}
	variantTwice    = &check.Code{Name: "variant-twice", Meaning: "The joined `variants` name one variant twice, on which Spack fails."}
)

// checkStack finds what no single layer shows. It looks at every package, whichever is chosen.
func checkStack(r *dialect.Result) []check.Problem {
	c, root := tool.NewChecker(), joinSettings(r)
	checkEmptyLists(c, root)
	all := root.Get("packages").Get("all")
	for _, entry := range root.Get("packages").Entries() {
		for _, own := range entry.Entries() {
			if !slices.Contains(ruleKeys, own.Key) {
				continue
			}
			if checkReplaced(c, own); entry != all && !isVirtual(all, entry.Key) {
				checkHidden(c, entry.Key, own, all.Get(own.Key))
			}
		}
		checkVariants(c, entry.Get("variants"))
		checkExternals(c, entry)
	}
	return tool.Project.UnwrapPaths(c.Problems)
}

func source(n *tree.Node) string { return check.AsCode(report.Source(n)) }

// checkEmptyLists goes only where scopes meet, so its cost follows their overlap.
func checkEmptyLists(c *shape.Checker, root *tree.Node) {
	tree.Walk(root, func(_ tree.Path, n *tree.Node) bool {
		if n.Kind != tree.List || len(n.History) == 0 {
			return len(n.History) > 0
		}
		var kept *tree.Node
		for _, d := range slices.Backward(tree.AppendHistory(nil, n, tree.InEffect)) {
			switch list := d.Node.Written(); {
			case d.Fate.Lost():
			case !list.IsLeaf():
				kept = list
			case kept != nil && list.File != kept.File:
				problem := c.Report(shape.Never, list, emptyList, "An empty "+check.AsCode(list.Key)+" clears nothing",
					"Lists join, so the items of "+source(kept)+" stay. Write "+check.AsCode(list.Key+":: []")+" to drop them.")
				problem.OnValue, problem.Label = true, "clears nothing"
				offerOverride(problem, "Clear with `::`")
			}
		}
		return false
	})
}

func offerOverride(problem *check.Problem, title string) {
	if n := problem.Node; n.File.Name != scoped.SettingsName {
		problem.Offer(title, false, func() []edit.Edit { return edit.MarkOverride(n) })
	}
}

// checkReplaced warns where a string, or a list over one, loses what a lower scope asks for.
func checkReplaced(c *shape.Checker, n *tree.Node) {
	above := n
	for _, d := range n.History {
		if d.Fate == tree.Overridden && d.Node.File != above.File {
			if lost := lostFrom(d.Node, n); len(lost) > 0 {
				problem := c.Report(shape.Never, above, replacedSpec, check.AsCode(n.Key)+" loses "+check.CodeSeries(lost, "and"),
					"It replaces the value of "+source(d.Node)+", because only lists join across scopes. Write both as lists, or use `::` if you mean to replace it.")
				problem.Label = "replaces, not joins"
				offerOverride(problem, "Replace with `::`")
			}
		}
		if d.Fate.Lost() {
			return
		}
		above = d.Node
	}
}

func checkHidden(c *shape.Checker, name string, own, general *tree.Node) {
	if isEmpty(own) || isEmpty(general) {
		return
	}
	lost := lostFrom(general, own)
	if len(lost) == 0 {
		return
	}
	problem := c.Report(shape.Never, own, hidesAll, "The "+check.AsCode(own.Key)+" of "+check.AsCode(name)+" hides that of `all`",
		"Spack never combines the two, so "+check.CodeSeries(lost, "and")+" from "+source(general)+" will not apply. Repeat here what the package has and should keep.")
	problem.Label = "hides all"
	if written := own.Written(); written.File.Name != scoped.SettingsName {
		problem.Offer("Repeat what `all` asks for", false, func() []edit.Edit { return repeat(general, written, lost) })
	}
}

// repeat adds the lost constraints to variants that are a string, or the rules that hold them to a list.
func repeat(general, own *tree.Node, lost []string) []edit.Edit {
	if own.Key == "variants" && own.Is(tree.String) {
		return edit.SetValue(own, Syntax.Write(&tree.Node{Text: own.Text + " " + strings.Join(lost, " ")}))
	}
	var items []string
	for _, rule := range rulesIn(general) {
		if lost := lostFrom(&tree.Node{Kind: tree.List, Children: []*tree.Node{rule}}, own); len(lost) > 0 && !rule.Is(tree.String) {
			return nil
		} else if len(lost) > 0 && own.Key == "variants" {
			items = append(items, Syntax.Write(&tree.Node{Text: strings.Join(lost, " ")}))
		} else if len(lost) > 0 {
			items = append(items, Syntax.Write(&tree.Node{Text: rule.Text}))
		}
	}
	if own.Is(tree.String) {
		return edit.SetValue(own, "["+Syntax.Write(&tree.Node{Text: own.Text})+", "+strings.Join(items, ", ")+"]")
	}
	return edit.AppendItems(own, items)
}

// checkVariants mirrors preferred_variants, which parses the joined list as one spec.
func checkVariants(c *shape.Checker, variants *tree.Node) {
	first := map[string]*tree.Node{}
	for _, rule := range rulesIn(variants) {
		for _, variant := range constraintsOf(textOf(rule)) {
			earlier := first[variant.topic]
			if earlier == nil || !variant.isVariant() || strings.HasSuffix(variant.topic, "flags") {
				first[variant.topic] = rule
				continue
			}
			at, detail := earlier.Written(), "Spack fails when it reads them as one spec."
			if at.Parent.Is(tree.List) {
				at = at.Parent
			}
			if earlier.File != rule.File {
				detail = "The list joins that of " + source(rule) + ", and Spack fails when it reads both as one spec. Use `::` to replace the lower one."
			}
			problem := c.Report(shape.Never, at, variantTwice, "`variants` sets "+check.AsCode(variant.topic)+" twice", detail)
			if problem.Label = "variant twice"; earlier.File != rule.File {
				offerOverride(problem, "Replace with `::`")
			}
		}
	}
}

func checkExternals(c *shape.Checker, entry *tree.Node) {
	for _, external := range entry.Get("externals").Items() {
		if isDropped(external) {
			problem := c.Report(shape.Never, external, droppedExternal, "The external "+check.AsCode(check.Shorten(external.Get("spec").Text))+" is ignored",
				whyDropped+" Write the one that is installed, as in "+check.AsCode(entry.Key+"@1.2.3")+".")
			problem.Label = "no exact version"
		}
	}
}
