package ramble

import (
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// Syntax is Ramble's OrderedLineLoader, on its own copy of ruamel.yaml 0.11.15.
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
