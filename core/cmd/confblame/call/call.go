// Package call turns a command's flags and arguments into resolved stacks, and their problems into an exit status.
package call

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/stack"
)

// Call is one run of a command on a resolved stack.
type Call struct {
	*core.Result
	Flags          *Flags
	Engine         *core.Engine
	Files          disk.FS
	Stdout, Stderr *terminal.Terminal
	// LinkedBaseline is the baseline of a link that was made on Diff.
	LinkedBaseline *stack.Stack
	// Stacks is the repository's file of them, where it is used. Name tells this call from others of the same run.
	Stacks *core.Stacks
	Name   string
}

// New returns a call that has no result yet.
func New(cmd *cobra.Command, flags *Flags) *Call {
	c := &Call{
		Flags: flags, Engine: core.New(), Files: disk.FS{Stdin: cmd.InOrStdin(), Texts: map[string]string{}},
		Stdout: terminal.New(cmd.OutOrStdout()), Stderr: terminal.New(cmd.ErrOrStderr()),
	}
	c.Engine.Home, _ = os.UserHomeDir() // without one, only the usual forms of a home are known
	return c
}

// Flush ends a call that came to err.
func (c *Call) Flush(err error) error {
	_ = c.Stderr.Flush() // nowhere left to report to
	return cmp.Or(c.Stdout.Flush(), err)
}

// vet refuses flags that do not fit the resolved stack, and notes a release that is too new.
func (c *Call) vet() error {
	if err := c.CheckSkips(); err != nil {
		return err
	}
	if note := c.Dialect.Note(c.Stack); note != "" {
		c.Stderr.Note(note)
	}
	c.NoteVersions()
	return nil
}

// Resolve sets the result: these sources and the options, on top of a saved stack or of what --here finds.
func (c *Call) Resolve(sources []stack.Source) error {
	given := &stack.Stack{Sources: sources}
	if err := c.Flags.ApplyOptions(given); err != nil {
		return err
	}
	if c.Flags.Saved != "" {
		return c.resolveSaved(given)
	}
	if len(sources) == 0 && !c.Flags.here && given.Dialect == "" && given.Defaults == nil {
		return errors.New("no layers: name a file, a folder or a template, as in `confblame blame base.yaml site.yaml`, or name your stacks in " + api.StacksFile)
	}
	if err := core.Conflict(given, c.Files); err != nil {
		return err
	}
	if c.Flags.here {
		return c.resolveHere(given)
	}
	c.Result = c.Engine.ResolveFrom(given, c.Files)
	return nil
}

// Finish prints the problems and the choice of dialect beside a command's real output.
func (c *Call) Finish(err error) error {
	if err != nil {
		return err
	}
	if err := c.Stdout.Flush(); err != nil {
		return err
	}
	if len(c.Problems) > 0 || c.LooksLike != "" {
		c.Stderr.Problems(c.Result)
	} else if c.IsGuessed() {
		c.Stderr.Line(c.Stderr.Quiet.Wrap("Dialect " + c.Dialect.Name + "."))
	}
	return c.Status()
}

// PrintJSON prints an answer for programs.
func (c *Call) PrintJSON(value any) error { return JSONEncoder(c.Stdout).Encode(value) }

// JSONEncoder returns an encoder in the style of every answer for programs.
func JSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}

// LayerAt returns the name of the layer that is a file, however its path is spelt, or "".
func (c *Call) LayerAt(file string) string {
	for _, layer := range slices.Backward(c.Layers) {
		if file != "" && layer.Path != "" && disk.IsSame(file, layer.Name) {
			return layer.Name
		}
	}
	return ""
}

// WithDefaults returns the result with the tool's defaults underneath, as the tool itself has them.
func (c *Call) WithDefaults() *core.Result {
	isDefaults := func(layer dialect.Layer) bool { return layer.Origin == api.FromDefaults }
	if c.Dialect.Defaults == "" || slices.ContainsFunc(c.Layers, isDefaults) {
		return c.Result
	}
	s := c.Dialect.Pinned(c.Stack)
	s.Defaults = new(true)
	return c.Engine.Resolve(s)
}
