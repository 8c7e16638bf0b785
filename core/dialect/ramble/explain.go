package ramble

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func explain(r *dialect.Result, at tree.Path, n *tree.Node) dialect.Explanation {
	explanation := dialect.Explanation{About: about(at)}
	if n == nil || n.File == nil {
		return explanation
	}
	explanation.Rule = ruleOf(r, at, n)
	explanation.References, explanation.Expanded = references(r, at, n)
	if setting := settingFor(r, at, n); setting != "" {
		explanation.Copies = []api.Copy{{Title: "Ramble -c", Text: "-c " + report.ShellWord(setting)}}
	}
	if canOverride(r, at, n) {
		explanation.Actions = check.Offer(check.Fix{Title: "Replace with `::`", Edits: edit.MarkOverride(n.Written())})
	}
	return explanation
}

// origin is where a definition comes from, for the rule that ranks it.
type origin struct {
	layer *dialect.Layer
	// level counts up through scope 10: config, section, application, workload, experiment.
	level int
	// levelName is the application, workload or experiment.
	levelName string
}

const sectionLevel = 1

// originOf returns the origin of a definition that the final tree has at a path.
func originOf(r *dialect.Result, at tree.Path, n *tree.Node) origin {
	o := origin{layer: r.LayerOf(n), level: sectionLevel}
	written := unwrapped(n.WrittenPath())
	if len(at) == 0 || len(written) == 0 || written[0].Key == at[0].Key {
		return o
	}
	if written[0].Key == "config" {
		o.level = 0
	}
	for depth, list := range levelLists {
		if len(written) < 2*depth+2 || written[2*depth].Key != list {
			break
		}
		o.level, o.levelName = sectionLevel+1+depth, written[2*depth+1].Key
	}
	return o
}

