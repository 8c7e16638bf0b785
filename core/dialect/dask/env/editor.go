package env

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Editor changes whole variables. It cannot reach into a value.
type Editor struct {
	envFile
	// index and present are made when they are first needed: most environments have no problem.
	index   func() *variableIndex
	present func() presence
}

type variableIndex struct {
	byPos map[tree.Pos]variable
	// below lists the variables that set each dotted key, with hyphens, or something below it.
	below map[string][]variable
	names map[string]bool
}

// EditorOf returns the editor of an environment that Load has read. For any other layer, and for nil, it returns nil.
func EditorOf(loaded *dialect.Loaded) *Editor {
	if loaded == nil {
		return nil
	}
	editor, _ := loaded.Own.(*Editor)
	return editor
}

func newEditor(env envFile) *Editor {
	return &Editor{envFile: env, present: sync.OnceValue(env.presence), index: sync.OnceValue(func() *variableIndex {
		index := &variableIndex{map[tree.Pos]variable{}, map[string][]variable{}, map[string]bool{}}
		for _, v := range env.daskVariables() {
			index.byPos[v.at], index.names[v.name] = v, true
			dotted := check.Hyphenated(dottedKey(v.name))
			for end := len(dotted); end >= 0; end = strings.LastIndexByte(dotted[:end], '.') {
				index.below[dotted[:end]] = append(index.below[dotted[:end]], v)
			}
		}
		return index
	})}
}

// variableOf returns the variable that a node of this layer is blamed on.
func (e *Editor) variableOf(n *tree.Node) variable { return e.index().byPos[n.At] }

// NameOf returns the name of the variable that a node is blamed on.
func (e *Editor) NameOf(n *tree.Node) string { return e.variableOf(n).name }

// IsInName reports whether a node's key is a part of its variable's name, and not of its value.
func (e *Editor) IsInName(n *tree.Node) bool {
	_, orBelow := e.names(n)
	return orBelow
}

// IsComputed reports whether the shell works a value out, so that its text says little.
func (e *Editor) IsComputed(n *tree.Node) bool {
	return strings.ContainsAny(n.Text, "$`~") && e.variableOf(n).computed
}

// KeptQuotes reports whether a value is a string because no shell took its quotes off.
func (e *Editor) KeptQuotes(n *tree.Node) bool { return n.Has(tree.Quoted) && !e.variableOf(n).shell }

func (e *Editor) variablesBelow(dotted string) []variable {
	return e.index().below[check.Hyphenated(dotted)]
}

// names reports whether the name of the node's variable is the node's path or goes on below it.
func (e *Editor) names(n *tree.Node) (whole, orBelow bool) {
	name, dotted := check.Hyphenated(dottedKey(e.variableOf(n).name)), check.Hyphenated(n.WrittenPath().Dotted())
	return name == dotted, strings.HasPrefix(name+".", dotted+".")
}

// variablesOf returns all the variables that make up a node, or nil if it is a part of a value.
func (e *Editor) variablesOf(n *tree.Node) []variable {
	if !e.IsInName(n) || e.index().names[inheritVariable] {
		return nil // what is inherited may have the key too
	}
	return e.variablesBelow(n.WrittenPath().Dotted())
}

// Remove deletes the lines of an entry's variables.
func (e *Editor) Remove(n *tree.Node) []edit.Edit {
	var edits []edit.Edit
	for _, v := range e.variablesOf(n) {
		start, end := e.file.LineStart(v.at.Line), e.file.LineStart(e.file.Pos(v.end).Line+1)
		before, after := strings.Fields(e.file.Text[start:v.start]), strings.TrimSpace(e.file.Text[v.end:end])
		if len(before) > 2 || strings.Contains(strings.Join(before, ""), "=") || v.shell && len(before) == 0 || after != "" && after[0] != '#' {
			return nil // it shares its command with others
		}
		edits = append(edits, edit.Edit{Start: start, End: end})
	}
	return edits
}

// Move renames an entry's variables.
func (e *Editor) Move(n *tree.Node, to tree.Path) []edit.Edit {
	return e.rename(e.variablesOf(n), len(n.WrittenPath()), to)
}

// rename replaces the first steps of each variable's name by a path, unless
// another variable sets that key, something below it, or a parent of it.
func (e *Editor) rename(variables []variable, steps int, to tree.Path) []edit.Edit {
	var edits []edit.Edit
	for _, v := range variables {
		path := slices.Concat(to, release.PathOf(dottedKey(v.name))[steps:])
		if e.variablesBelow(path.Dotted()) != nil {
			return nil
		}
		for depth := 1; depth < len(path); depth++ {
			if name := VariableName(path[:depth]); name != v.name && e.index().names[name] {
				return nil
			}
		}
		edits = append(edits, edit.Edit{Start: v.nameAt, End: v.nameAt + len(v.name), Text: VariableName(path)})
	}
	return edits
}

// SetValue gives an entry's variable the value that a YAML text has.
func (e *Editor) SetValue(n *tree.Node, asYAML string) []edit.Edit {
	document, _ := check.Parse(&tree.File{Text: "value: " + asYAML}, python.YAML)
	if document == nil {
		return nil
	}
	v := e.variableOf(n)
	text, ok := envValue(document.Root.Children[0])
	if whole, _ := e.names(n); !whole || !ok || v.nameAt != v.start {
		return nil
	}
	if v.shell {
		text = report.ShellQuote(text)
	}
	return []edit.Edit{{Start: v.nameAt + len(v.name) + 1, End: v.end, Text: text}}
}
