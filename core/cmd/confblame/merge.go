package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// exportFlags are what merge and blame share.
type exportFlags struct {
	api.ExportQuery
	section string
}

func (f *exportFlags) register(cmd *cobra.Command, usual string, others ...string) {
	names := slices.Clone(others)
	for _, format := range api.Formats {
		names = append(names, format.Name)
	}
	for _, d := range core.Dialects {
		for _, format := range d.Formats {
			names = append(names, format.Name)
		}
	}
	f.Format = usual
	call.AddChoice(cmd, &f.Format, "format", names, fmt.Sprintf("print as `NAME`, one of %v", names))
	cmd.Flags().StringVar(&f.section, "section", "", "print only the top-level key `NAME`")
	cmd.Flags().BoolVar(&f.KeepSecrets, "keep-secrets", false, "do not mask secrets in Markdown")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
}

// narrow cuts the result down to the section, if one is asked for.
func (f *exportFlags) narrow(c *call.Call) (err error) {
	if f.section != "" {
		c.Result, err = c.Section(f.section)
	}
	return err
}

// document returns the tree to print. A section that nothing defines shows as empty.
func (f *exportFlags) document(c *call.Call) *tree.Node {
	if f.section != "" && c.Merged.IsLeaf() {
		return &tree.Node{Kind: tree.Map, Children: []*tree.Node{{Key: f.section, Kind: tree.Map}}}
	}
	return c.Merged
}

func mergeCommand() *cobra.Command {
	var flags exportFlags
	var output string
	var untouched func(path string) error
	cmd := call.WithStack(&cobra.Command{
		Use:    "merge [CONFIG...]",
		Short:  "Print the effective config",
		PreRun: func(*cobra.Command, []string) { untouched = disk.Watch(output) },
	}, 0, func(c *call.Call, _ []string) error {
		if c.Status() != nil {
			c.Stderr.Problems(c.Result)
			return c.Status()
		}
		if err := flags.narrow(c); err != nil {
			return err
		}
		if c.Flags.JSON {
			flags.Format = api.FormatJSON
		}
		switch {
		case output == "" && flags.Format == api.FormatYAML:
			return c.Finish(report.WriteDocument(c.Stdout, report.YAML{Syntax: c.Dialect.Syntax}, flags.document(c)))
		case output != "" && output != stack.Stdin && disk.Descriptor(output) != "1":
			return c.Finish(writeOutput(c, output, flags.ExportQuery, untouched))
		}
		_, err := c.Write(c.Stdout, flags.ExportQuery)
		return c.Finish(err)
	})
	flags.register(cmd, api.FormatYAML)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write it, with its sources, to the file or into the folder `DEST`")
	return cmd
}

func writeOutput(c *call.Call, dest string, query api.ExportQuery, untouched func(string) error) error {
	export, err := c.Export(query)
	if err != nil {
		return err
	}
	dest = disk.Destination(dest, export.Name)
	if err := cmp.Or(refuseAsOutput(c, dest), untouched(dest)); err != nil {
		return err
	}
	err = disk.WriteFile(dest, func(w io.Writer) error {
		_, err := io.WriteString(w, export.Text)
		return err
	}, c.Sources()...)
	if err == nil {
		c.Stderr.Note("wrote " + dest)
	}
	return err
}

// refuseAsOutput keeps the output from replacing a source, or from becoming one in the next run.
func refuseAsOutput(c *call.Call, dest string) error {
	if c.Flags.Saved != "" && disk.IsSame(dest, c.Flags.Saved) {
		return errors.New("--output would overwrite the saved stack")
	}
	for _, layer := range c.Layers {
		if layer.Path != "" && layer.Skipped == "" && disk.IsSame(dest, layer.Name) {
			return fmt.Errorf("--output would replace the source %s; write it elsewhere", layer.Name)
		}
	}
	for _, path := range []string{dest, disk.Resolve(dest)} {
		for _, folder := range c.Folders() {
			if c.Dialect.ReadsFile(filepath.Base(path)) && disk.IsSame(filepath.Dir(path), folder) {
				return fmt.Errorf("--output would put %s into %s, where it would be read as a layer; write it elsewhere", filepath.Base(path), folder)
			}
		}
	}
	return nil
}
