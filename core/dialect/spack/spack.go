// Package spack is the dialect of Spack 1.1. Package scoped reads and merges its scopes,
// sections describes its keys, and when evaluates the conditions of its includes.
package spack

import (
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/dialect/spack/sections"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

const version = "1.1"

// Dialect is Spack's rules.
var Dialect = &dialect.Dialect{
	Dialect: api.Dialect{
		Name:     "spack",
		Title:    "Spack",
		Versions: []string{version},
		Version:  version,
		Rules:    "Spack 1.1.0",
		Checks:   "the keys and values of every section, but not specs, recipes or plugins",
		SourceKinds: []api.SourceKind{
			{Flag: api.Flag{Name: stack.Scope, Help: "`NAME=DIR`, where NAME is defaults, system, site, user or spack"}, Folder: true, Labelled: true},
			{Flag: api.Flag{Name: sections.Environment.Kind, Short: "e", Help: "read the environment in `DIR`"}, Folder: true},
			scoped.CustomSource,
			scoped.SettingSource,
		},
		Options: []api.Option{{
			Flag: api.Flag{Name: "var", Help: "`NAME=VALUE` for ~, a host fact or a variable in includes (repeatable)"}, Type: api.Names,
			Title: "Names in includes", About: "One `name=value` a line: what `~`, `$spack`, `os` or an environment variable stands for.",
		}},
		Context: &api.Context{
			Flag: api.Flag{Name: packageFlag, Help: "show the settings that the package `NAME` gets"},
			Noun: "package", None: "all packages as written",
		},
		Usage:      []string{"confblame blame --environment . --package hdf5"},
		Defaults:   "Spack's defaults",
		DefaultsOn: true,
		Scopes:     scopeTable,
		Locations:  []string{"ENVIRONMENT/spack.yaml", "$spack/etc/spack/", "~/.spack/", "/etc/spack/"},
		OutputName: "spack-config.effective.yaml",
	},
	FirstVersion: version,
	Syntax:       Syntax,
	Codes: []*check.Code{
		scoped.MissingInclude, scoped.UnresolvedInclude, badInclude, scoped.BadSetting, scoped.MissingKey, scoped.NewerKey, scoped.IdleOverride,
		hidesAll, droppedExternal, emptyList, replacedSpec, variantTwice, sections.IgnoredSetting, sections.OldRepos,
	},
	Recognize:  recognize,
	Layers:     func(plan *dialect.Plan) { tool.ListLayers(plan, addScopes) },
	Rules:      func(*stack.Stack) *merge.Rules { return tool.Rules },
	Finish:     finish,
	Check:      checkStack,
	Reads:      tool.Reads,
	Contexts:   packageNames,
	Variations: hiddenBy,
	Unused:     unused,
	Explain:    explain,
	KeyOf:      tool.KeyOf,
	Keys:       tool.KeysOf,
	Adopt:      adopt,
	Discover:   discover,
}

// Syntax is Spack's loader, on its own copy of ruamel.yaml 0.17.
var Syntax = &yaml.Syntax{
	Tool:                "Spack",
	Resolve:             scalar.Python{Version12: true, StrictVersion12: true, LooseNumbers: true, TimesInUTC: true}.Resolve,
	Resolve11:           scalar.Python{LooseNumbers: true, TimesInUTC: true}.Resolve,
	Version12:           true,
	MergesLast:          true,
	ColonNeedsSpace:     true,
	RefusesUTF16:        true,
	RefusesTabs:         true,
	RefusesRepeatedKeys: true,
	IgnoresMappingTags:  true,
	ColonOverrides:      true,
}

var tool = scoped.New(scoped.Tool{
	Tool: shape.Tool{
		Syntax: Syntax, Rules: scoped.AnyOrderRules, Unread: "Spack accepts the key but never reads it.",
		Consequence: consequence, Advise: advise,
	},
	Name:         "Spack",
	Command:      "spack",
	Sections:     sections.V11,
	Project:      sections.Environment,
	Scopes:       scopeTable,
	FolderScopes: []string{scoped.Defaults, scoped.System, scoped.Site, scoped.User, spackScope},
	PathNames: map[string]bool{
		"env": true, "user_cache_path": true, "platform": false, "os": false, "operating_system": false, "target": false,
		"target_family": false, "arch": false, "architecture": false, "date": false, "spack_short_version": false, "spack_instance_id": false,
	},
	Settings:   &scoped.Settings{Split: splitSetting, Wraps: sections.Wraps},
	UsualScope: usualScope,
})

func finish(r *dialect.Result) (*tree.Node, []check.Problem) {
	return forPackage(joinSettings(r), r.Stack.Option(packageFlag)), tool.SharedAliases(r)
}

func consequence(_ shape.Stage, n *tree.Node) string {
	if n.File.Name == scoped.SettingsName {
		return "Spack " + version + " refuses the setting."
	}
	return "Spack " + version + " refuses the file."
}

// advise says what an unknown key may have been meant as, where a likeness does not tell.
func advise(problem *check.Problem, in *shape.Shape) {
	entry, advice := problem.Node, ""
	switch name, isSigned := sections.Unsigned(entry.Key); {
	case isSigned && in.Named(name) != nil:
		advice = sections.SignAdvice
		problem.OfferRename(name, false)
	case entry.File.Name == scoped.SettingsName && strings.HasPrefix(textOf(entry), "//"):
		advice = "A colon splits a setting, so put a URL in quotes that the shell does not remove."
	case problem.Suggestion == "":
		advice = sections.Environment.AdviceOn(entry, in)
	}
	problem.Detail = strings.TrimSpace(problem.Detail + " " + advice)
}
