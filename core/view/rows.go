package view

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/multiline"
)

// Rows returns the part of a view that is on screen.
func (v *View) Rows(query api.RowsQuery) *api.Rows {
	v.memo.prepare(v)
	rows := v.window(query)
	outside := rows.Revealed >= 0 && (rows.Revealed < rows.From || rows.Revealed >= rows.From+query.Count)
	if query.Follow && outside {
		query.From = max(rows.Revealed-query.Count/2, 0)
		rows = v.window(query)
	} else if query.From >= rows.Total && query.From > 0 { // the view has shrunk under the reader
		query.From = max(rows.Total-query.Count, 0)
		rows = v.window(query)
	}
	if query.View == api.ViewBlame {
		counts := v.tallyOf(v.memo, merge.Cursor{Node: v.rootOf(query.View)})
		rows.Counts = map[string]int{
			api.OnlyOverridden: counts.overridden, api.OnlyChanged: counts.changed, api.OnlyProblem: v.troubled(),
		}
	}
	if rows.Total == 0 && query.Find != "" {
		rows.Nearest = v.NearestKeys(query.Find)
	}
	return rows
}

func (v *View) window(query api.RowsQuery) *api.Rows {
	maker := rowMaker{View: v, blame: query.View == api.ViewBlame}
	if maker.blame && (query.Find != "" || query.File != "" || query.Only != "" || query.Sort != "") {
		found := v.search(query)
		maker.notes = found.notes
		return maker.listed(found.leaves, query)
	}
	if query.Find != "" {
		found := v.search(query)
		query.All, maker.notes = true, found.notes
		return maker.outline(found.pruned, &found.memo, query)
	}
	return maker.outline(v.rootOf(query.View), v.memo, query)
}

// rowMaker fills in rows for one query.
type rowMaker struct {
	*View
	blame bool
	// notes say why a search shows these written nodes.
	notes map[*tree.Node]string
}

func (m rowMaker) listed(leaves []*entry, query api.RowsQuery) *api.Rows {
	from, to := query.Clip(len(leaves))
	rows := &api.Rows{Total: len(leaves), From: from, Rows: []api.Row{}, Revealed: -1}
	for _, leaf := range leaves[from:to] {
		rows.Rows = append(rows.Rows, m.blameRow(leaf.Cursor, leaf.path()))
	}
	if query.Reveal != "" {
		path, _ := m.Locate(query.Reveal)
		var first *tree.Node
		if len(path) > 0 {
			first = firstLeaf(m.rootOf(query.View).Find(path))
		}
		rows.Revealed = slices.IndexFunc(leaves, func(leaf *entry) bool { return leaf.Node == first })
	}
	return rows
}

func firstLeaf(n *tree.Node) *tree.Node {
	for n != nil && !n.IsLeaf() {
		n = n.Children[0]
	}
	return n
}

func (m rowMaker) blameRow(c merge.Cursor, path tree.Path) api.Row {
	return m.row(c, path, report.Line{Name: path[len(path)-1].Name(), Value: m.glimpse(c.Node)})
}

// glimpse returns a value for a row that has one line. Of a text block that is its first line and its size.
func (v *View) glimpse(n *tree.Node) string {
	if _, lines := multiline.Block(n); len(lines) > 1 {
		return report.Shorten(strings.TrimSpace(lines[0]), BriefLength) + " … (" + multiline.SizeOf(n) + ")"
	}
	return v.Brief(n)
}

// mostBeaten is how many losers a row has room for; the why card lists them all.
const mostBeaten = 6

func (m rowMaker) row(c merge.Cursor, path tree.Path, line report.Line) api.Row {
	n := c.Node
	row := api.Row{
		Key: path.String(), Dotted: path.Dotted(), Depth: len(path), Type: n.Kind.String(), Parent: !n.IsLeaf(),
		Lead: line.Lead, Name: line.Name, Mid: line.Mid, Value: line.Value, Tail: line.Tail,
	}
	if len(path) == 0 {
		return row
	}
	if report.HasOneSource(n) {
		row.Source = m.Place(n)
	}
	// In the merged views a replaced list says so on its key, not on each item.
	beaten := c.Beaten()
	if !m.blame && path[len(path)-1].InList {
		beaten = merge.Cursor{Node: n}.Beaten()
	}
	for _, d := range beaten {
		if len(row.Over) < mostBeaten && d.Fate != tree.Ignored && (m.blame || !m.isDefault(d.Node)) {
			row.Over = append(row.Over, api.Beaten{Place: *m.Place(d.Node), Value: m.glimpse(d.Node)})
		}
	}
	verdict := m.judge(path, tree.Definition{Node: n})
	if m.deleters[n] {
		gone := n.History[0].Node
		verdict, row.Value, row.Type = mergeVerdicts[tree.Deleted], m.glimpse(gone), gone.Kind.String()
	}
	row.Fate = verdict.fate
	if problem := m.problemOf(n, false); problem != nil {
		row.Tag, row.Severity = label(problem), string(problem.Severity)
	} else if verdict.fate != api.FateInEffect {
		row.Tag = verdict.alone
	} else if note := m.notes[n.Written()]; note != "" {
		row.Tag = note
	} else if count := len(m.variations(path, n)); count > 0 {
		row.Tag = "differs in " + check.Plural(count, m.Dialect.Context.Noun)
	}
	return row
}
