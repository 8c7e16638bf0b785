package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/stack"
)

// call is one run of a command on a resolved stack.
type call struct {
	*core.Result
	flags          *stackFlags
	engine         *core.Engine
	files          disk.FS
	stdout, stderr *terminal.Terminal
	// linkedBaseline is the baseline of a link that was made on Diff.
	linkedBaseline *stack.Stack
	// stacks is the repository's file of them, where it is used. name tells this call from others of the same run.
	stacks *core.Stacks
	name   string
}

func newCall(cmd *cobra.Command, flags *stackFlags) *call {
	c := &call{
		flags: flags, engine: core.New(), files: disk.FS{Stdin: cmd.InOrStdin()},
		stdout: terminal.New(cmd.OutOrStdout()), stderr: terminal.New(cmd.ErrOrStderr()),
	}
	c.engine.Home, _ = os.UserHomeDir() // without one, only the usual forms of a home are known
	return c
}

// flush ends a call that came to err.
func (c *call) flush(err error) error {
	_ = c.stderr.Flush() // nowhere left to report to
	return cmp.Or(c.stdout.Flush(), err)
}

// withStack gives a command the stack flags, and runs action on their result.
// The first ownArgs arguments are the command's own; the others are configs.
func withStack(cmd *cobra.Command, ownArgs int, action func(c *call, args []string) error) *cobra.Command {
	withStacks(cmd, ownArgs, action, nil)
	return cmd
}

// withStacks is withStack for a command that can also work on all of a repository's stacks.
func withStacks(cmd *cobra.Command, ownArgs int, action func(c *call, args []string) error, every forAll) *stackFlags {
	flags := &stackFlags{}
	flags.register(cmd)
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
		if flags.argsAreChanged {
			flags.changed, ownArgs = append([]string{}, args...), len(args) // not nil, even if no file changed
		}
		flags.given = flags.orderedSources(args, ownArgs)
		return flags.enterRepository(cmd.Flags())
	}
	// These calls have an answer without a result: the problems, the stack itself, or the edit that mends it.
	needsResult := func() bool {
		return !slices.Contains([]string{"check", "link", "set"}, cmd.Name()) && (cmd.Name() != "blame" || !flags.json)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer flags.leaveRepository()
		c := newCall(cmd, flags)
		act := func(c *call) error {
			if err := c.vet(); err != nil {
				return err
			}
			if needsResult() && c.NoResult() != "" {
				return c.finish(nil)
			}
			return action(c, args)
		}
		switch {
		case flags.repository != "":
			if cmd.Name() != "get" {
				c.noteFolder()
			}
			return c.flush(c.runNamed(act, every))
		case flags.changed != nil:
			return c.flush(c.runAlone(every))
		}
		err := c.resolve(flags.given)
		if err == nil {
			err = act(c)
		}
		return c.flush(err)
	}
	return flags
}

// vet refuses flags that do not fit the resolved stack, and notes a release that is too new.
func (c *call) vet() error {
	if err := c.checkSkips(); err != nil {
		return err
	}
	if note := c.Dialect.Note(c.Stack); note != "" {
		c.stderr.Note(note)
	}
	c.NoteVersions()
	return nil
}

func (c *call) resolve(sources []stack.Source) error {
	given := &stack.Stack{Sources: sources}
	if err := c.flags.applyOptions(given); err != nil {
		return err
	}
	if c.flags.saved != "" {
		return c.resolveSaved(given)
	}
	if len(sources) == 0 && !c.flags.here && given.Dialect == "" && given.Defaults == nil {
		return errors.New("no layers: name a file, a folder or a template, as in `confblame blame base.yaml site.yaml`, or name your stacks in " + api.StacksFile)
	}
	if err := core.Conflict(given, c.files); err != nil {
		return err
	}
	if c.flags.here {
		return c.resolveHere(given)
	}
	c.Result = c.engine.ResolveFrom(given, c.files)
	return nil
}

