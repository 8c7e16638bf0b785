package main

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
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
	withStacks(cmd, 0, func(c *call, _ []string) error { return f.diffOne(c) }, f.diffAll)
	cmd.Flags().StringVar(&f.revision, "rev", "", "compare with the same sources at the git revision `REF`")
	cmd.Flags().StringVar(&f.against, "against", "", "compare with `X`: an older copy of one file, a named or saved stack, or a link "+
		"(default: the link's own baseline, else this stack without its highest source)")
	cmd.Flags().StringVar(&f.version, "against-version", "", "compare with the same stack under the tool's release `V`")
	addChoice(cmd, &f.format, "format", []string{formatText, api.FormatMarkdown}, "print as `NAME`: text, or markdown for a pull request, with secrets masked")
	cmd.MarkFlagsMutuallyExclusive("rev", "against", "against-version")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

// compare returns what differs from the baseline. isComparable is false, with the reason in the Note, if a side has no result.
func (f *diffFlags) compare(c *call) (_ repo.Comparison, isComparable bool, err error) {
	b, err := f.of(c)
	if err != nil {
		return repo.Comparison{}, false, err
	}
	now, result := c.Result, repo.Comparison{Note: b.note}
	if f.format == api.FormatMarkdown {
		site := core.Site
		if c.stacks != nil {
			site = cmp.Or(c.stacks.Site, site)
		}
		if now, b.Result, result.Link = c.MaskedWith(b.Result, site); site == "" {
			result.Link = ""
		}
	}
	result.Result = repo.Result{Name: c.name, View: now.View}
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

func (f *diffFlags) diffOne(c *call) error {
	result, isComparable, err := f.compare(c)
	switch {
	case err != nil:
		return err
	case f.format == api.FormatMarkdown:
		_, err = c.stdout.WriteString(repo.Review([]repo.Comparison{result}, nil))
		return cmp.Or(err, c.status())
	case !isComparable:
		c.stderr.Note(result.Note)
		return cmp.Or(c.finish(nil), error(exit(statusWrongCall)))
	case c.flags.json:
		return cmp.Or(c.printJSON(map[string]any{"dialect": c.Dialect.Name, "changes": changesAsJSON(result.Changes), "problems": c.Listed()}), c.status())
	}
	c.stdout.Comparison(result, true)
	return c.finish(nil)
}

func (f *diffFlags) diffAll(c *call, calls []*call) error {
	var results []repo.Comparison
	listed := []map[string]any{}
	for _, one := range calls {
		result, isComparable, err := f.compare(one)
		if err != nil {
			return fmt.Errorf("%s: %w", one.name, err)
		}
		results = append(results, result)
		listed = append(listed, map[string]any{"name": one.name, "dialect": one.Dialect.Name, "note": result.Note, "changes": nil})
		if isComparable {
			listed[len(listed)-1]["changes"] = changesAsJSON(result.Changes)
		}
		if f.format == formatText && !c.flags.json {
			c.stdout.Line(c.stdout.Bold.Wrap("Stack " + report.Printable(one.name)))
			c.stdout.Comparison(result, isComparable)
			c.stdout.Line()
		}
	}
	var notes []string
	gone := f.gone(c)
	for _, name := range gone {
		notes = append(notes, "The stack "+check.AsCode(name)+" is removed.")
	}
	var err error
	switch {
	case c.flags.json:
		err = c.printJSON(map[string]any{"stacks": listed, "removed": gone, "problems": repo.Listed(c.resultsOf(calls, false))})
	case f.format == api.FormatMarkdown:
		if len(c.stacks.Problems) > 0 {
			notes = append(notes, "A stack whose entry in "+check.AsCode(api.StacksFile)+" has an error is left out.")
		}
		_, err = c.stdout.WriteString(repo.Review(results, notes, c.resultsOf(nil, false)...))
	default:
		for _, note := range notes {
			c.stdout.Line(report.Printable(note))
		}
		err = c.stdout.Flush()
		c.stderr.Shared(repo.Problems(c.resultsOf(calls, false)))
		c.summaries(c.stderr, nil)
	}
	return cmp.Or(err, c.statusOfAll(calls))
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
