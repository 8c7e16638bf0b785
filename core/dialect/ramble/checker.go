package ramble

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// The stages at which Ramble notices a fault.
const (
	onLoad  = shape.OnLoad
	atBuild = shape.AtBuild
	inUse   = shape.InUse
	never   = shape.Never
)

var tool = &shape.Tool{Syntax: Syntax, Rules: rules, Unread: "Ramble accepts the key but never reads it.", Consequence: consequence, Advise: advise}

// checker collects Ramble's problems.
type checker struct{ shape.Checker }

func newChecker() *checker { return &checker{shape.Checker{Tool: tool}} }

func consequence(noticed shape.Stage, n *tree.Node) string {
	switch {
	case noticed == onLoad && n.File.Name == settingsName:
		return "Ramble refuses the setting."
	case noticed == onLoad:
		return "Ramble refuses the file."
	case noticed == atBuild:
		return "Ramble loads this, then stops when it builds experiments."
	}
	return "Ramble loads this, then stops if it comes to use it."
}

// shortList is the number of names that a message still lists.
const shortList = 8

// advise says where an unknown key may belong, if nothing like it is known.
func advise(problem *check.Problem, in *shape.Shape) {
	if problem.Suggestion != "" {
		return
	}
	entry := problem.Node
	var advice string
	switch atTop := entry.Parent.Parent == nil; {
	case len(in.Keys) == 1 && in.Named("variables") != nil && entry.Kind != tree.Map && !isSection(entry.Key):
		to := tree.Keys("variables", entry.Key)
		problem.Code, problem.Title, problem.Suggestion = check.MisplacedKey, code(entry.Key)+" does not belong here", to.Dotted()
		problem.OfferMove("Move under `variables`", to, false)
		advice = "If it is a variable, it belongs under `variables`."
	case atTop && entry.Key == includeKey:
		advice = "Only " + code(workspaceFileName) + " can include other files."
	case atTop && isWrapper(entry.Key):
		advice = "Only the workspace's own " + code(workspaceFileName) + " has this wrapper; here the sections stand at the top level."
	case isSection(entry.Key):
		advice = "This is a section: it belongs in " + code(entry.Key+sectionSuffix) + ", or directly under `ramble`."
	case atTop && len(in.Keys) == 1:
		advice = "Everything in this file must stand under " + code(in.Keys[0].Name) + "."
	case len(in.Names()) <= shortList:
		advice = "The keys here are " + check.CodeSeries(in.Names(), "and") + "."
	}
	problem.Detail = strings.TrimSpace(problem.Detail + " " + advice)
}

var code = check.AsCode

// isFalsy reports whether Python takes the value as false, which makes Ramble skip a section.
func isFalsy(n *tree.Node) bool {
	if number, isNumber := n.Number(); isNumber {
		return number == 0
	}
	return n == nil || n.Kind == tree.Null || n.Kind == tree.Bool && n.Text == "false" || n.Text == "" && n.IsLeaf()
}

func isEmptyButNotNull(n *tree.Node) bool { return n.Kind != tree.Null && n.Text == "" && n.IsLeaf() }

// unwrapPaths makes paths those of the merged tree, which has no `ramble` wrapper.
func unwrapPaths(problems []check.Problem) []check.Problem {
	for i := range problems {
		problems[i].Path, problems[i].Meant = unwrapped(problems[i].Path), unwrapped(problems[i].Meant)
	}
	return problems
}

func unwrapped(path tree.Path) tree.Path {
	if len(path) > 1 && isWrapper(path[0].Key) {
		return path[1:]
	}
	return path
}
