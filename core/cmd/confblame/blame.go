package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/report"
)

const formatTable = "table"

func blameCommand() *cobra.Command {
	var flags exportFlags
	cmd := withStack(&cobra.Command{
		Use:   "blame [CONFIG...]",
		Short: "List each value with the line that set it and the values that it overrides",
	}, 0, func(c *call, _ []string) error {
		if err := flags.narrow(c); err != nil {
			return err
		}
		switch {
		case c.flags.json:
			return cmp.Or(c.WriteJSON(c.stdout), c.status())
		case flags.Format != formatTable && c.Broken == nil:
			_, err := c.Write(c.stdout, flags.ExportQuery)
			return c.finish(err)
		case flags.Format != formatTable:
			return c.finish(nil)
		case flags.section != "":
			return c.finish(report.WriteLabelled(c.stdout, c.Dialect.Syntax, flags.document(c)))
		case c.Merged.IsLeaf():
			return c.finish(nil)
		}
		return c.finish(report.WriteTable(c.stdout, c.Dialect.Syntax, c.Merged, c.stdout.Quiet, c.stdout.Width))
	})
	flags.register(cmd, formatTable, formatTable)
	return cmd
}
