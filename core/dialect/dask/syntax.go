package dask

import "github.com/confblame/confblame/core/parse"

// Syntax is safe_load of PyYAML 6.0.3, with which Dask reads YAML and JSON files.
var Syntax = &parse.Syntax{
	Tool:                   "Dask",
	Resolve:                parse.Python{}.Resolve,
	RefusesUTF16:           true,
	RefusesTabs:            true,
	RefusesRepeatedAnchors: true,
}
