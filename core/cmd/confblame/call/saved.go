package call

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/stack"
)

// resolveSaved puts the flags on top of a saved stack. Only their own sources
// are read from the disk, so a stack from a stranger cannot name a file of ours.
func (c *Call) resolveSaved(given *stack.Stack) error {
	s, err := c.Load(c.Flags.Saved)
	if err != nil {
		return err
	}
	if err := c.Flags.ApplyOptions(s); err != nil {
		return err
	}
	given.Dialect, given.ToolVersion = s.Dialect, s.ToolVersion
	if err := core.Conflict(given, c.Files); err != nil {
		return err
	}
	if len(given.Sources) > 0 {
		read := c.Engine.ResolveFrom(given, c.Files).Stack
		files := maps.Clone(read.Files)
		for name, text := range s.Files {
			if files[name] == nil {
				files[name] = text
				read.SetUTF16(name, s.IsUTF16(name))
			}
		}
		s.Sources, s.Files, s.UTF16 = slices.Concat(s.Sources, given.Sources), files, read.UTF16
	}
	c.Result = c.Engine.Resolve(s)
	if places := c.Placeholders(); places != nil {
		c.Stderr.Note("the sender masked secrets at " + strings.Join(places, ", "))
	}
	return nil
}

// Load reads a saved stack, a link, or a file that holds a link.
func (c *Call) Load(fileOrLink string) (*stack.Stack, error) {
	text := fileOrLink
	if stack.Exists(c.Files, fileOrLink) || !strings.Contains(fileOrLink, "#") {
		whole, err := c.readSaved(fileOrLink)
		if err != nil {
			return nil, err
		}
		if text = strings.TrimSpace(whole); strings.ContainsAny(text, "{\n ") || !strings.Contains(text, "#") {
			s, err := stack.Parse(text)
			if err == nil {
				return s, nil
			}
			if err = fmt.Errorf("%s: %w", fileOrLink, err); !strings.Contains(text, `"dialect"`) || !strings.Contains(text, `"sources"`) {
				err = PlainFile{err, whole}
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
	c.LinkedBaseline = link.Baseline
	return link.Stack, nil
}

// PlainFile is the error for a file that is no saved stack, and does not try to be one.
type PlainFile struct {
	error
	Text string
}

// readSaved has the limit of a whole stack, where a layer has that of one file.
func (c *Call) readSaved(name string) (string, error) {
	from := c.Files.Stdin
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

// IsFileOrLink tells a saved stack from the name of one in the repository.
func IsFileOrLink(text string) bool {
	info, err := os.Stat(text)
	return err == nil && !info.IsDir() || text == stack.Stdin || strings.Contains(text, "#")
}
