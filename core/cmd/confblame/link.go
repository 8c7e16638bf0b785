package main

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/report"
)

func linkCommand() *cobra.Command {
	var query api.ShareQuery
	var markdown bool
	var cmd *cobra.Command
	cmd = call.WithStack(&cobra.Command{
		Use:   "link [CONFIG...]",
		Short: "Print a link that opens the stack in the page, with secrets masked",
	}, 0, func(c *call.Call, _ []string) error {
		if c.IsUnreadable() {
			return c.Finish(nil)
		}
		if c.Stacks != nil && !cmd.Flags().Changed("base") {
			query.Base = cmp.Or(c.Stacks.Site, query.Base)
		}
		if base, err := url.Parse(query.Base); query.Base != "" && (err != nil || base.Scheme == "") {
			return fmt.Errorf("--base takes a whole address, such as https://docs.example/confblame/, not %q", query.Base)
		}
		if query.Key != "" && c.Broken == nil && c.WithDefaults().Why(query.Key) == nil {
			return unknownKey(c.Result, query.Key)
		}
		if c.Flags.JSON {
			return cmp.Or(c.PrintJSON(c.Share(query)), c.Status())
		}
		if markdown {
			_, err := c.Stdout.WriteString(c.Share(query).Markdown)
			return c.Finish(err)
		}
		share := c.Link(query)
		c.Stdout.Line(report.Printable(share.URL))
		for _, secret := range share.Masked {
			c.Stderr.Note("masked " + secret.Key + " at " + report.Place(secret.File, secret.Line))
		}
		return c.Finish(nil)
	})
	cmd.Flags().StringVar(&query.Base, "base", cmp.Or(core.Site, "http://localhost:8000/"), "the `URL` where the page is hosted")
	cmd.Flags().StringVar(&query.Key, "key", "", "open the history of this `KEY`")
	cmd.Flags().BoolVar(&query.KeepSecrets, "keep-secrets", false, "do not mask secrets")
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print a report for a ticket, with the link at its end")
	cmd.MarkFlagsMutuallyExclusive("markdown", "json")
	return cmd
}
