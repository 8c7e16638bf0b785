package experiment

import (
	"slices"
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

// Names lists the experiments of the merged scopes.
func Names(r *dialect.Result) []string {
	var names []string
	for e := range topOf(r.Base).experiments {
		names = append(names, e.name())
	}
	return names
}

// chosen returns the experiment that the stack names, or nil.
func chosen(r *dialect.Result) levels {
	if name := r.Stack.Option(Flag); name != "" {
		for e := range topOf(r.Base).experiments {
			if strings.HasSuffix(name, e[Own].Key) && e.name() == name {
				return e
			}
		}
	}
	return nil
}

// Apply returns the tree that the chosen experiment sees, or the merged scopes if there is none.
func Apply(r *dialect.Result) (*tree.Node, []check.Problem) {
	if r.Stack.Option(Flag) == "" {
		return r.Base, nil
	}
	e := chosen(r)
	if e == nil {
		return r.Base, []check.Problem{noSuchExperiment(r.Stack.Option(Flag), Names(r))}
	}
	final := r.Base
	for _, name := range Sections {
		if section := e.section(name); section != nil {
			final = final.With(section)
		}
	}
	return &tree.Node{Kind: tree.Map, Children: final.Children}, nil
}

func noSuchExperiment(name string, names []string) check.Problem {
	problem := check.Problem{Severity: check.Error, Code: Unknown, Refused: true, Title: "No experiment is called " + check.AsCode(name),
		Detail: "The name is `application.workload.experiment`, with each key as it is written."}
	problem.Suggestion, _ = check.Nearest(name, names)
	if i := slices.IndexFunc(names, func(full string) bool { return isMadeFrom(name, full) }); i >= 0 {
		problem.Suggestion = names[i]
	}
	switch {
	case len(names) == 0:
		problem.Detail = "The stack defines no experiments."
	case problem.Suggestion == "" && len(names) <= scoped.ShortList:
		problem.Detail += " The stack has " + check.CodeSeries(names, "and") + "."
	case problem.Suggestion == "":
		problem.Detail += " The first is " + check.AsCode(names[0]) + "."
	}
	return problem
}

// isMadeFrom reports whether name is the end of a full name, or looks like one with its variables filled in.
func isMadeFrom(name, full string) bool {
	fixed, _, hasVariables := strings.Cut(full, "{")
	return strings.HasSuffix(full, "."+name) || hasVariables && strings.HasPrefix(name, fixed)
}
