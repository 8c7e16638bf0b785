// Package checks finds what is silently wrong in a Dask config: in each layer alone, and in the merged result.
package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/startup"
	"github.com/confblame/confblame/core/tree"
)

// layerChecker finds the problems that one layer has on its own.
type layerChecker struct {
	dask   *release.Release
	editor check.Editor
}

// File checks a YAML file.
func File(dask *release.Release, loaded *dialect.Loaded) []check.Problem {
	document, c := loaded.Document, layerChecker{dask, check.YAML}
	if document.Root == nil {
		return nil
	}
	problems := slices.Concat(check.Repeats(document), c.unknownKeys(document.Root), c.twins(document.Root, nil), c.oldKeys(document.Root), c.lookalikes(document))
	return markLasting(problems, func(*tree.File) bool { return false })
}

// Environment checks a file of variables.
func Environment(dask *release.Release, loaded *dialect.Loaded) []check.Problem {
	written, editor := loaded.Document.Root, env.EditorOf(loaded)
	c := layerChecker{dask, editor}
	problems := slices.Concat(editor.Check(dask, written, c.unknownKeys(written)), c.twins(written, nil), c.oldKeys(written))
	return markLasting(problems, func(*tree.File) bool { return true })
}

// unknownKeys reports what Dask never reads, with what only Dask can add to the reason.
func (c layerChecker) unknownKeys(root *tree.Node) []check.Problem {
	problems := c.dask.Tool(func(*tree.Node) check.Editor { return c.editor }).Check(root, c.dask.Keys())
	for i := range problems {
		switch problem := &problems[i]; {
		case c.ofOtherRelease(problem):
		case problem.Suggestion != "" && check.Hyphenated(problem.Node.Key) == check.Hyphenated(problem.Suggestion) && problem.Code == check.UnknownKey:
			problem.Title = "`" + problem.Node.Key + "` mixes `-` and `_`"
			problem.Detail = "Dask looks for a name with only hyphens or only underscores, and never reads this one."
		case len(problem.Path) == 3 && problem.Path[0].Key == "jobqueue":
			c.explainJobKey(problem)
		case problem.Meant != nil:
			problem.Fixes = c.unlessFatal(*problem)
		}
	}
	return problems
}

// unlessFatal withholds the fixes that would take a value to where it stops Dask, such as a bare `aray:` to `array:`.
func (c layerChecker) unlessFatal(problem check.Problem) func() []check.Fix {
	return func() []check.Fix {
		offered := problem
		if startup.Stops(c.dask, problem.Node.Under(problem.Meant), c.editor) {
			offered.OfferRemoval(false)
		}
		return offered.Fixes()
	}
}

// jobSynonyms are the batch systems' own words for dask-jobqueue's keys, and its own words in other sections.
var jobSynonyms = [][2]string{
	{"partition", "queue"}, {"time", "walltime"}, {"account", "project"}, {"mem", "memory"},
	{"ncpus", "cores"}, {"cpus", "cores"}, {"job-name", "name"},
}

// explainJobKey improves a problem about a key in a jobqueue section.
func (c layerChecker) explainJobKey(problem *check.Problem) {
	entry, section := problem.Node, problem.Path[:2]
	name := check.Hyphenated(entry.Key)
	var owners []string
	for _, other := range c.dask.Defaults().Get("jobqueue").Children {
		if other.Get(name) != nil && !c.dask.IsKnown(section.With(tree.Step{Key: name})) {
			owners = append(owners, other.Key)
		}
	}
	if owners != nil {
		problem.Title = "`" + section[1].Key + "` has no key `" + entry.Key + "`"
		problem.Detail = "It is a key of " + check.CodeSeries(owners, "and") + ", and Dask never reads it here."
		problem.Suggestion, problem.Meant = "", nil
		problem.OfferRemoval(false)
	}
	if problem.Suggestion == "" && release.JobDefaults(section[1].Key) == nil {
		problem.Detail += " If another package's cluster class reads it, allow the key."
	}
	for _, pair := range jobSynonyms {
		if meant := section.With(tree.Step{Key: pair[1]}); pair[0] == name && c.dask.IsKnown(meant) {
			problem.Suggestion, problem.Meant = pair[1], meant
			release.OfferMove(problem, "Rename to `"+pair[1]+"`", meant, false)
		}
	}
}

