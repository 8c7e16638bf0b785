package call

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
)

// ForAll is a command's work on several stacks. c has no result of its own, and may have a file of stacks with mistakes.
type ForAll func(c *Call, calls []*Call) error

// WithStack gives a command the stack flags, and runs action on their result.
// The first ownArgs arguments are the command's own; the others are configs.
func WithStack(cmd *cobra.Command, ownArgs int, action func(c *Call, args []string) error) *cobra.Command {
	WithStacks(cmd, ownArgs, action, nil)
	return cmd
}

// WithStacks is WithStack for a command that can also work on all of a repository's stacks.
func WithStacks(cmd *cobra.Command, ownArgs int, action func(c *Call, args []string) error, every ForAll) *Flags {
	flags := &Flags{}
	flags.Register(cmd)
	cmd.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < ownArgs {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		// In a script, an empty value is a variable that was not set. Without the flag, the call would mean something else.
		for _, name := range []string{"rev", "against", "against-version", "layer", "stack"} {
			if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() == "" {
				return fmt.Errorf("--%s is empty", name)
			}
		}
		if flags.ArgsAreChanged {
			flags.changed, ownArgs = append([]string{}, args...), len(args) // not nil, even if no file changed
		}
		flags.given = flags.OrderedSources(args, ownArgs)
		return flags.enterRepository(cmd.Flags())
	}
	// These calls have an answer without a result: the problems, the stack itself, or the edit that mends it.
	needsResult := func() bool {
		return !slices.Contains([]string{"check", "link", "set"}, cmd.Name()) && (cmd.Name() != "blame" || !flags.JSON)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer flags.leaveRepository()
		c := New(cmd, flags)
		act := func(c *Call) error {
			if err := c.vet(); err != nil {
				return err
			}
			if needsResult() && c.NoResult() != "" {
				return c.Finish(nil)
			}
			return action(c, args)
		}
		switch {
		case flags.repository != "":
			if cmd.Name() != "get" {
				c.noteFolder()
			}
			return c.Flush(c.runNamed(act, every))
		case flags.changed != nil:
			return c.Flush(c.runAlone(every))
		}
		err := c.Resolve(flags.given)
		if err == nil {
			err = act(c)
		}
		return c.Flush(err)
	}
	return flags
}
