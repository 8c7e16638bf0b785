package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"
)

const (
	formatText   = "text"
	formatGitHub = "github"
)

func checkCommand() *cobra.Command {
	var strict, fix bool
	var format string
	cmd := withStack(&cobra.Command{
		Use:   "check [CONFIG...]",
		Short: "Report what the tool would refuse, and what would silently do nothing",
	}, 0, func(c *call, _ []string) error {
		if format != formatText && format != formatGitHub {
			return fmt.Errorf("check has no format %q; use %s or %s", format, formatText, formatGitHub)
		}
		var unfixed bool
		var err error
		if fix {
			if unfixed, err = c.fixFiles(); err != nil {
				return err
			}
		}
		switch {
		case c.flags.json:
			err = c.printJSON(map[string]any{"dialect": c.Dialect.Name, "problems": c.Listed()})
		case format == formatGitHub:
			c.stdout.annotations(c.Result)
		default:
			c.stdout.problems(c.Result)
		}
		if err = cmp.Or(err, c.status()); err == nil && (unfixed || strict && len(c.Problems) > 0) {
			return exit(statusErrors)
		}
		return err
	})
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&fix, "fix", false, "make the fixes that are unambiguous, in the files themselves")
	cmd.Flags().StringVar(&format, "format", formatText, "print as `NAME`: text, or github for annotations in GitHub Actions")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	complete(cmd, "format", []string{formatText, formatGitHub})
	return cmd
}
