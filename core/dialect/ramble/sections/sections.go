// Package sections describes what Ramble's files can hold: the keys, the rules on their
// values, the defaults and the former spellings. Each version is one value.
package sections

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
)

// V06 is what the files of Ramble 0.6.0-dev can hold.
var V06 = scoped.Sections{
	Names: slices.Concat(workspaceSections, []string{
		"mirrors", "modifier_repos", "package_manager_repos", "workflow_manager_repos",
		"base_application_repos", "base_modifier_repos", "base_package_manager_repos", "base_workflow_manager_repos",
	}),
	Newer: []string{
		"filter_groups", "tables", "utilities", "platform_repos", "system_repos", "utility_repos",
		"base_class_repos", "base_platform_repos", "base_system_repos", "base_utility_repos",
	},
	Builtin:  builtinText,
	Shipped:  shippedValue,
	Describe: describe,
	Update:   update,
}

// workspaceSections can also stand in ramble.yaml and in an included file.
var workspaceSections = []string{
	"applications", "config", "env_vars", "formatted_executables", "internals", "licenses", "modifiers",
	"repos", "software", "spack", "success_criteria", "variables", "variants", "zips",
}

// Workspace describes the folder that holds `configs/ramble.yaml`.
var Workspace = &scoped.Project{
	Noun: "workspace", Kind: "workspace",
	Folder: "configs", File: "ramble.yaml",
	Key: "ramble", UncheckedKey: "workspace",
	FileScope: "workspace-file", FolderScope: "workspace-folder",
	Bookkeeping: []string{"workspace_metadata.yaml"},
	Variables: map[string]string{
		"workspace": ".", "workspace_root": ".", "workspace_configs": "configs", "workspace_software": "software",
		"workspace_logs": "logs", "workspace_inputs": "inputs", "workspace_experiments": "experiments",
		"workspace_shared": "shared", "workspace_archives": "archive", "workspace_deployments": "deployments",
	},
	NamesFoldersByLastPart: true,
}

// describe follows ramble.schema and, for what that leaves unchecked, the code that reads each key.
func describe(names, newerNames []string) *scoped.Shapes {
	level := LevelKeys()
	described := shape.Mapping(onLoad, slices.Concat(level, []*shape.Key{applicationsKey(level), configKey()}, softwareKeys(), siteKeys(names))...)
	var all, inFiles []*shape.Key
	for _, name := range names {
		section := described.Named(name)
		all = append(all, section)
		if !slices.Contains(workspaceSections, name) {
			section = key(name, anything.With(onlyNewer(" Every version reads it from "+check.AsCode("configs/"+name+scoped.SectionSuffix)+".")), section.About).Hide()
		}
		inFiles = append(inFiles, section)
	}
	for _, name := range newerNames {
		all, inFiles = append(all, newer(name)), append(inFiles, newer(name))
	}
	include := key(scoped.IncludeKey, aNameList, "Files and folders of further sections, highest first. A relative path starts at the workspace's root.")
	return &scoped.Shapes{
		Sections: shape.Mapping(onLoad, all...),
		Included: shape.Mapping(onLoad, inFiles...),
		Project:  shape.Mapping(onLoad, slices.Concat([]*shape.Key{include}, inFiles)...),
	}
}
