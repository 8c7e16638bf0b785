// Package daskconfig layers Dask config files for a Go program that launches Dask.
//
// A site's file holds only what differs from a bundled template. Each file is
// checked alone against Dask's own keys, because Dask merges a misspelt key
// without a word and never reads it.
package daskconfig

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

// Suffix is optional on the name of a bundled config.
const Suffix = dialect.TemplateSuffix

func bundled() []api.Template {
	return slices.DeleteFunc(slices.Clone(templates.All()), func(t api.Template) bool { return t.Dialect != dask.Dialect.Name })
}

// BundledConfigs returns the sorted names of the bundled Dask templates.
func BundledConfigs() []string {
	var names []string
	for _, template := range bundled() {
		names = append(names, template.Name)
	}
	return names
}

// ResolveConfig says what a source stands for: the path itself if it exists, else
// the name of a bundled config. If it is neither, the error lists the names and
// matches fs.ErrNotExist.
func ResolveConfig(value string) (string, error) {
	_, err := os.Stat(value)
	if err == nil {
		return value, nil
	}
	if template, found := dialect.FindTemplate(bundled(), value); found && errors.Is(err, fs.ErrNotExist) {
		return template.Name, nil
	}
	return "", fmt.Errorf("%q is neither a file nor a bundled config (%s): %w", value, strings.Join(BundledConfigs(), ", "), err)
}

// DeepMerge returns overlay over base: mappings merge key by key, and any other
// value replaces what is below it. It changes neither argument, and the result
// shares no map or slice with them.
//
// A list is replaced because one such as job-extra-directives is a complete
// argument vector; a scalar, so that `spill: false` can become a number again.
func DeepMerge(base, overlay map[string]any) map[string]any {
	leaves := opaqueLeaves{}
	return leaves.unwrap(merge.Layers(merge.Plain, leaves.wrap(base), leaves.wrap(overlay))).(map[string]any)
}

// UnknownKeys returns the sorted dotted paths in doc that reference does not define.
// A nil reference stands for Dask's own keys. `-` and `_` are alike, and checking
// stops below an empty mapping, a scalar or a list in the reference.
func UnknownKeys(doc, reference map[string]any) []string {
	leaves := opaqueLeaves{}
	if reference == nil {
		return dottedPaths(dask.Keys().Check(leaves.wrap(doc)))
	}
	return dottedPaths(check.KeysOf(leaves.wrap(reference), "").Check(leaves.wrap(doc)))
}

func dottedPaths(problems []check.Problem) []string {
	var paths []string
	for _, problem := range problems {
		paths = append(paths, problem.Path.Dotted())
	}
	slices.Sort(paths)
	return paths
}

// ConfigKeyError says that a file has keys which Dask never reads. They are nearly always typos.
type ConfigKeyError struct {
	// File is the source, or the file in it if that is a folder.
	File string
	// Keys are sorted dotted paths.
	Keys []string
	// Suggestions maps some of the keys to the name or dotted path that was probably meant.
	Suggestions map[string]string
}

func (e *ConfigKeyError) Error() string {
	keys := slices.Clone(e.Keys)
	for i, key := range keys {
		if meant := e.Suggestions[key]; meant != "" {
			keys[i] += " (did you mean " + meant + "?)"
		}
	}
	return e.File + ": Dask never reads " + strings.Join(keys, ", ")
}

// Options change how LoadConfig works. The zero value checks each file.
type Options struct {
	// NoValidate accepts unknown keys.
	NoValidate bool
}

// LoadConfig resolves the sources, checks each file alone and merges them from left
// to right. It returns the merged config and the resolved sources. A source may
// also be a folder. Files are read as Dask reads them: by YAML 1.1, with `-` and
// `_` alike and old keys renamed. Unlike in Dask, a null or a scalar replaces a mapping.
//
// The error holds a *ConfigKeyError for each file with unknown keys.
func LoadConfig(sources []string, options Options) (merged map[string]any, resolved []string, err error) {
	if len(sources) == 0 {
		return nil, nil, fmt.Errorf("no config given: name a file, or one of %s", strings.Join(BundledConfigs(), ", "))
	}
	s := &stack.Stack{Dialect: dask.Dialect.Name, Replace: true, Validate: new(false)}
	for _, source := range sources {
		name, err := ResolveConfig(source)
		if err != nil {
			return nil, nil, err
		}
		resolved = append(resolved, name)
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: source})
	}

	result := core.New().ResolveFrom(s, disk.FS{})
	var faults []error
	for _, problem := range result.Problems {
		if problem.Severity == check.Error {
			faults = append(faults, refusal(problem))
		}
	}
	if !options.NoValidate {
		for _, layer := range result.Layers {
			faults = append(faults, checkKeys(layer))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, nil, err
	}
	return goValue(result.Merged).(map[string]any), resolved, nil
}

func refusal(problem check.Problem) error {
	place := problem.File.Name
	if problem.At.Line > 0 {
		place += fmt.Sprintf(":%d:%d", problem.At.Line, problem.At.Column)
	}
	return fmt.Errorf("%s: %s. %s", place, problem.Title, problem.Detail)
}

func checkKeys(layer dialect.Layer) error {
	if layer.Loaded == nil || layer.Loaded.Document == nil {
		return nil
	}
	problems := dask.Keys().Check(layer.Loaded.Document.Root)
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
