package terminal

import (
	"cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/diff"
)

// Comparison prints its note and, if both sides have a result, its changes.
func (t *Terminal) Comparison(c repo.Comparison, isComparable bool) {
	if c.Note != "" {
		t.Line(report.Printable(c.Note))
	}
	if isComparable {
		t.Changes(c.View, c.Changes)
	}
}

var groupHeadings = map[string]string{
	api.GroupChanged: "Changed", api.GroupAdded: "Added", api.GroupRemoved: "Removed",
	api.GroupMoved: "Same value from a new source", api.GroupMasked: "Edited but masked",
	api.GroupStops: "Lines that stop working", api.GroupStarts: "Lines that start working", api.GroupDefault: "Changed defaults",
}

// Changes prints a table for each group of changes.
func (t *Terminal) Changes(v *view.View, changes []diff.Change) {
	if len(changes) == 0 {
		t.Line("No effective change.")
	}
	describe := func(n *tree.Node) string {
		if n == nil {
			return ""
		}
		return v.Dialect.Syntax.Write(n) + " (" + report.Source(n) + ")"
	}
	var rows []Row
	for i, c := range changes {
		row := Row{Cells: []string{c.Path.String(), describe(cmp.Or(c.Old, c.New))}}
		switch lines := diff.Lines(v, c); {
		case c.Group == api.GroupStops:
			row.Cells = []string{c.Path.String(), "(" + report.Source(c.New) + ")", c.Reason}
		case c.Group == api.GroupStarts:
			row.Cells = []string{c.Path.String(), "(" + report.Source(c.Old) + ")", "before: " + c.Reason}
		case c.Group == api.GroupDefault:
			const length = 40
			row.Cells = []string{c.Path.String(), report.Brief(v.Dialect.Syntax, c.Old, length), "-> " + report.Brief(v.Dialect.Syntax, c.New, length)}
			if lines != nil {
				row.Cells[1], row.Cells[2] = "", ""
				for _, line := range lines {
					if line.Sign == api.SignAdded || line.Sign == api.SignRemoved {
						row.Below = append(row.Below, line.Sign+" "+line.Text)
					}
				}
			}
		case lines != nil:
			row.Cells = []string{c.Path.String(), "(" + report.Source(c.Old) + ")", "-> (" + report.Source(c.New) + ")"}
			for _, line := range lines {
				row.Below = append(row.Below, line.Sign+" "+line.Text)
			}
		case c.Old != nil && c.New != nil:
			row.Cells = append(row.Cells, "-> "+describe(c.New))
		case c.Group == api.GroupRemoved && c.Winner != nil:
			row.Cells = append(row.Cells, "deleted by "+describe(c.Winner))
		case c.Old != nil && c.Winner != nil:
			row.Cells = append(row.Cells, "-> deleted")
		}
		if c.Group == api.GroupMasked {
			row.Cells = append(row.Cells, "but "+describe(c.Winner)+" wins")
		}
		rows = append(rows, row)
		if i == len(changes)-1 || changes[i+1].Group != c.Group {
			t.Line(t.Bold.Wrap(groupHeadings[c.Group]))
			t.Table("  ", rows)
			rows = nil
		}
	}
}
