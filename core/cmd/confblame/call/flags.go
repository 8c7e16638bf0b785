package call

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

// Flags are the flags that every command takes. Together they are a stack.
type Flags struct {
	sources []placedSource
	Saved   string
	here    bool
	JSON    bool

	Dialect, toolVersion             string
	allow, skip                      []string
	defaults, noDefaults, noValidate bool
	// options collects the dialects' own options.
	options stack.Stack

	// given are the sources in order, bare arguments included.
	given []stack.Source
	// ArgsAreChanged says that the bare arguments are changed files, which are then listed in changed.
	ArgsAreChanged bool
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

// Register gives a command the flags.
func (f *Flags) Register(cmd *cobra.Command) {
	set := cmd.Flags()
	set.SortFlags = false
	source := func(kind, help string) { f.addSource(set, api.Flag{Name: kind, Help: help}) }

	AddChoice(cmd, &f.Dialect, "dialect", core.DialectNames(), "whose rules apply: `NAME` is "+strings.Join(core.DialectNames(), ", ")+" (default: from the flags and files)")
	set.StringVar(&f.toolVersion, "tool-version", "", "apply the rules of the tool's release `V` (default: the newest)")
	source(stack.Config, "add `X` as a layer: a file, a folder, a template or - (repeatable, lowest first; so is a bare argument)")
	set.StringVar(&f.Saved, "stack", "", "start from `X`: a stack that "+api.StacksFile+" names, a saved stack or a share link")
	set.BoolVar(&f.here, "here", false, "start from what the installed tool would read for this user on this machine")
	set.StringArrayVar(&f.skip, "skip", nil, "leave out this `FILE` that a folder or an include brings in (repeatable)")
	set.BoolVar(&f.noValidate, "no-validate", false, "merge without checking keys and values")
	set.StringArrayVar(&f.allow, "allow", nil, "accept this dotted `KEY` and all below it (repeatable)")
	source(stack.Reference, "check each layer's keys against those of `FILE`")
	source(stack.Schema, "check the merged result against the JSON Schema in `FILE`")
	f.addDialectFlags(set)
	set.BoolVar(&f.JSON, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("defaults", "no-defaults")
	cmd.MarkFlagsMutuallyExclusive("here", "stack")
}

// addSource registers a repeatable flag that adds a source of its own kind.
func (f *Flags) addSource(set *pflag.FlagSet, flag api.Flag) {
	set.FuncP(flag.Name, flag.Short, flag.Help, func(value string) error {
		if value == "" {
			return errors.New("it is empty")
		}
		f.sources = append(f.sources, placedSource{stack.Source{Kind: flag.Name, Value: value}, set.NArg()})
		return nil
	})
}

// OrderedSources interleaves the flags with the bare arguments from the first-th on.
func (f *Flags) OrderedSources(args []string, first int) []stack.Source {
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

// ApplyOptions writes everything but the sources into a stack.
func (f *Flags) ApplyOptions(s *stack.Stack) error {
	if f.Dialect != "" {
		if f.Dialect != s.Dialect { // a version belongs to its tool
			s.ToolVersion = stack.Newest
		}
		s.Dialect, s.Unsure = f.Dialect, false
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

// CheckSkips refuses a --skip that names nothing, as the file that was meant would be read.
func (c *Call) CheckSkips() error {
	for _, file := range c.Flags.skip {
		isLayer := slices.ContainsFunc(c.Layers, func(layer dialect.Layer) bool { return stack.Clean(layer.Name) == stack.Clean(file) })
		if !isLayer && !stack.Exists(c.Files, file) {
			return fmt.Errorf("--skip names %s, which is neither a layer nor a file", file)
		}
	}
	return nil
}
