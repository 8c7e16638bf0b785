package dask

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/tree"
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
	// below lists the variables that set each dotted key or something below it.
	below func() map[string][]variable
	// byPos has each variable at its position.
	byPos func() map[tree.Pos]variable
}

func newEnvEditor(file *tree.File) *envEditor {
	variables := sync.OnceValue(func() []variable { return scanEnv(file).daskVariables() })
	return &envEditor{
		file: file,
		below: sync.OnceValue(func() map[string][]variable {
			below := map[string][]variable{}
			for _, v := range variables() {
				dotted := hyphenated(dottedKey(v.name))
				for end := len(dotted); end >= 0; end = strings.LastIndexByte(dotted[:end], '.') {
					below[dotted[:end]] = append(below[dotted[:end]], v)
				}
			}
			return below
		}),
		byPos: sync.OnceValue(func() map[tree.Pos]variable {
			byPos := map[tree.Pos]variable{}
			for _, v := range variables() {
				byPos[v.at] = v
			}
			return byPos
		}),
	}
}

// variableOf returns the variable that a node of this layer is blamed on.
func (e *envEditor) variableOf(n *tree.Node) variable { return e.byPos()[n.At] }

// names reports whether the name of the node's variable is the node's path or goes on below it.
func (e *envEditor) names(n *tree.Node) (whole, orBelow bool) {
	name, dotted := hyphenated(dottedKey(e.variableOf(n).name)), hyphenated(n.WrittenPath().Dotted())
	return name == dotted, strings.HasPrefix(name+".", dotted+".")
}

func (e *envEditor) variablesOf(n *tree.Node) []variable {
	whole, orBelow := e.names(n)
	switch {
	case whole && n.Kind != tree.Map:
		return []variable{e.variableOf(n)}
	case orBelow:
		return e.below()[hyphenated(n.WrittenPath().Dotted())]
	}
	return nil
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
	var edits []edit.Edit
	depth := len(n.WrittenPath())
	for _, v := range e.variablesOf(n) {
		renamed := e.rename(v, slices.Concat(to, pathOf(dottedKey(v.name))[depth:]))
		if renamed == nil {
			return nil
		}
		edits = append(edits, renamed...)
	}
	return edits
}

// rename gives a variable the name for a path, unless another variable sets that already.
func (e *envEditor) rename(v variable, to tree.Path) []edit.Edit {
	taken := e.below()[hyphenated(to.Dotted())]
	if len(taken) > 1 || len(taken) == 1 && taken[0].at != v.at {
		return nil
	}
	return []edit.Edit{{Start: v.nameAt, End: v.nameAt + len(v.name), Text: variableName(to)}}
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
