package call

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/stack"
)

// runNamed runs action on the one stack that is meant, or else every on all of them.
func (c *Call) runNamed(action func(*Call) error, every ForAll) error {
	c.Stacks = c.Engine.ReadStacks(c.Files, true)
	names := c.Stacks.Names()
	name := c.Flags.name
	switch {
	case name == "" && every != nil:
		return c.runAll(every)
	case name == "" && len(names) > 1:
		return fmt.Errorf("%s has the stacks %s; choose one with --stack", api.StacksFile, check.Series(names, "and"))
	case name == "":
		name = cmp.Or(names...)
	case len(names) > 0 && !slices.Contains(names, name):
		return fmt.Errorf("there is no file or stack %q; %s has %s", name, api.StacksFile, check.Series(names, "and"))
	}
	c.Stacks.Problems = slices.DeleteFunc(c.Stacks.Problems, func(p check.Problem) bool { return cmp.Or(repo.StackOf(p), name) != name })
	switch {
	case len(c.Stacks.Problems) == 0:
	case every != nil:
		return every(c, nil)
	case c.Flags.JSON:
		return cmp.Or(c.PrintJSON(map[string]any{"problems": c.Stacks.Listed()}), statusOf(c.Stacks.Problems))
	default:
		c.Stderr.Shared(repo.Problems(c.ResultsOf(nil, false)))
		return statusOf(c.Stacks.Problems)
	}
	if err := c.ResolveNamed(name); err != nil {
		return err
	}
	return action(c)
}

// ResultsOf lists the file of stacks, if there is one, and then each call's result.
func (c *Call) ResultsOf(calls []*Call, masked bool) (results []repo.Result) {
	if c.Stacks != nil {
		results = append(results, repo.Result{View: c.Stacks.View})
	}
	for _, one := range calls {
		result := repo.Result{View: one.View}
		if masked {
			result.View = one.Masked().View
		}
		if c.Stacks != nil {
			result.Name = one.Name
		}
		results = append(results, result)
	}
	return results
}

func (c *Call) runAll(every ForAll) error {
	var calls []*Call
	changed := map[string]bool{}
	for _, file := range c.Flags.changed {
		changed[disk.Canonical(file)] = true
	}
	takesAll := c.Flags.changed == nil || changed[disk.Canonical(api.StacksFile)]
	for _, named := range c.Stacks.Stacks {
		if named.Stack == nil {
			continue
		}
		one := *c
		err := one.ResolveNamed(named.Name)
		if err == nil {
			err = one.vet()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", named.Name, err)
		}
		if takesAll || one.readsAny(changed) {
			calls = append(calls, &one)
		}
	}
	return every(c, calls)
}

// WithFlags returns a named stack with the flags on top.
func (c *Call) WithFlags(named *stack.Stack) (*stack.Stack, error) {
	s, flags := named.Clone(), *c.Flags
	if flags.changed != nil {
		flags.Dialect = "" // a hook's is for the files that it checks alone
	}
	s.Sources = append(s.Sources, flags.given...)
	if err := flags.ApplyOptions(s); err != nil {
		return nil, err
	}
	return s, core.Conflict(s, c.Files)
}

// ResolveNamed sets the result to that of one of the repository's stacks.
func (c *Call) ResolveNamed(name string) error {
	s, err := c.WithFlags(c.Stacks.Find(name).Stack)
	if err == nil {
		c.Name, c.Result = name, c.Engine.ResolveFrom(s, c.Files)
	}
	return err
}

// readsAny reports whether a change to these files, by their canonical paths, can change the result or its problems.
func (c *Call) readsAny(changed map[string]bool) bool {
	var paths []string
	for name, text := range c.Stack.Files {
		if text != nil {
			paths = append(paths, name)
		}
	}
	for _, layer := range c.Layers {
		paths = append(paths, layer.Path)
	}
	for _, name := range paths {
		// What changed may be an archive, a submodule or a link that holds the file.
		for ; name != filepath.Dir(name) && name != ""; name = filepath.Dir(name) {
			if changed[disk.Canonical(name)] {
				return true
			}
		}
	}
	return false
}

// runAlone makes each changed config file a stack of its own, on top of what the flags name.
func (c *Call) runAlone(every ForAll) error {
	var calls []*Call
	for _, file := range c.Flags.changed {
		if !dialect.ReadsConfig(filepath.Base(file)) || filepath.Base(file) == api.StacksFile {
			continue
		}
		one := *c
		if err := one.Resolve(append(slices.Clone(c.Flags.given), stack.Source{Kind: stack.Config, Value: file})); err != nil {
			return err
		}
		one.Name, calls = file, append(calls, &one)
	}
	return every(c, calls)
}

// OthersThatRead resolves the other named stacks that have a file as a layer.
func (c *Call) OthersThatRead(file string) (others []*Call) {
	if c.Stacks == nil || file == "" {
		return nil
	}
	for _, named := range c.Stacks.Stacks {
		other := *c
		other.Flags = &Flags{}
		if named.Name != c.Name && named.Stack != nil && other.ResolveNamed(named.Name) == nil && other.LayerAt(file) != "" {
			others = append(others, &other)
		}
	}
	return others
}
