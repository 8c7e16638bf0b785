package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/report"
)

const formatTable = "table"

func blameCommand() *cobra.Command {
	var flags exportFlags
	cmd := call.WithStack(&cobra.Command{
		Use:   "blame [CONFIG...]",
		Short: "List each value with the line that set it and the values that it overrides",
	}, 0, func(c *call.Call, _ []string) error {
		if err := flags.narrow(c); err != nil {
			return err
		}
		switch {
		case c.Flags.JSON:
			return cmp.Or(c.WriteJSON(c.Stdout), c.Status())
		case flags.Format != formatTable && c.Broken == nil:
			_, err := c.Write(c.Stdout, flags.ExportQuery)
			return c.Finish(err)
		case flags.Format != formatTable:
			return c.Finish(nil)
		case flags.section != "":
			return c.Finish(report.WriteLabelled(c.Stdout, c.Dialect.Syntax, flags.document(c)))
		case c.Merged.IsLeaf():
			return c.Finish(nil)
		}
		return c.Finish(report.WriteTable(c.Stdout, c.Dialect.Syntax, c.Merged, c.Stdout.Quiet, c.Stdout.Width))
	})
	flags.register(cmd, formatTable, formatTable)
	return cmd
}
