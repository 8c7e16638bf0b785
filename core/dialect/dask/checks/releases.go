package checks

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// ofOtherRelease restates the problem of an unknown key that another release reads, and reports whether one does.
func (c layerChecker) ofOtherRelease(problem *check.Problem) bool {
	n, dotted := problem.Node, problem.Path.Dotted()
	version, isNewer := c.dask.OtherReader(dotted)
	if version == "" || problem.Code == check.DottedKey {
		return false
	}
	// A mapping whose keys the other release does not know either is more likely a slip, as `optimizations` is.
	if problem.Meant != nil && n.Kind == tree.Map && !slices.ContainsFunc(n.Children, func(key *tree.Node) bool {
		reader, _ := c.dask.OtherReader(dotted + "." + key.Key)
		return reader != ""
	}) {
		return false
	}
	if isNewer {
		*problem = check.At(n, check.Error, check.UnknownKey, "`"+n.Key+"` came in Dask "+version,
			"Dask "+c.dask.Version+" never reads it."+c.olderNames(n, dotted))
		problem.Label = "needs " + version
	} else {
		*problem = check.At(n, check.Error, check.RemovedKey, "`"+n.Key+"` was removed from Dask", "The last release that reads it is "+version+".")
		problem.Label = "removed key"
	}
	problem.Editor, problem.NoVersionNote = c.editor, true
	problem.OfferRemoval(false)
	return true
}

// olderNames returns a sentence for each key in an entry that the release knows by an earlier name.
func (c layerChecker) olderNames(n *tree.Node, dotted string) (sentences string) {
	newest := release.Newest
	for _, r := range slices.Concat(newest.LayerRenames, newest.LateRenames) {
		current := newest.CurrentName(r.New)
		below, isBelow := strings.CutPrefix(current, check.Hyphenated(dotted)+".")
		if (current == check.Hyphenated(dotted) || isBelow && release.LookUp(n, below) != nil) && c.dask.IsKnown(release.PathOf(r.Old)) {
			sentences += " Its name for `" + current + "` is `" + r.Old + "`."
		}
	}
	return sentences
}

// unmovedOldKey is the problem of an old name that the release renames only where a variable's name spells it.
func (c layerChecker) unmovedOldKey(entry *tree.Node, current string) check.Problem {
	problem := oldKey(c.dask, entry, current, "Dask "+c.dask.Version+" does not move this old name, and never reads it.", true, c.editor)
	problem.Severity, problem.Code = check.Error, check.RemovedKey
	return problem
}

// checkEmptied reports each heading with nothing below it that drops the keys of lower layers.
func (c *stackChecker) checkEmptied(entry *tree.Node) (found bool) {
	heading, lower := entry, entry.History
	if len(lower) > 0 && lower[0].Fate == tree.Ignored { // the default mapping has taken its place
		heading, lower = lower[0].Node, lower[1:]
	}
	if heading.Kind != tree.Null || heading.Raw != "" || len(lower) == 0 || lower[0].Fate != tree.Overridden {
		return false
	}
	dropped := lower[0].Node
	if dropped.Kind != tree.Map || dropped.IsLeaf() || c.isDefault(dropped) {
		return false
	}
	c.warn(heading, EmptyHeading, "drops lower keys", "`"+heading.Key+"` has nothing below it",
		"It is null, which in Dask "+c.dask.Version+" drops all that "+c.source(dropped)+" sets there. If that is meant, write `null`.").OfferRemoval(false)
	return true
}

// checkWords reports each `false` or `null` in a variable that the release leaves as text. Where
// a value's rule has refused that text, its advice to write the same word gives way to the cause.
func (c *stackChecker) checkWords() {
	if c.dask.BooleanWords {
		return
	}
	refused := map[*tree.Node]int{}
	for i, problem := range c.Problems {
		refused[problem.Node] = i
	}
	for _, variables := range c.environments() {
		editor := c.layers[variables.File].env
		for n := range variables.All() {
			if n.Kind != tree.String || n.Has(tree.Quoted) {
				continue
			}
			meant, _ := python.Interpret(n.Text)
			if !meant.Is(tree.Null) && !meant.Is(tree.Bool) || !editor.IsInName(n) {
				continue
			}
			i, isRefused := refused[n.Written()]
			if !isRefused {
				if !python.IsEmpty(meant) || !c.dask.IsKnown(n.WrittenPath()) {
					continue // any text counts as true, and a free-form mapping may want text
				}
				i = len(c.Problems)
				c.warnOfValue(n, check.ReadAs, "read as text", "", "")
			}
			problem, word := &c.Problems[i], python.Str(meant)
			problem.Title = "`" + n.Text + "` is read as text"
			if python.IsFalse(meant) {
				problem.Title += ", which counts as true"
			}
			problem.Detail = "In a variable, Dask " + c.dask.Version + " takes only `" + word + "` for that."
			problem.Suggestion = word
			problem.Offer("Change to `"+word+"`", isRefused || meant.Kind == tree.Bool, func() []edit.Edit {
				return editor.SetValue(n, python.YAML.Write(meant))
			})
		}
	}
}
