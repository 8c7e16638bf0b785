package call

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/stack"
)

// enterRepository makes the folder of api.StacksFile the working one, if the call asks for named
// stacks. So every path in that file means what it would as a flag, and is printed the same from anywhere.
func (f *Flags) enterRepository(set *pflag.FlagSet) error {
	if f.Saved != "" && IsFileOrLink(f.Saved) || f.Saved == "" && (len(f.given) > 0 || f.here) {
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
	if f.repository, f.name, f.Saved = root, f.Saved, ""; folder == start {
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

func (f *Flags) leaveRepository() {
	if f.cameFrom != "" {
		_ = os.Chdir(f.cameFrom) // the work is done
	}
}

// noteFolder says where the printed paths start, if that is not where the user is.
func (c *Call) noteFolder() {
	if folder, err := os.Getwd(); err == nil && c.Flags.cameFrom != "" && !c.Flags.JSON {
		up, _ := filepath.Rel(c.Flags.cameFrom, disk.Resolve(folder)) // both are absolute
		c.Stderr.Note("paths start at " + up + ", the folder of " + api.StacksFile)
	}
}

// MayWrite says why a layer's file is to be left alone, or returns nil.
func (c *Call) MayWrite(layer api.Layer) error {
	if layer.Origin != api.FromFile || layer.Name == stack.Stdin {
		return errors.New("it is no file")
	}
	// Anyone who can propose a change can edit the file of stacks, so it must not choose a target elsewhere.
	isGiven := layer.Source >= len(c.Stack.Sources)-len(c.Flags.given)
	if c.Stacks != nil && !isGiven && !disk.IsInRepository(layer.Name, c.Flags.repository) {
		return errors.New("it lies outside the repository, and only " + api.StacksFile + " names it")
	}
	return disk.CheckWritable(layer.Name)
}
