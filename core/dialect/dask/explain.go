package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/startup"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func (d *follower) explain(r *dialect.Result, path tree.Path, n *tree.Node) dialect.Explanation {
	var explanation dialect.Explanation
	if key := d.Keys().Find(path); key != nil {
		explanation.About = key.About
	}
	if n == nil {
		return explanation
	}
	if layer := r.LayerOf(n); layer != nil {
		explanation.Rule = d.decidingRule(layer, path, n)
		if layer.Format == d.file {
			explanation.Actions = keepLowerItems(n)
		}
	}
	explanation.Copies = d.copies(path, n)
	return explanation
}

// decidingRule returns the sentences for a value that one of Dask's own rules decided, else "".
func (d *follower) decidingRule(layer *dialect.Layer, path tree.Path, n *tree.Node) string {
	var sentences []string
	dotted := n.WrittenPath().Dotted()
	renamedLate := release.NewName(d.LateRenames, dotted) != ""
	renamed := release.NewName(d.LayerRenames, dotted) != "" && check.Hyphenated(dotted) != check.Hyphenated(path.Dotted())
	isIgnored := func(other tree.Definition) bool { return other.Fate == tree.Ignored }
	if layer.Format == d.environment && (n.Kind != tree.Map || n.IsLeaf()) {
		sentences = append(sentences, "Set by `"+env.EditorOf(layer.Loaded).NameOf(n)+"`.")
		if !renamedLate {
			sentences = append(sentences, "The environment beats every file.")
		}
	}
	written := "It is written under its old name, `" + dotted + "`"
	switch {
	case renamedLate:
		sentences = append(sentences, written+". distributed renames that after the merge, so it beats the new name in every layer.")
	case renamed && !d.HighestFirst && layer.Format == d.file:
		sentences = append(sentences, written+". This release renames that after the merge, so it beats the new name in every layer.")
	case renamed:
		sentences = append(sentences, written+", which Dask renames in each layer before the merge.")
	case slices.ContainsFunc(n.History, isIgnored) && n.Kind != tree.Map:
		sentences = append(sentences, "In this release an empty mapping leaves a scalar or a list as it is.")
	case slices.ContainsFunc(n.History, isIgnored) && !d.HighestFirst:
		sentences = append(sentences, "A null, a scalar or a list drops what lower layers set here. Dask then puts its default mapping back.")
	case slices.ContainsFunc(n.History, isIgnored):
		sentences = append(sentences, "In Dask a mapping beats a null, a scalar or a list, even one from a higher layer.")
	case len(path) == 3 && path[0].Key == "jobqueue" && release.NewName(release.OldJobKeys(path[1].Key), path[2].Key) != "" && n.Kind != tree.Null:
		sentences = append(sentences, "This is an old name. dask-jobqueue uses it only while its successor is empty.")
	}
	return strings.Join(sentences, " ")
}

// copies returns the ways to give a key this value without a file. A mapping has
// none: dask.config.set would drop the keys of it that the stack does not show.
func (d *follower) copies(path tree.Path, n *tree.Node) []api.Copy {
	value, ok := python.Literal(n)
	inList := slices.ContainsFunc(path, func(step tree.Step) bool { return step.InList })
	if !ok || inList || n.Kind == tree.Map || len(path) == 0 || release.LookUp(d.Defaults(), path.Dotted()).Is(tree.Map) {
		return nil
	}
	var all []api.Copy
	named := 0
	for named < len(path) && env.CanBeNamed(d.Release, path[:named+1]) {
		named++
	}
	if named > 0 {
		command, _ := env.ExportCommand(path[:named], n.Under(path[named:]))
		all = append(all, api.Copy{Title: "DASK_ variable", Text: command})
	}
	if d.canBeSet(path) {
		all = append(all, api.Copy{Title: "dask.config.set", Text: "dask.config.set({" + python.Quote(path.Dotted()) + ": " + value + "})"})
	}
	return all
}

// canBeSet reports whether dask.config.set reaches a path: it renames an old
// key, splits at every dot, and fails below a default that is no mapping.
func (d *follower) canBeSet(path tree.Path) bool {
	if release.NewName(slices.Concat(d.LayerRenames, d.LateRenames), path.Dotted()) != "" {
		return false
	}
	builtIn := d.Defaults()
	for _, step := range path {
		if strings.Contains(step.Key, ".") || builtIn != nil && builtIn.Kind != tree.Map {
			return false
		}
		builtIn = release.Spelling.Entry(builtIn, step.Key)
	}
	return true
}

// keepLowerItems offers to add back what a list dropped from the one that it replaced.
func keepLowerItems(list *tree.Node) []check.Fix {
	if list.Kind != tree.List || list.Has(tree.Copied) || len(list.History) == 0 || list.History[0].Node.Kind != tree.List {
		return nil
	}
	has := map[string]bool{}
	for _, item := range list.Children {
		has[python.YAML.Write(item)] = true
	}
	var dropped []string
	for _, item := range list.History[0].Node.Children {
		if text := python.YAML.Write(item); !has[text] {
			dropped = append(dropped, text)
		}
	}
	if dropped == nil {
		return nil
	}
	return check.Offer(check.Fix{Title: "Keep the lower items", Edits: edit.AppendItems(list.Written(), dropped)})
}

// unused lists the entries that won the merge, but that Dask does not take.
func (d *follower) unused(r *dialect.Result) (all []dialect.Unused) {
	add := func(n, instead *tree.Node, rule string) {
		if n != nil && n != instead {
			all = append(all, dialect.Unused{Node: n, Instead: instead, Rule: rule})
		}
	}
	if used := release.LookUp(r.Merged, "distributed.logging"); used != nil {
		add(r.Merged.Get("logging"), used, "distributed reads only `distributed.logging` where that is set.")
	}
	for _, entry := range r.Merged.Get("jobqueue").Entries() {
		section := release.SectionOf(entry)
		for _, renamed := range release.OldJobKeys(entry.Key) {
			used := section.InUse(renamed.New)
			rule := "dask-jobqueue takes the old `" + renamed.Old + "` while `" + renamed.New + "` is empty, and ignores it otherwise."
			if add(section.Entry(renamed.New), used, rule); !section.Entry(renamed.Old).Is(tree.Null) {
				add(section.Entry(renamed.Old), used, rule)
			}
		}
	}
	if d.rulesFor(r.Stack) == d.Rules {
		startup.OverDefaultMappings(r.Merged, d.Defaults(), func(value, _ *tree.Node) {
			if d.GivesWay(value) {
				add(value, nil, "Its default is a mapping, which beats a null, a scalar or a list.")
			}
		})
	}
	return all
}
