package dask

import (
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// Syntax is safe_load of PyYAML 6.0.3, with which Dask reads YAML and JSON files.
var Syntax = &yaml.Syntax{
	Tool:                   "Dask",
	Resolve:                scalar.Python{}.Resolve,
	RefusesUTF16:           true,
	RefusesTabs:            true,
	RefusesRepeatedAnchors: true,
}
