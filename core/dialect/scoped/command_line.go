package scoped

import (
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// The limits on settings. Each one copies the mappings on its path.
const (
	maxSettings     = 1000
	maxSettingParts = 100
)

// commandLine is the scope that settings build, one after another.
type commandLine struct {
	*shape.Checker
	tool *Tool
	file *tree.File
	// written holds each setting as a tree of its own; root is what they add up to.
	written, root *tree.Node
	line          int32
	// signs has each entry of written whose `+` or `-` counts.
	signs map[*tree.Node]byte
}

func (t *Tool) loadSettings(f *tree.File) *dialect.Loaded {
	s := t.applySettings(f)
	refusals := slices.DeleteFunc(s.Problems, func(problem check.Problem) bool { return problem.Severity != check.Error })
	return &dialect.Loaded{Document: &yaml.Document{File: f, Syntax: t.Syntax, Root: s.written}, Root: s.root, Problems: refusals}
}

func (t *Tool) checkSettings(l *dialect.Loaded) []check.Problem {
	c := t.NewChecker()
	// The tool validates after each setting, so a later one cannot repair an earlier one.
	c.Check(l.Document.Root, t.Shapes().Sections)
	// A mapping that an earlier setting made has the keys that it needs.
	c.Problems = slices.DeleteFunc(c.Problems, func(problem check.Problem) bool {
		return problem.Code == MissingKey && slices.ContainsFunc(l.Document.Root.Children, func(section *tree.Node) bool {
			return section.At.Line < problem.At.Line && section.Key == problem.Path[0].Key && section.Find(problem.Path[1:]).Is(tree.Map) && !problem.Node.Has(tree.Override)
		})
	})
	for _, problem := range t.applySettings(l.Document.File).Problems {
		if problem.Severity == check.Warning {
			problem.Node = nil // it belongs to another tree than the layer's
			c.Problems = append(c.Problems, problem)
		}
	}
	return c.Problems
}

func (t *Tool) applySettings(f *tree.File) *commandLine {
	written := &tree.Node{Kind: tree.Map, File: f}
	s := &commandLine{Checker: t.NewChecker(), tool: t, file: f, written: written, root: written.Clone(), signs: map[*tree.Node]byte{}}
	for i, source := range stack.ParseSettings(f.Text) {
		if s.line = int32(i + 1); i == maxSettings {
			s.pastLimit("The stack is past the limit of " + strconv.Itoa(maxSettings) + " settings")
			break
		}
		if source.Kind == stack.Set && !source.Off && strings.TrimSpace(source.Value) != "" {
			if s.add(source.Value); t.Settings != nil {
				s.root = t.Sections.Update(s.Checker, s.root) // the later form converts a value before the next one meets it
			}
		}
	}
	s.root = t.Sections.Update(s.Checker, s.root)
	return s
}

func (s *commandLine) refuse(parts []Part, title, detail string) *check.Problem {
	problem := s.Report(shape.OnLoad, &tree.Node{File: s.file, At: tree.Pos{Line: s.line, Column: 1}}, BadSetting, title, detail)
	problem.Node, problem.Path = nil, pathOf(parts)
	return problem
}

func (s *commandLine) pastLimit(title string) {
	problem := s.refuse(nil, title, "")
	problem.Code, problem.Detail = check.Limit, "Put the values in a file."
}

func pathOf(parts []Part) tree.Path {
	path := make(tree.Path, len(parts))
	for i, p := range parts {
		path[i].Key = p.Text
	}
	return path
}

// add mirrors config.add.
func (s *commandLine) add(text string) {
	split := splitSetting
	if s.tool.Settings != nil {
		split = s.tool.Settings.Split
	}
	parts, err := split(text)
	switch {
	case err != nil:
		s.refuse(nil, "Bad setting "+check.AsCode(text), "The reason: "+err.Error()+".")
		return
	case len(parts) > maxSettingParts:
		s.pastLimit("The setting is past the limit of " + strconv.Itoa(maxSettingParts) + " parts")
		return
	case !strings.Contains(text, ":"), len(parts) == 2 && s.isAssignment(parts[0].Text, parts[1].Text):
		problem := s.refuse(nil, "The setting "+check.AsCode(text)+" has no value", settingForm)
		if key, value, found := strings.Cut(text, "="); found {
			problem.Suggestion = strings.ReplaceAll(key, ".", ":") + ":" + value
		}
		return
	case s.tool.Shapes().Sections.Named(parts[0].Text) == nil:
		nearest, _ := check.Nearest(parts[0].Text, s.tool.Sections.Names)
		s.refuse(parts[:1], "Unknown section "+check.AsCode(parts[0].Text), settingForm).Suggestion = nearest
		return
	}

	keys, value := parts[:len(parts)-1], parts[len(parts)-1]
	absent := s.firstAbsent(keys)
	if absent < 0 && value.Override && !value.Literal {
		// The colon at the end now starts an empty value, and a key keeps its `::` only if it has both.
		value.Override = strings.HasSuffix(text, "::")
		keys, value = append(slices.Clip(keys), value), Part{Column: value.Column}
	}
	if absent < 0 && len(keys) == 1 && keys[0].Override {
		s.refuse(keys, "`::` needs a key after it", "A whole section cannot be replaced by a value; use one colon.")
		return
	}
	s.set(keys, value, absent)
}

// isAssignment reports whether a section's value is `name=value`, where the tool would refuse a string.
func (s *commandLine) isAssignment(section, text string) bool {
	name, _, found := strings.Cut(text, "=")
	known := s.tool.Shapes().Sections.Named(section)
	return found && !strings.ContainsAny(name, ` /[{'"`) && (known == nil || known.Shape.KindStage == shape.OnLoad)
}

const settingForm = "Write `section:key:value`, with a colon between all parts."

// firstAbsent returns the index of the first key that earlier settings left out or made null, or -1.
// A section that none of them made counts as an empty mapping.
func (s *commandLine) firstAbsent(keys []Part) int {
	n := s.root
	for i, key := range keys {
		if n = n.Get(key.Text); n.Is(tree.Null) || n == nil && i > 0 {
			return i
		}
	}
	return -1
}

func (s *commandLine) set(keys []Part, value Part, absent int) {
	last := len(keys) - 1
	if absent >= 0 {
		last = absent
	}
	path := pathOf(keys[:last+1])
	for i := range last {
		if above := s.root.Find(path[:i+1]); above != nil && above.Kind != tree.Map {
			s.refuse(keys, check.AsCode(keys[i].Text)+" cannot hold keys", "An earlier setting made it "+check.WithArticle(above.Kind.String())+".")
			return
		}
		if keys[i].Override && i > 0 && i+1 < last {
			s.refuse(keys, "This `::` empties a mapping that the setting needs", "An earlier setting made "+check.AsCode(keys[i+1].Text)+" in it; put this one first.")
			return
		}
	}
	parsed, isYAML := s.parse(keys, value)
	if !isYAML {
		return
	}
	wrap, err := s.wraps(path, absent >= 0)
	if err != nil {
		s.refuse(keys, check.AsCode(keys[last].Text)+" cannot be set alone", "The reason: "+err.Error()+".")
		return
	}
	// The first form looks an absent key up by a path that ends at its name, and so loses its `::`.
	lostOverride := absent >= 0 && keys[absent].Override && s.tool.Settings == nil
	keys = slices.Clone(keys)
	keys[last].Override = keys[last].Override && !lostOverride

	section := s.write(keys, parsed, value.Column, last, wrap)
	if lostOverride {
		s.Report(shape.Never, section.Find(path[1:]), IdleOverride, "This `::` has no effect",
			"In a setting, "+s.tool.Name+" drops the `::` of the first key that no earlier setting made, so lower scopes still merge in.").Label = "no effect"
	}
	s.root = s.assign(s.root, section, last)
	s.root.Get(section.Key).Flags = section.Flags // each setting writes the section's key afresh
}

func (s *commandLine) parse(keys []Part, value Part) (n *tree.Node, isYAML bool) {
	if value.Literal {
		return &tree.Node{Text: value.Text, Raw: value.Text, Flags: tree.Quoted}, true
	}
	parsed, err := yaml.Parse(&tree.File{Name: SettingsName, Text: value.Text}, s.Syntax)
	if err == nil {
		return parsed.Root, true
	}
	advice := "Every colon splits a setting, even in quotes or brackets."
	if s.tool.Settings != nil {
		advice = "Put a string in quotes that the shell does not remove."
	}
	s.refuse(keys, "The value "+check.AsCode(value.Text)+" is not YAML", err.Title+". "+advice)
	return nil, false
}

// wraps reports whether a bare value at a path goes into a list.
func (s *commandLine) wraps(path tree.Path, isNew bool) (bool, error) {
	switch {
	case !isNew:
		return s.root.Find(path).Is(tree.List), nil
	case s.tool.Settings != nil:
		return s.tool.Settings.Wraps(path)
	}
	described := s.tool.Shapes().Sections.FindExactly(path)
	return described != nil && described.Shape.KindStage == shape.OnLoad && slices.Equal(described.Shape.Kinds, []tree.Kind{tree.List}), nil
}

// SignedKeys calls visit for each key of the settings that carries a `+` or `-` into the merge with the lower scopes.
func (t *Tool) SignedKeys(settings *tree.File, visit func(path tree.Path, sign byte)) {
	if !strings.Contains(settings.Text, "+:") && !strings.Contains(settings.Text, "-:") {
		return
	}
	s := t.applySettings(settings)
	tree.Walk(s.root, func(path tree.Path, n *tree.Node) bool {
		// A key stays as the first setting made it.
		definitions := tree.AppendHistory(nil, n, tree.InEffect)
		if sign := s.signs[definitions[len(definitions)-1].Node.Written()]; sign != 0 && !n.Has(tree.Override) {
			visit(path, sign)
		}
		return n.Kind == tree.Map
	})
}

// write adds a setting's own tree to s.written. With wrap, what stands at the key with the index last goes into a list.
func (s *commandLine) write(keys []Part, value *tree.Node, column int32, last int, wrap bool) *tree.Node {
	if value == nil {
		value = &tree.Node{Kind: tree.Null, Text: "null"}
	}
	n := s.written
	for i, key := range keys {
		entry := s.child(n, key.Column)
		if entry.Key = key.Text; key.Override {
			entry.Flags = tree.Override
		}
		if key.Sign != 0 && i > last {
			s.signs[entry] = key.Sign
		} else if key.Sign != 0 {
			s.Report(shape.Never, entry, IdleOverride, "This "+check.AsCode(string(key.Sign))+" has no effect",
				"In a setting, "+s.tool.Name+" heeds it only below the first key that no earlier setting made.").Label = "no effect"
		}
		n = entry
		if i == last && wrap && (i < len(keys)-1 || value.Kind != tree.List) {
			entry.Kind = tree.List
			n = s.child(entry, column)
		}
	}
	s.fill(n, value, column)
	return s.written.Children[len(s.written.Children)-1]
}

func (s *commandLine) child(parent *tree.Node, column int32) *tree.Node {
	at := tree.Pos{Line: s.line, Column: column}
	n := &tree.Node{Kind: tree.Map, File: s.file, Parent: parent, At: at, ValueAt: at, Index: int32(len(parent.Children))}
	parent.Children = append(parent.Children, n)
	return n
}

// fill copies a value that was parsed on its own to its place in the line.
func (s *commandLine) fill(n, value *tree.Node, column int32) {
	n.Kind, n.Text, n.Raw, n.ValueAt.Column = value.Kind, value.Text, value.Raw, column
	n.Flags |= value.Flags & (tree.Quoted | tree.Flow)
	for _, source := range value.Children {
		child := s.child(n, column)
		child.Key, child.KeyKind = source.Key, source.KeyKind
		s.fill(child, source, column)
	}
}

// assign mirrors Configuration.set. It returns the mapping with the entry in it,
// whose value stands depth keys further down.
func (s *commandLine) assign(mapping, entry *tree.Node, depth int) *tree.Node {
	old := mapping.Get(entry.Key)
	overrides := entry.Has(tree.Override) && mapping.Written().Parent != nil // a section's `::` leaves earlier settings alone
	var result *tree.Node
	switch {
	case old == nil:
		return mapping.With(entry.Clone())
	case depth == 0:
		plain := entry.WithKey(entry.Key)
		result = merge.Layers(s.Rules, mapping.WithChildren([]*tree.Node{old}), mapping.WithChildren([]*tree.Node{plain})).Children[0].Clone()
		result.History[0].Node = old.Written()
	case overrides:
		// The mapping is emptied only after the value below has been merged.
		below := s.assign(old, entry.Children[0], depth-1).Get(entry.Children[0].Key)
		result = Over(entry, old, tree.Cut).WithChildren([]*tree.Node{below})
	default:
		result = Over(entry, old, tree.Merged).WithChildren(s.assign(old, entry.Children[0], depth-1).Children)
	}
	result.Flags |= (entry.Flags | old.Flags) & tree.Override
	if overrides {
		mapping = mapping.Without(old) // the key is added afresh, at the end
	}
	return mapping.With(result)
}
