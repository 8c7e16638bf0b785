package ramble

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

func consequence(noticed shape.Stage, n *tree.Node) string {
	switch {
	case noticed == shape.OnLoad && n.File.Name == scoped.SettingsName:
		return "Ramble refuses the setting."
	case noticed == shape.OnLoad:
		return "Ramble refuses the file."
	case noticed == shape.AtBuild:
		return "Ramble loads this, then stops when it builds experiments."
	}
	return "Ramble loads this, then stops if it comes to use it."
}

// advise says where an unknown key may belong, if nothing like it is known.
func (v version) advise(problem *check.Problem, in *shape.Shape) {
	if problem.Suggestion != "" {
		return
	}
	entry := problem.Node
	var advice string
	switch {
	case len(in.Keys) == 1 && in.Named("variables") != nil && entry.Kind != tree.Map && !v.IsSection(entry.Key):
		to := tree.Keys("variables", entry.Key)
		problem.Code, problem.Title, problem.Suggestion = check.MisplacedKey, check.AsCode(entry.Key)+" does not belong here", to.Dotted()
		problem.OfferMove("Move under `variables`", to, false)
		advice = "If it is a variable, it belongs under `variables`."
	case entry.Parent.Parent == nil && entry.Key == scoped.IncludeKey:
		advice = "Only " + check.AsCode(v.Project.File) + " can include other files."
	case v.IsSection(entry.Key):
		advice = "This is a section: it belongs in " + check.AsCode(entry.Key+scoped.SectionSuffix) + ", or directly under `ramble`."
	default:
		advice = v.Project.AdviceOn(entry, in)
	}
	problem.Detail = strings.TrimSpace(problem.Detail + " " + advice)
}