// resolveSaved puts the flags on top of a saved stack. Only their own sources
// are read from the disk, so a stack from a stranger cannot name a file of ours.
func (c *call) resolveSaved(given *stack.Stack) error {
	s, err := c.load(c.flags.saved)
	if err != nil {
		return err
	}
	if err := c.flags.applyOptions(s); err != nil {
		return err
	}
	given.Dialect, given.ToolVersion = s.Dialect, s.ToolVersion
	if err := core.Conflict(given, c.files); err != nil {
		return err
	}
	if len(given.Sources) > 0 {
		read := c.engine.ResolveFrom(given, c.files).Stack
		files := maps.Clone(read.Files)
		for name, text := range s.Files {
			if files[name] == nil {
				files[name] = text
				read.SetUTF16(name, s.IsUTF16(name))
			}
		}
		s.Sources, s.Files, s.UTF16 = slices.Concat(s.Sources, given.Sources), files, read.UTF16
	}
	c.Result = c.engine.Resolve(s)
	if places := c.Placeholders(); places != nil {
		c.stderr.Note("the sender masked secrets at " + strings.Join(places, ", "))
	}
	return nil
}

// load reads a saved stack, a link, or a file that holds a link.
func (c *call) load(fileOrLink string) (*stack.Stack, error) {
	text := fileOrLink
	if _, err := c.files.Stat(fileOrLink); err == nil || !strings.Contains(fileOrLink, "#") {
		if text, err = c.readSaved(fileOrLink); err != nil {
			return nil, err
		}
		whole := text
		if text = strings.TrimSpace(text); strings.ContainsAny(text, "{\n ") || !strings.Contains(text, "#") {
			s, err := stack.Parse(text)
			if err == nil {
				return s, nil
			}
			if err = fmt.Errorf("%s: %w", fileOrLink, err); !strings.Contains(text, `"dialect"`) || !strings.Contains(text, `"sources"`) {
				err = plainFile{err, whole}
			}
			return nil, err
		}
	}
	link, err := stack.ParseLink(text)
	switch {
	case err != nil:
		return nil, err
	case link.Stack == nil && len(link.Configs) == 0:
		return nil, errors.New("the link holds no stack: it has neither #v1= nor #config=")
	case link.Stack == nil:
		link.Stack = &stack.Stack{}
		for _, name := range link.Configs {
			link.Stack.Sources = append(link.Stack.Sources, stack.Source{Kind: stack.Config, Value: name})
		}
	}
	c.linkedBaseline = link.Baseline
	return link.Stack, nil
}

// plainFile is the error for a file that is no saved stack, and does not try to be one.
type plainFile struct {
	error
	text string
}

// readSaved has the limit of a whole stack, where a layer has that of one file.
func (c *call) readSaved(name string) (string, error) {
	from := c.files.Stdin
	if name != stack.Stdin {
		file, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer file.Close() //nolint:errcheck // nothing was written
		from = file
	}
	data, err := io.ReadAll(io.LimitReader(from, stack.MaxStackBytes+1))
	return stack.Decode(data), err
}

// status returns the exit status that the problems call for, as an error.
func (c *call) status() error { return statusOf(c.Problems) }

func statusOf(problems []check.Problem) error {
	status := statusOK
	for _, problem := range problems {
		if problem.Severity == check.Error {
			status = max(status, statusErrors)
			if problem.Code == check.MissingSource || problem.Code == check.BadStack {
				status = statusWrongCall
			}
		}
	}
	if status == statusOK {
		return nil
	}
	return exit(status)
}

// isUnreadable reports whether the stack is not the one that was asked for.
func (c *call) isUnreadable() bool { return errors.Is(c.status(), exit(statusWrongCall)) }

// finish prints the problems and the choice of dialect beside a command's real output.
func (c *call) finish(err error) error {
	if err != nil {
		return err
	}
	if err := c.stdout.Flush(); err != nil {
		return err
	}
	if len(c.Problems) > 0 || c.LooksLike != "" {
		c.stderr.Problems(c.Result)
	} else if c.IsGuessed() {
		c.stderr.Line(c.stderr.Quiet.Wrap("Dialect " + c.Dialect.Name + "."))
	}
	return c.status()
}

func (c *call) printJSON(value any) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
