package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

func templatesCommand() *cobra.Command {
	flags := &stackFlags{}
	cmd := &cobra.Command{
		Use:   "templates [NAME]",
		Short: "List the bundled templates, or print one",
		Args:  cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return templateNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			c := newCall(cmd, flags)
			// The flags of a stack change nothing here, but a wrong one is still a wrong call.
			err := flags.applyOptions(&stack.Stack{})
			if len(flags.sources) > 0 || flags.saved != "" {
				if err = c.resolve(flags.orderedSources(nil, 0)); err == nil && c.isUnreadable() {
					err = c.finish(nil)
				} else if err == nil {
					err = c.checkSkips()
				}
			}
			if err == nil {
				err = c.printTemplates(args)
			}
			return c.flush(err)
		},
	}
	flags.register(cmd)
	return cmd
}

func templateNames() []string {
	var names []string
	for _, template := range templates.All() {
		names = append(names, template.Name)
	}
	return names
}

func (c *call) printTemplates(names []string) error {
	if len(names) > 0 {
		template, found := dialect.FindTemplate(templates.All(), names[0])
		if !found {
			return fmt.Errorf("there is no template %q; use one of %s", names[0], strings.Join(templateNames(), ", "))
		}
		if c.flags.json {
			return c.printJSON(template)
		}
		_, err := c.stdout.WriteString(template.Text)
		return err
	}
	listed := slices.DeleteFunc(slices.Clone(templates.All()), func(t api.Template) bool {
		return c.flags.dialect != "" && t.Dialect != c.flags.dialect
	})
	if c.flags.json {
		return c.printJSON(listed)
	}
	var rows []terminal.Row
	for _, template := range listed {
		rows = append(rows, terminal.Row{Cells: []string{template.Name, template.Summary}})
	}
	c.stdout.Table("", rows)
	return nil
}
