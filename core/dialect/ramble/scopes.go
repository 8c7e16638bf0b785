package ramble

import (
	"path"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
)

const experimentScope = "experiment"

var scopes = []api.Scope{
	{Name: scoped.Defaults, Title: "Defaults", Where: "$ramble/etc/ramble/defaults/", Movable: true},
	{Name: scoped.System, Title: "System", Where: "/etc/ramble/", Movable: true},
	{Name: scoped.Site, Title: "Site", Where: "$ramble/etc/ramble/", Movable: true},
	{Name: scoped.User, Title: "User", Where: "~/.ramble/", Movable: true},
	{Name: scoped.Custom, Title: "Custom", Where: "ramble -C DIR", Movable: true},
	{Name: scoped.Includes, Title: "Includes", Where: "include: in ramble.yaml"},
	{Name: sections.Workspace.FileScope, Title: "Workspace file", Where: "configs/ramble.yaml", Movable: true},
	{Name: sections.Workspace.FolderScope, Title: "Workspace folder", Where: "configs/SECTION.yaml", Movable: true},
	{Name: scoped.CommandLine, Title: "Command line", Where: "ramble -c SECTION:KEY:VALUE"},
	{Name: experimentScope, Title: "Application, workload, experiment", Where: "inside applications:"},
}

// layers follows ramble.config._config and Workspace.config_scopes.
func (v version) layers(plan *dialect.Plan) {
	v.ListLayers(plan, (*scoped.Planner).AddNamedScopes, (*scoped.Planner).AddCustomScopes, (*scoped.Planner).AddProject)
}

// usualScope tells a checkout's `etc/ramble` from the system's by the `defaults` in it, or by the folder around it.
func usualScope(files stack.FS, folder string) string {
	switch {
	case scoped.EndsIn(folder, ".ramble"):
		return scoped.User
	case !scoped.EndsIn(folder, "etc/ramble"):
		return ""
	}
	if stack.Exists(files, path.Join(folder, scoped.Defaults)) || scoped.EndsIn(folder, "ramble/etc/ramble") {
		return scoped.Site
	}
	return scoped.System
}
