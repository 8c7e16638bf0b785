package spack

import (
	"iter"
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
	all, general := root.Get("packages").Get("all"), map[string][]rule{}
	latest := &findings{ofPackage: map[checked][]check.Problem{}}
	for _, key := range ruleKeys {
		general[key] = parseRules(all.Get(key))
		latest.general += key + fingerprint(general[key])
	}
	earlier, _ := (*r.Memo).(*findings)
	if *r.Memo = latest; earlier == nil || earlier.general != latest.general {
		earlier = &findings{}
	}
	for _, entry := range root.Get("packages").Entries() {
		this := checked{entry, entry != all && all.Get("providers").Get(entry.Key) == nil}
		problems, isKnown := earlier.ofPackage[this]
		if !isKnown {
			problems = this.check(general)
		}
		latest.ofPackage[this], c.Problems = problems, append(c.Problems, problems...)
	}
	return tool.Project.UnwrapPaths(c.Problems)
}

// findings keeps each package's problems from one key press to the next, since reading all
// specs of a large site takes longer than a frame. They hold while the rules of `all` are the same.
type findings struct {
	general   string
	ofPackage map[checked][]check.Problem
}

// checked is a merged entry of `packages`. It may hide the rules of `all` unless it is that, or has providers there.
type checked struct {
	entry   *tree.Node
	mayHide bool
}

func (p checked) check(general map[string][]rule) []check.Problem {
	c := tool.NewChecker()
	for _, own := range p.entry.Entries() {
		if !slices.Contains(ruleKeys, own.Key) {
			continue
		}
		if checkReplaced(c, own); p.mayHide && general[own.Key] != nil && !isVirtual(nil, p.entry.Key) {
			checkHidden(c, p.entry.Key, own, general[own.Key])
		}
	}
	checkVariants(c, p.entry.Get("variants"))
	checkExternals(c, p.entry)
	return c.Problems
}

// fingerprint spells all that a problem can say of some rules.
func fingerprint(rules []rule) string {
	var text []byte
	for _, rule := range rules {
		text = report.AppendJSON(append(text, scoped.PlaceOf(rule.Node)...), rule.Node)
	}
	return string(text)
}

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
					"Lists join, so the items of "+scoped.PlaceOf(kept)+" stay. Write "+check.AsCode(list.Key+":: []")+" to drop them.")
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

// listLosses names the first few lost constraints, each with the file that asks for it. It is "" if none is lost.
func listLosses(losses iter.Seq[loss]) string {
	var files []loss
	var more []string
	room := scoped.ShortList
	for lost := range losses {
		named := lost.texts[:min(len(lost.texts), room)]
		if last := len(files) - 1; last >= 0 && files[last].rule.File == lost.rule.File {
			files[last].texts = append(files[last].texts, named...)
		} else if room > 0 {
			files = append(files, loss{lost.rule, named})
		}
		if room -= len(lost.texts); room < 0 {
			more = []string{"more"}
			break
		}
	}
	var parts []string
	for _, file := range files {
		parts = append(parts, check.CodeSeries(file.texts, "and")+" from "+scoped.PlaceOf(file.rule.Node))
	}
	return check.Series(append(parts, more...), "and")
}

// checkReplaced warns where a string, or a list over one, loses what the lower scopes ask for.
func checkReplaced(c *shape.Checker, n *tree.Node) {
	definitions := tree.AppendHistory(nil, n, tree.InEffect)
	first := slices.IndexFunc(definitions, func(d tree.Definition) bool { return d.Fate.Lost() })
	if first < 0 || definitions[first].Fate != tree.Overridden || definitions[first].Node.File == definitions[first-1].Node.File {
		return
	}
	// A replaced list takes with it the lower lists that had joined it.
	lower := parseRules(definitions[first].Node)
	for rest := definitions[first:]; len(rest) > 1 && rest[0].Node.Is(tree.List) && !rest[0].Node.Has(tree.Override) && rest[1].Node.Is(tree.List); rest = rest[1:] {
		lower = append(lower, parseRules(rest[1].Node)...)
	}
	if lost := listLosses(lostFrom(lower, n)); lost != "" {
		problem := c.Report(shape.Never, definitions[first-1].Node, replacedSpec, check.AsCode(n.Key)+" replaces the lower value",
			"Only lists join across scopes, so "+lost+" will not apply. Write both as lists, or use `::` if you mean to replace it.")
		problem.Label = "replaces, not joins"
		offerOverride(problem, "Replace with `::`")
	}
}

func checkHidden(c *shape.Checker, name string, own *tree.Node, general []rule) {
	if isEmpty(own) {
		return
	}
	losses := lostFrom(general, own)
	lost := listLosses(losses)
	if lost == "" {
		return
	}
	problem := c.Report(shape.Never, own, hidesAll, "The "+check.AsCode(own.Key)+" of "+check.AsCode(name)+" hides that of `all`",
		"Spack never combines the two, so "+lost+" will not apply. Repeat here what the package has and should keep.")
	problem.Label = "hides all"
	if written := own.Written(); written.File.Name != scoped.SettingsName {
		problem.Offer("Repeat what `all` asks for", false, func() []edit.Edit { return repeat(written, losses) })
	}
}

// maxRepeated bounds the rules that a fix copies, since every package may need the same ones.
const maxRepeated = 30

// repeat adds what is lost to a package's own value. It leaves out what the package has chosen otherwise.
func repeat(own *tree.Node, losses iter.Seq[loss]) []edit.Edit {
	write := func(text string) string { return Syntax.Write(&tree.Node{Text: text}) }
	var specs, items []string
	for lost := range losses {
		if !lost.rule.Is(tree.String) || len(specs) == maxRepeated {
			return nil
		}
		spec := strings.Join(lost.texts, " ")
		// A part of a conflict would rule out more than the whole does.
		if own.Key == "conflict" || len(lost.texts) == len(lost.rule.constraints) {
			spec = lost.rule.Text
		}
		specs, items = append(specs, spec), append(items, write(spec))
	}
	switch {
	case !own.Is(tree.String):
		return edit.AppendItems(own, items)
	case own.Key == "variants":
		return edit.SetValue(own, write(own.Text+" "+strings.Join(specs, " ")))
	}
	return edit.SetValue(own, "["+write(own.Text)+", "+strings.Join(items, ", ")+"]")
}

// checkVariants mirrors preferred_variants, which parses the joined list as one spec.
func checkVariants(c *shape.Checker, variants *tree.Node) {
	first := map[string]*tree.Node{}
	for _, rule := range parseRules(variants) {
		for _, variant := range rule.constraints {
			earlier := first[variant.topic]
			if earlier == nil || !variant.isVariant() || slices.Contains(compilerFlags, variant.topic) {
				first[variant.topic] = rule.Node
				continue
			}
			at, detail := earlier.Written(), "Spack fails when it reads them as one spec."
			if at.Parent.Is(tree.List) {
				at = at.Parent
			}
			if earlier.File != rule.File {
				detail = "The list joins that of " + scoped.PlaceOf(rule.Node) + ", and Spack fails when it reads both as one spec. Use `::` to replace the lower one."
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
