package view

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/multiline"
)

// tally counts what a run of sibling entries holds. With it a view finds row
// 50,000, or the lines of one layer, without visiting all that comes before.
type tally struct {
	// set counts the leaves that are no defaults; overridden and changed count some of those.
	leaves, set, overridden, changed int
	// hidden counts the siblings that are defaults throughout.
	hidden int
	// all and shown are the lines with and without untouched defaults.
	all, shown lines
	// layers has an entry for each layer that counts here, in order. A chart has hundreds that do not.
	layers []share
}

// lines is a length in each of the merged views.
type lines struct{ yaml, json int }

func (l lines) plus(other lines) lines { return lines{l.yaml + other.yaml, l.json + other.json} }

// share counts a layer's leaves by their fate.
type share struct{ layer, won, lost int32 }

func (t *tally) findShare(layer int) (int, bool) {
	return slices.BinarySearchFunc(t.layers, layer, func(s share, layer int) int { return int(s.layer) - layer })
}

func (t *tally) shareOf(layer int) share {
	if i, found := t.findShare(layer); found {
		return t.layers[i]
	}
	return share{}
}

func (t *tally) addShare(s share) {
	if i, found := t.findShare(int(s.layer)); found {
		t.layers[i].won += s.won
		t.layers[i].lost += s.lost
	} else {
		t.layers = slices.Insert(t.layers, i, s)
	}
}

func (t *tally) addValues(other *tally) {
	t.leaves += other.leaves
	t.set += other.set
	t.overridden += other.overridden
	t.changed += other.changed
	for _, s := range other.layers {
		t.addShare(s)
	}
}

const (
	// runLength bounds what an edit makes a view recount in a wide mapping.
	runLength = 64
	// worthKeeping is the number of leaves from which a tally is remembered.
	worthKeeping = 32
)

// Memo keeps tallies from one result to the next. The zero Memo is ready for use.
type Memo struct {
	// layers are those under which the tallies hold.
	layers []api.Layer
	// runs is keyed by a run's first node.
	runs map[*tree.Node]*keptRun
	// pieces holds the rows of each tall leaf, and rows counts them all.
	pieces map[piecesKey][]multiline.Piece
	rows   int
	// live is the size that the memo had when it held one result only.
	live int
}

func (m *Memo) size() int { return len(m.runs) + m.rows }

type keptRun struct {
	nodes []*tree.Node
	tally
}

// prepare forgets everything when the layers have moved, or when most of it is out of date.
func (m *Memo) prepare(v *View) {
	same := slices.EqualFunc(m.layers, v.Layers, func(a api.Layer, b dialect.Layer) bool {
		return a.Name == b.Name && a.Origin == b.Origin && a.ReadOnly == b.ReadOnly
	})
	if m.runs != nil && same && m.size() <= 3*m.live+1000 {
		return
	}
	*m = Memo{runs: map[*tree.Node]*keptRun{}, pieces: map[piecesKey][]multiline.Piece{}}
	for _, layer := range v.Layers {
		m.layers = append(m.layers, layer.Layer)
	}
	v.tallyOf(m, merge.Cursor{Node: v.Merged})
	m.live = m.size()
}

// runs calls visit for each run of a collection's children. Runs are counted off
// from the lowest layer's end, which holds still while a higher one gains a key.
func (v *View) runs(n *tree.Node, visit func(from, to int)) {
	length := runLength
	if odd := len(n.Children) % runLength; odd > 0 && v.Rules.HigherKeysFirst {
		length = odd
	}
	for from := 0; from < len(n.Children); from, length = from+length, runLength {
		visit(from, min(from+length, len(n.Children)))
	}
}

// tallyOf counts the children of a collection.
func (v *View) tallyOf(m *Memo, c merge.Cursor) *tally {
	inside := c.Inside()
	if len(c.Node.Children) <= runLength {
		return v.tallyRun(m, c.Node, inside, 0, len(c.Node.Children))
	}
	sum := &tally{}
	v.runs(c.Node, func(from, to int) {
		run := v.tallyRun(m, c.Node, inside, from, to)
		sum.addValues(run)
		sum.hidden, sum.all, sum.shown = sum.hidden+run.hidden, sum.all.plus(run.all), sum.shown.plus(run.shown)
	})
	return sum
}

// tallyRun counts some children of a collection. Callers must not change the result.
func (v *View) tallyRun(m *Memo, parent *tree.Node, inside merge.Inside, from, to int) *tally {
	nodes := parent.Children[from:to]
	if len(nodes) > 0 && inside.Plain() {
		if kept := m.runs[nodes[0]]; kept != nil && slices.Equal(kept.nodes, nodes) {
			return &kept.tally
		}
	}
	run := &keptRun{}
	for i := from; i < to; i++ {
		v.countEntry(m, &run.tally, inside.Child(i), parent.Kind == tree.List)
	}
	if run.leaves >= worthKeeping && inside.Plain() {
		run.nodes = slices.Clone(nodes) // a part of the parent's slice would keep all of it alive
		m.runs[nodes[0]] = run
	}
	return &run.tally
}

func (v *View) countEntry(m *Memo, t *tally, c merge.Cursor, inList bool) {
	n, setBefore := c.Node, t.set
	var all, shown lines
	if n.IsLeaf() {
		v.countLeaf(t, c)
		all = v.rowsOf(n)
		shown = all
	} else {
		below := v.tallyOf(m, c)
		t.addValues(below)
		own := lines{1, 2}
		if inList && n.Tag == "" {
			own.yaml = 0 // its dash shares a line with its first child
		}
		all, shown = own.plus(below.all), own.plus(below.shown)
		if n.Kind == tree.List {
			shown = all
		} else if below.hidden > 0 {
			shown = shown.plus(lines{1, 1})
		}
	}
	t.all = t.all.plus(all)
	if t.set == setBefore {
		t.hidden++
	} else {
		t.shown = t.shown.plus(shown)
	}
	for _, d := range n.History {
		if layer := v.LayerIndex(d.Node.File); layer != api.NoLayer && (d.Fate.Lost() || d.Node.IsLeaf()) {
			t.addShare(share{layer: int32(layer), lost: int32(countLeaves(d.Node))})
		}
	}
}

func (v *View) countLeaf(t *tally, c merge.Cursor) {
	t.leaves++
	layer := v.LayerIndex(c.Node.File)
	if layer == api.NoLayer {
		return
	}
	t.addShare(share{layer: int32(layer), won: 1})
	if v.underlies(layer) {
		return
	}
	t.set++
	if v.overridesLayer(c) {
		t.overridden++
	}
	if v.differsFromDefault(c) {
		t.changed++
	}
}

func (v *View) overridesLayer(c merge.Cursor) bool {
	return slices.ContainsFunc(c.Beaten(), func(d tree.Definition) bool { return !v.isUnderlying(d.Node) })
}

func (v *View) differsFromDefault(c merge.Cursor) bool {
	for _, d := range c.Beaten() {
		if v.isUnderlying(d.Node) {
			return !tree.Equal(c.Node, d.Node)
		}
	}
	return true
}

func countLeaves(root *tree.Node) (count int) {
	for n := range root.All() {
		if n.IsLeaf() {
			count++
		}
	}
	return count
}
