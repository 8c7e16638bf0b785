package chart

import (
	"slices"

	"github.com/confblame/confblame/core/check"
)

// UsedTwice is the code of the one place where confblame does not follow Helm.
var UsedTwice = &check.Code{Name: "used-twice", Meaning: "Helm lets two uses of one subchart disturb each other's dependencies, so its result may differ from the one shown."}

// CheckRepeats warns of the dependencies that Helm rewrites in one use of a chart and then reads again in
// the next. Helm 4 works on a copy for each declared subchart, which sharesDeclared denies, as for Helm 3.
func (c *Chart) CheckRepeats(sharesDeclared bool) []check.Problem {
	var problems []check.Problem
	var walk func(parent *Chart, parentRepeats bool)
	walk = func(parent *Chart, parentRepeats bool) {
		for _, sub := range parent.Subcharts {
			repeats := slices.ContainsFunc(parent.Subcharts, func(other *Chart) bool { return other != sub && other.Folder == sub.Folder })
			isDeclared := parent.Chooses && slices.ContainsFunc(parent.Dependencies, func(d Dependency) bool { return d.admits(sub.Folder) })
			for _, d := range sub.Dependencies {
				isRewritten, canGo := d.Key != d.Name || d.Imports != nil, d.Conditions != nil || d.Tags != nil
				if isRewritten && sharesDeclared && (repeats || parentRepeats) || (isRewritten || canGo) && parentRepeats && !isDeclared {
					problems = append(problems, check.At(d.Node, check.Warning, UsedTwice, "Helm may follow this entry in only one use of `"+sub.Name+"`",
						"The chart is used more than once, and Helm changes the entry as it reads it. The result here follows it each time, so check it with `helm template`."))
				}
			}
			walk(sub, parentRepeats || repeats)
		}
	}
	if c != nil {
		walk(c, false)
	}
	return problems
}
