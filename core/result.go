package core

import (
	"fmt"
	"path"
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// Result is a resolved stack. Its Stack holds every file that was read, so it resolves again without a disk.
type Result struct {
	*view.View

	engine *Engine
	files  *stack.Recorder
	// reference has the known keys, if the stack gives them.
	reference *shape.Shape
	// section is the one top-level key that Merged is cut down to, if any.
	section string
	// requiresScript says that Problems include the reasons why there is no job script.
	requiresScript bool
}

// hasLayersOf reports whether two results differ in their texts alone.
func (r *Result) hasLayersOf(other *Result) bool {
	return r.Dialect == other.Dialect && r.Dialect.ContextOf(r.Stack) == r.Dialect.ContextOf(other.Stack) &&
		slices.EqualFunc(r.Layers, other.Layers, func(a, b dialect.Layer) bool { return a.Name == b.Name && a.Off == b.Off })
}

// Count returns the number of problems of one severity.
func (r *Result) Count(severity check.Severity) int {
	count := 0
	for _, problem := range r.Problems {
		if problem.Severity == severity {
			count++
		}
	}
	return count
}

// Section returns the result cut down to one top-level key. A name that is neither
// in the result nor known to the dialect is an error.
func (r *Result) Section(name string) (*Result, error) {
	if r.Rules.Entry(r.Merged, name) != nil {
		return r.narrowed(name), nil
	}
	var names []string
	for _, child := range r.Merged.Children {
		names = append(names, child.Key)
	}
	if r.Dialect.Keys != nil {
		for _, key := range r.Dialect.Keys("").Keys {
			names = append(names, key.Name)
		}
	}
	if slices.Contains(names, name) {
		return r.narrowed(name), nil
	}
	if nearest, _ := check.Nearest(name, names); nearest != "" {
		return nil, fmt.Errorf("there is no section %q; did you mean %s?", name, nearest)
	}
	return nil, fmt.Errorf("there is no section %q", name)
}

func (r *Result) narrowed(name string) *Result {
	merged := r.Result
	merged.Merged = &tree.Node{Kind: tree.Map}
	if section := r.Rules.Entry(r.Merged, name); section != nil {
		merged.Merged.Children = []*tree.Node{section}
	}
	narrowed := *r
	narrowed.View = view.New(r.Dialect, merged, &r.engine.memo)
	narrowed.Problems, narrowed.Doubts, narrowed.section = r.Problems, r.Doubts, name
	narrowed.VersionNote = r.VersionNote
	return &narrowed
}

// Folders lists the folders whose files are read. One that is skipped was only looked into.
func (r *Result) Folders() []string {
	return slices.DeleteFunc(slices.Clone(r.files.Folders), func(folder string) bool {
		layer := r.Named(folder)
		return layer != nil && layer.Skipped != "" && !slices.ContainsFunc(r.Layers, func(file dialect.Layer) bool {
			return file.Skipped == "" && path.Dir(file.Path) == layer.Path
		})
	})
}

// kept returns api.Summary.Kept.
func (r *Result) kept() map[string]string {
	var kept map[string]string
	for _, layer := range r.Layers {
		if layer.Format == nil || layer.IsYAML() || layer.ReadOnly || r.engine.cache.entry(layer, 0).isReduced(r.Dialect, layer) {
			continue
		}
		if text := r.Dialect.Reduced(layer, &r.Result); text != layer.Text {
			if kept == nil {
				kept = map[string]string{}
			}
			kept[layer.Path] = text
		}
	}
	return kept
}
