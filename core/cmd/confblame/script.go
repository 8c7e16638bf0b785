package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/tree"
)

func scriptCommand() *cobra.Command {
	var blame bool
	cmd := withStack(&cobra.Command{
		Use:   "script [CONFIG...]",
		Short: "Print the job script that the tool would submit",
	}, 0, func(c *call, _ []string) error {
		script := &api.Script{}
		if c.Broken == nil && !c.isUnreadable() {
			c.RequireScript()
			if script = c.Script(); script == nil {
				return fmt.Errorf("the %s dialect has no job script; choose another with --dialect", c.Dialect.Name)
			}
		}
		switch {
		case script.Question != "":
			return openChoice(script)
		case c.flags.json:
			return cmp.Or(c.printJSON(map[string]any{
				"dialect": c.Dialect.Name, "script": script.Text, "lines": linesAsJSON(script.Lines), "problems": c.Listed(),
			}), c.status())
		case blame:
			c.stdout.BlamedScript(script.Lines)
		default:
			c.stdout.BareScript(script.Lines)
		}
		return c.finish(nil)
	})
	cmd.Flags().BoolVar(&blame, "blame", false, "put each line's sources beside it")
	return cmd
}

// openChoice says which flag the call lacks.
func openChoice(script *api.Script) error {
	choice := script.Choices[slices.IndexFunc(script.Choices, func(choice api.Choice) bool { return choice.Chosen == "" })]
	return fmt.Errorf("%s Give --%s one of %s.", script.Question, choice.Option, strings.Join(choice.Names, ", ")) //nolint:staticcheck // whole sentences
}

func linesAsJSON(lines []api.ScriptLine) any {
	type source struct {
		Path     []any  `json:"path,omitempty"`
		Variable string `json:"variable,omitempty"`
		File     string `json:"file"`
		Line     int    `json:"line"`
		Column   int    `json:"column"`
	}
	type line struct {
		Text    string   `json:"text"`
		Sources []source `json:"sources"`
	}
	listed := make([]line, len(lines))
	for i, l := range lines {
		listed[i] = line{l.Text, make([]source, len(l.Sources))}
		for j, from := range l.Sources {
			s := source{Variable: from.Name, File: from.File, Line: from.Line, Column: from.Column}
			if path, err := tree.ParsePath(from.Key); err == nil && from.Key != "" {
				s.Path, s.Variable = path.Values(), ""
			}
			listed[i].Sources[j] = s
		}
	}
	return listed
}
