package view

import (
	"cmp"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// ProblemsIn returns the problems on some lines of a layer, and those about all of it.
func (v *View) ProblemsIn(file *tree.File, fromLine, toLine int) []api.Problem {
	const most = 500 // a one-line file can hold any number
	var problems []api.Problem
	for i := range v.Problems {
		p := &v.Problems[i]
		if line := int(p.At.Line); p.File == file && (line == 0 || fromLine <= line && line <= toLine) && len(problems) < most {
			problems = append(problems, v.shown(p))
		}
	}
	return problems
}

// Fates returns what became of some lines of a layer.
func (v *View) Fates(file *tree.File, fromLine, toLine int) []api.Mark {
	m := marker{View: v, file: file, layer: v.LayerIndex(file), from: fromLine, to: toLine, byNode: map[*tree.Node]int{}}
	if m.layer == api.NoLayer {
		return nil
	}
	v.memo.prepare(v)
	m.below(merge.Cursor{Node: v.Merged})
	if v.Deleted != nil {
		m.below(merge.Cursor{Node: v.Deleted})
	}

	slices.SortStableFunc(m.marks, func(a, b nodeMark) int { return cmp.Or(a.Line-b.Line, b.weight()-a.weight()) })
	var marks []api.Mark
	for _, mark := range slices.CompactFunc(m.marks, func(a, b nodeMark) bool { return a.Line == b.Line }) {
		marks = append(marks, mark.Mark)
	}
	return marks
}

// nodeMark is the fate of one of the entries on a line.
type nodeMark struct {
	api.Mark
	lost, mapping bool
}

// weight decides which entry speaks for a line: it is struck out only if all of its values lost.
func (m nodeMark) weight() int {
	switch {
	case m.mapping && !m.lost:
		return 0
	case m.lost:
		return 1
	}
	return 2
}

// marker walks the parts of the merged tree to which one layer gave anything.
type marker struct {
	*View
	file     *tree.File
	layer    int
	from, to int

	path   tree.Path
	marks  []nodeMark
	byNode map[*tree.Node]int
}

func (m *marker) below(c merge.Cursor) {
	n, inside := c.Node, c.Inside()
	m.runs(n, func(from, to int) {
		if len(n.Children) > runLength || len(m.path) < 3 { // deeper down, looking costs less than counting
			if m.tallyRun(m.memo, n, inside, from, to).shareOf(m.layer) == (share{}) {
				return
			}
		}
		for i := from; i < to; i++ {
			m.path = append(m.path, n.StepTo(i))
			m.entry(inside.Child(i))
			m.path = m.path[:len(m.path)-1]
		}
	})
}

func (m *marker) entry(c merge.Cursor) {
	n := c.Node
	if m.inView(n) {
		mark := m.mark(n, tree.InEffect, nil)
		if mark.Fate == api.FateInEffect {
			m.refine(&mark, c)
		}
		m.add(n, mark)
	}
	for _, d := range n.History {
		if d.Node.File == m.file && d.Fate.Lost() {
			m.loser(d.Node, d.Fate, n, n)
		} else if m.inView(d.Node) {
			m.add(d.Node, m.mark(d.Node, d.Fate, nil))
		}
	}
	if !n.IsLeaf() {
		m.below(c)
	}
}

// refine says more of a line that is in effect: that it only heads a mapping, or repeats a lower layer.
func (m *marker) refine(mark *nodeMark, c merge.Cursor) {
	if beaten := c.Beaten(); mark.mapping {
		mark.Fate = api.FateMerged
	} else if len(beaten) > 0 && !m.path[len(m.path)-1].InList && beaten[0].Fate == tree.Overridden && tree.Equal(c.Node, beaten[0].Node) {
		mark.Fate, mark.Label, mark.Other = api.FateSame, "same as", m.Place(beaten[0].Node)
	}
}

// loser marks a definition and all inside it. current is the merged node at the
// same path, if there is one; winner is the nearest that there is.
func (m *marker) loser(n *tree.Node, fate tree.Fate, current, winner *tree.Node) {
	if m.inView(n) {
		m.add(n, m.mark(n, fate, winner))
	}
	for i, child := range n.Children {
		if child.IsLeaf() && !m.inView(child) {
			continue
		}
		m.path = append(m.path, n.StepTo(i))
		next := current.Child(n.StepTo(i))
		m.loser(child, fate, next, cmp.Or(next, winner))
		m.path = m.path[:len(m.path)-1]
	}
}

func (m *marker) inView(n *tree.Node) bool {
	return n.File == m.file && m.from <= int(n.At.Line) && int(n.At.Line) <= m.to
}

func (m *marker) mark(n *tree.Node, fate tree.Fate, winner *tree.Node) nodeMark {
	verdict := m.judge(m.path, tree.Definition{Node: n, Fate: fate})
	mark := nodeMark{
		Mark: api.Mark{Line: int(n.At.Line), Key: m.path.String(), Fate: verdict.fate, Label: verdict.beside},
		lost: fate.Lost(), mapping: n.Kind == tree.Map && !n.IsLeaf(),
	}
	if winner = cmp.Or(winner, verdict.standIn); winner != nil {
		mark.Other = m.Place(winner)
	}
	return mark
}

// add records a mark. A definition that a finishing pass shows twice has lost if it lost once.
func (m *marker) add(n *tree.Node, mark nodeMark) {
	if i, seen := m.byNode[n.Written()]; !seen {
		m.byNode[n.Written()] = len(m.marks)
		m.marks = append(m.marks, mark)
	} else if !m.marks[i].lost && (mark.lost || len(mark.Key) < len(m.marks[i].Key)) {
		m.marks[i] = mark
	}
}
