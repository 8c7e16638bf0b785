package dask

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// editor changes a layer's text, so that one check serves files and the
// environment. Each method returns nil where it cannot make the change safely.
type editor interface {
	remove(n *tree.Node) []edit.Edit
	move(n *tree.Node, to tree.Path) []edit.Edit
	setValue(n, value *tree.Node) []edit.Edit
	quoteKey(n *tree.Node) []edit.Edit
}

func offerRemoval(e editor, n *tree.Node, safe bool) func() []check.Fix {
	return func() []check.Fix { return check.Offer(check.Fix{Title: "Remove it", Safe: safe, Edits: e.remove(n)}) }
}

type yamlEditor struct{}

func (yamlEditor) remove(n *tree.Node) []edit.Edit { return edit.Remove(n.Written()) }

// move follows the file's own spelling of the new parents.
func (yamlEditor) move(n *tree.Node, to tree.Path) []edit.Edit {
	root := n.Written()
	for root.Parent != nil {
		root = root.Parent
	}
	spelt, _ := mappingsWin.Locate(root, to)
	return edit.Move(n.Written(), spelt)
}

func (yamlEditor) setValue(n, value *tree.Node) []edit.Edit {
	return edit.SetValue(n.Written(), Syntax.Write(value))
}

func (yamlEditor) quoteKey(n *tree.Node) []edit.Edit { return edit.QuoteKey(n.Written()) }

// envEditor changes whole variables. It cannot reach into a value.
type envEditor struct {
	file *tree.File
	// index is made when it is first needed: most environments have no problem.
	index func() *variableIndex
}

type variableIndex struct {
	byPos map[tree.Pos]variable
	// below lists the variables that set each dotted key, with hyphens, or something below it.
	below map[string][]variable
	names map[string]bool
}

func newEnvEditor(file *tree.File) *envEditor {
	return &envEditor{file, sync.OnceValue(func() *variableIndex {
		index := &variableIndex{map[tree.Pos]variable{}, map[string][]variable{}, map[string]bool{}}
		for _, v := range scanEnv(file).daskVariables() {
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
func (e *envEditor) variableOf(n *tree.Node) variable { return e.index().byPos[n.At] }

func (e *envEditor) variablesBelow(dotted string) []variable {
	return e.index().below[check.Hyphenated(dotted)]
}

// names reports whether the name of the node's variable is the node's path or goes on below it.
func (e *envEditor) names(n *tree.Node) (whole, orBelow bool) {
	name, dotted := check.Hyphenated(dottedKey(e.variableOf(n).name)), check.Hyphenated(n.WrittenPath().Dotted())
	return name == dotted, strings.HasPrefix(name+".", dotted+".")
}

// variablesOf returns all the variables that make up a node, or nil if it is a part of a value.
func (e *envEditor) variablesOf(n *tree.Node) []variable {
	if _, orBelow := e.names(n); !orBelow || e.index().names[inheritVariable] {
		return nil // what is inherited may have the key too
	}
	return e.variablesBelow(n.WrittenPath().Dotted())
}

func (e *envEditor) remove(n *tree.Node) []edit.Edit {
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

func (e *envEditor) move(n *tree.Node, to tree.Path) []edit.Edit {
	return e.rename(e.variablesOf(n), len(n.WrittenPath()), to)
}

// rename replaces the first steps of each variable's name by a path, unless
// another variable sets that key, something below it, or a parent of it.
func (e *envEditor) rename(variables []variable, steps int, to tree.Path) []edit.Edit {
	var edits []edit.Edit
	for _, v := range variables {
		path := slices.Concat(to, pathOf(dottedKey(v.name))[steps:])
		if e.variablesBelow(path.Dotted()) != nil {
			return nil
		}
		for depth := 1; depth < len(path); depth++ {
			if name := variableName(path[:depth]); name != v.name && e.index().names[name] {
				return nil
			}
		}
		edits = append(edits, edit.Edit{Start: v.nameAt, End: v.nameAt + len(v.name), Text: variableName(path)})
	}
	return edits
}

func (e *envEditor) setValue(n, value *tree.Node) []edit.Edit {
	v := e.variableOf(n)
	text, ok := envValue(value)
	if whole, _ := e.names(n); !whole || !ok || v.nameAt != v.start {
		return nil
	}
	if v.shell {
		text = shellQuote(text)
	}
	return []edit.Edit{{Start: v.nameAt + len(v.name) + 1, End: v.end, Text: text}}
}

func (*envEditor) quoteKey(*tree.Node) []edit.Edit { return nil }
