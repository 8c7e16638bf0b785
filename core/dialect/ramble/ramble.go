// Package ramble is the dialect of Ramble 0.6 and 0.7. Package scoped reads and merges its scopes,
// sections describes its keys, and experiment gives what each experiment sees.
package ramble

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/experiment"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Dialect is Ramble's rules.
var Dialect = v07.dialect()

var dialect06 = v06.dialect()

func init() { Dialect.At = func(string) *dialect.Dialect { return dialect06 } }

func (v version) dialect() *dialect.Dialect {
	return &dialect.Dialect{
		Dialect: api.Dialect{
			Name:     "ramble",
			Title:    "Ramble",
			Versions: []string{v06.number, v07.number},
			Version:  v.number,
			Rules:    "Ramble " + v.release,
			Checks:   "the keys and values of every section",
			SourceKinds: []api.SourceKind{
				{Flag: api.Flag{Name: stack.Scope, Help: "`NAME=DIR`, where NAME is defaults, system, site or user"}, Folder: true, Labelled: true},
				scoped.CustomSource,
				{Flag: api.Flag{Name: v.Project.Kind, Help: "read the workspace in `DIR`"}, Folder: true},
				scoped.SettingSource,
			},
			Options: []api.Option{{
				Flag: api.Flag{Name: "var", Help: "`NAME=VALUE` for ~, $ramble or another name in include paths (repeatable)"}, Type: api.Names,
				Title: "Names in include paths", About: "One `name=folder` a line: what `~` or a `$name` stands for.",
			}},
			Context: &api.Context{
				Flag: api.Flag{Name: experiment.Flag, Help: "show the sections as `APP.WORKLOAD.EXPERIMENT` sees them"},
				Noun: "experiment", None: "what all experiments start from", Scope: experimentScope,
			},
			Usage:      []string{"confblame explain variables:n_nodes --workspace . --experiment hpl.standard.scale"},
			Defaults:   "Ramble's defaults",
			DefaultsOn: true,
			Scopes:     v.Scopes,
			Locations:  []string{"WORKSPACE/configs/", "~/.ramble/", "$ramble/etc/ramble/", "/etc/ramble/"},
			OutputName: "ramble-config.effective.yaml",
		},
		FirstVersion: v06.number,
		Syntax:       v.Syntax,
		Codes: []*check.Code{
			scoped.MissingInclude, scoped.UnresolvedInclude, scoped.BadSetting, scoped.MissingKey, scoped.NewerKey, scoped.DroppedMerge,
			scoped.IdleOverride, wipedSection, experiment.Unknown, sections.ReservedVariable,
			sections.CircularVariable, experiment.UndefinedVariable, experiment.CircularOrder, sections.NameClash, loaderVersion,
		},
		Recognize:  v.recognize,
		Layers:     v.layers,
		Rules:      func(*stack.Stack) *merge.Rules { return v.Rules },
		Finish:     v.finish,
		Check:      v.check,
		Reads:      v.Reads,
		Contexts:   v.experiments.Names,
		Variations: v.experiments.Variations,
		Explain:    v.explain,
		Derive:     v.experiments.Derive,
		KeyOf:      v.KeyOf,
		Keys:       v.KeysOf,
		Discover:   discover,
		Adopt:      v.Adopt,

		SecretSections: []string{"licenses"},
	}
}

// version is one release of Ramble. Its sections, defaults, syntax and formats all hang from this value.
type version struct {
	*scoped.Tool
	// number is what `--tool-version` takes, and release what Ramble itself prints.
	number, release string
	experiments     experiment.Rules
}

var (
	v06 = newVersion("0.6", "0.6.0-dev", sections.V06, Syntax)
	v07 = newVersion("0.7", "0.7.0", sections.V07, syntax07()).allowingNewer()
)

func newVersion(number, release string, tables sections.Version, syntax *yaml.Syntax) version {
	v := version{number: number, release: release, experiments: experiment.Rules{Version: tables}, Tool: scoped.New(scoped.Tool{
		Tool:         shape.Tool{Syntax: syntax, Rules: scoped.Rules, Unread: "Ramble accepts the key but never reads it.", Consequence: consequence},
		Name:         "Ramble",
		Command:      "ramble",
		Sections:     tables.Sections(),
		Project:      tables.Workspace(),
		Scopes:       scopes,
		FolderScopes: []string{scoped.Defaults, scoped.System, scoped.Site, scoped.User},
		Platform:     "linux", // Ramble takes the host's own
		UsualScope:   usualScope,
	})}
	v.Advise = v.advise
	return v
}

// finish puts the levels of the chosen experiment on top of the merged scopes.
func (v version) finish(r *dialect.Result) (*tree.Node, []check.Problem) {
	final, problems := v.experiments.Apply(r)
	return final, append(problems, v.SharedAliases(r)...)
}
