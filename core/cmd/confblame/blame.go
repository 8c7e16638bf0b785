package main

import (
	"cmp"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/confblame/confblame/core/report"
)

const formatTable = "table"

func blameCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "blame [CONFIG...]",
		Short: "List each value with the line that set it and the values that it overrides",
	}
	withStack(cmd, 0, func(c *call, _ []string) error {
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
		return c.finish(report.WriteTable(c.stdout, c.Dialect.Syntax, c.Merged, c.stdout.quiet, widthOf(cmd.OutOrStdout())))
	})
	flags.register(cmd, formatTable, formatTable)
	return cmd
}

// widthOf returns the columns that output has to fit, or 0 where it is read by a program.
func widthOf(w io.Writer) int {
	file, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd())) // 0 if it is unknown
	if width == 0 {
		width, _ = strconv.Atoi(os.Getenv("COLUMNS"))
	}
	return width
}
