package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

func templatesCommand() *cobra.Command {
	flags := &call.Flags{}
	cmd := &cobra.Command{
		Use:   "templates [NAME]",
		Short: "List the bundled templates, or print one",
		Args:  cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return templateNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			c := call.New(cmd, flags)
			// The flags of a stack change nothing here, but a wrong one is still a wrong call.
			err := flags.ApplyOptions(&stack.Stack{})
			if given := flags.OrderedSources(nil, 0); len(given) > 0 || flags.Saved != "" {
				if err = c.Resolve(given); err == nil && c.IsUnreadable() {
					err = c.Finish(nil)
				} else if err == nil {
					err = c.CheckSkips()
				}
			}
			if err == nil {
				err = printTemplates(c, args)
			}
			return c.Flush(err)
		},
	}
	flags.Register(cmd)
	return cmd
}

func templateNames() []string {
	var names []string
	for _, template := range templates.All() {
		names = append(names, template.Name)
	}
	return names
}

func printTemplates(c *call.Call, names []string) error {
	if len(names) > 0 {
		template, found := dialect.FindTemplate(templates.All(), names[0])
		if !found {
			return fmt.Errorf("there is no template %q; use one of %s", names[0], strings.Join(templateNames(), ", "))
		}
		if c.Flags.JSON {
			return c.PrintJSON(template)
		}
		_, err := c.Stdout.WriteString(template.Text)
		return err
	}
	listed := slices.DeleteFunc(slices.Clone(templates.All()), func(t api.Template) bool {
		return c.Flags.Dialect != "" && t.Dialect != c.Flags.Dialect
	})
	if c.Flags.JSON {
		return c.PrintJSON(listed)
	}
	var rows []terminal.Row
	for _, template := range listed {
		rows = append(rows, terminal.Row{Cells: []string{template.Name, template.Summary}})
	}
	c.Stdout.Table("", rows)
	return nil
}
