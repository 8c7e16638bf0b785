package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
)

// command returns the shell line that gives a stack's result.
func command(s *stack.Stack, key string) string {
	words := []string{"confblame", "blame"}
	if key != "" && key[0] != '-' {
		words = []string{"confblame", "explain", key}
	}
	words = append(words, "--dialect", s.Dialect)
	for _, source := range s.Sources {
		if !source.Off && source.Value != "" {
			words = append(words, "--"+source.Kind, source.Value)
		}
	}
	for _, file := range s.Off {
		words = append(words, "--skip", file)
	}
	for _, allowed := range s.Allow {
		words = append(words, "--allow", allowed)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		words = append(words, "--var", name+"="+s.Vars[name])
	}
	d := dialectNamed(s.Dialect)
	if s.Experiment != "" && slices.Contains(d.Options, "experiment") {
		words = append(words, "--experiment", s.Experiment)
	}
	flipsDefaults := d.Defaults != "" && s.Defaults != nil && *s.Defaults != d.DefaultsOn
	for _, flag := range []struct {
		name string
		used bool
	}{
		{"--defaults", flipsDefaults && !d.DefaultsOn},
		{"--no-defaults", flipsDefaults && d.DefaultsOn},
		{"--replace", s.Replace && slices.Contains(d.Options, "replace")},
		{"--no-validate", !s.Validates()},
	} {
		if flag.used {
			words = append(words, flag.name)
		}
	}
	for i, word := range words {
		words[i] = report.ShellWord(word)
	}
	return strings.Join(words, " ")
}
