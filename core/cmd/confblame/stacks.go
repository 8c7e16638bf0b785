package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/stack"
)

// enterRepository makes the folder of api.StacksFile the working one, if the call asks for named
// stacks. So every path in that file means what it would as a flag, and is printed the same from anywhere.
func (f *stackFlags) enterRepository(set *pflag.FlagSet) error {
	if f.saved != "" && isFileOrLink(f.saved) || f.saved == "" && (len(f.given) > 0 || f.here) {
		return nil
	}
	start, err := os.Getwd()
	if err != nil {
		return nil // then no file can be found in it
	}
	start = disk.Resolve(start)
	folder, root := disk.FindAbove(start, api.StacksFile)
	if folder == "" {
		return nil
	}
	if f.repository, f.name, f.saved = root, f.saved, ""; folder == start {
		return nil
	}
	back, _ := filepath.Rel(folder, start) // both are absolute
	rebased := func(name string, isNew bool) string {
		if _, err := os.Lstat(name); err != nil && !isNew || filepath.IsAbs(name) {
			return name
		}
		return dialect.Join(filepath.ToSlash(back), strings.TrimPrefix(name, "./"))
	}
	for i, source := range f.given {
		if label, name, isLabelled := strings.Cut(source.Value, "="); isLabelled && source.Kind == stack.Scope {
			f.given[i].Value = label + "=" + rebased(name, false)
		} else if !source.IsSetting() {
			f.given[i].Value = rebased(source.Value, false)
		}
	}
	for _, names := range [][]string{f.skip, f.changed} {
		for i, name := range names {
			names[i] = rebased(name, false)
		}
	}
	for _, name := range []string{"output", "layer", "against"} {
		if flag := set.Lookup(name); flag != nil && flag.Changed {
			err = cmp.Or(err, flag.Value.Set(rebased(flag.Value.String(), name == "output")))
		}
	}
	f.cameFrom = start
	return cmp.Or(err, os.Chdir(folder))
}

func (f *stackFlags) leaveRepository() {
	if f.cameFrom != "" {
		_ = os.Chdir(f.cameFrom) // the work is done
	}
}

// noteFolder says where the printed paths start, if that is not where the user is.
func (c *call) noteFolder() {
	if folder, err := os.Getwd(); err == nil && c.flags.cameFrom != "" && !c.flags.json {
		up, _ := filepath.Rel(c.flags.cameFrom, disk.Resolve(folder)) // both are absolute
		c.stderr.Note("paths start at " + up + ", the folder of " + api.StacksFile)
	}
}

func isFileOrLink(text string) bool {
	info, err := os.Stat(text)
	return err == nil && !info.IsDir() || text == stack.Stdin || strings.Contains(text, "#")
}

// forAll is a command's work on several stacks. c has no result of its own, and may have a file of stacks with mistakes.
type forAll func(c *call, calls []*call) error

// runNamed runs action on the one stack that is meant, or else every on all of them.
func (c *call) runNamed(action func(*call) error, every forAll) error {
	c.stacks = c.engine.ReadStacks(c.files, true)
	names := c.stacks.Names()
	name := c.flags.name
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
	c.stacks.Problems = slices.DeleteFunc(c.stacks.Problems, func(p check.Problem) bool { return cmp.Or(repo.StackOf(p), name) != name })
	switch {
	case len(c.stacks.Problems) == 0:
	case every != nil:
		return every(c, nil)
	case c.flags.json:
		return cmp.Or(c.printJSON(map[string]any{"problems": c.stacks.Listed()}), statusOf(c.stacks.Problems))
	default:
		c.stderr.Shared(repo.Problems(c.resultsOf(nil, false)))
		return statusOf(c.stacks.Problems)
	}
	if err := c.resolveNamed(name); err != nil {
		return err
	}
	return action(c)
}

// resultsOf lists the file of stacks, if there is one, and then each call's result.
func (c *call) resultsOf(calls []*call, masked bool) (results []repo.Result) {
	if c.stacks != nil {
		results = append(results, repo.Result{View: c.stacks.View})
	}
	for _, one := range calls {
		result := repo.Result{View: one.View}
		if masked {
			result.View = one.Masked().View
		}
		if c.stacks != nil {
			result.Name = one.name
		}
		results = append(results, result)
	}
	return results
}

// statusOfAll returns the worst status of the calls and of the file of stacks.
func (c *call) statusOfAll(calls []*call) error {
	var problems []check.Problem
	for _, result := range c.resultsOf(calls, false) {
		problems = append(problems, result.Problems...)
	}
	return statusOf(problems)
}

func (c *call) runAll(every forAll) error {
	var calls []*call
	for _, named := range c.stacks.Stacks {
		if named.Stack == nil {
			continue
		}
		one := *c
		err := one.resolveNamed(named.Name)
		if err == nil {
			err = one.vet()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", named.Name, err)
		}
		if c.flags.changed == nil || slices.ContainsFunc(c.flags.changed, one.reads) {
			calls = append(calls, &one)
		}
	}
	return every(c, calls)
}

// withFlags returns a named stack with the flags on top.
func (c *call) withFlags(named *stack.Stack) (*stack.Stack, error) {
	s, flags := named.Clone(), *c.flags
	if flags.changed != nil {
		flags.dialect = "" // a hook's is for the files that it checks alone
	}
	s.Sources = append(s.Sources, flags.given...)
	if err := flags.applyOptions(s); err != nil {
		return nil, err
	}
	return s, core.Conflict(s, c.files)
}

func (c *call) resolveNamed(name string) error {
	s, err := c.withFlags(c.stacks.Find(name).Stack)
	if err == nil {
		c.name, c.Result = name, c.engine.ResolveFrom(s, c.files)
	}
	return err
}

// reads reports whether a change to a file can change the result or its problems.
func (c *call) reads(file string) bool {
	return disk.IsSame(file, api.StacksFile) || slices.ContainsFunc(c.Layers, func(layer dialect.Layer) bool {
		return layer.Path != "" && (disk.IsSame(file, layer.Path) || strings.HasPrefix(layer.Path, stack.Clean(file)+"/"))
	}) || c.Stack.Files[stack.Clean(file)] != nil
}

// runAlone makes each changed config file a stack of its own, on top of what the flags name.
func (c *call) runAlone(every forAll) error {
	var calls []*call
	for _, file := range c.flags.changed {
		if !dialect.ReadsConfig(filepath.Base(file)) || filepath.Base(file) == api.StacksFile {
			continue
		}
		one := *c
		if err := one.resolve(append(slices.Clone(c.flags.given), stack.Source{Kind: stack.Config, Value: file})); err != nil {
			return err
		}
		one.name, calls = file, append(calls, &one)
	}
	return every(c, calls)
}

// mayWrite says why a layer's file is to be left alone, or returns nil.
func (c *call) mayWrite(layer api.Layer) error {
	if layer.Origin != api.FromFile || layer.Name == stack.Stdin {
		return errors.New("it is no file")
	}
	// Anyone who can propose a change can edit the file of stacks, so it must not choose a target elsewhere.
	isGiven := layer.Source >= len(c.Stack.Sources)-len(c.flags.given)
	if c.stacks != nil && !isGiven && !disk.IsInRepository(layer.Name, c.flags.repository) {
		return errors.New("it lies outside the repository, and only " + api.StacksFile + " names it")
	}
	return disk.CheckWritable(layer.Name)
}
