package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
)

// fixFiles makes the harmless fixes in memory, then writes each changed file once.
// It reports whether it had to leave a file that has such fixes.
func fixFiles(c *call.Call) (unfixed bool, err error) {
	if c.Flags.Saved != "" {
		return false, errors.New("--fix changes files on the disk, and a saved stack has none; open it in the page to fix it")
	}
	refusals := map[string]error{}
	fixed, made := c.Fix(func(layer api.Layer) bool {
		if layer.Origin != api.FromFile || layer.Name == stack.Stdin {
			return false
		}
		if _, checked := refusals[layer.Name]; !checked {
			refusals[layer.Name] = c.MayWrite(layer)
		}
		return refusals[layer.Name] == nil
	})
	byFile := map[string][]api.Problem{}
	for _, problem := range made {
		byFile[problem.File] = append(byFile[problem.File], problem)
	}
	// The fixes were tried together, so all files are checked before any is written.
	names := slices.Sorted(maps.Keys(byFile))
	for _, name := range names {
		if err := disk.CheckUnchanged(name, c.Named(name).Text); err != nil {
			return false, fmt.Errorf("nothing was fixed, because of %s: %w", name, err)
		}
	}
	for _, name := range names {
		text, asUTF8 := fixed.Named(name).Text, !fixed.Stack.IsUTF16(name) && c.Stack.IsUTF16(name)
		if disk.CheckUnchanged(name, text) == nil && (!asUTF8 || !c.Files.IsUTF16(name)) {
			continue // another name of a file that was just written
		}
		if err := disk.Rewrite(name, c.Named(name).Text, text, asUTF8); err != nil {
			return false, err
		}
		for _, problem := range byFile[name] {
			c.Stderr.Line(report.Place(name, problem.Line), ": ", c.Stderr.Green.Wrap("fixed:"), " ", report.Printable(problem.Shown.Fixes[0].Title))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(refusals)) {
		if refusals[name] != nil {
			c.Stderr.Note(fmt.Sprintf("%s was not fixed: %v", name, refusals[name]))
			unfixed = true
		}
	}
	c.Result = fixed
	return unfixed, c.Stderr.Flush()
}
