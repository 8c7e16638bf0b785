package call

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/terminal"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
)

// ThisMachine is what --here looks at.
func ThisMachine() dialect.Machine {
	folder, _ := os.Getwd() // without one, paths stay relative
	return dialect.Machine{Environ: os.Environ(), Files: disk.FS{}, Home: disk.Home(), Folder: folder, Resolve: disk.Resolve, IsProgram: disk.IsProgram}
}

// FindTool returns the dialect that the flags name, or else the one installed tool that they fit.
func FindTool(m dialect.Machine, given *stack.Stack) (*dialect.Dialect, dialect.Found, error) {
	var sought, installed, notes []string
	var chosen *dialect.Dialect
	var found dialect.Found
	for _, d := range core.Dialects {
		tried := given.Clone()
		if tried.Dialect = d.Name; d.Discover == nil || cmp.Or(given.Dialect, d.Name) != d.Name || core.Conflict(tried, m.Files) != nil {
			continue
		}
		this := d.Discover(m, given)
		sought, notes = append(sought, d.Name), append(notes, this.Notes...)
		if this.Program != "" || given.Dialect != "" {
			chosen, found, installed = d, this, append(installed, d.Name+" ("+this.Program+")")
		}
	}
	switch {
	case len(installed) == 1:
		return chosen, found, nil
	case len(installed) > 1:
		return nil, found, fmt.Errorf("--here found %s; choose one with --dialect", check.Series(installed, "and"))
	case sought == nil:
		return nil, found, errors.New("--here has nothing to look for: this dialect reads only the files that it is given")
	}
	return nil, found, errors.New(strings.Join(append([]string{
		"--here found no " + check.Series(sought, "or") + " on PATH; activate the environment that has it, or name the tool with --dialect",
	}, notes...), "; "))
}

// resolveHere puts the flags on top of what the tool would read on this machine.
func (c *Call) resolveHere(given *stack.Stack) error {
	d, found, err := FindTool(ThisMachine(), given)
	if err != nil {
		return err
	}
	s := given.Clone()
	s.Dialect, s.ToolVersion = d.Name, cmp.Or(c.Flags.toolVersion, found.Version, stack.Newest)
	s.Sources = slices.Concat(found.Sources, given.Sources)
	for _, vars := range []map[string]string{found.Vars, given.Vars} {
		for name, value := range vars {
			s.SetVar(name, value)
		}
	}
	maps.Copy(c.Files.Texts, found.Texts)
	c.Result = c.Engine.ResolveFrom(s, c.Files)
	c.listPlaces(found)
	return c.Stderr.Flush()
}

// listPlaces says which installation was found, and what is in each place where it looks.
func (c *Call) listPlaces(found dialect.Found) {
	for _, note := range found.Notes {
		c.Stderr.Note(note)
	}
	if found.Program == "" {
		c.Stderr.Note("no " + c.Dialect.Title + " was found on PATH, so the rules of " + c.Dialect.Version + " apply")
	} else if found.Version == "" {
		c.Stderr.Note("the version of " + c.Dialect.Title + " cannot be told, so the rules of " + c.Dialect.Version + " apply")
	}
	heading := strings.TrimSpace(c.Dialect.Title + " " + found.Version)
	if found.Program != "" {
		heading += " (" + found.Program + ")"
	}
	c.Stderr.Line(c.Stderr.Quiet.Wrap(report.Printable(heading) + " looks in, lowest first:"))
	var rows []terminal.Row
	for i, source := range found.Sources {
		state := c.stateOf(i)
		isSame := func(later stack.Source) bool { return stack.Clean(later.Value) == stack.Clean(source.Value) }
		if slices.ContainsFunc(found.Sources[i+1:], isSame) {
			state = "as below"
		}
		rows = append(rows, terminal.Row{Cells: []string{state, report.Printable(source.Value)}, Style: c.Stderr.Quiet})
	}
	c.Stderr.Table("  ", rows)
	c.Stderr.Line()
}

func (c *Call) stateOf(source int) string {
	read, unreadable := map[string]bool{}, 0
	for _, layer := range c.Layers {
		switch {
		case layer.Source != source:
		case layer.Skipped == dialect.Absent:
			return "absent"
		case layer.Missing:
			unreadable++
		case layer.TakesPart() && layer.Name == stack.Environment:
			return "read"
		case layer.TakesPart():
			read[layer.Name] = true
		}
	}
	state := "read " + check.Plural(len(read), "file")
	if unreadable > 0 {
		state += fmt.Sprintf(", %d unreadable", unreadable)
	}
	return state
}