// twins appends a problem for each value that loses to its key's other spelling in the same mapping.
// Two mappings merge, and a mapping's win over an earlier value is left to the stack's checks.
func (c layerChecker) twins(mapping *tree.Node, problems []check.Problem) []check.Problem {
	var earlier map[string]*tree.Node
	if hasKeyWith(mapping, "-") && hasKeyWith(mapping, "_") {
		earlier = make(map[string]*tree.Node, len(mapping.Children))
	}
	for _, entry := range mapping.Children {
		if earlier != nil {
			if first := earlier[release.OtherSpelling(entry.Key)]; first == nil {
				earlier[entry.Key] = entry
			} else if !c.dask.HighestFirst {
				if (entry.Kind != tree.Map || first.Kind != tree.Map) && !first.Has(tree.Copied) {
					problems = append(problems, twin(entry, first, "last", c.editor))
				}
			} else if entry.Kind != tree.Map && (!entry.Has(tree.Copied) || !first.Has(tree.Copied)) {
				problems = append(problems, twin(first, entry, "first", c.editor))
			}
		}
		if entry.Kind == tree.Map {
			problems = c.twins(entry, problems)
		}
	}
	return problems
}

func hasKeyWith(mapping *tree.Node, separator string) bool {
	return slices.ContainsFunc(mapping.Children, func(n *tree.Node) bool { return strings.Contains(n.Key, separator) })
}

func twin(winner, loser *tree.Node, which string, e check.Editor) check.Problem {
	problem := check.At(loser, check.Warning, TwinSpelling, "`"+loser.Key+"` repeats `"+winner.Key+"`",
		fmt.Sprintf("To Dask they are one key, and it keeps the %s: %s from line %d.", which, check.Describe(winner.Kind, winner.Text), winner.At.Line))
	problem.Label = fmt.Sprintf("line %d wins", winner.At.Line)
	if winner.Has(tree.Copied) {
		problem.Detail += " To override what `<<` brings in, spell the key as it does."
		return problem
	}
	problem.Fixes = func() []check.Fix {
		return check.Offer(
			check.Fix{Title: "Remove this one", Safe: tree.Equal(winner, loser), Edits: e.Remove(loser.Written())},
			check.Fix{Title: fmt.Sprintf("Remove the one on line %d", winner.At.Line), Edits: e.Remove(winner.Written())},
		)
	}
	return problem
}

// oldKeys reports each old key of a layer that dask renames before the merge, or never.
func (c layerChecker) oldKeys(written *tree.Node) []check.Problem {
	var problems []check.Problem
	for _, r := range c.dask.LayerRenames {
		entry := oldEntry(written, r)
		if entry == nil {
			continue
		}
		current := c.dask.CurrentName(r.Old)
		parent, _, _ := strings.Cut(r.Old, ".")
		switch {
		case c.dask.HighestFirst || entry != release.LookUp(written, r.Old):
			problems = append(problems, oldKey(c.dask, entry, current, movedBy(r, "Dask moves it to `"+current+"`", ", over any value that this layer has there."), true, c.editor))
		case !c.dask.RenamesFiles && release.NewName(c.dask.LateRenames, parent) == "":
			problems = append(problems, c.unmovedOldKey(entry, current))
		}
	}
	return problems
}

// movedBy ends a sentence on a rename with its usual effect, unless the value is lost on the way.
func movedBy(r release.Rename, move, effect string) string {
	if r.Old == "rmm.pool-size" {
		return move + ", and distributed then moves the emptied `rmm` over that, so the value is lost."
	}
	return move + effect
}

// oldEntry finds a key that is written with a rename's old name. A variable of that name has been moved already.
func oldEntry(written *tree.Node, r release.Rename) *tree.Node {
	for _, entry := range []*tree.Node{release.LookUp(written, r.Old), release.LookUp(written, r.New)} {
		if entry != nil && check.Hyphenated(entry.WrittenPath().Dotted()) == r.Old {
			return entry
		}
	}
	return nil
}

func oldKey(dask *release.Release, entry *tree.Node, current, detail string, safe bool, e check.Editor) check.Problem {
	problem := check.At(entry, check.Warning, check.RenamedKey, "", detail)
	problem.Title = "`" + problem.Path.Dotted() + "` is now `" + current + "`"
	problem.Label, problem.Suggestion, problem.Editor = "old name", current, e
	if to := release.PathOf(current); dask.IsKnown(to) {
		release.OfferMove(&problem, "Move to `"+current+"`", to, safe)
	}
	return problem
}
