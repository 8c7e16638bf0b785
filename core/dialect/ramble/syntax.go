package ramble

import (
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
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
