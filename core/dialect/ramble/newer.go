package ramble

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
)

// Ramble gains about a key a month, and users run many versions. So under the newest
// rules a name that they refuse is an error only if it is a mistake in any version.

// allowingNewer returns the version with warnings for what only a later release may take.
func (v version) allowingNewer() version {
	v.AdviseChoice = spareNewChoice
	v.Advise = func(problem *check.Problem, in *shape.Shape) {
		v.advise(problem, in)
		v.spareNewKey(problem, in)
	}
	for _, format := range []*dialect.Format{v.Formats.Section, v.Formats.Included, v.Formats.Project, v.Formats.Loose} {
		checkKeys := format.Check
		format.Check = func(l *dialect.Loaded) []check.Problem { return loaderDifferences(checkKeys(l), l.Document) }
	}
	return v
}

// spareNewKey makes a warning of a key that is neither misspelt nor known under another parent.
func (v version) spareNewKey(problem *check.Problem, in *shape.Shape) {
	name := problem.Node.Key
	isLevel := in.Named("chained_experiments") != nil
	switch {
	case in.KeyStage != shape.OnLoad:
	case len(in.Keys) == 1 && in.Named("tables") != nil:
		problem.Severity, problem.Refused, problem.Detail = check.Warning, false, "In this file Ramble reads only `tables`, and passes over any other key."
	case isLevel && (v.IsSection(name) || name == "n_repeats"): // sections have spread to the levels before
		spareUnlessNear(problem, name, in.Names())
	case problem.Code != check.UnknownKey, v.IsSection(name):
	case problem.Node.Parent.Parent == nil && (len(in.Keys) == 1 || v.Shapes().Project.Named(name) != nil || v.Project.IsWrapper(name)):
	default:
		spareUnlessNear(problem, name, in.Names())
	}
}

// spareNewChoice makes a warning of a value that is none of the choices, and like none of them.
func spareNewChoice(problem *check.Problem, noticed shape.Stage, choices []string) {
	if noticed <= shape.AtBuild {
		spareUnlessNear(problem, problem.Node.Text, choices)
	}
}

func spareUnlessNear(problem *check.Problem, name string, known []string) {
	edits := 2
	if len(name) < 5 {
		edits = 1
	}
	for _, other := range known {
		if check.Distance(check.Fold(name), check.Fold(other), edits) <= edits {
			if problem.Suggestion == "" {
				problem.Suggestion = other
			}
			return
		}
	}
	problem.Severity = check.Warning
	problem.Detail += " A newer Ramble may take it, so it is merged here, but not checked."
}
