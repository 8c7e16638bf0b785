package call

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag takes one of a few names. It refuses any other while the line is
// parsed, so a wrong one is a wrong call whatever the command goes on to do.
type choiceFlag struct {
	value *string
	what  string
	names []string
}

func (f choiceFlag) Set(value string) error {
	if !slices.Contains(f.names, value) {
		return fmt.Errorf("there is no %s %q; use one of %s", f.what, value, strings.Join(f.names, ", "))
	}
	*f.value = value
	return nil
}

func (f choiceFlag) String() string { return *f.value }
func (choiceFlag) Type() string     { return "string" }

// AddChoice gives a command such a flag, with completion. The value's content is the default.
func AddChoice(cmd *cobra.Command, value *string, flag string, names []string, usage string) {
	cmd.Flags().Var(choiceFlag{value, flag, names}, flag, usage)
	// It fails only for a flag that does not exist.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}
