package terminal

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
)

// Why prints a key's history, with the items of its list.
func (t *Terminal) Why(why *api.Why, items iter.Seq[api.Definition], context *api.Context) {
	t.Line(t.Bold.Wrap(report.Printable(why.Key)))
	if why.About != "" {
		t.Line(t.Quiet.Wrap(report.Printable(why.About)))
	}
	t.Line(report.Printable(why.Rule))
	t.definitions("", slices.Values(why.Definitions))
	t.definitions("Items", items)
	if context != nil {
		t.definitions("In "+context.Noun+"s", slices.Values(why.Variations))
	}

	if len(why.References) > 0 {
		t.Line("\nVariables")
		var rows []Row
		for _, reference := range why.References {
			cells := []string{"{" + reference.Name + "}", "", "not defined in these files"}
			if reference.Source != nil {
				cells[1], cells[2] = reference.Value, report.Place(reference.Source.File, reference.Source.Line)
			} else if reference.Value != "" {
				cells[1], cells[2] = reference.Value, "derived"
			}
			rows = append(rows, Row{Cells: cells})
		}
		t.Table("  ", rows)
	}
	if len(why.Readers) > 0 {
		t.Line("\nRead by")
		var rows []Row
		for _, reader := range why.Readers {
			rows = append(rows, Row{Cells: []string{report.Place(reader.File, reader.Line), reader.Text}})
		}
		t.Table("  ", rows)
	}
	if why.Expanded != nil {
		t.Line("\nExpands to\n  ", report.Printable(*why.Expanded))
	}
	if len(why.OtherVersions) > 0 {
		t.Line("\nOther releases")
	}
	for _, sentence := range why.OtherVersions {
		t.Line("  ", report.Printable(sentence))
	}
}

func (t *Terminal) definitions(heading string, definitions iter.Seq[api.Definition]) {
	for range definitions { // the heading comes only if there is one
		if t.Line(); heading != "" {
			t.Line(heading)
		}
		break
	}
	t.tableOf("  ", func(yield func(Row) bool) {
		for d := range definitions {
			if !yield(t.definitionRow(d)) {
				return
			}
		}
	})
}

func (t *Terminal) definitionRow(d api.Definition) Row {
	row := Row{Cells: []string{report.Where(d.File, d.Line, d.Variable), d.Value, cmp.Or(d.Context, d.Label)}}
	// A value stays on its row while one line shows all of it.
	if hasLineEnds := d.Type == "string" && strings.Contains(d.Text, "\n"); hasLineEnds || d.Text != "" && strings.HasSuffix(d.Value, "…") {
		row.Cells[1], row.Below = "", strings.Split(d.Text, "\n")
	}
	if d.Written != "" {
		row.Cells = append(row.Cells, "at "+d.Written)
	}
	if d.Fate == api.FateOverridden || d.Fate == api.FateIgnored {
		row.Style = t.Quiet
	}
	return row
}
