package scoped

import (
	"path"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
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
