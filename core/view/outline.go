package view

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/multiline"
)

// handling is what a query says about a node and those below it. Below a nil
// handling the tallies alone give the number of rows.
type handling struct {
	folded, opened bool
	// revealed marks the wanted key, and towards its ancestors too.
	revealed, towards bool
	below             map[*tree.Node]*handling
}

func (h *handling) of(child *tree.Node) *handling {
	if h == nil {
		return nil
	}
	return h.below[child]
}

// at returns the handling of a key that exists, and makes it if need be.
func (h *handling) at(n *tree.Node, path tree.Path) *handling {
	for _, step := range path {
		if n = n.Child(step); h.below[n] == nil {
			h.below[n] = &handling{below: map[*tree.Node]*handling{}}
		}
		h = h.below[n]
	}
	return h
}

func (v *View) handlingOf(root *tree.Node, query api.RowsQuery) *handling {
	top := &handling{below: map[*tree.Node]*handling{}}
	each := func(keys []string, mark func(*handling)) {
		for _, key := range keys {
			if path, err := tree.ParsePath(key); (key == "" || err == nil) && root.Find(path) != nil {
				mark(top.at(root, path))
			}
		}
	}
	if query.View != api.ViewBlame {
		each(query.Folded, func(h *handling) { h.folded = h != top })
		each(query.Opened, func(h *handling) { h.opened = true })
	}
	if path, _ := v.Locate(query.Reveal); query.Reveal != "" && root.Find(path) != nil {
		for depth := range path {
			h := top.at(root, path[:depth+1])
			h.towards, h.revealed = true, depth == len(path)-1
		}
	}
	return top
}

// outliner walks a tree in the order of its rows, and skips by the tallies whatever is out of view.
type outliner struct {
	rowMaker
	memo     *Memo
	view     string
	layout   report.Layout
	from, to int

	rows api.Rows
	path tree.Path
	// enclosing makes the rows of the keys around the current one.
	enclosing []func() api.Row
}

func (m rowMaker) outline(root *tree.Node, memo *Memo, query api.RowsQuery) *api.Rows {
	o := outliner{rowMaker: m, memo: memo, view: query.View, layout: report.YAML{Syntax: m.Dialect.Syntax}}
	if query.View == api.ViewJSON {
		o.layout = report.JSON{}
	}
	o.from = max(query.From, 0)
	o.to = o.from + max(query.Count, 0)
	o.rows = api.Rows{From: o.from, Rows: []api.Row{}, Revealed: -1}
	if !root.IsLeaf() {
		o.entry(merge.Cursor{Node: root}, report.Spot{}, m.handlingOf(root, query), query.All)
	}
	return &o.rows
}

// emit counts a row, and makes it if it is in view.
func (o *outliner) emit(row func() api.Row) {
	if o.rows.Total == o.from {
		for _, parent := range o.enclosing {
			o.rows.Parents = append(o.rows.Parents, parent())
		}
	}
	if o.rows.Total >= o.from && o.rows.Total < o.to {
		o.rows.Rows = append(o.rows.Rows, row())
	}
	o.rows.Total++
}

func (o *outliner) entry(c merge.Cursor, at report.Spot, h *handling, all bool) {
	n := c.Node
	if h != nil && h.revealed {
		o.rows.Revealed = o.rows.Total
	}
	if o.blame {
		if n.IsLeaf() {
			o.emit(func() api.Row { return o.blameRow(c, o.path) })
		}
		o.children(c, at, h, all)
		return
	}

	if pieces := o.piecesOf(n, o.view == api.ViewJSON); pieces != nil {
		o.tallLeaf(c, at, pieces)
		return
	}
	folded := h != nil && h.folded && !n.IsLeaf() && !at.InList
	opening := func() api.Row {
		line, _ := o.layout.Open(n, at)
		row := o.row(c, o.path[:at.Depth], line)
		row.Parent = row.Parent && at.Depth > 0 && !at.InList
		if folded {
			closing, _ := o.layout.Close(n, at)
			row.Folded, row.Tail = true, row.Tail+closing.Tail
		}
		return row
	}
	keyed := at.Depth > 0 && !at.InList
	if n.IsLeaf() || keyed || n.Tag != "" || o.view == api.ViewJSON {
		o.emit(opening)
	}
	if n.IsLeaf() || folded {
		return
	}
	enclosing := o.enclosing
	if keyed {
		o.enclosing = append(o.enclosing, opening)
	}
	o.children(c, at, h, all || n.Kind == tree.List)
	o.enclosing = enclosing
	if line, has := o.layout.Close(n, at); has {
		o.emit(func() api.Row { return api.Row{Lead: line.Lead, Tail: line.Tail, Depth: at.Depth} })
	}
}

