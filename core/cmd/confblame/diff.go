package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/diff"
)

func diffCommand() *cobra.Command {
	var against, againstVersion string
	cmd := withStack(&cobra.Command{
		Use:   "diff [CONFIG...]",
		Short: "Show what the highest source, or a change to the files, does to the effective values",
	}, 0, func(c *call, _ []string) error {
		baseline, err := c.baseline(against, againstVersion)
		if err != nil {
			return err
		}
		isUpgrade := diff.IsUpgrade(baseline.View, c.View)
		if c.Broken != nil && !isUpgrade {
			return c.finish(nil)
		}
		changes := diff.Between(baseline.View, c.View)
		if c.flags.json {
			return cmp.Or(c.printJSON(map[string]any{"dialect": c.Dialect.Name, "changes": changesAsJSON(changes), "problems": c.Listed()}), c.status())
		}
		if isUpgrade {
			c.stdout.line("From " + c.Dialect.Title + " " + baseline.Dialect.Version + " to " + c.Dialect.Version + ":")
		}
		c.stdout.changes(c.View, changes)
		return c.finish(nil)
	})
	cmd.Flags().StringVar(&against, "against", "", "compare with `X`, a saved stack or a link (default: the link's own baseline, else this stack without its highest source)")
	cmd.Flags().StringVar(&againstVersion, "against-version", "", "compare with the same stack under the tool's release `V`")
	cmd.MarkFlagsMutuallyExclusive("against", "against-version")
	return cmd
}

func (c *call) baseline(against, version string) (*core.Result, error) {
	if version != "" {
		return c.baselineUnder(version)
	}
	if against == "" {
		return c.engine.Resolve(cmp.Or(c.linkedBaseline, c.WithoutHighest())), nil
	}
	s, err := c.load(against)
	if err != nil {
		return nil, err
	}
	baseline := c.engine.Resolve(s)
	if at := baseline.Broken; at != nil {
		return nil, fmt.Errorf("in the baseline, %s does not parse", report.Place(at.File, at.Line))
	}
	return baseline, nil
}

func (c *call) baselineUnder(version string) (*core.Result, error) {
	baseline, err := c.UnderVersion(version)
	if err != nil {
		return nil, fmt.Errorf("--against-version: %w", err)
	}
	if note := baseline.Dialect.Note(baseline.Stack); note != "" {
		c.stderr.note(note)
	}
	switch versions := c.Dialect.Versions; {
	case slices.Index(versions, baseline.Dialect.Version) > slices.Index(versions, c.Dialect.Version):
		c.stderr.note("this is the way back; for the upgrade, give --tool-version " + baseline.Dialect.Version + " --against-version " + c.Dialect.Version)
	case c.Stack.Defaults == nil && c.Dialect.Defaults != "" && !c.Dialect.DefaultsOn:
		c.stderr.note("--defaults also lists the defaults that change")
	}
	return baseline, nil
}

func changesAsJSON(changes []diff.Change) any {
	type side struct {
		Value  json.RawMessage `json:"value"`
		File   string          `json:"file"`
		Line   int32           `json:"line"`
		Column int32           `json:"column"`
	}
	type change struct {
		Group  string `json:"group"`
		Path   []any  `json:"path"`
		Old    *side  `json:"old,omitempty"`
		New    *side  `json:"new,omitempty"`
		Winner *side  `json:"winner,omitempty"`
		Reason string `json:"reason,omitempty"`
	}
	sideOf := func(n *tree.Node) *side {
		if n == nil {
			return nil
		}
		return &side{report.AppendJSON(nil, n), n.File.Name, n.Blamed().Line, n.Blamed().Column}
	}
	listed := make([]change, len(changes))
	for i, c := range changes {
		listed[i] = change{c.Group, c.Path.Values(), sideOf(c.Old), sideOf(c.New), sideOf(c.Winner), c.Reason}
	}
	return listed
}

var groupHeadings = map[string]string{
	api.GroupChanged: "Changed", api.GroupAdded: "Added", api.GroupRemoved: "Removed",
	api.GroupMoved: "Same value from a new source", api.GroupMasked: "Edited but masked",
	api.GroupStops: "Lines that stop working", api.GroupStarts: "Lines that start working", api.GroupDefault: "Changed defaults",
}

func (t *terminal) changes(v *view.View, changes []diff.Change) {
	if len(changes) == 0 {
		t.line("No effective change.")
	}
	describe := func(n *tree.Node) string {
		if n == nil {
			return ""
		}
		return v.Dialect.Syntax.Write(n) + " (" + report.Source(n) + ")"
	}
	var rows []styledRow
	for i, c := range changes {
		row := styledRow{cells: []string{c.Path.String(), describe(cmp.Or(c.Old, c.New))}}
		switch lines := diff.Lines(v, c); {
		case c.Group == api.GroupStops:
			row.cells = []string{c.Path.String(), "(" + report.Source(c.New) + ")", c.Reason}
		case c.Group == api.GroupStarts:
			row.cells = []string{c.Path.String(), "(" + report.Source(c.Old) + ")", "before: " + c.Reason}
		case c.Group == api.GroupDefault:
			const length = 40
			row.cells = []string{c.Path.String(), report.Brief(v.Dialect.Syntax, c.Old, length), "-> " + report.Brief(v.Dialect.Syntax, c.New, length)}
			if lines != nil {
				row.cells[1], row.cells[2] = "", ""
				for _, line := range lines {
					if line.Sign == api.SignAdded || line.Sign == api.SignRemoved {
						row.below = append(row.below, line.Sign+" "+line.Text)
					}
				}
			}
		case lines != nil:
			row.cells = []string{c.Path.String(), "(" + report.Source(c.Old) + ")", "-> (" + report.Source(c.New) + ")"}
			for _, line := range lines {
				row.below = append(row.below, line.Sign+" "+line.Text)
			}
		case c.Old != nil && c.New != nil:
			row.cells = append(row.cells, "-> "+describe(c.New))
		case c.Group == api.GroupRemoved && c.Winner != nil:
			row.cells = append(row.cells, "deleted by "+describe(c.Winner))
		case c.Old != nil && c.Winner != nil:
			row.cells = append(row.cells, "-> deleted")
		}
		if c.Group == api.GroupMasked {
			row.cells = append(row.cells, "but "+describe(c.Winner)+" wins")
		}
		rows = append(rows, row)
		if i == len(changes)-1 || changes[i+1].Group != c.Group {
			t.line(t.bold.Wrap(groupHeadings[c.Group]))
			t.table("  ", rows)
			rows = nil
		}
	}
}
