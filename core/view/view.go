// Package view answers questions about a merged stack: the rows on screen, a
// key's history, the fate of each line, the problems. It reads the record that
// the merge left and never merges again.
package view

import (
	"cmp"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

// View is a merged stack with its problems. It is not safe for concurrent use.
type View struct {
	dialect.Result
	Dialect *dialect.Dialect
	Rules   *merge.Rules
	// Problems are errors, then warnings, by layer and line.
	Problems []check.Problem
	Doubts
	// VersionNote, if set, returns what a problem's text should add about other releases of the tool.
	VersionNote func(*check.Problem) string

	memo    *Memo
	layerOf map[*tree.File]int
	// These are worked out when they are first needed, by which time Problems is complete.
	problemsAt   func() map[*tree.Node][]*check.Problem
	hasUnknown   func() bool
	troubled     func() int
	unused       func() map[*tree.Node]verdict
	variationsAt func(tree.Path, *tree.Node) []dialect.Variation
	// problemsByEntry is by file name and path.
	problemsByEntry map[[2]string][]*check.Problem
	// withDeleted is Merged with a leaf for each deleted key, and deleters are those leaves.
	withDeleted *tree.Node
	deleters    map[*tree.Node]bool
	// found is the last search.
	found *found
}

// Doubts are the reasons why a result may not be the tool's.
type Doubts struct {
	// LooksLike names another dialect that the content suggests.
	LooksLike string
	// Unsure says that nobody chose the dialect, and that LooksLike is likely. No edit is then safe.
	Unsure bool
	// Broken is the first place that does not parse. The other layers still merge.
	Broken *api.Place
}

// New returns the view of a result. Passing the same memo for one result after
// another makes each cost only what changed.
func New(d *dialect.Dialect, result dialect.Result, memo *Memo) *View {
	v := &View{Result: result, Dialect: d, Rules: d.Rules(result.Stack), memo: memo, layerOf: map[*tree.File]int{}}
	v.problemsAt, v.unused = sync.OnceValue(v.indexProblems), sync.OnceValue(v.findUnused)
	v.hasUnknown, v.troubled = sync.OnceValue(v.findUnknown), sync.OnceValue(v.countWithProblem)
	for i, layer := range result.Layers {
		v.layerOf[layer.File] = i
	}
	return v
}

// LayerIndex returns the place of a file in Layers, or api.NoLayer.
func (v *View) LayerIndex(file *tree.File) int {
	if i, found := v.layerOf[file]; found {
		return i
	}
	return api.NoLayer
}

// Named returns the highest layer of that name, or nil.
func (v *View) Named(name string) *dialect.Layer {
	for i := len(v.Layers) - 1; i >= 0; i-- {
		if v.Layers[i].Name == name {
			return &v.Layers[i]
		}
	}
	return nil
}

// Documents returns the layers that the highest file of that name makes: one, or one for each of its documents.
func (v *View) Documents(name string) []dialect.Layer {
	last := v.Named(name)
	if last == nil {
		return nil
	}
	end := v.LayerIndex(last.File) + 1
	return v.Layers[end-max(last.Document, 1) : end]
}

func (v *View) isDefault(n *tree.Node) bool {
	layer := v.LayerIndex(n.File)
	return layer != api.NoLayer && v.Layers[layer].Origin == api.FromDefaults
}

func (v *View) underlies(layer int) bool {
	return layer != api.NoLayer && v.Layers[layer].Underlies()
}

func (v *View) isUnderlying(n *tree.Node) bool { return v.underlies(v.LayerIndex(n.File)) }

func (v *View) placeAt(file *tree.File, at tree.Pos) api.Place {
	place := api.Place{Layer: v.LayerIndex(file), Line: int(at.Line), Column: int(at.Column)}
	if file != nil {
		place.File, place.Variable = file.Name, report.Variable(file, at.Line)
	}
	return place
}

// Place returns the place that answers for a value.
func (v *View) Place(n *tree.Node) *api.Place {
	place := v.placeAt(n.File, n.Blamed())
	return &place
}

// BriefLength is more than a wide pane shows of one value.
const BriefLength = 400

// Brief returns a value on one line, cut to BriefLength.
func (v *View) Brief(n *tree.Node) string { return report.Brief(v.Dialect.Syntax, n, BriefLength) }

// indexProblems lists the problems of each written entry, worst first.
func (v *View) indexProblems() map[*tree.Node][]*check.Problem {
	index := map[*tree.Node][]*check.Problem{}
	for i := range v.Problems {
		if n := v.Problems[i].Node; n != nil {
			index[n.Written()] = append(index[n.Written()], &v.Problems[i])
		}
	}
	return index
}

// problemOf returns the worst problem at any definition of a merged entry's key, or nil.
func (v *View) problemOf(n *tree.Node, withBeaten bool) *check.Problem {
	problems := v.problemsAt()[n.Written()]
	for _, d := range n.History {
		if problems == nil && (withBeaten || !d.Fate.Lost()) {
			problems = v.problemsAt()[d.Node.Written()]
		}
	}
	return cmp.Or(problems...)
}

// variations lists the contexts that see another value than n at a path.
func (v *View) variations(path tree.Path, n *tree.Node) []dialect.Variation {
	if v.variationsAt == nil && v.Dialect.Variations != nil && v.Dialect.Context != nil {
		v.variationsAt = v.Dialect.Variations(&v.Result)
	}
	if v.variationsAt == nil {
		v.variationsAt = func(tree.Path, *tree.Node) []dialect.Variation { return nil }
	}
	return v.variationsAt(path, n)
}
