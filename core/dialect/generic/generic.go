// Package generic is the dialect for any YAML: the core schema of YAML 1.2 plus
// `<<`, exact keys, and the plain merge rule.
package generic

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/yaml"
)

// Dialect applies where no tool's own rules do.
var Dialect = &dialect.Dialect{
	Dialect: api.Dialect{
		Name:       "generic",
		Title:      "Generic YAML",
		Rules:      "YAML 1.2",
		Checks:     "syntax, but keys and values only if a reference or a JSON Schema is given",
		OutputName: "config.effective.yaml",
	},
	Syntax: yaml.Core,
	Layers: layers,
	Rules:  func(*stack.Stack) *merge.Rules { return merge.Plain },
	Check:  dialect.BackupsThatWin,

	TakesAnyWord: true,
}

var format = &dialect.Format{
	Language: "yaml",
	Splits:   true,
	Load:     dialect.LoadYAML(yaml.Core),
	Check: func(l *dialect.Loaded) []check.Problem {
		return append(check.Lookalikes(l.Document), check.ExtraMerges(l.Document)...)
	},
}

func layers(p *dialect.Plan) {
	for i, source := range p.Stack.Sources {
		if source.Kind == stack.Config {
			p.AddConfig(i, format)
		}
	}
}
