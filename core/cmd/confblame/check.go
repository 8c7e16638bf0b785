package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
)

const (
	formatText   = "text"
	formatGitHub = "github"
)

func checkCommand() *cobra.Command {
	var strict, fix bool
	format := formatText
	cmd := withStack(&cobra.Command{
		Use:   "check [CONFIG...]",
		Short: "Report what the tool would refuse, and what would silently do nothing",
	}, 0, func(c *call, _ []string) error {
		var unfixed bool
		var err error
		if fix {
			if unfixed, err = c.fixFiles(); err != nil {
				return err
			}
		}
		c.refuseNothing()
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
	addChoice(cmd, &format, "format", []string{formatText, formatGitHub}, "print as `NAME`: text, or github for annotations in GitHub Actions")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

// refuseNothing adds an error if no layer of the user's was read, so that a wrong path does not pass in CI.
func (c *call) refuseNothing() {
	isChecked := func(layer dialect.Layer) bool { return layer.TakesPart() && layer.Origin != api.FromDefaults }
	if c.status() == nil && !slices.ContainsFunc(c.Layers, isChecked) {
		c.Problems = slices.Insert(c.Problems, 0, check.Problem{
			Severity: check.Error, Code: check.MissingSource, Title: "There is nothing to check",
			Detail: "None of the sources gives a file that is read. Check the paths.",
		})
	}
}
