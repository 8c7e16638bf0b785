package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// stackFlags are the flags that every command takes. Together they are a stack.
type stackFlags struct {
	sources []placedSource
	saved   string
	json    bool

	dialect, experiment                       string
	allow, skip, vars                         []string
	defaults, noDefaults, noValidate, replace bool
}

// placedSource remembers how many bare arguments came before a flag, since order is precedence.
type placedSource struct {
	stack.Source
	argsBefore int
}

// sourceFlag is a repeatable flag that adds a source of its own kind.
type sourceFlag struct {
	kind string
	to   *stackFlags
	set  *pflag.FlagSet
}

func (f sourceFlag) Set(value string) error {
	if value == "" {
		return errors.New("it is empty")
	}
	f.to.sources = append(f.to.sources, placedSource{stack.Source{Kind: f.kind, Value: value}, f.set.NArg()})
	return nil
}

func (sourceFlag) String() string { return "" }
func (sourceFlag) Type() string   { return "string" }

func (f *stackFlags) register(cmd *cobra.Command) {
	set := cmd.Flags()
	set.SortFlags = false
	source := func(kind, short, usage string) { set.VarP(sourceFlag{kind, f, set}, kind, short, usage) }

	addChoice(cmd, &f.dialect, "dialect", core.DialectNames(), "whose rules apply: `NAME` is "+strings.Join(core.DialectNames(), ", ")+" (default: from the flags and files)")
	source(stack.Config, "", "add `X` as a layer: a file, a folder, a template or - (repeatable, lowest first; so is a bare argument)")
	set.StringVar(&f.saved, "stack", "", "start from a saved stack or a share link (`FILE_OR_LINK`)")
	set.StringArrayVar(&f.skip, "skip", nil, "leave out this `FILE` of a folder or workspace (repeatable)")
	set.BoolVar(&f.noValidate, "no-validate", false, "merge without checking keys and values")
	set.StringArrayVar(&f.allow, "allow", nil, "accept this dotted `KEY` and all below it (repeatable)")
	source(stack.Reference, "", "check each layer's keys against those of `FILE`")
	source(stack.Schema, "", "check the merged result against the JSON Schema in `FILE`")
	set.BoolVar(&f.defaults, "defaults", false, "dask: put Dask's own defaults underneath")
	set.BoolVar(&f.replace, "replace", false, "dask: let a null or scalar replace a lower mapping")
	source(stack.Env, "", "dask: read DASK_* variables from the NAME=value lines of `FILE`")
	set.BoolVar(&f.noDefaults, "no-defaults", false, "ramble: leave out the builtin and default scopes")
	source(stack.Scope, "", "ramble: `NAME=DIR`, where NAME is defaults, system, site or user")
	source(stack.ConfigScope, "C", "ramble: add `DIR` as a custom scope (repeatable, lowest first)")
	source(stack.Workspace, "", "ramble: read the workspace in `DIR`")
	source(stack.Set, "c", "ramble: add `section:key:value` to the command-line scope (repeatable)")
	set.StringVar(&f.experiment, "experiment", "", "ramble: show the sections as `APP.WORKLOAD.EXPERIMENT` sees them")
	set.StringArrayVar(&f.vars, "var", nil, "ramble: `NAME=VALUE` for ~, $ramble or another name in include paths (repeatable)")
	set.BoolVar(&f.json, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("defaults", "no-defaults")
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
		s.Dialect, s.Unsure = f.dialect, false
	}
	if f.experiment != "" {
		s.Experiment = f.experiment
	}
	if f.defaults || f.noDefaults {
		s.Defaults = new(f.defaults)
	}
	if f.noValidate {
		s.Validate = new(false)
	}
	s.Replace = s.Replace || f.replace
	for _, key := range f.allow {
		if _, err := tree.ParsePath(key); err != nil {
			return fmt.Errorf("--allow takes a dotted key, not %q: %w", key, err)
		}
	}
	s.Allow = slices.Concat(s.Allow, f.allow)
	for _, file := range f.skip {
		s.Off = append(s.Off, stack.Clean(file))
	}
	for _, assignment := range f.vars {
		name, value, found := strings.Cut(assignment, "=")
		if !found || name == "" {
			return fmt.Errorf("--var takes NAME=VALUE, not %q", assignment)
		}
		if s.Vars == nil {
			s.Vars = map[string]string{}
		}
		s.Vars[name] = value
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
