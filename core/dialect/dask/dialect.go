// Package dask is the dialect of Dask, distributed and dask-jobqueue.
//
// It follows their start-up: each file and the environment is read and has its
// old keys renamed; the layers are merged, with the defaults underneath; then
// distributed renames its own old keys in the result.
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
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

const firstVersion = "2026.8.0"

// Replace is the option that lets a null or a scalar replace a lower mapping.
const Replace = release.Replace

// Dialect is Dask's rules.
var Dialect = &dialect.Dialect{
	Dialect: api.Dialect{
		Name:     "dask",
		Title:    "Dask",
		Versions: []string{firstVersion},
		Version:  firstVersion,
		Rules:    newest.Versions,
		Checks:   "keys, old names, sizes, durations, choices and memory thresholds",
		SourceKinds: []api.SourceKind{{
			Flag:  api.Flag{Name: stack.Env, Help: "read DASK_* variables from the NAME=value lines of `FILE`"},
			Title: "Environment",
		}},
		Options: []api.Option{{
			Flag: api.Flag{Name: Replace, Help: "let a null or scalar replace a lower mapping"}, Type: api.Switch,
			Title: "Let a null or a scalar replace a mapping", About: "The plain merge rule. Dask itself keeps the lower mapping.",
		}},
		Usage:      []string{"confblame blame dask-slurm-example site.yaml", "confblame check /etc/dask ~/.config/dask --env <(env)"},
		Defaults:   "Dask defaults",
		Locations:  []string{"/etc/dask", "<Python prefix>/etc/dask", "~/.config/dask", "$DASK_CONFIG"},
		Hint:       "env | grep ^DASK_",
		OutputName: "dask-config.effective.yaml",
		Formats:    []api.Format{{Name: "env", Title: "DASK_* exports"}},
	},
	FirstVersion: firstVersion,
	Syntax:       Syntax,
	Codes:        codes,

	Recognize: newest.recognize,
	Layers:    newest.planLayers,
	Rules:     newest.rulesFor,
	Finish:    newest.finish,
	Check:     func(r *dialect.Result) []check.Problem { return checks.Stack(newest.Release, r) },

	Explain: newest.explain,
	Unused:  newest.unused,
	KeyOf:   func(text string) tree.Path { return env.KeyOf(newest.Release, text) },
	Keys:    func(string) *shape.Shape { return newest.Keys() },
	Export:  func(_ string, r *dialect.Result) (api.Export, error) { return env.Export(newest.Release, r), nil },

	Adopt:  env.Adopt,
	Paste:  func(text string) (string, stack.Source, bool) { return env.Paste(newest.Release, text) },
	Reduce: func(layer dialect.Layer, r *dialect.Result) string { return env.Reduce(newest.Release, layer, r) },
	Unpack: env.UnpackInherited,
}

// Syntax is how Dask reads YAML and JSON files.
var Syntax = python.YAML

var codes = []*check.Code{
	startup.StopsAtImport, checks.NoEffect, checks.TwinSpelling, checks.OutOfOrder, checks.LowerCased,
	env.UnreadLine, env.ShellComputed, checks.LayerNotGiven,
}

// newest is the one release that is followed so far. Nothing below this file chooses one.
var newest = follow(release.Newest)

// UnknownKeys reports the keys of a layer that Dask never reads.
func UnknownKeys(root *tree.Node) []check.Problem {
	return newest.Tool(nil).Check(root, newest.Keys())
}
