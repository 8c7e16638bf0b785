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

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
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

// ReadConfig returns the text of the file or the bundled config that ResolveConfig names.
func ReadConfig(value string) (string, error) {
	text, err := disk.FS{}.Read(value)
	if template, found := dialect.FindTemplate(bundled(), value); found && errors.Is(err, fs.ErrNotExist) {
		return template.Text, nil
	}
	return text, err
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
		return dottedPaths(dask.UnknownKeys(leaves.wrap(doc)))
	}
	problems := shape.OfReference(dask.Syntax, merge.Plain).Check(leaves.wrap(doc), shape.Of(leaves.wrap(reference)))
	return dottedPaths(slices.DeleteFunc(problems, func(p check.Problem) bool { return p.Severity != check.Error }))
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
