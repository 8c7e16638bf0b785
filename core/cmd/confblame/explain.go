package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func explainCommand() *cobra.Command {
	return call.WithStack(&cobra.Command{
		Use:   "explain KEY [CONFIG...]",
		Short: "Show one key's whole history, and the rule that decided it",
	}, 1, func(c *call.Call, args []string) error {
		result := c.Result
		// A stack that leaves the defaults out on purpose gets them only for a key that it lacks.
		if c.Stack.Defaults == nil || c.Why(args[0]) == nil {
			result = c.WithDefaults()
		}
		why, items := result.HistoryAndItems(args[0], true)
		if why != nil {
			why.OtherVersions = result.OtherVersions(why.Key)
		}
		switch {
		case why == nil && c.Status() != nil:
			c.Stderr.Note("no layer that could be read sets " + args[0])
			return c.Finish(nil)
		case why == nil:
			return unknownKey(result, args[0])
		case c.Flags.JSON:
			return cmp.Or(printWithItems(c.Stdout, items, struct {
				Dialect string `json:"dialect"`
				*api.Why
				Problems []api.Problem `json:"problems"`
			}{c.Dialect.Name, why, c.Listed()}), c.Status())
		}
		c.Stdout.Why(why, items, c.Dialect.Context)
		return c.Finish(nil)
	})
}

func unknownKey(result *core.Result, key string) error {
	if nearest := result.NearestKeys(key); len(nearest) > 0 {
		return fmt.Errorf("no layer sets %s; did you mean %s?", key, strings.Join(nearest, " or "))
	}
	return fmt.Errorf("no layer sets %s", key)
}
