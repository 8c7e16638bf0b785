package python

import (
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// YAML is safe_load of PyYAML 6.0.3, with which Dask reads YAML and JSON files.
var YAML = &yaml.Syntax{
	Tool:                   "Dask",
	Resolve:                scalar.Python{}.Resolve,
	RefusesUTF16:           true,
	RefusesTabs:            true,
	RefusesRepeatedAnchors: true,
}
