// Package helm is the dialect of Helm 3 and 4: the values that the top chart's templates see.
// Package values reads files and settings, chart finds what a chart holds, and coalesce merges the two.
package helm

import (
	"path"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/dialect/helm/coalesce"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/yaml"
)

// The kinds of source beside the settings.
const (
	chartKind  = "chart"
	valuesKind = "values"
)

// Dialect is Helm's rules.
var Dialect = func() *dialect.Dialect {
	d, older := newVersion("4", "4.2").dialect(), sync.OnceValue(func() *dialect.Dialect { return newVersion("3", "3.19").dialect() })
	d.At = func(string) *dialect.Dialect { return older() }
	return d
}()

// version is one major release of Helm.
type version struct {
	number, release string
	coalesce.Rules
	takesURNs, checksAPIVersion, sharesDependencies bool
	syntax                                          *yaml.Syntax
	// The user's files are checked, and a chart's are not.
	userFormat, chartFormat, settingsFormat *dialect.Format
}

func newVersion(number, release string) *version {
	is3 := number == "3"
	loader := values.Loader{Syntax: values.NewSyntax(!is3), FirstDocumentOnly: is3}
	return &version{
		number: number, release: release, syntax: loader.Syntax,
		Rules: coalesce.Rules{KeepsDefaultNulls: is3}, takesURNs: !is3, checksAPIVersion: !is3, sharesDependencies: is3,
		userFormat:     &dialect.Format{Language: "yaml", Splits: true, Load: loader.Load, Check: values.CheckFile},
		chartFormat:    &dialect.Format{Language: "yaml", Splits: true, Load: loader.Load},
		settingsFormat: &dialect.Format{Language: "settings", Load: values.LoadSettings(!is3)},
	}
}

func (v *version) dialect() *dialect.Dialect {
	return &dialect.Dialect{
		Dialect: api.Dialect{
			Name:     "helm",
			Title:    "Helm",
			Versions: []string{"3", "4"},
			Version:  v.number,
			Rules:    "Helm " + v.release,
			Checks:   "the values against the chart and its schemas",
			SourceKinds: []api.SourceKind{
				{Flag: api.Flag{Name: chartKind, Help: "put the chart in `DIR_OR_TGZ` underneath"}, Folder: true, Marker: chart.MetadataName, ReadOnly: true},
				{Flag: api.Flag{Name: valuesKind, Short: "f", Help: "add the values in `FILE`, like --config (repeatable, lowest first)"}, Ordered: true},
				{Flag: api.Flag{Name: stack.Set, Help: "set `key=value,...`, typed"}, Title: "Command line"},
				{Flag: api.Flag{Name: values.SetJSON, Help: "set `key=JSON,...`, or merge one JSON object"}},
				{Flag: api.Flag{Name: values.SetString, Help: "set `key=value,...` as text"}},
				{Flag: api.Flag{Name: values.SetFile, Help: "set `key=path,...` to each file's text"}},
				{Flag: api.Flag{Name: values.SetLiteral, Help: "set one `key=text`, with no escapes"}},
			},
			Usage:      []string{"confblame check --chart ./daskhub -f site.yaml --set jupyterhub.hub.baseUrl=/lab"},
			OutputName: "values.effective.yaml",
		},
		FirstVersion: "4",
		Syntax:       v.syntax,
		Codes:        []*check.Code{chart.BadChart, chart.UsedTwice, values.BadFlag, typeClash, keptValue, lostDefault, idleSwitch, outranked},
		Recognize:    recognize,
		Layers:       v.layers,
		Rules:        func(*stack.Stack) *merge.Rules { return merge.Plain },
		Finish:       v.finish,
		Check:        v.check,
		Explain:      explain,
		KeysIn:       keysIn,
		Adopt:        adopt,
		Command:      command,
		Reduce:       reduce,
		CutSetting:   values.Cut,
		RenamePaths:  renamePaths,
		KeyOf:        values.KeyOf,
		Unpack:       unpackText,
	}
}

func keysIn(r *dialect.Result) *shape.Shape {
	if keys := modelOf(r).templates.Keys(r); keys != nil {
		return keys.Shape()
	}
	return shape.Anything
}

// recognize knows a chart by its Chart.yaml, and values by the two keys that `helm create` gives every chart.
// Any other key of a values file could be any tool's.
func recognize(clue dialect.Clue) dialect.Likeness {
	switch key := clue.Path[0]; {
	case len(clue.Path) > 1 || !clue.Scalar:
	case key == "apiVersion" && path.Base(clue.File) == chart.MetadataName:
		return dialect.Signature
	case key == "nameOverride" || key == "fullnameOverride":
		return dialect.Telltale
	}
	return dialect.Neutral
}
