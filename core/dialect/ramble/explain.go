package ramble

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/dialect/ramble/experiment"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func (v version) explain(r *dialect.Result, at tree.Path, n *tree.Node) dialect.Explanation {
	explanation := dialect.Explanation{About: v.about(at)}
	if n == nil || n.File == nil {
		return explanation
	}
	explanation.Rule = v.ruleOf(r, at, n)
	explanation.References, explanation.Expanded = v.experiments.References(r, at, n)
	if setting := v.settingFor(r, at, n); setting != "" {
		explanation.Copies = []api.Copy{{Title: "Ramble -c", Text: "-c " + report.ShellWord(setting)}}
	}
	if scoped.CanOverride(r, n) && v.originOf(r, at, n).level == v.originOf(r, at, n.History[0].Node).level {
		explanation.Actions = check.Offer(check.Fix{Title: "Replace with `::`", Edits: edit.MarkOverride(n.Written())})
	}
	return explanation
}

// about describes the key at a path of the final tree.
func (v version) about(at tree.Path) string {
	if len(at) > 1 && at[0].Key == "env_vars" && expand.IsDigits(at[1].Name()) {
		at = append(at[:1:1], at[2:]...) // an experiment has a list of blocks
	}
	// An application also has the keys that only an experiment's tree has at the top.
	for _, top := range []*shape.Shape{v.Shapes().Sections, v.Shapes().Sections.Named("applications").Shape.Free.Shape} {
		if found := top.FindExactly(at); found != nil {
			return found.About
		}
	}
	return ""
}

// origin is where a definition comes from.
type origin struct {
	level experiment.Level
	// name is for use in a sentence. It is empty for a definition that has no layer.
	name string
}

// originOf returns the origin of a definition that the final tree has at a path.
func (v version) originOf(r *dialect.Result, at tree.Path, n *tree.Node) origin {
	layer, written := r.LayerOf(n), v.Project.Unwrapped(n.WrittenPath())
	switch level, name := experiment.LevelOf(written); {
	case layer == nil:
		return origin{level: experiment.Top}
	case len(at) == 0 || len(written) == 0 || written[0].Key == at[0].Key:
	case written[0].Key == "config":
		return origin{experiment.Config, "`config:variables`"}
	case level > experiment.Top:
		return origin{level, "the " + level.Noun() + " " + check.AsCode(name)}
	}
	return origin{experiment.Top, v.ScopeOf(layer)}
}

// ruleOf says what decided a value, or "" where Ramble has no rule of its own.
func (v version) ruleOf(r *dialect.Result, at tree.Path, n *tree.Node) string {
	winner := v.originOf(r, at, n)
	switch {
	case winner.name == "":
		return ""
	case experiment.IsItem(at, n):
		return "A list gives one experiment for each item. This is the item of the chosen one, from " + winner.name + "."
	case len(at) > 1 && at[0].Key == "filter_groups" && len(n.History) > 0 && n.History[0].Fate == tree.Cut && v.IsSection(at[0].Key):
		return "A filter group replaces the lower ones of its name whole, and this one comes from " + winner.name + "."
	case len(at) == 1 && at[0].Key == "env_vars" && n.Kind == tree.List && n.Written().Kind == tree.Map:
		return "In an experiment, `env_vars` do not merge: Ramble applies each level's block in turn, lowest first."
	case !slices.ContainsFunc(n.History, func(d tree.Definition) bool { return v.originOf(r, at, d.Node).level != winner.level }):
		return v.RuleOf(r, n, winner.name)
	}
	switch fate, loser := n.History[0].Fate, v.originOf(r, at, n.History[0].Node); {
	case fate == tree.Joined && len(at) <= 2 && at[0].Key != "variables" && at[0].Key != "zips":
		return "In an experiment, the lists of the section, application, workload and experiment join in that order, repeats included."
	case loser.level == winner.level:
		return v.RuleOf(r, n, winner.name)
	case fate == tree.Merged && at[0].Key == "internals" && v.experiments.MergesFields():
		return "In an experiment, the levels combine by name, and a higher entry replaces only the fields that it has."
	case fate == tree.Merged:
		return "In an experiment, the levels combine by name, and a higher entry replaces a lower one whole."
	case winner.level > experiment.Top && loser.level <= experiment.Top:
		return scoped.Beats(winner.name, loser.name) + ": what stands inside `applications` is above every scope."
	default:
		return scoped.Beats(winner.name, loser.name) + "."
	}
}

// settingFor returns a `-c` argument that gives the value, or "" if none can.
func (v version) settingFor(r *dialect.Result, at tree.Path, n *tree.Node) string {
	inLevel := v.originOf(r, at, n).level > experiment.Top
	if inLevel {
		at = v.Project.Unwrapped(n.WrittenPath()) // a setting in the section itself would lose to the level
	}
	if (inLevel || n.Kind == tree.List || experiment.IsItem(at, n)) && !tree.Equal(r.Base.Find(at), n) {
		return ""
	}
	return v.SettingFor(r, at, n)
}
