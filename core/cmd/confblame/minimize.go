package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func minimizeCommand() *cobra.Command {
	var name string
	cmd := call.WithStack(&cobra.Command{
		Use:   "minimize [CONFIG...]",
		Short: "Print the highest file without the lines that repeat the layers below it",
	}, 0, func(c *call.Call, _ []string) error {
		if c.IsIncomplete() {
			return c.Finish(nil)
		}
		name = cmp.Or(c.LayerAt(name), name)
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
		if c.Flags.JSON {
			return cmp.Or(c.PrintJSON(minimized), c.Status())
		}
		_, err = c.Stdout.WriteString(minimized.Text)
		c.Stderr.Note(fmt.Sprintf("removed %d of %d lines of %s; the merged result is identical", minimized.Removed, minimized.Lines, name))
		return c.Finish(err)
	})
	cmd.Flags().StringVar(&name, "layer", "", "minimize the layer `FILE` instead")
	return cmd
}
