package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/diff"
)

func getCommand() *cobra.Command {
	return call.WithStack(&cobra.Command{
		Use:   "get KEY [CONFIG...]",
		Short: "Print one effective value, and nothing else",
	}, 1, func(c *call.Call, args []string) error {
		if c.IsIncomplete() {
			return c.Finish(nil)
		}
		_, found := c.Locate(args[0])
		switch n := found.Node; {
		case n == nil:
			c.Stderr.Note(whyUnset(c, args[0]))
			return call.Exit(call.StatusErrors)
		case c.Flags.JSON:
			c.Stdout.Line(string(report.AppendJSON(nil, n)))
		case !n.IsLeaf():
			return report.WriteDocument(c.Stdout, report.YAML{Syntax: c.Dialect.Syntax}, &tree.Node{Kind: n.Kind, Children: n.Children})
		case n.Kind != tree.String || n.Tag != "":
			c.Stdout.Line(c.Dialect.Syntax.Write(n))
		default:
			c.Stdout.Verbatim(n.Text)
		}
		return nil
	})
}

func whyUnset(c *call.Call, key string) string {
	whole := c.WithDefaults()
	if _, found := whole.Locate(key); found.Node != nil {
		return "no layer sets " + key + ", and this stack leaves out the defaults, where it is " + report.Brief(c.Dialect.Syntax, found.Node, 60)
	}
	return unknownKey(whole, key).Error()
}

func setCommand() *cobra.Command {
	var layer string
	cmd := call.WithStack(&cobra.Command{
		Use:   "set KEY VALUE [CONFIG...]",
		Short: "Make the smallest edit after which a key has a value",
	}, 2, func(c *call.Call, args []string) error {
		switch {
		case c.Flags.Saved != "":
			return errors.New("set changes files on the disk, and a saved stack has none; open it in the page to edit it")
		case c.IsIncomplete():
			return c.Finish(nil)
		case layer != "" && c.LayerAt(layer) == "":
			return fmt.Errorf("--layer names %s, which is not one of the stack's files", layer)
		}
		return set(c, api.SetQuery{Key: args[0], Value: args[1], Layer: c.LayerAt(layer)})
	})
	cmd.Flags().StringVar(&layer, "layer", "", "write to the layer `FILE` (default: the winning file, else the highest that can be written)")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; a value that starts with a dash goes after the flags and --", err)
	})
	return cmd
}

func set(c *call.Call, query api.SetQuery) error {
	// The tool has its defaults underneath, and they can decide what a line does.
	whole := func(of *call.Call) *core.Result {
		if of.Stack.Defaults != nil {
			return of.Result
		}
		return of.WithDefaults()
	}
	before := whole(c)
	fix, err := before.Set(query, c.MayWrite)
	if err != nil {
		c.Stderr.Note("nothing was written: " + err.Error())
		return call.Exit(call.StatusErrors)
	}
	others := c.OthersThatRead(fix.File)
	if fix.Edits != nil {
		text := c.Named(fix.File).Text
		edited := api.ApplyEdits(text, fix.Edits)
		if err := disk.Rewrite(fix.File, text, edited, false); err != nil {
			return err
		}
		s := c.Stack.Clone()
		s.SetText(fix.File, edited)
		c.Result = c.Engine.Resolve(s)
	}
	after := whole(c)
	changes := diff.Between(before.View, after.View)
	if c.Flags.JSON {
		return c.PrintJSON(map[string]any{"dialect": c.Dialect.Name, "file": fix.File, "changes": changesAsJSON(changes), "problems": c.Listed()})
	}
	c.Stdout.Line(report.Printable(fix.Title), ".")
	if fix.Edits == nil {
		return nil
	}
	c.Stdout.Changes(after.View, changes)
	for _, other := range others {
		was := whole(other)
		if other.ResolveNamed(other.Name) == nil {
			now := whole(other)
			c.Stdout.Line("\n", c.Stdout.Bold.Wrap(report.Printable(other.Name)), " reads that file too:")
			c.Stdout.Changes(now.View, diff.Between(was.View, now.View))
		}
	}
	// The edit added no error, so those that were there do not fail it.
	if err := c.Finish(nil); !errors.As(err, new(call.Exit)) {
		return err
	}
	return nil
}
