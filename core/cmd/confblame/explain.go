package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
)

func explainCommand() *cobra.Command {
	return withStack(&cobra.Command{
		Use:   "explain KEY [CONFIG...]",
		Short: "Show one key's whole history, and the rule that decided it",
	}, 1, func(c *call, args []string) error {
		result := c.Result
		// A stack that leaves the defaults out on purpose gets them only for a key that it lacks.
		if c.Stack.Defaults == nil || c.Why(args[0]) == nil {
			result = c.withDefaults()
		}
		why := result.History(args[0], true)
		if why != nil {
			why.OtherVersions = result.OtherVersions(why.Key)
		}
		switch {
		case why == nil && c.status() != nil:
			c.stderr.Note("no layer that could be read sets " + args[0])
			return c.finish(nil)
		case why == nil:
			return unknownKey(result, args[0])
		case c.flags.json:
			return cmp.Or(c.printJSON(struct {
				Dialect string `json:"dialect"`
				*api.Why
				Problems []api.Problem `json:"problems"`
			}{c.Dialect.Name, why, c.Listed()}), c.status())
		}
		c.stdout.Why(why, c.Dialect.Context)
		return c.finish(nil)
	})
}

// withDefaults returns the result with the tool's defaults underneath, as the tool itself has them.
func (c *call) withDefaults() *core.Result {
	isDefaults := func(layer dialect.Layer) bool { return layer.Origin == api.FromDefaults }
	if c.Dialect.Defaults == "" || slices.ContainsFunc(c.Layers, isDefaults) {
		return c.Result
	}
	s := c.Dialect.Pinned(c.Stack)
	s.Defaults = new(true)
	return c.engine.Resolve(s)
}

func unknownKey(result *core.Result, key string) error {
	if nearest := result.NearestKeys(key); len(nearest) > 0 {
		return fmt.Errorf("no layer sets %s; did you mean %s?", key, strings.Join(nearest, " or "))
	}
	return fmt.Errorf("no layer sets %s", key)
}
