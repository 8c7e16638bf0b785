package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/diff"
)

func getCommand() *cobra.Command {
	return withStack(&cobra.Command{
		Use:   "get KEY [CONFIG...]",
		Short: "Print one effective value, and nothing else",
	}, 1, func(c *call, args []string) error {
		if c.Broken != nil || c.isUnreadable() {
			return c.finish(nil)
		}
		_, found := c.Locate(args[0])
		switch n := found.Node; {
		case n == nil:
			c.stderr.Note(c.whyUnset(args[0]))
			return exit(statusErrors)
		case c.flags.json:
			c.stdout.Line(string(report.AppendJSON(nil, n)))
		case !n.IsLeaf():
			return report.WriteDocument(c.stdout, report.YAML{Syntax: c.Dialect.Syntax}, &tree.Node{Kind: n.Kind, Children: n.Children})
		case n.Kind != tree.String || n.Tag != "":
			c.stdout.Line(c.Dialect.Syntax.Write(n))
		default:
			// A program gets the text as it is, but it must not drive a terminal.
			for line := range strings.SplitSeq(strings.TrimSuffix(n.Text, "\n"), "\n") {
				if c.stdout.IsScreen {
					line = report.Printable(line)
				}
				_, _ = c.stdout.WriteString(line + "\n") // see Flush
			}
		}
		return nil
	})
}

func (c *call) whyUnset(key string) string {
	whole := c.withDefaults()
	if _, found := whole.Locate(key); found.Node != nil {
		return "no layer sets " + key + ", and this stack leaves out the defaults, where it is " + report.Brief(c.Dialect.Syntax, found.Node, 60)
	}
	return unknownKey(whole, key).Error()
}

func setCommand() *cobra.Command {
	var layer string
	cmd := withStack(&cobra.Command{
		Use:   "set KEY VALUE [CONFIG...]",
		Short: "Make the smallest edit after which a key has a value",
	}, 2, func(c *call, args []string) error {
		switch {
		case c.flags.saved != "":
			return errors.New("set changes files on the disk, and a saved stack has none; open it in the page to edit it")
		case c.Broken != nil || c.isUnreadable():
			return c.finish(nil)
		case layer != "" && c.layerAt(layer) == "":
			return fmt.Errorf("--layer names %s, which is not one of the stack's files", layer)
		}
		return c.set(api.SetQuery{Key: args[0], Value: args[1], Layer: c.layerAt(layer)})
	})
	cmd.Flags().StringVar(&layer, "layer", "", "write to the layer `FILE` (default: the winning file, else the highest that can be written)")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; a value that starts with a dash goes after the flags and --", err)
	})
	return cmd
}

// layerAt returns the name of the layer that is a file, however its path is spelt, or "".
func (c *call) layerAt(file string) string {
	for _, layer := range slices.Backward(c.Layers) {
		if file != "" && layer.Path != "" && disk.IsSame(file, layer.Name) {
			return layer.Name
		}
	}
	return ""
}

func (c *call) set(query api.SetQuery) error {
	// The tool has its defaults underneath, and they can decide what a line does.
	whole := func(of *call) *core.Result {
		if of.Stack.Defaults != nil {
			return of.Result
		}
		return of.withDefaults()
	}
	before := whole(c)
	fix, err := before.Set(query, c.mayWrite)
	if err != nil {
		c.stderr.Note("nothing was written: " + err.Error())
		return exit(statusErrors)
	}
	others := c.othersThatRead(fix.File)
	if fix.Edits != nil {
		text := c.Named(fix.File).Text
		edited := api.ApplyEdits(text, fix.Edits)
		if err := disk.Rewrite(fix.File, text, edited, false); err != nil {
			return err
		}
		s := c.Stack.Clone()
		s.SetText(fix.File, edited)
		c.Result = c.engine.Resolve(s)
	}
	after := whole(c)
	changes := diff.Between(before.View, after.View)
	if c.flags.json {
		return c.printJSON(map[string]any{"dialect": c.Dialect.Name, "file": fix.File, "changes": changesAsJSON(changes), "problems": c.Listed()})
	}
	c.stdout.Line(report.Printable(fix.Title), ".")
	if fix.Edits == nil {
		return nil
	}
	c.stdout.Changes(after.View, changes)
	for _, other := range others {
		was := whole(other)
		if other.resolveNamed(other.name) == nil {
			now := whole(other)
			c.stdout.Line("\n", c.stdout.Bold.Wrap(report.Printable(other.name)), " reads that file too:")
			c.stdout.Changes(now.View, diff.Between(was.View, now.View))
		}
	}
	// The edit added no error, so those that were there do not fail it.
	if err := c.finish(nil); !errors.As(err, new(exit)) {
		return err
	}
	return nil
}

// othersThatRead resolves the other named stacks that have a file as a layer.
func (c *call) othersThatRead(file string) (others []*call) {
	if c.stacks == nil || file == "" {
		return nil
	}
	for _, named := range c.stacks.Stacks {
		other := *c
		other.flags = &stackFlags{}
		if named.Name != c.name && named.Stack != nil && other.resolveNamed(named.Name) == nil && other.layerAt(file) != "" {
			others = append(others, &other)
		}
	}
	return others
}
