package dask

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/checks"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/startup"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// follower is the dialect for one release. The engine caches layers by their format, so each release has its own.
type follower struct {
	*release.Release
	file, environment *dialect.Format
}

func follow(dask *release.Release) *follower {
	d := &follower{Release: dask}
	d.file = &dialect.Format{Language: "yaml", Load: d.loadFile, LoadParsed: d.loadParsed,
		Check: func(loaded *dialect.Loaded) []check.Problem { return checks.File(dask, loaded) },
	}
	d.environment = &dialect.Format{Language: env.Language,
		Load:  func(file *tree.File) *dialect.Loaded { return env.Load(dask, file) },
		Check: func(loaded *dialect.Loaded) []check.Problem { return checks.Environment(dask, loaded) },
	}
	return d
}

func (d *follower) loadFile(file *tree.File) *dialect.Loaded {
	document, problems := check.Parse(file, python.YAML)
	if document == nil {
		return &dialect.Loaded{Problems: problems}
	}
	return d.loadParsed(document)
}

func (d *follower) loadParsed(document *yaml.Document) *dialect.Loaded {
	if document.Root == nil {
		return &dialect.Loaded{Document: document, Root: &tree.Node{Kind: tree.Map, File: document.File}}
	}
	root, problems := startup.Layer(d.Release, document.Root, check.YAML)
	return &dialect.Loaded{Document: document, Root: root, Problems: problems}
}

var defaultsFormat = &dialect.Format{Language: "yaml", Load: func(file *tree.File) *dialect.Loaded {
	root := release.ReadDefaults(file)
	return &dialect.Loaded{Document: &yaml.Document{File: file, Syntax: python.YAML, Root: root}, Root: root}
}}

func (d *follower) rulesFor(s *stack.Stack) *merge.Rules {
	if s.IsOn(Replace) && d.HighestFirst {
		return release.Spelling
	}
	return d.Rules
}

func (d *follower) finish(r *dialect.Result) (*tree.Node, []check.Problem) {
	if d.HighestFirst {
		return startup.AfterMerge(d.Release, r.Base), startup.BlockedFromAbove(d.Release, r)
	}
	var problems []check.Problem
	r.Base, problems = startup.LowestFirst(d.Release, r, func(n *tree.Node) check.Editor {
		if layer := r.LayerOf(n); layer != nil && env.IsLayer(*layer) {
			return env.EditorOf(layer.Loaded)
		}
		return check.YAML
	})
	return startup.AfterMerge(d.Release, r.Base), problems
}

func (d *follower) planLayers(p *dialect.Plan) {
	if p.Defaults {
		for _, root := range d.DefaultRoots() {
			p.Add(dialect.Layer{Text: root.File.Text, Format: defaultsFormat, Layer: api.Layer{
				Name: root.File.Name, Origin: api.FromDefaults, Source: -1, Fixed: "Dask's defaults are below every file.",
			}})
		}
	}
	var environments []dialect.Layer
	for i, source := range p.Stack.Sources {
		switch source.Kind {
		case stack.Config:
			p.AddConfig(i, d.file)
		case stack.Env:
			environments = append(environments, dialect.Layer{Format: d.environment, Layer: api.Layer{
				Name: source.Value, Source: i, Fixed: "The environment is above every file.",
			}})
		}
	}
	for _, layer := range environments {
		if len(environments) == 1 {
			layer.Label = "Environment"
		}
		p.AddFile(layer)
	}
}
