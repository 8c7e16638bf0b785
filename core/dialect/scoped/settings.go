package scoped

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// This file has the two forms of a `-c` argument: how one is split, and how one is written.

// SettingsName is the layer of the `-c` arguments, one a line.
const SettingsName = "command_line"

// Settings is a later form of `-c`, in which a `::` counts wherever it stands.
type Settings struct {
	Split func(text string) ([]Part, error)
	// Wraps reports whether a bare value for a key that no earlier setting made goes into a list.
	// An error says why the tool cannot add the key.
	Wraps func(path tree.Path) (bool, error)
}

// Part is one piece of a setting, between colons.
type Part struct {
	Text     string
	Column   int32
	Override bool
	// Literal makes a value a string, where it would be YAML.
	Literal bool
	// Sign is the `+` or `-` that ends a key, or 0.
	Sign byte
}

// splitSetting mirrors config.process_config_path. A last colon marks an override as two do.
func splitSetting(text string) ([]Part, error) {
	if strings.HasPrefix(text, ":") {
		return nil, errors.New("it starts with a colon")
	}
	var parts []Part
	seenOverride := false
	for column := int32(1); text != ""; {
		front, rest, found := strings.Cut(text, ":")
		override := found && (rest == "" || rest[0] == ':')
		if override && seenOverride {
			return nil, errors.New("it holds `::` twice, or ends in a colon after one")
		}
		rest, seenOverride = strings.TrimLeft(rest, ":"), seenOverride || override
		parts = append(parts, Part{Text: front, Override: override, Column: column})
		column += int32(utf8.RuneCountInString(text[:len(text)-len(rest)]))
		text = rest
	}
	return parts, nil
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
	value, writable := t.settingValue(n)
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
func (t *Tool) settingValue(n *tree.Node) (string, bool) {
	if n.Kind == tree.List {
		items := make([]string, len(n.Children))
		for i, item := range n.Children {
			var writable bool
			if items[i], writable = t.settingValue(item); !writable {
				return "", false
			}
		}
		return "[" + strings.Join(items, ", ") + "]", true
	}
	if !n.IsLeaf() {
		return "", false
	}
	text := t.Syntax.Write(n)
	if t.Settings != nil {
		if n.Kind == tree.String && strings.ContainsAny(text, ":+-") && text[0] != '"' && text[0] != '\'' {
			text = "'" + text + "'"
		}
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
