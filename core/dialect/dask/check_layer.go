package dask

import (
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// unknownKeys reports what Dask never reads, with what only Dask can add to the reason.
func unknownKeys(root *tree.Node, e editor) []check.Problem {
	problems := UnknownKeys(root)
	for i := range problems {
		problem := &problems[i]
		switch {
		case slices.Contains(removed, check.Hyphenated(problem.Path.Dotted())) && problem.Code != check.DottedKey:
			*problem = check.At(problem.Node, check.Error, check.RemovedKey, "`"+problem.Node.Key+"` was removed from Dask",
				"Only older versions read it.")
			problem.Label, problem.Fixes = "removed key", offerRemoval(e, problem.Node, false)
		case problem.Suggestion != "" && check.Hyphenated(problem.Node.Key) == check.Hyphenated(problem.Suggestion) && problem.Code == check.UnknownKey:
			problem.Title = "`" + problem.Node.Key + "` mixes `-` and `_`"
			problem.Detail = "Dask looks for a name with only hyphens or only underscores, and never reads this one."
		case len(problem.Path) == 3 && problem.Path[0].Key == "jobqueue":
			explainJobKey(problem, e)
		case problem.Meant != nil:
			problem.Fixes = unlessFatal(*problem, e)
		}
	}
	return problems
}

// unlessFatal withholds the fixes that would take a value to where it stops Dask, such as a bare `aray:` to `array:`.
func unlessFatal(problem check.Problem, e editor) func() []check.Fix {
	return func() []check.Fix {
		if moved, _ := renameInLayer(problem.Node.Under(problem.Meant), e, false); moved == nil {
			return offerRemoval(e, problem.Node, false)()
		}
		return problem.Fixes()
	}
}

// jobSynonyms are the batch systems' own words for dask-jobqueue's keys, and its own words in other sections.
var jobSynonyms = [][2]string{
	{"partition", "queue"}, {"time", "walltime"}, {"account", "project"}, {"mem", "memory"},
	{"ncpus", "cores"}, {"cpus", "cores"}, {"job-name", "name"},
}

// explainJobKey improves a problem about a key in a jobqueue section.
func explainJobKey(problem *check.Problem, e editor) {
	entry, section := problem.Node, problem.Path[:2]
	name := check.Hyphenated(entry.Key)
	var owners []string
	for _, other := range builtInSections() {
		if other.Get(name) != nil && !isKnown(section.With(tree.Step{Key: name})) {
			owners = append(owners, other.Key)
		}
	}
	if owners != nil {
		problem.Title = "`" + section[1].Key + "` has no key `" + entry.Key + "`"
		problem.Detail = "It is a key of " + check.CodeSeries(owners, "and") + ", and Dask never reads it here."
		problem.Suggestion, problem.Meant, problem.Fixes = "", nil, offerRemoval(e, entry, false)
	}
	if problem.Suggestion == "" && defaults().Get("jobqueue").Get(section[1].Key) == nil {
		problem.Detail += " If another package's cluster class reads it, allow the key."
	}
	for _, pair := range jobSynonyms {
		if meant := section.With(tree.Step{Key: pair[1]}); pair[0] == name && isKnown(meant) {
			problem.Suggestion, problem.Meant = pair[1], meant
			problem.Fixes = func() []check.Fix {
				return check.Offer(check.Fix{Title: "Rename to `" + pair[1] + "`", Edits: e.move(entry, meant)})
			}
		}
	}
}

// twins appends a problem for each value that loses to its key's other spelling in the same mapping.
// Two mappings merge, and a mapping's win over an earlier value is left to the stack's checks.
func twins(mapping *tree.Node, e editor, problems []check.Problem) []check.Problem {
	var earlier map[string]*tree.Node
	if hasKeyWith(mapping, "-") && hasKeyWith(mapping, "_") {
		earlier = make(map[string]*tree.Node, len(mapping.Children))
	}
	for _, entry := range mapping.Children {
		if earlier != nil {
			if first := earlier[respell(entry.Key)]; first == nil {
				earlier[entry.Key] = entry
			} else if entry.Kind != tree.Map && (!entry.Has(tree.Copied) || !first.Has(tree.Copied)) {
				problems = append(problems, twin(first, entry, e))
			}
		}
		if entry.Kind == tree.Map {
			problems = twins(entry, e, problems)
		}
	}
	return problems
}

func hasKeyWith(mapping *tree.Node, separator string) bool {
	return slices.ContainsFunc(mapping.Children, func(n *tree.Node) bool { return strings.Contains(n.Key, separator) })
}

func twin(first, second *tree.Node, e editor) check.Problem {
	problem := check.At(second, check.Warning, twinSpelling, "`"+second.Key+"` repeats `"+first.Key+"`",
		fmt.Sprintf("To Dask they are one key, and it keeps the first: %s from line %d.", describe(first.Kind, first.Text), first.At.Line))
	problem.Label = fmt.Sprintf("line %d wins", first.At.Line)
	if first.Has(tree.Copied) {
		problem.Detail += " To override what `<<` brings in, spell the key as it does."
		return problem
	}
	problem.Fixes = func() []check.Fix {
		return check.Offer(
			check.Fix{Title: "Remove this one", Safe: tree.Equal(first, second), Edits: e.remove(second)},
			check.Fix{Title: fmt.Sprintf("Remove the one on line %d", first.At.Line), Edits: e.remove(first)},
		)
	}
	return problem
}

// oldKeys reports each key of a layer that dask renames before the merge.
func oldKeys(loaded *dialect.Loaded, e editor) []check.Problem {
	var problems []check.Problem
	written := loaded.Document.Root
	for _, r := range layerRenames {
		if entry := oldEntry(written, r); entry != nil {
			current := currentName(r.old)
			detail := "Dask moves it to `" + current + "`, over any value that this layer has there."
			if r.old == "rmm.pool-size" {
				detail = "Dask moves it to `" + current + "`, and distributed then moves the emptied `rmm` over that, so the value is lost."
			}
			problems = append(problems, oldKey(entry, current, detail, true, e))
		}
	}
	return problems
}

// oldEntry finds a key that is written with a rename's old name. A variable of that name has been moved already.
func oldEntry(written *tree.Node, r rename) *tree.Node {
	for _, entry := range []*tree.Node{lookUp(written, r.old), lookUp(written, r.new)} {
		if entry != nil && check.Hyphenated(entry.WrittenPath().Dotted()) == r.old {
			return entry
		}
	}
	return nil
}

func oldKey(entry *tree.Node, current, detail string, safe bool, e editor) check.Problem {
	problem := check.At(entry, check.Warning, check.RenamedKey, "", detail)
	problem.Title = "`" + problem.Path.Dotted() + "` is now `" + current + "`"
	problem.Label, problem.Suggestion, problem.Target = "old name", current, pathOf(current)
	problem.Fixes = func() []check.Fix {
		return check.Offer(check.Fix{Title: "Move to `" + current + "`", Safe: safe, Edits: e.move(entry, problem.Target)})
	}
	return problem
}
