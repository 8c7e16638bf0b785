package ramble

import (
	"iter"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// experiment is an application, one of its workloads and one of that one's experiments.
type experiment [3]*tree.Node

func (e experiment) name() string { return e[0].Key + "." + e[1].Key + "." + e[2].Key }

// levelLists are the keys under which the three levels of an experiment stand.
var levelLists = [...]string{"applications", "workloads", "experiments"}

func experimentsOf(root *tree.Node) iter.Seq[experiment] {
	return func(yield func(experiment) bool) {
		for _, application := range root.Get(levelLists[0]).Entries() {
			for _, workload := range application.Get(levelLists[1]).Entries() {
				for _, own := range workload.Get(levelLists[2]).Entries() {
					if !yield(experiment{application, workload, own}) {
						return
					}
				}
			}
		}
	}
}

func experimentNames(r *dialect.Result) []string {
	var names []string
	for e := range experimentsOf(r.Base) {
		names = append(names, e.name())
	}
	return names
}

// chosen returns the experiment that the stack names.
func chosen(r *dialect.Result) (experiment, bool) {
	if name := r.Stack.Option(experimentFlag); name != "" {
		for e := range experimentsOf(r.Base) {
			if strings.HasSuffix(name, e[2].Key) && e.name() == name {
				return e, true
			}
		}
	}
	return experiment{}, false
}

// levelSections are what the levels of an experiment combine.
var levelSections = []string{
	"variables", "variants", "zips", "formatted_executables", "internals", "env_vars",
	"modifiers", "success_criteria", "tags", "chained_experiments",
}

// finish completes the merge of scopes 1 to 9 in r.Base, then applies scope 10.
func finish(r *dialect.Result) (*tree.Node, []check.Problem) {
	var problems []check.Problem
	if r.Base, problems = withSharedObjects(r); r.Stack.Option(experimentFlag) == "" {
		return r.Base, problems
	}
	e, found := chosen(r)
	if !found {
		return r.Base, append(problems, noSuchExperiment(r.Stack.Option(experimentFlag), experimentNames(r)))
	}
	final := r.Base
	for _, name := range levelSections {
		if section := e.section(r.Base, name); section != nil {
			final = final.With(section)
		}
	}
	return &tree.Node{Kind: tree.Map, Children: final.Children}, problems
}

func noSuchExperiment(name string, names []string) check.Problem {
	problem := check.Problem{Severity: check.Error, Code: unknownExperiment, Refused: true, Title: "No experiment is called " + code(name),
		Detail: "The name is `application.workload.experiment`, with each key as it is written."}
	problem.Suggestion, _ = check.Nearest(name, names)
	if i := slices.IndexFunc(names, func(full string) bool { return isMadeFrom(name, full) }); i >= 0 {
		problem.Suggestion = names[i]
	}
	switch {
	case len(names) == 0:
		problem.Detail = "The stack defines no experiments."
	case problem.Suggestion == "" && len(names) <= shortList:
		problem.Detail += " The stack has " + check.CodeSeries(names, "and") + "."
	case problem.Suggestion == "":
		problem.Detail += " The first is " + code(names[0]) + "."
	}
	return problem
}

// isMadeFrom reports whether name is the end of a full name, or looks like one with its variables filled in.
func isMadeFrom(name, full string) bool {
	fixed, _, hasVariables := strings.Cut(full, "{")
	return strings.HasSuffix(full, "."+name) || hasVariables && strings.HasPrefix(name, fixed)
}

// section returns a section as the experiment sees it, as Context.merge_context
// does, or nil if no level has anything in it.
func (e experiment) section(root *tree.Node, name string) *tree.Node {
	levels := []*tree.Node{root, e[0], e[1], e[2]}
	if name == "variables" || name == "env_vars" {
		levels = slices.Insert(levels, 0, root.Get("config"))
	}
	parts := slices.DeleteFunc(entriesNamed(levels, name), isFalsy)
	switch {
	case name == "env_vars" && (len(parts) > 0 || root.Get(name) != nil):
		return blocks(parts, root.Get(name))
	case len(parts) == 0:
		return nil
	case name == "internals":
		internals := combine(parts).WithChildren(nil)
		for _, part := range parts {
			for _, key := range []string{"custom_executables", "executables", "executable_injection"} {
				if part.Get(key) != nil && internals.Get(key) == nil {
					internals = internals.With(combine(entriesNamed(parts, key)))
				}
			}
		}
		return internals
	}
	return combine(parts)
}

// entry returns the winning entry of a section that combines by name, or nil.
func (e experiment) entry(root *tree.Node, section, name string) *tree.Node {
	for _, level := range []*tree.Node{e[2], e[1], e[0], root} {
		if found := level.Get(section).Get(name); found != nil {
			return found
		}
	}
	if section == "variables" {
		return root.Get("config").Get(section).Get(name)
	}
	return nil
}

func entriesNamed(mappings []*tree.Node, name string) []*tree.Node {
	var found []*tree.Node
	for _, mapping := range mappings {
		if entry := mapping.Get(name); entry != nil {
			found = append(found, entry)
		}
	}
	return found
}

// combine joins lists, or updates mappings by name. Parts come lowest first.
func combine(parts []*tree.Node) *tree.Node {
	result := parts[len(parts)-1]
	// Going down from the top leaves the widest mapping, the section itself, for one pass.
	for _, lower := range slices.Backward(parts[:len(parts)-1]) {
		switch {
		case lower.Kind != result.Kind:
			result = over(result, lower, tree.Overridden)
		case lower.Kind == tree.List:
			result = over(result, lower, tree.Joined).WithChildren(slices.Concat(lower.Children, result.Children))
		default:
			result = over(result, lower, tree.Merged).WithChildren(replaceByName(lower.Children, result.Children))
		}
	}
	return result
}

// over is Node.Over for a loser that may itself be merged: a history shows only what each line says.
func over(n, loser *tree.Node, fate tree.Fate) *tree.Node {
	winner := n.Over(loser, fate)
	winner.History[len(n.History)].Node = loser.Written()
	return winner
}

// replaceByName is Python's dict.update: a higher entry replaces its namesake whole, in its place.
func replaceByName(lower, higher []*tree.Node) []*tree.Node {
	unplaced := make(map[string]*tree.Node, len(higher))
	for _, entry := range higher {
		unplaced[entry.Key] = entry
	}
	entries := append(make([]*tree.Node, 0, len(lower)+len(higher)), lower...)
	for i, entry := range lower {
		if winner := unplaced[entry.Key]; winner != nil {
			entries[i] = over(winner, entry, tree.Overridden)
			delete(unplaced, entry.Key)
		}
	}
	for _, entry := range higher {
		if unplaced[entry.Key] != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// blocks returns the levels' env_vars as a list, since Ramble applies them in turn.
// The list stands at the highest of them, or else at the empty section.
func blocks(parts []*tree.Node, section *tree.Node) *tree.Node {
	items := make([]*tree.Node, len(parts))
	for i, part := range parts {
		items[i], section = part.WithKey(""), part
	}
	list := section.WithChildren(items)
	list.Kind, list.Text, list.Raw, list.History = tree.List, "", "", nil
	return list
}
