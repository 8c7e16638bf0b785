package spack

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func explain(r *dialect.Result, at tree.Path, n *tree.Node) dialect.Explanation {
	var explanation dialect.Explanation
	if key := tool.Shapes().Sections.FindExactly(at); key != nil {
		explanation.About = key.About
	}
	if n == nil || r.LayerOf(n) == nil {
		return explanation
	}
	if explanation.Rule = packageRule(r, at, n); explanation.Rule != "" {
		return explanation
	}
	explanation.Rule = scopeRule(r, n)
	if setting := tool.SettingFor(r, at, n); setting != "" {
		explanation.Copies = []api.Copy{{Title: "Spack -c", Text: "-c " + report.ShellWord(setting)}}
	}
	if scoped.CanOverride(r, n) {
		explanation.Actions = check.Offer(check.Fix{Title: "Replace with `::`", Edits: edit.MarkOverride(n.Written())})
	}
	return explanation
}

func scopeRule(r *dialect.Result, n *tree.Node) string {
	winner := r.LayerOf(n)
	if len(n.History) > 0 {
		next := n.History[0]
		switch loser := r.LayerOf(next.Node); {
		case next.Fate == tree.Joined && n.Kind == tree.String:
			return "The `+` or `-` of the setting joins its text to the lower one."
		case next.Fate == tree.Joined && !n.IsLeaf() && !n.Written().IsLeaf() && n.Children[0].File != n.File:
			return "Lists join, and the `-` of the setting puts its items last."
		case next.Fate == tree.Overridden && n.Key != "" && loser != nil && loser != winner && loser.Source == winner.Source && loser.Source >= 0:
			return "A scope beats its includes, and of two includes the one listed first wins."
		}
	}
	return tool.RuleOf(r, n, tool.ScopeOf(winner))
}

// packageRule says how a value of the chosen package came out against `all`, or "" if that had no part in it.
func packageRule(r *dialect.Result, at tree.Path, n *tree.Node) string {
	name := r.Stack.Option(packageFlag)
	if name == "" || len(at) < 3 || at[0].Key != "packages" {
		return ""
	}
	isOfAll := func(n *tree.Node) bool {
		written := tool.Project.Unwrapped(n.WrittenPath())
		return len(written) > 1 && written[1].Key == "all"
	}
	key := check.AsCode(at[2].Key)
	if at[2].Key == "permissions" && len(at) > 3 {
		key = check.AsCode(at[3].Key)
	}
	switch i := slices.IndexFunc(n.History, func(d tree.Definition) bool { return isOfAll(d.Node) }); {
	case isOfAll(n):
		return check.AsCode(name) + " has no " + key + " of its own, so that of `all` applies."
	case i < 0:
		return ""
	case n.History[i].Fate == tree.Merged:
		return "Each permission is the package's own, or else that of `all`."
	}
	return "A package's own " + key + " takes the place of that of `all`, whichever scope each comes from."
}
