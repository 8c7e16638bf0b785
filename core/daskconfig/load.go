package daskconfig

import (
	"errors"
	"fmt"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// Options change how LoadConfig works. The zero value checks each file.
type Options struct {
	// NoValidate accepts unknown keys and any value.
	NoValidate bool
}

// Config is what some sources add up to.
type Config struct {
	Merged map[string]any
	// Sources are as ResolveConfig gives them.
	Sources []string
	// Warnings are lines that Dask accepts, with no effect or a surprising one.
	Warnings []*Problem
}

// Problem is a warning, or an error other than an unknown key.
type Problem struct {
	File string
	// Line and Column count from 1, and are 0 for the file as a whole.
	Line, Column int
	// Code is one of the manual's problem codes.
	Code    string
	Message string
}

func (p *Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

func problemOf(p check.Problem) *Problem {
	problem := &Problem{Line: int(p.At.Line), Column: int(p.At.Column), Code: p.Code.Name, Message: p.Title + ". " + p.Detail}
	if p.File != nil {
		problem.File = p.File.Name
	}
	return problem
}

// LoadConfig is Load for a caller that does not want the warnings.
func LoadConfig(sources []string, options Options) (merged map[string]any, resolved []string, err error) {
	config, err := Load(sources, options)
	if err != nil {
		return nil, nil, err
	}
	return config.Merged, config.Sources, nil
}

// Load resolves the sources, checks each file's keys, merges from left to right and checks the
// values that apply. A source may also be a folder. Files are read as Dask reads them: by YAML 1.1,
// with `-` and `_` alike and old keys renamed. Unlike in Dask, `null` or a scalar replaces a mapping.
//
// The error holds a *ConfigKeyError for each file with unknown keys, and a *Problem for each other fault.
func Load(sources []string, options Options) (*Config, error) {
	if len(sources) == 0 {
		return nil, fmt.Errorf("no config given: name a file, or one of %s", strings.Join(BundledConfigs(), ", "))
	}
	config := &Config{}
	s := &stack.Stack{Dialect: dask.Dialect.Name, Options: map[string]any{dask.Replace: true}, Validate: new(!options.NoValidate)}
	for _, source := range sources {
		name, err := ResolveConfig(source)
		if err != nil {
			return nil, err
		}
		config.Sources = append(config.Sources, name)
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: source})
	}

	result := core.New().ResolveFrom(s, disk.FS{})
	var faults []error
	for _, problem := range result.Problems {
		switch {
		case problem.Severity == check.Warning, isExplicitNull(problem.Node) && !problem.Refused && !problem.Code.IsUnknown():
			config.Warnings = append(config.Warnings, problemOf(problem))
		case !problem.Code.IsUnknown():
			faults = append(faults, problemOf(problem))
		}
	}
	if !options.NoValidate {
		lower := &tree.Node{Kind: tree.Map}
		for _, layer := range result.Layers {
			if faults = append(faults, checkKeys(layer)); layer.Loaded != nil && layer.Loaded.Root != nil {
				faults = appendWipes(faults, result.Rules, layer.Loaded.Root, lower)
				lower = merge.Layers(result.Rules, lower, layer.Loaded.Root)
			}
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	config.Merged = goValue(result.Merged).(map[string]any)
	return config, nil
}

// isExplicitNull tells `null`, which is meant to remove a value, from a key with nothing after it.
func isExplicitNull(n *tree.Node) bool { return n.Is(tree.Null) && n.Raw != "" }

// appendWipes adds an error for each key with nothing after it that would replace a lower mapping.
func appendWipes(faults []error, rules *merge.Rules, mapping, lower *tree.Node) []error {
	for _, n := range mapping.Children {
		below := rules.Entry(lower, n.Key)
		switch {
		case !below.Is(tree.Map) || below.IsLeaf():
		case n.Is(tree.Map):
			faults = appendWipes(faults, rules, n, below)
		case n.Is(tree.Null) && !isExplicitNull(n):
			faults = append(faults, problemOf(check.At(n, check.Error, check.WrongType, "`"+n.Key+"` has nothing under it",
				"That would wipe all that the lower configs set there. Remove the line, or write `"+n.Key+": null` if that is meant.")))
		}
	}
	return faults
}

func checkKeys(layer dialect.Layer) error {
	if layer.Loaded == nil || layer.Loaded.Document == nil {
		return nil
	}
	problems := dask.UnknownKeys(layer.Loaded.Document.Root)
	if len(problems) == 0 {
		return nil
	}
	err := &ConfigKeyError{File: layer.Name, Keys: dottedPaths(problems), Suggestions: map[string]string{}}
	for _, problem := range problems {
		if problem.Suggestion != "" {
			err.Suggestions[problem.Path.Dotted()] = problem.Suggestion
		}
	}
	return err
}