func (o origin) String() string {
	switch {
	case o.level > sectionLevel:
		return "the " + strings.TrimSuffix(levelLists[o.level-sectionLevel-1], "s") + " " + code(o.levelName)
	case o.level < sectionLevel:
		return "`config:variables`"
	case o.layer.Name == builtinName:
		return "Ramble's builtin scope"
	}
	switch o.layer.Scope {
	case customScope:
		return "a custom scope"
	case includesScope:
		return "an include"
	case workspaceFileScope:
		return "the workspace file"
	case workspaceFolderScope:
		return "the workspace's `configs` folder"
	case commandLineScope:
		return "the command line"
	}
	return "the " + o.layer.Scope + " scope"
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// ruleOf says what decided a value, or "" where Ramble has no rule of its own.
func ruleOf(r *dialect.Result, at tree.Path, n *tree.Node) string {
	winner := originOf(r, at, n)
	switch {
	case winner.layer == nil:
		return ""
	case len(at) == 1 && at[0].Key == "env_vars" && n.Kind == tree.List && n.Written().Kind == tree.Map:
		return "In an experiment, `env_vars` do not merge: Ramble applies each level's block in turn, lowest first."
	case n.Written().Key == "" && n.Kind != tree.Map && len(n.History) > 0:
		return capital(winner.String()) + " lists this item, so its repeats in lower scopes are dropped."
	case len(n.History) == 0:
		return "It comes from " + winner.String() + "."
	}
	next := n.History[0]
	loser := originOf(r, at, next.Node)
	acrossLevels := slices.ContainsFunc(n.History, func(d tree.Definition) bool { return originOf(r, at, d.Node).level != winner.level })
	switch {
	case loser.layer == nil, next.Fate == tree.Repeated && winner.layer.Scope != commandLineScope, next.Fate == tree.Displaced:
		return ""
	case acrossLevels && next.Fate == tree.Joined && len(at) <= 2 && at[0].Key != "variables" && at[0].Key != "zips":
		return "In an experiment, the lists of the section, application, workload and experiment join in that order, repeats included."
	case loser.level != winner.level && next.Fate == tree.Merged:
		return "In an experiment, the levels combine by name, and a higher entry replaces a lower one whole."
	case loser.level != winner.level && winner.level > sectionLevel && loser.level <= sectionLevel:
		return capital(winner.String()) + " beats " + loser.String() + ": what stands inside `applications` is above every scope."
	case loser.level != winner.level:
		return capital(winner.String()) + " beats " + loser.String() + "."
	case next.Fate == tree.Cut:
		return "The `::` in " + winner.String() + " drops what the lower scopes gave this key."
	case next.Fate == tree.Joined:
		return "Lists join: the items of " + winner.String() + " come first, then those of lower scopes that it lacks."
	case next.Fate == tree.Merged:
		return "Mappings merge key by key, with " + winner.String() + " on top."
	}
	return rankRule(winner, loser)
}

// rankRule says why one layer is above another.
func rankRule(winner, loser origin) string {
	winner.level, loser.level = sectionLevel, sectionLevel
	switch scope := winner.layer.Scope; {
	case scope != loser.layer.Scope, loser.layer.Name == builtinName:
		return capital(winner.String()) + " beats " + loser.String() + "."
	case path.Dir(winner.layer.Path) == path.Join(path.Dir(loser.layer.Path), platformFolder):
		return "In " + winner.String() + ", the " + code(platformFolder) + " folder beats the folder that holds it."
	case scope == includesScope:
		return "Of two includes, the one listed first wins."
	case scope == commandLineScope:
		return "Of two settings, the later one wins."
	}
	return "Of two " + winner.layer.Scope + " scopes, the later one wins."
}

func placeOf(n *tree.Node) string { return code(report.Source(n)) }

// canOverride reports whether a `::` on the winner would drop the lower definitions.
func canOverride(r *dialect.Result, at tree.Path, n *tree.Node) bool {
	winner := originOf(r, at, n)
	if len(n.History) == 0 || n.History[0].Fate.Lost() || n.Written().Key != n.Key || strings.Contains(n.Key, "@") || n.KeyKind != tree.String {
		return false
	}
	return winner.layer != nil && winner.layer.Origin != api.FromSettings && winner.layer.Origin != api.FromDefaults &&
		originOf(r, at, n.History[0].Node).level == winner.level
}

// settingFor returns a `-c` argument that gives the value, or "" if none can.
func settingFor(r *dialect.Result, at tree.Path, n *tree.Node) string {
	if originOf(r, at, n).level > sectionLevel {
		// A setting in the section itself would lose to the level.
		if at = unwrapped(n.WrittenPath()); !tree.Equal(r.Base.Find(at), n) {
			return ""
		}
	} else if n.Kind == tree.List && !tree.Equal(r.Base.Find(at), n) {
		return ""
	}
	var parts []string
	for i, step := range at {
		if here := r.Base.Find(at[:i+1]); step.InList || r.Base.Find(at[:i]).Is(tree.List) || here != nil && here.KeyKind != tree.String {
			return ""
		}
		parts = append(parts, step.Key)
	}
	value, writable := settingValue(n, Syntax.Write)
	if !writable {
		return ""
	}
	setting := strings.Join(append(parts, value), ":")
	if !gives(setting, at, n) {
		return ""
	}
	return setting
}

// settingValue writes a value without a colon. In double quotes, YAML can escape one.
func settingValue(n *tree.Node, write func(*tree.Node) string) (string, bool) {
	if n.Kind == tree.List {
		items := make([]string, len(n.Children))
		for i, item := range n.Children {
			var writable bool
			if items[i], writable = settingValue(item, Syntax.Write); !writable {
				return "", false
			}
		}
		return "[" + strings.Join(items, ", ") + "]", true
	}
	if !n.IsLeaf() {
		return "", false
	}
	text := write(n)
	if n.Kind == tree.String && strings.Contains(text, ":") && text[0] != '"' {
		text = strconv.Quote(text)
	}
	return strings.ReplaceAll(text, ":", `\x3a`), true
}

// gives reports whether Ramble accepts the setting and reads it as this value at this path, its defaults underneath.
func gives(setting string, at tree.Path, n *tree.Node) bool {
	if strings.ContainsFunc(setting, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return false
	}
	loaded := loadSettings(&tree.File{Name: settingsName, Text: setting})
	isRefusal := func(problem check.Problem) bool { return problem.Severity == check.Error || problem.Code == newerKey }
	given := merge.Layers(rules, defaultValues(), loaded.Root).Find(at)
	return len(loaded.Problems) == 0 && tree.Equal(given, n) && !slices.ContainsFunc(checkSettings(loaded), isRefusal)
}
