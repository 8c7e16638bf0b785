package python

import (
	"github.com/confblame/confblame/core/tree"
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

// AsYAML writes a string as a value that Dask reads back. An empty text stands for no value, and stays empty.
func AsYAML(text string) string {
	if text == "" {
		return ""
	}
	return YAML.Write(&tree.Node{Text: text})
}
