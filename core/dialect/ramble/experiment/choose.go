package experiment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/tree"
)

// Unknown is the problem of a chosen name that no experiment has.
var Unknown = &check.Code{Name: "unknown-experiment", Meaning: "The stack defines no experiment of the chosen name."}

// Flag is the option that chooses an experiment.
const Flag = "experiment"

// MaxCombinations is how many experiments are made to find a printed name. The list of names
// is made at every edit, and so has a lower limit; past it, it has only the written names.
const (
	MaxCombinations = 10_000
	maxListed       = 500
)

// Names lists each experiment as it is written, followed by the names that Ramble prints for it.
func (rules Rules) Names(r *dialect.Result) []string {
	var names []string
	m, budget := rules.memoOf(r), maxListed
	for e := range topOf(r.Base).experiments {
		written := e.name()
		if names = append(names, written); budget > 0 && strings.Contains(written, "{") {
			seen := map[string]bool{}
			for _, one := range m.render(e, &budget) {
				if !seen[one.name] {
					names, seen[one.name] = append(names, one.name), true
				}
			}
		}
	}
	return names
}

// chosen returns the experiment that the stack names. It has no levels if there is none.
func (rules Rules) chosen(r *dialect.Result) viewpoint {
	name := r.Stack.Option(Flag)
	if name == "" {
		return viewpoint{}
	}
	m := rules.memoOf(r)
	if m.name != name {
		m.name, m.chosen = name, m.find(name)
	}
	return m.chosen
}

// find looks for a name among the written ones, then among those that Ramble prints.
func (m *memo) find(name string) viewpoint {
	for e := range topOf(m.base).experiments {
		if strings.HasSuffix(name, e[Own].Key) && e.name() == name {
			return viewpoint{Rules: m.rules, levels: e, isChosen: true}
		}
	}
	budget := MaxCombinations
	for e := range topOf(m.base).experiments {
		if fixed, _, _ := strings.Cut(e.name(), "{"); !strings.HasPrefix(name, fixed) {
			continue
		}
		original := e.cutRepeat(name)
		for _, one := range m.render(e, &budget) {
			if one.name == name || one.name == original {
				return viewpoint{Rules: m.rules, levels: e, isChosen: true, items: one.items}
			}
		}
	}
	return viewpoint{}
}

// Apply returns the tree that the chosen experiment sees, or the merged scopes if none is chosen.
func (rules Rules) Apply(r *dialect.Result) (*tree.Node, []check.Problem) {
	if r.Stack.Option(Flag) == "" {
		return r.Base, nil
	}
	e := rules.chosen(r)
	if e.levels == nil {
		return &tree.Node{Kind: tree.Map}, []check.Problem{noSuchExperiment(r.Stack.Option(Flag), rules.Names(r))}
	}
	final := r.Base
	for _, name := range rules.InLevels() {
		if section := rules.section(e.levels, name); section != nil {
			final = final.With(section)
		}
	}
	if variables := final.Get("variables"); e.items != nil && variables.Is(tree.Map) {
		own := make([]*tree.Node, len(variables.Children))
		for i, variable := range variables.Children {
			own[i] = e.items.of(variable)
		}
		final = final.With(variables.WithChildren(own))
	}
	return &tree.Node{Kind: tree.Map, Children: final.Children}, nil
}

func noSuchExperiment(name string, names []string) check.Problem {
	problem := check.Problem{Severity: check.Error, Code: Unknown, Refused: true, LeavesNoResult: true, Title: "No experiment is called " + check.AsCode(name),
		Detail: "The name is `application.workload.experiment`, as Ramble prints it or as the keys are written."}
	problem.Suggestion, _ = check.Nearest(name, names)
	if i := slices.IndexFunc(names, func(full string) bool { return strings.HasSuffix(full, "."+name) }); i >= 0 {
		problem.Suggestion = names[i]
	}
	for i, written := range names {
		fixed, _, hasVariables := strings.Cut(written, "{")
		isRendered := i+1 < len(names) && strings.HasPrefix(names[i+1], fixed) && !strings.Contains(names[i+1], "{")
		if hasVariables && !isRendered && strings.HasPrefix(name, fixed) {
			problem.Suggestion = written
			problem.Detail += " A printed name is known only where the files decide it, and up to " + strconv.Itoa(MaxCombinations) + " combinations."
			break
		}
	}
	switch {
	case len(names) == 0:
		problem.Detail = "The stack defines no experiments."
	case len(names) <= scoped.ShortList:
		problem.Detail += " The stack has " + check.CodeSeries(names, "and") + "."
	case problem.Suggestion == "":
		problem.Detail += " The first is " + check.AsCode(names[0]) + "."
	}
	return problem
}
