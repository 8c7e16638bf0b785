package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func scriptCommand() *cobra.Command {
	var blame bool
	cmd := call.WithStack(&cobra.Command{
		Use:   "script [CONFIG...]",
		Short: "Print the job script that the tool would submit",
	}, 0, func(c *call.Call, _ []string) error {
		script := &api.Script{}
		if !c.IsIncomplete() {
			c.RequireScript()
			if script = c.Script(); script == nil {
				return fmt.Errorf("the %s dialect has no job script; choose another with --dialect", c.Dialect.Name)
			}
		}
		switch {
		case script.Question != "":
			return openChoice(script)
		case c.Flags.JSON:
			return cmp.Or(c.PrintJSON(map[string]any{
				"dialect": c.Dialect.Name, "script": script.Text, "lines": linesAsJSON(script.Lines), "problems": c.Listed(),
			}), c.Status())
		case blame:
			c.Stdout.BlamedScript(script.Lines)
		default:
			for _, line := range script.Lines {
				c.Stdout.Verbatim(line.Text)
			}
		}
		return c.Finish(nil)
	})
	cmd.Flags().BoolVar(&blame, "blame", false, "put each line's sources beside it")
	return cmd
}

// openChoice says which flag the call lacks.
func openChoice(script *api.Script) error {
	choice := script.Choices[slices.IndexFunc(script.Choices, func(choice api.Choice) bool { return choice.Chosen == "" })]
	return fmt.Errorf("%s Give --%s one of %s.", script.Question, choice.Option, strings.Join(choice.Names, ", ")) //nolint:staticcheck // whole sentences
}
