package ramble

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/tree"
)

// Ramble looks up the names in matrices and zips before an application adds
// its own variables, so the files alone tell whether they exist.

func (c *checker) matrices(root *tree.Node) {
	for e := range experimentsOf(root) {
		visit := func(matrix *tree.Node) {
			for _, name := range matrix.Items() {
				if e.entry(root, "zips", name.Text) == nil {
					c.vector(root, e, name)
				}
			}
		}
		visit(e[2].Get("matrix"))
		for _, matrix := range e[2].Get("matrices").Items() {
			visit(matrix)
			for _, named := range matrix.Entries() {
				visit(named)
			}
		}
	}
}

// zips are checked for one experiment only, because those of a section apply to all.
func (c *checker) zips(root *tree.Node, e experiment, zips *tree.Node) {
	for _, zip := range zips.Entries() {
		for _, name := range zip.Items() {
			c.vector(root, e, name)
		}
	}
}

// maxSuggestions bounds the searches for a near name, each of which reads every variable.
const maxSuggestions = 20

// vector checks that a name is that of a list variable.
func (c *checker) vector(root *tree.Node, e experiment, name *tree.Node) {
	if !name.Is(tree.String) || !expand.IsIdentifier(name.Text) {
		return
	}
	switch variable := e.entry(root, "variables", name.Text); {
	case variable == nil:
		problem := c.Report(atBuild, name, undefinedVariable, "No variable is called "+code(name.Text),
			"A matrix or a zip takes only variables that some scope defines.")
		problem.OnValue, problem.Label = true, "undefined"
		if len(c.Problems) <= maxSuggestions {
			if nearest, _ := check.Nearest(name.Text, listNames(root, e)); expand.IsIdentifier(nearest) {
				problem.OfferValue(nearest, false)
			}
		}
	case variable.Kind != tree.List && !strings.Contains(variable.Text, "range"):
		c.Report(atBuild, name, check.WrongType, code(name.Text)+" is not a list",
			"A matrix or a zip takes list variables, and "+placeOf(variable)+" makes it "+check.WithArticle(variable.Kind.String())+".").OnValue = true
	}
}

// listNames returns the list variables that an experiment sees.
func listNames(root *tree.Node, e experiment) []string {
	var names []string
	for _, variable := range e.section(root, "variables").Entries() {
		if variable.Kind == tree.List {
			names = append(names, variable.Key)
		}
	}
	return names
}
