package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// stackFlags are the flags that every command takes. Together they are a stack.
type stackFlags struct {
	sources []placedSource
	saved   string
	here    bool
	json    bool

	dialect, toolVersion             string
	allow, skip                      []string
	defaults, noDefaults, noValidate bool
	// options collects the dialects' own options.
	options stack.Stack

	// given are the sources in order, bare arguments included.
	given []stack.Source
	// argsAreChanged says that the bare arguments are changed files, which are then listed in changed.
	argsAreChanged bool
	changed        []string
	// repository is the root of the one whose named stacks are meant, and name the stack that is chosen.
	repository, name string
	// cameFrom is the working folder before that of the file of stacks became it.
	cameFrom string
}

// placedSource remembers how many bare arguments came before a flag, since order is precedence.
type placedSource struct {
	stack.Source
	argsBefore int
}

func (f *stackFlags) register(cmd *cobra.Command) {
	set := cmd.Flags()
	set.SortFlags = false
	source := func(kind, help string) { f.addSource(set, api.Flag{Name: kind, Help: help}) }

	addChoice(cmd, &f.dialect, "dialect", core.DialectNames(), "whose rules apply: `NAME` is "+strings.Join(core.DialectNames(), ", ")+" (default: from the flags and files)")
	set.StringVar(&f.toolVersion, "tool-version", "", "apply the rules of the tool's release `V` (default: the newest)")
	source(stack.Config, "add `X` as a layer: a file, a folder, a template or - (repeatable, lowest first; so is a bare argument)")
	set.StringVar(&f.saved, "stack", "", "start from `X`: a stack that "+api.StacksFile+" names, a saved stack or a share link")
	set.BoolVar(&f.here, "here", false, "start from what the installed tool would read for this user on this machine")
	set.StringArrayVar(&f.skip, "skip", nil, "leave out this `FILE` that a folder or an include brings in (repeatable)")
	set.BoolVar(&f.noValidate, "no-validate", false, "merge without checking keys and values")
	set.StringArrayVar(&f.allow, "allow", nil, "accept this dotted `KEY` and all below it (repeatable)")
	source(stack.Reference, "check each layer's keys against those of `FILE`")
	source(stack.Schema, "check the merged result against the JSON Schema in `FILE`")
	f.addDialectFlags(set)
	set.BoolVar(&f.json, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("defaults", "no-defaults")
	cmd.MarkFlagsMutuallyExclusive("here", "stack")
}

// addSource registers a repeatable flag that adds a source of its own kind.
func (f *stackFlags) addSource(set *pflag.FlagSet, flag api.Flag) {
	set.FuncP(flag.Name, flag.Short, flag.Help, func(value string) error {
		if value == "" {
			return errors.New("it is empty")
		}
		f.sources = append(f.sources, placedSource{stack.Source{Kind: flag.Name, Value: value}, set.NArg()})
		return nil
	})
}

// orderedSources interleaves the flags with the bare arguments from the first-th on.
func (f *stackFlags) orderedSources(args []string, first int) []stack.Source {
	var sources []stack.Source
	addArgs := func(until int) {
		for ; first < until; first++ {
			sources = append(sources, stack.Source{Kind: stack.Config, Value: args[first]})
		}
	}
	for _, source := range f.sources {
		addArgs(source.argsBefore)
		sources = append(sources, source.Source)
	}
	addArgs(len(args))
	return sources
}

// applyOptions writes everything but the sources into a stack.
func (f *stackFlags) applyOptions(s *stack.Stack) error {
	if f.dialect != "" {
		if f.dialect != s.Dialect { // a version belongs to its tool
			s.ToolVersion = stack.Newest
		}
		s.Dialect, s.Unsure = f.dialect, false
	}
	s.ToolVersion = cmp.Or(f.toolVersion, s.ToolVersion)
	for name, value := range f.options.Options {
		s.SetOption(name, value)
	}
	for name, value := range f.options.Vars {
		s.SetVar(name, value)
	}
	if f.defaults || f.noDefaults {
		s.Defaults = new(f.defaults)
	}
	if f.noValidate {
		s.Validate = new(false)
	}
	for _, key := range f.allow {
		if _, err := tree.ParsePath(key); err != nil {
			return fmt.Errorf("--allow takes a dotted key, not %q: %w", key, err)
		}
	}
	s.Allow = slices.Concat(s.Allow, f.allow)
	for _, file := range f.skip {
		s.Off = append(s.Off, stack.Clean(file))
	}
	return nil
}

// checkSkips refuses a --skip that names nothing, as the file that was meant would be read.
func (c *call) checkSkips() error {
	for _, file := range c.flags.skip {
		isLayer := slices.ContainsFunc(c.Layers, func(layer dialect.Layer) bool { return stack.Clean(layer.Name) == stack.Clean(file) })
		if _, err := c.files.Stat(file); err != nil && !isLayer {
			return fmt.Errorf("--skip names %s, which is neither a layer nor a file", file)
		}
	}
	return nil
}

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

// addChoice gives a command such a flag, with completion. The value's content is the default.
func addChoice(cmd *cobra.Command, value *string, flag string, names []string, usage string) {
	cmd.Flags().Var(choiceFlag{value, flag, names}, flag, usage)
	// It fails only for a flag that does not exist.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}
