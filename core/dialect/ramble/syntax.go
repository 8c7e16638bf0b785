package ramble

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Syntax is the OrderedLineLoader of Ramble 0.6, on its own copy of ruamel.yaml 0.11.15.
var Syntax = &yaml.Syntax{
	Tool:                   "Ramble",
	Resolve:                scalar.Python{Version12: true, LooseNumbers: true, TimesInUTC: true}.Resolve,
	Resolve11:              scalar.Python{LooseNumbers: true, TimesInUTC: true}.Resolve,
	RefusesUTF16:           true,
	RefusesTabs:            true,
	RefusesRepeatedAnchors: true,
	RefusesFlowColons:      true,
	RefusesAstral:          true,
	IgnoresMappingTags:     true,
	DropsMerges:            true,
	ColonOverrides:         true,
	Defect:                 commentClash,
}

// syntax07 takes what either loader of 0.7 takes: one has the old ruamel.yaml, and one a current release.
func syntax07() *yaml.Syntax {
	syntax := *Syntax
	syntax.KeepsQuotedColons, syntax.RefusesFlowColons, syntax.RefusesRepeatedAnchors = true, false, false
	return &syntax
}

var loaderVersion = &check.Code{Name: "loader-version", Meaning: "Only a Ramble with a current ruamel.yaml loads this YAML."}

// loaderDifferences adds to a file's problems the YAML on which the two loaders of 0.7 disagree.
func loaderDifferences(problems []check.Problem, doc *yaml.Document) []check.Problem {
	for i := range problems {
		if problems[i].Code == scoped.DroppedMerge {
			problems[i].Detail += " That depends on the version: a Ramble with a current ruamel.yaml brings them in."
		}
	}
	o, anchors := doc.File.Outline(), map[string]bool{}
	for i, token := range o.Tokens {
		var title, advice string
		switch source := o.Source(i); {
		case token.Kind == scan.Plain && token.InFlow && strings.Contains(source[1:], ":"):
			title, advice = check.AsCode(check.Shorten(source))+" has a colon between brackets", "Put it in quotes, or write one item a line."
		case token.Kind == scan.Anchor && anchors[source]:
			title, advice = "The anchor "+check.AsCode(source)+" is defined twice", "Give this one another name."
		case token.Kind == scan.Anchor:
			anchors[source] = true
		}
		if title != "" {
			problems = append(problems, check.Problem{
				Severity: check.Warning, Code: loaderVersion, File: doc.File, At: doc.File.Pos(token.Start), Title: title, Label: "may be refused",
				Detail: "Ramble refuses the file unless it has a current ruamel.yaml. " + advice,
			})
		}
	}
	return problems
}
