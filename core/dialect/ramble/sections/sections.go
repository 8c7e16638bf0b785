// Package sections describes what Ramble's files can hold: the keys, the rules on their
// values, the defaults and the former spellings. One set of tables serves every Version.
package sections

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
)

// Version is a release of Ramble. A later one is greater.
type Version int

// The releases. V06 was run; what V07 changes was read from its source.
const (
	V06 Version = iota
	V07
)

// since returns the entries of a table that the releases from first on have.
func since[T any](v, first Version, entries ...T) []T { return from(v, first, entries, nil) }

// from chooses between what the releases from first on have and what the earlier ones do.
func from[T any](v, first Version, now, before T) T {
	if v >= first {
		return now
	}
	return before
}

// The sections. In 0.6, only workspaceSections can stand in ramble.yaml and in an included file.
var (
	workspaceSections = []string{
		"applications", "config", "env_vars", "formatted_executables", "internals", "licenses", "modifiers",
		"repos", "software", "spack", "success_criteria", "variables", "variants", "zips",
	}
	siteSections = []string{
		"mirrors", "modifier_repos", "package_manager_repos", "workflow_manager_repos",
		"base_application_repos", "base_modifier_repos", "base_package_manager_repos", "base_workflow_manager_repos",
	}
	sectionsOf07 = []string{
		"filter_groups", "tables", "utilities", "platform_repos", "system_repos", "utility_repos",
		"base_class_repos", "base_platform_repos", "base_system_repos", "base_utility_repos",
	}
)

// Sections returns what the release's files can hold.
func (v Version) Sections() scoped.Sections {
	names, newer := slices.Concat(workspaceSections, siteSections, since(v, V07, sectionsOf07...)), from(v, V07, nil, sectionsOf07)
	names = slices.DeleteFunc(names, func(name string) bool { return name == "spack" && v >= V07 })
	return scoped.Sections{
		Names:    names,
		Newer:    newer,
		Builtin:  v.builtinText(),
		Shipped:  v.shippedValue,
		Describe: func() *scoped.Shapes { return v.describe(names, newer) },
		Update:   v.update,
	}
}

// InLevels lists what the levels of an experiment combine.
func (v Version) InLevels() []string { return from(v, V07, inLevels, inLevels[:len(inLevels)-1]) }

var inLevels = []string{
	"variables", "variants", "zips", "formatted_executables", "internals", "env_vars",
	"modifiers", "success_criteria", "tags", "chained_experiments", "tables",
}

// Definitions lists the keys of `internals` that hold entries by name.
func (v Version) Definitions() []string {
	return append(since(v, V07, "custom_inputs", "custom_workloads"), "custom_executables")
}

// MergesFields reports whether the levels merge one of the Definitions field by field, where else it is replaced whole.
func (v Version) MergesFields() bool { return v >= V07 }

// Grammar is how the release expands references.
func (v Version) Grammar() expand.Grammar {
	return expand.Grammar{Namespaces: v >= V07, KeepsSpelling: v >= V07}
}

// Workspace describes the folder that holds `configs/ramble.yaml`, with the path variables of 0.6.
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

// Workspace returns the release's own.
func (v Version) Workspace() *scoped.Project {
	workspace := *Workspace
	workspace.Variables = maps.Clone(Workspace.Variables)
	for _, folder := range since(v, V07, "tables", "results") {
		workspace.Variables["workspace_"+folder] = folder
	}
	return &workspace
}

// describe follows ramble.schema and, for what that leaves unchecked, the code that reads each key.
func (v Version) describe(names, newerNames []string) *scoped.Shapes {
	level := v.LevelKeys()
	described := shape.Mapping(onLoad, slices.Concat(level, []*shape.Key{v.applicationsKey(level), v.configKey()}, softwareKeys(), v.siteKeys(names))...)
	var all, inFiles []*shape.Key
	for _, name := range names {
		section := described.Named(name)
		all = append(all, section)
		if v < V07 && slices.Contains(siteSections, name) {
			section = key(name, anything.With(onlyNewer(" Every version reads it from "+check.AsCode("configs/"+name+scoped.SectionSuffix)+".")), section.About).Hide()
		}
		inFiles = append(inFiles, section)
	}
	others := since(v, V07, key("spack", anything.With(refuseSpackSection), "The former name of `software`, which Ramble refuses.").Hide())
	for _, name := range newerNames {
		others = append(others, newer(name))
	}
	include := key(scoped.IncludeKey, aNameList, "Files and folders of further sections, highest first. A relative path starts at the workspace's root.")
	return &scoped.Shapes{
		Sections: shape.Mapping(onLoad, slices.Concat(all, others)...),
		Included: shape.Mapping(onLoad, slices.Concat(inFiles, others)...),
		Project:  shape.Mapping(onLoad, slices.Concat([]*shape.Key{include}, inFiles, others)...),
	}
}
