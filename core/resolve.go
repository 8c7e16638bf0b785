package core

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/archive"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/fix"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/templates"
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

// Resolve resolves one stack that holds its own files.
func Resolve(s *stack.Stack) *Result { return New().Resolve(s) }

// Resolve resolves a stack that holds its own files.
func (e *Engine) Resolve(s *stack.Stack) *Result { return e.resolve(s.Clone(), stack.Record(s.FS())) }

// ResolveFrom resolves a stack whose sources are in files.
func (e *Engine) ResolveFrom(s *stack.Stack, files stack.FS) *Result {
	recorded := stack.Record(archive.Mount(files))
	s = s.Clone()
	s.Files, recorded.OnUTF16 = recorded.Seen, func(name string) { s.SetUTF16(name, true) }
	return e.resolve(s, recorded)
}

func (e *Engine) resolve(s *stack.Stack, files *stack.Recorder) *Result {
	e.cache.begin()
	d, misfits, unsure := e.choose(s, files)
	plan := e.plan(d, s, files)
	plan.Problems = append(misfits, plan.Problems...)
	e.addOtherSources(plan, d)

	// The first weighing builds the keys of every dialect, which takes as long as the rest of a small run.
	var weighing sync.WaitGroup
	if runtime.GOMAXPROCS(0) > 1 {
		entries := e.weighable(plan.Layers)
		weighing.Go(func() { evidenceOf(entries) })
	}

	entries, withinLimits := e.cache.loadAll(plan)
	if !withinLimits && !plan.PastLimit() {
		plan.Report(check.Problem{
			Severity: check.Error, Code: check.Limit, Title: "The stack is too large",
			Detail: fmt.Sprintf("With aliases expanded, its files are past the limit of %d nodes.", yaml.MaxNodes),
		})
	}
	var roots []*tree.Node
	for _, layer := range plan.Layers {
		if root := layer.Values(); root != nil {
			roots = append(roots, root)
		}
	}
	merged := dialect.Result{Stack: s, Memo: &e.checkMemo, Model: plan.Model, Layers: plan.Layers, Base: e.merger.Layers(d.Rules(s), roots...)}
	merged.Merged = merged.Base
	var finishProblems []check.Problem
	if d.Finish != nil {
		merged.Merged, finishProblems = d.Finish(&merged)
	}

	r := &Result{View: view.New(d, merged, &e.memo), engine: e, files: files}
	r.collectProblems(plan.Problems, entries, finishProblems)
	weighing.Wait()
	if r.LooksLike, r.Unsure = e.looksLike(r), unsure; unsure {
		fix.OnlySuggest(r.Problems)
	}
	return r
}

func (e *Engine) plan(d *dialect.Dialect, s *stack.Stack, files stack.FS) *dialect.Plan {
	plan := &dialect.Plan{Stack: s, Files: files, Defaults: d.DefaultsOn, Templates: templates.All(), FolderFlags: folderFlags()}
	if s.Defaults != nil {
		plan.Defaults = *s.Defaults
	}
	plan.Load = func(layer dialect.Layer) *dialect.Loaded { return e.cache.entry(layer, 0).load() }
	d.Layers(plan)
	for i, layer := range plan.Layers {
		if layer.Origin == api.FromFile {
			kind, _ := d.Kind(s.Sources[layer.Source].Kind)
			plan.Layers[i].ReadOnly = layer.ReadOnly || kind.ReadOnly
		}
	}
	return plan
}

// addOtherSources lists what the dialect has no layer for: references, schemas and other dialects' sources.
func (e *Engine) addOtherSources(plan *dialect.Plan, d *dialect.Dialect) {
	for i, source := range plan.Stack.Sources {
		layer := dialect.Layer{Layer: api.Layer{Name: source.Value, Source: i}}
		switch {
		case source.Kind == stack.Reference:
			layer.Origin, layer.Format = api.FromChecks, e.cache.referenceFormat(d)
			plan.AddFile(layer)
		case source.Kind == stack.Schema:
			layer.Origin, layer.Format = api.FromChecks, schemaFormat
			plan.AddFile(layer)
		case !d.Takes(source.Kind):
			layer.Skipped = "The " + d.Title + " dialect has no `--" + source.Kind + "`."
			plan.Add(layer)
		}
	}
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
