package scoped

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// ScopeOf names a layer's scope, for use in a sentence.
func (t *Tool) ScopeOf(layer *dialect.Layer) string {
	if layer.Name == BuiltinName {
		return t.Name + "'s builtin scope"
	}
	switch layer.Scope {
	case Custom:
		return "a custom scope"
	case Includes:
		return "an include"
	case t.Project.FileScope:
		return "the " + t.Project.Noun + " file"
	case t.Project.FolderScope:
		return "the " + t.Project.Noun + "'s " + check.AsCode(t.Project.Folder) + " folder"
	case CommandLine:
		return "the command line"
	}
	return "the " + layer.Scope + " scope"
}

// Beats says that one origin ranks above another, in a sentence that lacks its full stop.
func Beats(winner, loser string) string { return capital(winner) + " beats " + loser }

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// RuleOf says how the scopes decided a value, or "" where the tool has no rule of its own.
// The value must have a layer, and from names its origin.
func (t *Tool) RuleOf(r *dialect.Result, n *tree.Node, from string) string {
	if len(n.History) == 0 {
		return "It comes from " + from + "."
	}
	next := n.History[0]
	switch winner, loser := r.LayerOf(n), r.LayerOf(next.Node); {
	case n.Written().Key == "" && n.Kind != tree.Map:
		return capital(from) + " lists this item, so its repeats in lower scopes are dropped."
	case loser == nil, next.Fate == tree.Repeated && winner.Scope != CommandLine, next.Fate == tree.Displaced:
		return ""
	case next.Fate == tree.Cut:
		return "The `::` in " + from + " drops what the lower scopes gave this key."
	case next.Fate == tree.Joined:
		return "Lists join: the items of " + from + " come first, then those of lower scopes that it lacks."
	case next.Fate == tree.Merged:
		return "Mappings merge key by key, with " + from + " on top."
	case winner.Scope != loser.Scope, loser.Name == BuiltinName:
		return Beats(t.ScopeOf(winner), t.ScopeOf(loser)) + "."
	case t.Platform != "" && path.Dir(winner.Path) == path.Join(path.Dir(loser.Path), t.Platform):
		return "In " + t.ScopeOf(winner) + ", the " + check.AsCode(t.Platform) + " folder beats the folder that holds it."
	case winner.Scope == Includes:
		return "Of two includes, the one listed first wins."
	case winner.Scope == CommandLine:
		return "Of two settings, the later one wins."
	default:
		return "Of two " + winner.Scope + " scopes, the later one wins."
	}
}

// CanOverride reports whether a `::` can be written on a value, and would drop its lower definitions.
func CanOverride(r *dialect.Result, n *tree.Node) bool {
	if len(n.History) == 0 || n.History[0].Fate.Lost() || n.Written().Key != n.Key || strings.Contains(n.Key, "@") || n.KeyKind != tree.String {
		return false
	}
	layer := r.LayerOf(n)
	return layer != nil && layer.Origin != api.FromSettings && layer.Origin != api.FromDefaults
}

// SettingFor returns a `-c` argument that gives the value at a path of the merged scopes, or "" if none can.
func (t *Tool) SettingFor(r *dialect.Result, at tree.Path, n *tree.Node) string {
	var parts []string
	for i, step := range at {
		if here := r.Base.Find(at[:i+1]); step.InList || r.Base.Find(at[:i]).Is(tree.List) || here != nil && here.KeyKind != tree.String {
			return ""
		}
		parts = append(parts, step.Key)
	}
	value, writable := t.settingValue(n, t.Syntax.Write)
	if !writable {
		return ""
	}
	setting := strings.Join(append(parts, value), ":")
	if !t.gives(setting, at, n) {
		return ""
	}
	return setting
}

// settingValue writes a value for a setting. Where quotes protect no colon, it is escaped as YAML allows in double quotes.
func (t *Tool) settingValue(n *tree.Node, write func(*tree.Node) string) (string, bool) {
	if n.Kind == tree.List {
		items := make([]string, len(n.Children))
		for i, item := range n.Children {
			var writable bool
			if items[i], writable = t.settingValue(item, t.Syntax.Write); !writable {
				return "", false
			}
		}
		return "[" + strings.Join(items, ", ") + "]", true
	}
	if !n.IsLeaf() {
		return "", false
	}
	text := write(n)
	if t.Settings != nil && n.Kind == tree.String && strings.ContainsAny(text, ":+-") && text[0] != '"' && text[0] != '\'' {
		text = "'" + text + "'"
	}
	if t.Settings != nil {
		return text, true
	}
	if n.Kind == tree.String && strings.Contains(text, ":") && text[0] != '"' {
		text = strconv.Quote(text)
	}
	return strings.ReplaceAll(text, ":", `\x3a`), true
}

// gives reports whether the tool accepts the setting and reads it as this value at this path, its defaults underneath.
func (t *Tool) gives(setting string, at tree.Path, n *tree.Node) bool {
	if strings.ContainsFunc(setting, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return false
	}
	loaded := t.loadSettings(&tree.File{Name: SettingsName, Text: setting})
	isRefusal := func(problem check.Problem) bool { return problem.Severity == check.Error || problem.Code == NewerKey }
	given := merge.Layers(t.Rules, t.DefaultValues(), loaded.Root).Find(at)
	return len(loaded.Problems) == 0 && tree.Equal(given, n) && !slices.ContainsFunc(t.checkSettings(loaded), isRefusal)
}
