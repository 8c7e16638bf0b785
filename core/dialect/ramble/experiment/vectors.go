package experiment

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// UndefinedVariable is the problem of a name in a matrix or a zip.
var UndefinedVariable = &check.Code{Name: "undefined-variable", Meaning: "A matrix or a zip names a variable that the experiment does not have, or that a zip has taken."}

// Ramble looks up the names in matrices and zips before an application adds
// its own variables, so the files alone tell whether they exist.

func (c *checker) matrices(e levels) {
	for _, matrix := range matricesIn(e[Own]) {
		for _, name := range matrix.Children {
			if e.entry("zips", name.Text) == nil {
				c.vector(e, name)
				c.zipped(e, name)
			}
		}
	}
}

// matricesIn returns the lists of names that an experiment, or its `exclude`, crosses.
func matricesIn(level *tree.Node) []*tree.Node {
	matrices := []*tree.Node{level.Get("matrix")}
	for _, matrix := range level.Get("matrices").Items() {
		matrices = append(append(matrices, matrix), matrix.Entries()...)
	}
	return slices.DeleteFunc(matrices, func(n *tree.Node) bool { return !n.Is(tree.List) })
}

// zipped reports a matrix's variable that a zip has taken.
func (c *checker) zipped(e levels, name *tree.Node) {
	for _, zips := range scoped.EntriesNamed(e[Top:], "zips") {
		for _, zip := range c.zipsByMember(zips)[name.Text] {
			if e.entry("zips", zip.Key) == zip {
				problem := c.Report(shape.AtBuild, name, UndefinedVariable, "The zip "+check.AsCode(zip.Key)+" has taken "+check.AsCode(name.Text),
					"A variable in a zip, here the one at "+scoped.PlaceOf(zip)+", is no longer there for a matrix. Name the zip instead.")
				problem.OnValue, problem.Label = true, "in a zip"
				if expand.IsIdentifier(zip.Key) {
					problem.OfferValue(zip.Key, false)
				}
				return
			}
		}
	}
}

// zipsByMember indexes one level's zips once, since every experiment below it asks about them.
func (c *checker) zipsByMember(zips *tree.Node) map[string][]*tree.Node {
	if c.zipIndexes[zips] == nil {
		index := map[string][]*tree.Node{}
		for _, zip := range zips.Entries() {
			for _, member := range zip.Items() {
				index[member.Text] = append(index[member.Text], zip)
			}
		}
		c.zipIndexes[zips] = index
	}
	return c.zipIndexes[zips]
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
			if nearest, _ := check.Nearest(name.Text, c.listNames(e)); expand.IsIdentifier(nearest) {
				problem.OfferValue(nearest, false)
			}
		}
	case variable.Kind != tree.List && !strings.ContainsAny(variable.Text, "(["): // a call or a subscript may give a list
		c.Report(shape.AtBuild, name, check.WrongType, check.AsCode(name.Text)+" is not a list",
			"A matrix or a zip takes list variables, and "+scoped.PlaceOf(variable)+" makes it "+check.WithArticle(variable.Kind.String())+".").OnValue = true
	}
}

// listNames returns the list variables that an experiment sees.
func (rules Rules) listNames(e levels) []string {
	var names []string
	for _, variable := range rules.section(e, "variables").Entries() {
		if variable.Kind == tree.List {
			names = append(names, variable.Key)
		}
	}
	return names
}
