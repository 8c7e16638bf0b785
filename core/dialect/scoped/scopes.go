package scoped

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

// Planner lists a stack's layers. A tool passes the Add methods to ListLayers in the order of its scopes.
type Planner struct {
	*dialect.Plan
	*Tool
	// unread holds the warnings about skipped files, which stand only if no other scope reads the file.
	unread []check.Problem
	// Named holds the clean paths that an include names. Such a file is no stray, even where it is not read.
	Named map[string]bool
}

// ListLayers fills a plan: the defaults, what the steps put on top of those, and the settings.
func (t *Tool) ListLayers(plan *dialect.Plan, steps ...func(*Planner)) {
	p := &Planner{Plan: plan, Tool: t, Named: map[string]bool{}}
	p.addDefaults()
	for _, source := range p.Stack.Sources {
		if source.Kind == stack.Scope {
			p.checkScopeName(source)
		}
	}
	for _, add := range steps {
		add(p)
	}
	settings := p.LayerFor(0, CommandLine, SettingsName)
	settings.Format = p.Formats.settings
	p.AddSettings(settings)
	p.dropRepeatedFiles()
}

// AddNamedScopes adds the folders of the `scope` sources, in the order of their names.
func (p *Planner) AddNamedScopes() {
	for _, scope := range p.FolderScopes {
		for i, source := range p.Stack.Sources {
			if folder, found := FolderOf(source, scope); found {
				p.addScope(p.LayerFor(i, scope, folder))
			}
		}
	}
}

// AddCustomScopes adds the `-C` folders and the config sources, in their order.
func (p *Planner) AddCustomScopes() {
	for i, source := range p.Stack.Sources {
		switch {
		case source.Kind == stack.ConfigScope, source.Kind == stack.Config && p.IsFolder(source.Value):
			p.addScope(p.LayerFor(i, Custom, source.Value))
		case source.Kind == stack.Config:
			p.addLooseFile(p.LayerFor(i, Custom, source.Value))
		}
	}
}

// LayerFor starts the layer of a section file or a folder in a scope.
func (p *Planner) LayerFor(source int, scope, name string) dialect.Layer {
	fixed := p.Name + " fixes the order of its scopes."
	return dialect.Layer{Layer: api.Layer{Name: name, Source: source, Scope: scope, Fixed: fixed}, Format: p.Formats.Section}
}

// FolderOf returns the folder that a source gives the named scope.
func FolderOf(source stack.Source, scope string) (string, bool) {
	folder, found := strings.CutPrefix(source.Value, scope+"=")
	return folder, found && folder != "" && source.Kind == stack.Scope
}

func (p *Planner) addDefaults() {
	replaced := slices.ContainsFunc(p.Stack.Sources, func(source stack.Source) bool {
		_, found := FolderOf(source, Defaults)
		return found && !source.Off
	})
	for _, layer := range p.defaultLayers(!replaced) {
		layer.Off = !p.Defaults
		p.Add(layer)
	}
}

func (p *Planner) checkScopeName(source stack.Source) {
	name, folder, _ := strings.Cut(source.Value, "=")
	if source.Off || folder != "" && slices.Contains(p.FolderScopes, name) {
		return
	}
	problem := dialect.FileProblem(source.Value, check.Error, check.BadStack, check.AsCode(source.Value)+" names no scope and folder",
		"Write `NAME=DIR`, where the name is "+check.CodeSeries(p.FolderScopes, "or")+".")
	problem.Suggestion, _ = check.Nearest(name, p.FolderScopes)
	p.Report(problem)
}

// addLooseFile adds a file that belongs to no folder. If it is a project file, its includes go beneath it.
func (p *Planner) addLooseFile(layer dialect.Layer) {
	layer.Fixed, layer.Format = "", p.Formats.Loose
	p.AddFileOrTemplate(layer)
	layer = p.Layers[len(p.Layers)-1]
	// The test on the text spares other files from being loaded one by one.
	if layer.Missing || !strings.Contains(layer.Text, IncludeKey) || !p.Project.isFile(p.Load(layer).Document) {
		return
	}
	p.Layers = p.Layers[:len(p.Layers)-1]
	if folder := path.Dir(layer.Name); path.Base(folder) == p.Project.Folder {
		p.addIncludes(layer, path.Dir(folder), true, Custom)
	} else {
		p.addIncludes(layer, folder, false, Custom)
	}
	p.Layers = append(p.Layers, layer)
}

// dropRepeatedFiles lists each file once where that changes nothing: a file is not
// skipped if another scope reads it, and including one that is read higher up has no effect.
func (p *Planner) dropRepeatedFiles() {
	highest := map[string]int{}
	for i, layer := range p.Layers {
		if layer.Origin == api.FromFile && layer.Skipped == "" {
			highest[layer.Path] = i
		}
	}
	var kept []dialect.Layer
	for i, layer := range p.Layers {
		top, read := highest[layer.Path]
		isRepeat := read && top > i && layer.Scope == Includes && !p.Layers[top].Off &&
			(p.Layers[top].Format == layer.Format || p.Layers[top].Format == p.Formats.Section)
		if !isRepeat && (layer.Skipped == "" || !read) {
			kept = append(kept, layer)
		}
	}
	p.Layers = kept
	for _, problem := range p.unread {
		name := stack.Clean(problem.File.Name)
		if _, read := highest[name]; !read && !p.Named[name] {
			p.Report(problem)
		}
	}
}
