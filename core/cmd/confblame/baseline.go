package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/git"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
)

// baselineFlags say what diff compares with.
type baselineFlags struct {
	against, version, revision string
	// earlier holds the files at the revision, and earlierStacks the stacks that were named there.
	earlier       *git.Revision
	earlierStacks *core.Stacks
}

// baseline is the other side of a diff.
type baseline struct {
	*core.Result
	// isEarlier says that it is a former state of the same files.
	isEarlier bool
	note      string
}

func (f *baselineFlags) of(c *call.Call) (b baseline, err error) {
	switch {
	case f.revision != "":
		return f.atRevision(c)
	case f.version != "":
		b.Result, err = baselineUnder(c, f.version)
		return b, err
	case f.against == "":
		return baseline{Result: c.Engine.Resolve(cmp.Or(c.LinkedBaseline, c.WithoutHighest()))}, nil
	}
	if b, err = baselineIn(c, f.against); err == nil && b.Broken != nil {
		err = fmt.Errorf("in the baseline, %s does not parse", report.Place(b.Broken.File, b.Broken.Line))
	}
	return b, err
}

// baselineIn reads another named stack, a saved one, a link, or an older copy of one layer.
func baselineIn(c *call.Call, against string) (baseline, error) {
	if c.Stacks != nil && !call.IsFileOrLink(against) {
		if named := c.Stacks.Find(against); named != nil && named.Stack != nil {
			other := *c
			err := other.ResolveNamed(against)
			return baseline{Result: other.Result}, err
		}
	}
	s, err := c.Load(against)
	var plain call.PlainFile
	if !errors.As(err, &plain) {
		if err != nil {
			return baseline{}, err
		}
		return baseline{Result: c.Engine.Resolve(s)}, nil
	}
	s, layer := c.WithOlder(path.Base(against), plain.Text)
	if s == nil {
		return baseline{}, fmt.Errorf("%s is no saved stack, and this stack has no file of which it could be an older copy", against)
	}
	if len(c.Stack.Sources) > 1 || c.Named(layer).Member {
		c.Stderr.Note(against + " stands for an older " + layer)
	}
	return baseline{Result: c.Engine.Resolve(s), isEarlier: true}, nil
}

func (f *baselineFlags) openRevision(c *call.Call) (err error) {
	switch {
	case f.earlier != nil:
		return nil
	case c.Flags.Saved != "":
		return errors.New("--rev compares files in a repository, and a saved stack has none")
	}
	if f.earlier, err = git.Open(f.revision, c.Files); err != nil {
		return fmt.Errorf("--rev: %w", err)
	}
	f.earlierStacks = c.Engine.ReadStacks(f.earlier, false)
	return nil
}

func (f *baselineFlags) closeRevision() {
	if f.earlier != nil {
		f.earlier.Close()
	}
}

// atRevision takes a named stack as it was defined then, since a change may add or rename its files.
func (f *baselineFlags) atRevision(c *call.Call) (b baseline, err error) {
	if err := f.openRevision(c); err != nil {
		return b, err
	}
	if err := f.noteUntracked(c); err != nil {
		return b, err
	}
	s := c.Dialect.Pinned(c.Stack)
	if then := f.earlierStacks.Find(c.Name); c.Stacks != nil && then != nil && then.Stack != nil {
		if s, err = c.WithFlags(then.Stack); err != nil {
			return b, err
		}
		if s.Dialect == "" && c.IsGuessed() {
			s.Dialect, s.ToolVersion = c.Dialect.Name, cmp.Or(s.ToolVersion, stack.Newest)
		}
	} else {
		if c.Stacks != nil && then == nil && len(f.earlierStacks.Stacks) > 0 {
			b.note = "The stack is new."
		}
		for i, source := range s.Sources {
			pathAt := 0
			if kind, _ := c.Dialect.Kind(source.Kind); kind.Labelled {
				pathAt = strings.Index(source.Value, "=") + 1
			}
			if !source.IsSetting() {
				s.Sources[i].Value = source.Value[:pathAt] + f.earlier.Former(source.Value[pathAt:])
			}
		}
	}
	s.UTF16 = nil
	b.Result, b.isEarlier = c.Engine.ResolveFrom(s, f.earlier), true
	return b, f.earlier.Err
}

// noteUntracked names the files whose past git does not know. If that is all of the stack, "no change" would be a guess.
func (f *baselineFlags) noteUntracked(c *call.Call) error {
	var untracked []string
	tracksAny := c.Stacks != nil // the stack's definition has a past
	for _, layer := range c.Layers {
		switch {
		case layer.Origin != api.FromFile || !layer.TakesPart():
		case f.earlier.Covers(layer.Name):
			tracksAny = true
		default:
			untracked = append(untracked, layer.Name)
		}
	}
	if untracked == nil {
		return nil
	}
	if !tracksAny {
		return fmt.Errorf("--rev: the working folder's repository tracks none of the files, such as %s; run the command in theirs", untracked[0])
	}
	if more := len(untracked) - 1; more > 0 {
		untracked[0] += " and " + check.Plural(more, "other file")
	}
	c.Stderr.Note("taken as unchanged, since git ignores or cannot see it: " + untracked[0])
	return nil
}

// gone lists the stacks that were named at the revision, and are no more.
func (f *baselineFlags) gone(c *call.Call) []string {
	if f.earlierStacks == nil || len(c.Stacks.Stacks) == 0 {
		return []string{}
	}
	return slices.DeleteFunc(f.earlierStacks.Names(), func(name string) bool { return c.Stacks.Find(name) != nil })
}

func baselineUnder(c *call.Call, version string) (*core.Result, error) {
	baseline, err := c.UnderVersion(version)
	if err != nil {
		return nil, fmt.Errorf("--against-version: %w", err)
	}
	if note := baseline.Dialect.Note(baseline.Stack); note != "" {
		c.Stderr.Note(note)
	}
	switch versions := c.Dialect.Versions; {
	case slices.Index(versions, baseline.Dialect.Version) > slices.Index(versions, c.Dialect.Version):
		c.Stderr.Note("this is the way back; for the upgrade, give --tool-version " + baseline.Dialect.Version + " --against-version " + c.Dialect.Version)
	case c.Stack.Defaults == nil && c.Dialect.Defaults != "" && !c.Dialect.DefaultsOn:
		c.Stderr.Note("--defaults also lists the defaults that change")
	}
	return baseline, nil
}
