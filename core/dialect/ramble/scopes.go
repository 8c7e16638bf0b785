package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

const (
	defaultsScope        = "defaults"
	systemScope          = "system"
	siteScope            = "site"
	userScope            = "user"
	customScope          = "custom"
	includesScope        = "includes"
	workspaceFileScope   = "workspace-file"
	workspaceFolderScope = "workspace-folder"
	commandLineScope     = "command-line"
	experimentScope      = "experiment"
)

var scopes = []api.Scope{
	{Name: defaultsScope, Title: "Defaults", Where: "$ramble/etc/ramble/defaults/", Movable: true},
	{Name: systemScope, Title: "System", Where: "/etc/ramble/", Movable: true},
	{Name: siteScope, Title: "Site", Where: "$ramble/etc/ramble/", Movable: true},
	{Name: userScope, Title: "User", Where: "~/.ramble/", Movable: true},
	{Name: customScope, Title: "Custom", Where: "ramble -C DIR", Movable: true},
	{Name: includesScope, Title: "Includes", Where: "include: in ramble.yaml"},
	{Name: workspaceFileScope, Title: "Workspace file", Where: "configs/ramble.yaml", Movable: true},
	{Name: workspaceFolderScope, Title: "Workspace folder", Where: "configs/SECTION.yaml", Movable: true},
	{Name: commandLineScope, Title: "Command line", Where: "ramble -c SECTION:KEY:VALUE"},
	{Name: experimentScope, Title: "Application, workload, experiment", Where: "inside applications:"},
}

// folderScopes are those that a source of the kind `scope` can name, lowest first.
var folderScopes = []string{defaultsScope, systemScope, siteScope, userScope}

const fixedByScope = "Ramble fixes the order of its scopes."

// planner lists a stack's layers, as ramble.config._config and Workspace.config_scopes do.
type planner struct {
	*dialect.Plan
	// unread holds the warnings about skipped files, which stand only if no other scope reads the file.
	unread []check.Problem
}

func planLayers(plan *dialect.Plan) {
	p := &planner{Plan: plan}
	p.addDefaults()
	for _, scope := range folderScopes {
		for i, source := range p.Stack.Sources {
			if folder, found := folderOf(source, scope); found {
				p.addScope(layerOf(i, scope, folder))
			}
		}
	}
	workspace := activeWorkspace(p.Stack)
	for i, source := range p.Stack.Sources {
		switch {
		case source.Kind == stack.Scope:
			p.checkScopeName(source)
		case source.Kind == stack.ConfigScope, source.Kind == stack.Config && p.IsFolder(source.Value):
			p.addScope(layerOf(i, customScope, source.Value))
		case source.Kind == stack.Config:
			p.addLooseFile(layerOf(i, customScope, source.Value))
		}
	}
	if workspace >= 0 {
		p.addWorkspace(workspace)
	}
	p.addSettings()
	p.dropRepeatedFiles()
}

func layerOf(source int, scope, name string) dialect.Layer {
	return dialect.Layer{Layer: api.Layer{Name: name, Source: source, Scope: scope, Fixed: fixedByScope}, Format: formats().section}
}

// folderOf returns the folder that a source gives the named scope.
func folderOf(source stack.Source, scope string) (string, bool) {
	folder, found := strings.CutPrefix(source.Value, scope+"=")
	return folder, found && folder != "" && source.Kind == stack.Scope
}

func (p *planner) addDefaults() {
	replaced := slices.ContainsFunc(p.Stack.Sources, func(source stack.Source) bool {
		_, found := folderOf(source, defaultsScope)
		return found && !source.Off
	})
	for _, layer := range defaultLayers(!replaced) {
		layer.Off, layer.Format = !p.Defaults, formats().shipped
		p.Add(layer)
	}
}

func (p *planner) checkScopeName(source stack.Source) {
	name, folder, _ := strings.Cut(source.Value, "=")
	if source.Off || folder != "" && slices.Contains(folderScopes, name) {
		return
	}
	problem := dialect.FileProblem(source.Value, check.Error, check.BadStack, code(source.Value)+" names no scope and folder",
		"Write `NAME=DIR`, where the name is "+check.CodeSeries(folderScopes, "or")+".")
	problem.Suggestion, _ = check.Nearest(name, folderScopes)
	p.Report(problem)
}

// addLooseFile adds a file that belongs to no folder. If it is a workspace file, its includes go beneath it.
func (p *planner) addLooseFile(layer dialect.Layer) {
	layer.Fixed, layer.Format = "", formats().loose
	p.AddFileOrTemplate(layer)
	layer = p.Layers[len(p.Layers)-1]
	// The test on the text spares other files from being loaded one by one.
	if layer.Missing || !strings.Contains(layer.Text, includeKey) || !isWorkspaceFile(p.Load(layer).Document) {
		return
	}
	p.Layers = p.Layers[:len(p.Layers)-1]
	root, certain := rootOf(layer.Name)
	p.addIncludes(layer, workspaceRoot{root, certain}, customScope)
	p.Layers = append(p.Layers, layer)
}

// dropRepeatedFiles lists each file once where that changes nothing: a file is not
// skipped if another scope reads it, and including one that is read higher up has no effect.
func (p *planner) dropRepeatedFiles() {
	highest := map[string]int{}
	for i, layer := range p.Layers {
		if layer.Origin == api.FromFile && layer.Skipped == "" {
			highest[layer.Path] = i
		}
	}
	var kept []dialect.Layer
	for i, layer := range p.Layers {
		top, read := highest[layer.Path]
		isRepeat := read && top > i && layer.Scope == includesScope && !p.Layers[top].Off &&
			(p.Layers[top].Format == layer.Format || p.Layers[top].Format == formats().section)
		if !isRepeat && (layer.Skipped == "" || !read) {
			kept = append(kept, layer)
		}
	}
	p.Layers = kept
	for _, problem := range p.unread {
		if _, read := highest[stack.Clean(problem.File.Name)]; !read {
			p.Report(problem)
		}
	}
}
