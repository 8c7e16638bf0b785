// Package dask is the dialect of Dask, distributed and dask-jobqueue.
//
// It follows their start-up: each file and the environment is read and has its
// old keys renamed; the layers are merged, with the defaults underneath; then
// distributed renames its own old keys in the result.
package dask

//go:generate go run ./internal/generate

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

const firstVersion = "2026.8.0"

// Replace is the option that lets a null or a scalar replace a lower mapping.
const Replace = "replace"

// Dialect is Dask's rules.
var Dialect = &dialect.Dialect{
	Dialect: api.Dialect{
		Name:     "dask",
		Title:    "Dask",
		Versions: []string{firstVersion},
		Version:  firstVersion,
		Rules:    versions,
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

	Recognize: recognize,
	Layers:    planLayers,
	Rules:     rulesFor,
	Finish:    finish,
	Check:     checkStack,

	Explain: explain,
	Instead: instead,
	KeyOf:   keyOfVariable,
	Keys:    func(string) *shape.Shape { return keys() },
	Export:  exportEnv,

	Adopt:  adopt,
	Paste:  pasteEnv,
	Reduce: reduceEnv,
	Unpack: unpackInherited,
}

var (
	stopsAtImport = &check.Code{Name: "stops-at-import", Meaning: "The text is valid, but `import dask` or `import distributed` fails on it."}
	noEffect      = &check.Code{Name: "no-effect", Meaning: "Dask reads the line, but another definition applies although this one is not below it."}
	twinSpelling  = &check.Code{Name: "twin-spelling", Meaning: "A mapping has a key with `-` and with `_`, and only the first counts."}
	outOfOrder    = &check.Code{Name: "out-of-order", Meaning: "Two values contradict each other: memory thresholds that do not rise, or more processes than cores."}
	lowerCased    = &check.Code{Name: "lower-cased", Meaning: "A `DASK_` variable is meant for a key with capitals, which no variable's name can reach."}
	unreadLine    = &check.Code{Name: "unread-line", Meaning: "A line of an environment file looks like a setting for Dask, but sets no `DASK_` variable."}
	shellComputed = &check.Code{Name: "shell-computed", Meaning: "What a line of a job script gives Dask depends on the shell that runs it, and may differ from what is shown."}
	layerNotGiven = &check.Code{Name: "layer-not-given", Meaning: "`DASK_CONFIG` or `DASK_ROOT_CONFIG` makes Dask read a file or folder that the stack lacks."}

	codes = []*check.Code{stopsAtImport, noEffect, twinSpelling, outOfOrder, lowerCased, unreadLine, shellComputed, layerNotGiven}
)

var (
	// mappingsWin mirrors dask.config.collect, which folds the layers in from the top.
	mappingsWin = &merge.Rules{Respell: respell, MappingsWin: true}
	higherWins  = &merge.Rules{Respell: respell}
)

func rulesFor(s *stack.Stack) *merge.Rules {
	if s.IsOn(Replace) {
		return higherWins
	}
	return mappingsWin
}

func finish(r *dialect.Result) (*tree.Node, []check.Problem) {
	return renameAfterMerge(r.Merged), blockedFromAbove(r)
}

func planLayers(p *dialect.Plan) {
	if p.Defaults {
		for _, file := range defaultFiles() {
			p.Add(dialect.Layer{Text: file.Text, Format: defaultsFormat, Layer: api.Layer{
				Name: file.Name, Origin: api.FromDefaults, Source: -1, Fixed: "Dask's defaults are below every file.",
			}})
		}
	}
	var environments []dialect.Layer
	for i, source := range p.Stack.Sources {
		switch source.Kind {
		case stack.Config:
			p.AddConfig(i, fileFormat)
		case stack.Env:
			environments = append(environments, dialect.Layer{Format: envFormat, Layer: api.Layer{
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
