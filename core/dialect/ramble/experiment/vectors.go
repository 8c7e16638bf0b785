package experiment

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// UndefinedVariable is the problem of a name in a matrix or a zip.
var UndefinedVariable = &check.Code{Name: "undefined-variable", Meaning: "A matrix or a zip names a variable that the experiment does not have."}

// Ramble looks up the names in matrices and zips before an application adds
// its own variables, so the files alone tell whether they exist.

func (c *checker) matrices(e levels) {
	visit := func(matrix *tree.Node) {
		for _, name := range matrix.Items() {
			if e.entry("zips", name.Text) == nil {
				c.vector(e, name)
			}
		}
	}
	visit(e[Own].Get("matrix"))
	for _, matrix := range e[Own].Get("matrices").Items() {
		visit(matrix)
		for _, named := range matrix.Entries() {
			visit(named)
		}
	}
}

// zips are checked for one experiment only, because those of a section apply to all.
func (c *checker) zips(e levels, zips *tree.Node) {
	for _, zip := range zips.Entries() {
		for _, name := range zip.Items() {
			c.vector(e, name)
		}
	}
}

// maxSuggestions bounds the searches for a near name, each of which reads every variable.
const maxSuggestions = 20

// vector checks that a name is that of a list variable.
func (c *checker) vector(e levels, name *tree.Node) {
	if !name.Is(tree.String) || !expand.IsIdentifier(name.Text) {
		return
	}
	switch variable := e.entry("variables", name.Text); {
	case variable == nil:
		problem := c.Report(shape.AtBuild, name, UndefinedVariable, "No variable is called "+check.AsCode(name.Text),
			"A matrix or a zip takes only variables that some scope defines.")
		problem.OnValue, problem.Label = true, "undefined"
		if len(c.Problems) <= maxSuggestions {
			if nearest, _ := check.Nearest(name.Text, listNames(e)); expand.IsIdentifier(nearest) {
				problem.OfferValue(nearest, false)
			}
		}
	case variable.Kind != tree.List && !strings.Contains(variable.Text, "range"):
		c.Report(shape.AtBuild, name, check.WrongType, check.AsCode(name.Text)+" is not a list",
			"A matrix or a zip takes list variables, and "+placeOf(variable)+" makes it "+check.WithArticle(variable.Kind.String())+".").OnValue = true
	}
}

// listNames returns the list variables that an experiment sees.
func listNames(e levels) []string {
	var names []string
	for _, variable := range e.section("variables").Entries() {
		if variable.Kind == tree.List {
			names = append(names, variable.Key)
		}
	}
	return names
}

func placeOf(n *tree.Node) string { return check.AsCode(report.Source(n)) }
