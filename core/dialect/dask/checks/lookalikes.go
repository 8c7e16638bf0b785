package checks

import (
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/units"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

// lookalikes reports the values that YAML reads as something else, and says what a walltime then asks for.
func (c layerChecker) lookalikes(document *yaml.Document) []check.Problem {
	problems := check.Lookalikes(document)
	for i, problem := range problems {
		n, path := problem.Node, problem.Path
		switch {
		case n.Kind == tree.String || !strings.Contains(n.Raw, ":"):
		case len(path) == 3 && path[0].Key == "jobqueue" && path[2].Key == "walltime":
			problems[i].Title = "`" + n.Raw + "` is read as the number " + n.Text
			problems[i].Detail = walltimeConsequence(path[1].Key, n)
		default:
			c.offerNumber(&problems[i])
		}
	}
	return problems
}

// offerNumber is for digits with colons anywhere but in a walltime. Dask takes the number as
// seconds and fails on the same text in quotes, so no fix is sure, and its own keys get no quotes.
func (c layerChecker) offerNumber(problem *check.Problem) {
	n, isDasks := problem.Node, c.dask.IsKnown(problem.Path)
	if isDasks {
		problem.Detail, problem.Suggestion = "YAML counts in base 60 here, and Dask gets the number. If that is meant, write the number.", n.Text
	}
	problem.Fixes = func() []check.Fix {
		number := check.Fix{Title: "Change to `" + n.Text + "`", Edits: edit.SetValue(n, n.Text)}
		if isDasks {
			return check.Offer(number)
		}
		return check.Offer(check.Fix{Title: "Quote the value", Edits: edit.Quote(n)}, number)
	}
}

func walltimeConsequence(section string, n *tree.Node) string {
	number, err := strconv.Atoi(n.Text)
	groups := strings.Count(n.Raw, ":") + 1
	const base60 = "YAML counts in base 60 here. "
	switch {
	case err != nil || number <= 0 || number > 1e7 || groups > 3:
	case section == "slurm": // which reads minutes:seconds and hours:minutes:seconds
		return "SLURM takes that as minutes: " + units.SpokenTime(number*60) + ", not " + units.SpokenTime(number) + "."
	case section == "lsf" && groups == 2:
		return base60 + "LSF takes the number as minutes, so the job gets " + units.SpokenTime(number*60) + ", as meant, but only by chance."
	case section == "lsf":
		return "LSF takes that as minutes: " + units.SpokenTime(number*60) + ", not " + units.SpokenTime(number) + ". It has no seconds: write hours:minutes, in quotes."
	case section == "oar":
		return "OAR takes that as hours: " + units.SpokenTime(number*hour) + "."
	case section == "pbs", section == "moab", section == "sge":
		return base60 + "The job script gets the number, which the batch system takes as seconds: " + units.SpokenTime(number) + "."
	}
	return base60 + "The job script gets the number, which batch systems take in different units."
}
