package core

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/archive"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/fix"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/templates"
)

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
	if runtime.GOMAXPROCS(0) > 1 && !e.trustsDialect {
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
	if !e.trustsDialect {
		r.LooksLike = e.looksLike(r)
	}
	if r.Unsure = unsure; unsure {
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
