package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/repo"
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
	flags := call.WithStacks(cmd, 0, func(c *call.Call, _ []string) error { return f.check(c, []*call.Call{c}, true) }, func(c *call.Call, calls []*call.Call) error {
		return f.check(c, calls, false)
	})
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&f.fix, "fix", false, "make the fixes that are unambiguous, in the files themselves")
	cmd.Flags().BoolVar(&flags.ArgsAreChanged, "changed", false, "take the bare arguments for changed files: check each named stack that reads one, or else each file alone")
	call.AddChoice(cmd, &f.format, "format", []string{formatText, formatGitHub}, "print as `NAME`: text, or github for annotations in GitHub Actions")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

// check reports on some stacks. Unless one was asked for alone, it names them.
func (f *checkFlags) check(c *call.Call, calls []*call.Call, isAlone bool) (err error) {
	fails := false
	if f.fix {
		if fails, err = fixAll(calls); err != nil {
			return err
		}
	}
	for _, one := range calls {
		if refuseNothing(one); isAlone {
			one.Name = ""
		}
		fails = fails || f.strict && len(one.Problems) > 0
	}
	switch {
	case c.Flags.JSON && isAlone:
		err = c.PrintJSON(map[string]any{"dialect": c.Dialect.Name, "problems": c.Listed()})
	case c.Flags.JSON:
		stacks := []map[string]any{}
		for _, one := range calls {
			stacks = append(stacks, map[string]any{"name": one.Name, "dialect": one.Dialect.Name})
		}
		err = c.PrintJSON(map[string]any{"stacks": stacks, "problems": repo.Listed(c.ResultsOf(calls, false))})
	case f.format == formatGitHub:
		c.Stdout.Annotations(repo.Problems(c.ResultsOf(calls, true)))
		summaries(c, c.Stdout, calls)
	default:
		c.Stdout.Shared(repo.Problems(c.ResultsOf(calls, false)))
		summaries(c, c.Stdout, calls)
	}
	if err = cmp.Or(err, c.StatusOfAll(calls)); err == nil && fails {
		return call.Exit(call.StatusErrors)
	}
	return err
}

func summaries(c *call.Call, t *terminal.Terminal, calls []*call.Call) {
	if c.Stacks != nil && len(c.Stacks.Problems) > 0 {
		t.Line(t.Quiet.Wrap(check.Plural(len(c.Stacks.Problems), "error") + " in " + api.StacksFile + ". A stack whose entry has one is left out."))
	}
	for _, one := range calls {
		t.Summary(one.Name, one.Result)
	}
}

// fixAll fixes one stack after the other. Each is read again where another's fixes may have changed its files.
func fixAll(calls []*call.Call) (unfixed bool, err error) {
	readAgain := func(c *call.Call) {
		if len(calls) > 1 {
			s := c.Stack.Clone()
			s.UTF16 = nil
			c.Result = c.Engine.ResolveFrom(s, c.Files)
		}
	}
	for _, c := range calls {
		readAgain(c)
		c.VersionNote = nil // only the problems that are left need their notes
		left, err := fixFiles(c)
		if unfixed = unfixed || left; err != nil {
			return unfixed, err
		}
	}
	for _, c := range calls {
		readAgain(c)
		c.NoteVersions()
	}
	return unfixed, nil
}

// refuseNothing adds an error if no layer of the user's was read, so that a wrong path does not pass in CI.
func refuseNothing(c *call.Call) {
	isChecked := func(layer dialect.Layer) bool { return layer.TakesPart() && layer.Origin != api.FromDefaults }
	if c.Status() == nil && !slices.ContainsFunc(c.Layers, isChecked) {
		c.Problems = slices.Insert(c.Problems, 0, check.Problem{
			Severity: check.Error, Code: check.MissingSource, Title: "There is nothing to check",
			Detail: "None of the sources gives a file that is read. Check the paths.",
		})
	}
}
