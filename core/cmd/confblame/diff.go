package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/view/diff"
)

type diffFlags struct {
	baselineFlags
	format string
}

func diffCommand() *cobra.Command {
	f := diffFlags{format: formatText}
	cmd := &cobra.Command{
		Use:   "diff [CONFIG...]",
		Short: "Show what the highest source, or a change to the files, does to the effective values",
	}
	call.WithStacks(cmd, 0, func(c *call.Call, _ []string) error { return f.diffOne(c) }, f.diffAll)
	cmd.Flags().StringVar(&f.revision, "rev", "", "compare with the same sources at the git revision `REF`")
	cmd.Flags().StringVar(&f.against, "against", "", "compare with `X`: an older copy of one file, a named or saved stack, or a link "+
		"(default: the link's own baseline, else this stack without its highest source)")
	cmd.Flags().StringVar(&f.version, "against-version", "", "compare with the same stack under the tool's release `V`")
	call.AddChoice(cmd, &f.format, "format", []string{formatText, api.FormatMarkdown}, "print as `NAME`: text, or markdown for a pull request, with secrets masked")
	cmd.MarkFlagsMutuallyExclusive("rev", "against", "against-version")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

// compare returns what differs from the baseline. isComparable is false, with the reason in the Note, if a side has no result.
func (f *diffFlags) compare(c *call.Call) (_ repo.Comparison, isComparable bool, err error) {
	b, err := f.of(c)
	if err != nil {
		return repo.Comparison{}, false, err
	}
	now, result := c.Result, repo.Comparison{Note: b.note}
	if f.format == api.FormatMarkdown {
		site := core.Site
		if c.Stacks != nil {
			site = cmp.Or(c.Stacks.Site, site)
		}
		if now, b.Result, result.Link = c.MaskedWith(b.Result, site); site == "" {
			result.Link = ""
		}
	}
	result.Result = repo.Result{Name: c.Name, View: now.View}
	if b.isEarlier {
		result.Earlier = b.View
	}
	isUpgrade := diff.IsUpgrade(b.View, now.View)
	switch {
	case now.Broken != nil && !isUpgrade:
		result.Note = "Nothing can be compared, since " + check.AsCode(now.Broken.File) + " does not parse."
	case now.NoResult() != "" && !isUpgrade:
		result.Note = "Nothing can be compared. " + now.NoResult() + "."
	case b.Broken != nil && b.isEarlier && !isUpgrade:
		result.Note = "Nothing can be compared, since " + check.AsCode(b.Broken.File) + " did not parse before."
	case b.isEarlier:
		result.Changes, isComparable = diff.Revised(b.View, now.View), true
	default:
		result.Changes, isComparable = diff.Between(b.View, now.View), true
	}
	if isUpgrade {
		result.Note = "From " + c.Dialect.Title + " " + b.Dialect.Version + " to " + c.Dialect.Version + ":"
	}
	return result, isComparable, nil
}

func (f *diffFlags) diffOne(c *call.Call) error {
	defer f.closeRevision()
	result, isComparable, err := f.compare(c)
	switch {
	case err != nil:
		return err
	case f.format == api.FormatMarkdown:
		_, err = c.Stdout.WriteString(repo.Review([]repo.Comparison{result}, nil))
		return cmp.Or(err, c.Status())
	case !isComparable:
		c.Stderr.Note(result.Note)
		return cmp.Or(c.Finish(nil), error(call.Exit(call.StatusWrongCall)))
	case c.Flags.JSON:
		return cmp.Or(c.PrintJSON(map[string]any{"dialect": c.Dialect.Name, "changes": changesAsJSON(result.Changes), "problems": c.Listed()}), c.Status())
	}
	c.Stdout.Comparison(result, true)
	return c.Finish(nil)
}

func (f *diffFlags) diffAll(c *call.Call, calls []*call.Call) error {
	defer f.closeRevision()
	var results []repo.Comparison
	listed := []map[string]any{}
	for _, one := range calls {
		result, isComparable, err := f.compare(one)
		if err != nil {
			return fmt.Errorf("%s: %w", one.Name, err)
		}
		results = append(results, result)
		listed = append(listed, map[string]any{"name": one.Name, "dialect": one.Dialect.Name, "note": result.Note, "changes": nil})
		if isComparable {
			listed[len(listed)-1]["changes"] = changesAsJSON(result.Changes)
		}
		if f.format == formatText && !c.Flags.JSON {
			c.Stdout.Line(c.Stdout.Bold.Wrap("Stack " + report.Printable(one.Name)))
			c.Stdout.Comparison(result, isComparable)
			c.Stdout.Line()
		}
	}
	var notes []string
	gone := f.gone(c)
	for _, name := range gone {
		notes = append(notes, "The stack "+check.AsCode(name)+" is removed.")
	}
	var err error
	switch {
	case c.Flags.JSON:
		err = c.PrintJSON(map[string]any{"stacks": listed, "removed": gone, "problems": repo.Listed(c.ResultsOf(calls, false))})
	case f.format == api.FormatMarkdown:
		if len(c.Stacks.Problems) > 0 {
			notes = append(notes, "A stack whose entry in "+check.AsCode(api.StacksFile)+" has an error is left out.")
		}
		_, err = c.Stdout.WriteString(repo.Review(results, notes, c.ResultsOf(nil, false)...))
	default:
		for _, note := range notes {
			c.Stdout.Line(report.Printable(note))
		}
		err = c.Stdout.Flush()
		c.Stderr.Shared(repo.Problems(c.ResultsOf(calls, false)))
		summaries(c, c.Stderr, nil)
	}
	return cmp.Or(err, c.StatusOfAll(calls))
}
