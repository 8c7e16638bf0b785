package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
)

func minimizeCommand() *cobra.Command {
	var name string
	cmd := withStack(&cobra.Command{
		Use:   "minimize [CONFIG...]",
		Short: "Print the highest file without the lines that repeat the layers below it",
	}, 0, func(c *call, _ []string) error {
		if c.Broken != nil || c.isUnreadable() {
			return c.finish(nil)
		}
		for _, layer := range slices.Backward(c.Layers) {
			if name == "" && layer.Loaded != nil && layer.IsYAML() && layer.Origin != api.FromDefaults {
				name = layer.Name
			}
		}
		if name == "" {
			return errors.New("the stack has no YAML file to minimize")
		}
		minimized, err := c.Minimize(name)
		if err != nil {
			return err
		}
		if c.flags.json {
			return cmp.Or(c.printJSON(minimized), c.status())
		}
		_, err = c.stdout.WriteString(minimized.Text)
		c.stderr.Note(fmt.Sprintf("removed %d of %d lines of %s; the merged result is identical", minimized.Removed, minimized.Lines, name))
		return c.finish(err)
	})
	cmd.Flags().StringVar(&name, "layer", "", "minimize the layer `FILE` instead")
	return cmd
}
