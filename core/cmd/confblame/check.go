package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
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
		if fix {
			if err := c.fixFiles(); err != nil {
				return err
			}
		}
		var err error
		switch {
		case c.flags.json:
			err = c.printJSON(map[string]any{"dialect": c.Dialect.Name, "problems": c.Listed()})
		case format == formatGitHub:
			c.stdout.annotations(c.Result)
		default:
			c.stdout.problems(c.Result)
		}
		if err = cmp.Or(err, c.status()); err == nil && strict && len(c.Problems) > 0 {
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

// fixFiles makes the safe fixes in memory, then writes each changed file once.
func (c *call) fixFiles() error {
	if c.flags.saved != "" {
		return errors.New("--fix changes files on the disk, and a saved stack has none; open it in the page to fix it")
	}
	fixed, made := c.Fix(func(layer api.Layer) bool { return layer.Origin == api.FromFile && layer.Name != stack.Stdin })
	byFile := map[string][]api.Problem{}
	for _, problem := range made {
		byFile[problem.File] = append(byFile[problem.File], problem)
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		if err := disk.Rewrite(name, fixed.Named(name).Text); err != nil {
			return err
		}
		for _, problem := range byFile[name] {
			c.stderr.line(report.Place(name, problem.Line), ": ", c.stderr.green.Wrap("fixed:"), " ", report.Printable(problem.Shown.Fixes[0].Title))
		}
	}
	c.Result = fixed
	return c.stderr.Flush()
}
