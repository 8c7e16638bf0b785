package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/view"
)

const (
	formatText   = "text"
	formatGitHub = "github"
)

type checkFlags struct {
	strict, fix bool
	format      string
}

func checkCommand() *cobra.Command {
	f := checkFlags{format: formatText}
	cmd := &cobra.Command{
		Use:   "check [CONFIG...]",
		Short: "Report what the tool would refuse, and what would silently do nothing",
	}
	flags := withStacks(cmd, 0, func(c *call, _ []string) error { return f.check(c, []*call{c}, true) }, func(c *call, calls []*call) error {
		return f.check(c, calls, false)
	})
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&f.fix, "fix", false, "make the fixes that are unambiguous, in the files themselves")
	cmd.Flags().BoolVar(&flags.argsAreChanged, "changed", false, "take the bare arguments for changed files: check each named stack that reads one, or else each file alone")
	addChoice(cmd, &f.format, "format", []string{formatText, formatGitHub}, "print as `NAME`: text, or github for annotations in GitHub Actions")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

// check reports on some stacks. Unless one was asked for alone, it names them.
func (f *checkFlags) check(c *call, calls []*call, isAlone bool) (err error) {
	fails := false
	if f.fix {
		if fails, err = fixAll(calls); err != nil {
			return err
		}
	}
	for _, one := range calls {
		if one.refuseNothing(); isAlone {
			one.name = ""
		}
		fails = fails || f.strict && len(one.Problems) > 0
	}
	switch {
	case c.flags.json && isAlone:
		err = c.printJSON(map[string]any{"dialect": c.Dialect.Name, "problems": c.Listed()})
	case c.flags.json:
		stacks := []map[string]any{}
		for _, one := range calls {
			stacks = append(stacks, map[string]any{"name": one.name, "dialect": one.Dialect.Name})
		}
		err = c.printJSON(map[string]any{"stacks": stacks, "problems": repo.Listed(c.resultsOf(calls, false))})
	case f.format == formatGitHub:
		c.stdout.Annotations(repo.Problems(c.resultsOf(calls, true)))
		c.summaries(c.stdout, calls)
	default:
		c.stdout.Shared(repo.Problems(c.resultsOf(calls, false)))
		c.summaries(c.stdout, calls)
	}
	if err = cmp.Or(err, c.statusOfAll(calls)); err == nil && fails {
		return exit(statusErrors)
	}
	return err
}

func (c *call) summaries(t *terminal.Terminal, calls []*call) {
	if c.stacks != nil && len(c.stacks.Problems) > 0 {
		t.Line(t.Quiet.Wrap(view.Plural(len(c.stacks.Problems), "error") + " in " + api.StacksFile + ". A stack whose entry has one is left out."))
	}
	for _, one := range calls {
		t.Summary(one.name, one.Result)
	}
}

// fixAll fixes one stack after the other. Each is read again where another's fixes may have changed its files.
func fixAll(calls []*call) (unfixed bool, err error) {
	readAgain := func(c *call) {
		if len(calls) > 1 {
			s := c.Stack.Clone()
			s.UTF16 = nil
			c.Result = c.engine.ResolveFrom(s, c.files)
		}
	}
	for _, c := range calls {
		readAgain(c)
		left, err := c.fixFiles()
		if unfixed = unfixed || left; err != nil {
			return unfixed, err
		}
	}
	for _, c := range calls {
		readAgain(c)
	}
	return unfixed, nil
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
