package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/report"
)

func explainCommand() *cobra.Command {
	return withStack(&cobra.Command{
		Use:   "explain KEY [CONFIG...]",
		Short: "Show one key's whole history, and the rule that decided it",
	}, 1, func(c *call, args []string) error {
		result := c.Result
		// A stack that leaves the defaults out on purpose gets them only for a key that it lacks.
		if c.Stack.Defaults == nil || c.Why(args[0]) == nil {
			result = c.withDefaults()
		}
		why := result.History(args[0], true)
		if why != nil {
			why.OtherVersions = result.OtherVersions(why.Key)
		}
		switch {
		case why == nil && c.status() != nil:
			c.stderr.note("no layer that could be read sets " + args[0])
			return c.finish(nil)
		case why == nil:
			return unknownKey(result, args[0])
		case c.flags.json:
			return cmp.Or(c.printJSON(struct {
				Dialect string `json:"dialect"`
				*api.Why
				Problems []api.Problem `json:"problems"`
			}{c.Dialect.Name, why, c.Listed()}), c.status())
		}
		c.stdout.why(why, c.Dialect.Context)
		return c.finish(nil)
	})
}

// withDefaults returns the result with the tool's defaults underneath, as the tool itself has them.
func (c *call) withDefaults() *core.Result {
	isDefaults := func(layer dialect.Layer) bool { return layer.Origin == api.FromDefaults }
	if c.Dialect.Defaults == "" || slices.ContainsFunc(c.Layers, isDefaults) {
		return c.Result
	}
	s := c.Dialect.Pinned(c.Stack)
	s.Defaults = new(true)
	return c.engine.Resolve(s)
}

func unknownKey(result *core.Result, key string) error {
	if nearest := result.NearestKeys(key); len(nearest) > 0 {
		return fmt.Errorf("no layer sets %s; did you mean %s?", key, strings.Join(nearest, " or "))
	}
	return fmt.Errorf("no layer sets %s", key)
}

func (t *terminal) why(why *api.Why, context *api.Context) {
	t.line(t.bold.Wrap(report.Printable(why.Key)))
	if why.About != "" {
		t.line(t.quiet.Wrap(report.Printable(why.About)))
	}
	t.line(report.Printable(why.Rule))
	t.definitions("", why.Definitions)
	t.definitions("Items", why.Items)
	if context != nil {
		t.definitions("In "+context.Noun+"s", why.Variations)
	}

	if len(why.References) > 0 {
		t.line("\nVariables")
		var rows []styledRow
		for _, reference := range why.References {
			cells := []string{"{" + reference.Name + "}", "", "not defined in these files"}
			if reference.Source != nil {
				cells[1], cells[2] = reference.Value, report.Place(reference.Source.File, reference.Source.Line)
			} else if reference.Value != "" {
				cells[1], cells[2] = reference.Value, "derived"
			}
			rows = append(rows, styledRow{cells: cells})
		}
		t.table("  ", rows)
	}
	if len(why.Readers) > 0 {
		t.line("\nRead by")
		var rows []styledRow
		for _, reader := range why.Readers {
			rows = append(rows, styledRow{cells: []string{report.Place(reader.File, reader.Line), reader.Text}})
		}
		t.table("  ", rows)
	}
	if why.Expanded != nil {
		t.line("\nExpands to\n  ", report.Printable(*why.Expanded))
	}
	if len(why.OtherVersions) > 0 {
		t.line("\nOther releases")
	}
	for _, sentence := range why.OtherVersions {
		t.line("  ", report.Printable(sentence))
	}
}

func (t *terminal) definitions(heading string, definitions []api.Definition) {
	if len(definitions) == 0 {
		return
	}
	if t.line(); heading != "" {
		t.line(heading)
	}
	var rows []styledRow
	for _, d := range definitions {
		row := styledRow{cells: []string{report.Where(d.File, d.Line, d.Variable), d.Value, cmp.Or(d.Context, d.Label)}}
		// A value stays on its row while one line shows all of it.
		if hasLineEnds := d.Type == "string" && strings.Contains(d.Text, "\n"); hasLineEnds || d.Text != "" && strings.HasSuffix(d.Value, "…") {
			row.cells[1], row.below = "", strings.Split(d.Text, "\n")
		}
		if d.Written != "" {
			row.cells = append(row.cells, "at "+d.Written)
		}
		if d.Fate == api.FateOverridden || d.Fate == api.FateIgnored {
			row.style = t.quiet
		}
		rows = append(rows, row)
	}
	t.table("  ", rows)
}