// tallLeaf emits the rows of a value that takes several, and makes only those in view.
func (o *outliner) tallLeaf(c merge.Cursor, at report.Spot, pieces []multiline.Piece) {
	start := o.rows.Total
	from, to := api.Window{From: o.from - start, Count: o.to - max(o.from, start)}.Clip(len(pieces))
	if from < to {
		emptied := c.Node.Clone() // writing the value anew would cost its whole length
		emptied.Text = ""
		line, _ := o.layout.Open(emptied, at)
		first := o.row(c, o.path[:at.Depth], line)
		o.rows.Total += from
		for i := from; i < to; i++ {
			o.emit(func() api.Row { return pieceRow(first, pieces, i) })
		}
	}
	o.rows.Total = start + len(pieces)
}

func pieceRow(first api.Row, pieces []multiline.Piece, i int) api.Row {
	row := first
	if i > 0 {
		row.Lead, row.Part, row.Wrapped = multiline.Lead(report.Line{Lead: first.Lead, Name: first.Name}), i, pieces[i].Wrapped
		row.Name, row.Mid, row.Over, row.Tag, row.Severity = "", "", nil, "", ""
	}
	if row.Value = pieces[i].Text; i < len(pieces)-1 {
		row.Tail = ""
	}
	return row
}

func (o *outliner) children(c merge.Cursor, at report.Spot, h *handling, all bool) {
	n, inside, hidden := c.Node, c.Inside(), 0
	opened := h != nil && h.opened
	// skipped passes over children that have no handling and no row in view.
	skipped := func(from, to int) bool {
		if opened || h != nil && len(h.below) > 0 && slices.ContainsFunc(n.Children[from:to], func(child *tree.Node) bool { return h.below[child] != nil }) {
			return false
		}
		t := o.tallyRun(o.memo, n, inside, from, to)
		length := o.length(t, all)
		if length > 0 && o.rows.Total+length > o.from && o.rows.Total < o.to {
			return false
		}
		if o.rows.Total += length; !all {
			hidden += t.hidden
		}
		return true
	}
	o.runs(n, func(from, to int) {
		if skipped(from, to) {
			return
		}
		for i := from; i < to; i++ {
			child, below, allBelow := inside.Child(i), h.of(n.Children[i]), all
			rows, isDefault := o.measure(n, child, all)
			if isDefault && !all {
				if !opened && (below == nil || !below.towards) {
					hidden++
					continue
				}
				allBelow = true
			} else if below == nil && (o.rows.Total+rows <= o.from || o.rows.Total >= o.to) {
				o.rows.Total += rows
				continue
			}
			o.path = append(o.path, n.StepTo(i))
			o.entry(child, at.Below(n, i == 0, i == len(n.Children)-1), below, allBelow)
			o.path = o.path[:at.Depth]
		}
	})
	if hidden > 0 && !o.blame {
		o.emit(func() api.Row { return o.moreRow(at, hidden) })
	}
}

// measure returns how many rows a child has without any handling, and whether it is all defaults.
func (o *outliner) measure(parent *tree.Node, child merge.Cursor, all bool) (rows int, isDefault bool) {
	if child.Node.IsLeaf() {
		return o.length(&tally{leaves: 1, all: o.rowsOf(child.Node)}, true), o.isUnderlying(child.Node)
	}
	var t tally
	o.countEntry(o.memo, &t, child, parent.Kind == tree.List)
	return o.length(&t, all), t.hidden > 0
}

func (o *outliner) length(t *tally, all bool) int {
	length, leaves := t.shown, t.set
	if all {
		length, leaves = t.all, t.leaves
	}
	switch o.view {
	case api.ViewBlame:
		return leaves
	case api.ViewJSON:
		return length.json
	}
	return length.yaml
}

func (o *outliner) moreRow(at report.Spot, hidden int) api.Row {
	row := api.Row{Key: o.path.String(), Dotted: o.path.Dotted(), Depth: at.Depth + 1, Lead: report.Indent(at.Depth), More: hidden}
	if o.view == api.ViewJSON {
		row.Lead = report.Indent(at.Depth + 1)
	}
	return row
}

type piecesKey struct {
	n    *tree.Node
	json bool
}

// piecesOf returns the rows of a leaf in a merged view, or nil if one row shows it.
func (v *View) piecesOf(n *tree.Node, json bool) []multiline.Piece {
	if len(n.Text) <= multiline.LongestLine && (json || !strings.Contains(n.Text, "\n")) {
		return nil
	}
	key := piecesKey{n, json}
	if pieces, known := v.memo.pieces[key]; known {
		return pieces
	}
	var lines []string
	if json {
		lines = []string{string(report.AppendJSON(nil, n))}
	} else {
		lines = multiline.Lines(v.Dialect.Syntax, n)
	}
	var pieces []multiline.Piece
	for _, line := range lines {
		pieces = multiline.AppendWrapped(pieces, line)
	}
	v.memo.pieces[key], v.memo.rows = pieces, v.memo.rows+len(pieces)
	return pieces
}

// rowsOf returns how many rows a leaf takes in each merged view.
func (v *View) rowsOf(n *tree.Node) lines {
	return lines{max(len(v.piecesOf(n, false)), 1), max(len(v.piecesOf(n, true)), 1)}
}
