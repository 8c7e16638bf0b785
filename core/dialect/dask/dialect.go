// Package dask is the dialect of Dask, distributed and dask-jobqueue.
//
// It follows their start-up: each file and the environment is read and has its
// old keys renamed; the layers are merged, with the defaults underneath; then
// distributed renames its own old keys in the result. Older releases differ as
// release.Reading says.
package dask

import (
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/checks"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/dialect/dask/startup"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

const firstVersion = "2026.8.0"

// Replace is the option that lets a null or a scalar replace a lower mapping.
const Replace = release.Replace

// Dialect is the rules of the newest Dask.
var Dialect = newest.dialect()

// older has the dialect of each other release that has been asked for.
var older sync.Map

func at(version string) *dialect.Dialect {
	d, found := older.Load(version)
	if !found {
		d, _ = older.LoadOrStore(version, follow(release.At(version)).dialect())
	}
	return d.(*dialect.Dialect)
}

func (d *follower) dialect() *dialect.Dialect {
	return &dialect.Dialect{
		Dialect: api.Dialect{
			Name:     "dask",
			Title:    "Dask",
			Versions: release.Versions,
			Version:  d.Version,
			Rules:    d.Packages,
			Checks:   "keys, old names, sizes, durations, choices, memory thresholds and the job script",
			SourceKinds: []api.SourceKind{{
				Flag:  api.Flag{Name: stack.Env, Help: "read DASK_* variables from the NAME=value lines of `FILE`"},
				Title: "Environment",
			}},
			Options: []api.Option{{
				Flag: api.Flag{Name: Replace, Help: "let a null or scalar replace a lower mapping"}, Type: api.Switch,
				Title: "Let a null or a scalar replace a mapping", About: "The plain merge rule. Dask itself keeps the lower mapping.",
			}, script.BatchSystem},
			Context:    script.Cluster,
			Usage:      []string{"confblame blame dask-slurm-example site.yaml", "confblame explain distributed.worker.memory.target --here"},
			Defaults:   "Dask defaults",
			Locations:  []string{"/etc/dask", "<Python prefix>/etc/dask", "~/.config/dask", "$DASK_CONFIG"},
			Hint:       askPython,
			OutputName: "dask-config.effective.yaml",
			Formats:    []api.Format{{Name: "env", Title: "DASK_* exports"}},
		},
		At:           at,
		FirstVersion: firstVersion,
		Syntax:       Syntax,
		Codes:        codes,

		Recognize: d.recognize,
		Layers:    d.planLayers,
		Rules:     d.rulesFor,
		Finish:    d.finish,
		Check:     func(r *dialect.Result) []check.Problem { return checks.Stack(d.Release, r) },

		Contexts: func(r *dialect.Result) []string { return script.Read(d.Release, r).Clusters() },
		Script:   func(r *dialect.Result) *dialect.Script { return script.Read(d.Release, r).Script() },

		Explain: d.explain,
		Unused:  d.unused,
		KeyOf:   func(text string) tree.Path { return env.KeyOf(d.Release, text) },
		Keys:    func(string) *shape.Shape { return d.Keys() },
		Export:  func(_ string, r *dialect.Result) (api.Export, error) { return env.Export(d.Release, r), nil },

		Discover: discover,
		Adopt:    adopt,
		Paste: func(text string, r *dialect.Result) (string, stack.Source, bool) {
			return env.Paste(d.Release, text, r)
		},
		Reduce: func(layer dialect.Layer, r *dialect.Result) string { return env.Reduce(d.Release, layer, r) },
		Unpack: env.UnpackInherited,
	}
}

// Syntax is how Dask reads YAML and JSON files.
var Syntax = python.YAML

var codes = []*check.Code{
	startup.StopsAtImport, checks.NoEffect, checks.TwinSpelling, checks.EmptyHeading, checks.OutOfOrder, checks.LowerCased,
	env.UnreadLine, env.ShellComputed, checks.LayerNotGiven,
	checks.BadDirective, checks.BadWalltime, checks.WorkerOption, checks.DroppedDirective, checks.UnsetVariable, script.MissingKey,
}

var newest = follow(release.Newest)

// UnknownKeys reports the keys of a layer that Dask never reads.
func UnknownKeys(root *tree.Node) []check.Problem {
	return newest.Tool(nil).Check(root, newest.Keys())
}
