package schema

import (
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// causeFinder remembers its answers, because alternatives share the errors of the values below them.
type causeFinder map[*jsonschema.ValidationError][]*jsonschema.ValidationError

// rootCauses returns the errors that say most nearly what to change, each once.
func (f causeFinder) rootCauses(e *jsonschema.ValidationError) []*jsonschema.ValidationError {
	if len(e.Causes) == 0 {
		return []*jsonschema.ValidationError{e}
	}
	if causes, known := f[e]; known {
		return causes
	}
	var causes []*jsonschema.ValidationError
	switch e.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		seen := map[*jsonschema.ValidationError]bool{}
		for _, part := range e.Causes {
			for _, cause := range f.rootCauses(part) {
				if !seen[cause] {
					seen[cause], causes = true, append(causes, cause)
				}
			}
		}
	case *kind.AnyOf, *kind.OneOf:
		causes = f.alternatives(e)
	default:
		causes = append(causes, e)
	}
	f[e] = causes
	return causes
}

// alternatives follows the one branch of an `anyOf` or `oneOf` that takes the value's type, if there is only one.
func (f causeFinder) alternatives(e *jsonschema.ValidationError) []*jsonschema.ValidationError {
	var fitting [][]*jsonschema.ValidationError
	types := &kind.Type{}
	for _, branch := range e.Causes {
		causes := f.rootCauses(branch)
		if wrong, isType := causes[0].ErrorKind.(*kind.Type); isType && len(causes[0].InstanceLocation) == len(e.InstanceLocation) {
			types.Want = append(types.Want, wrong.Want...)
		} else {
			fitting = append(fitting, causes)
		}
	}
	switch len(fitting) {
	case 0:
		return []*jsonschema.ValidationError{{SchemaURL: e.SchemaURL, InstanceLocation: e.InstanceLocation, ErrorKind: types}}
	case 1:
		return fitting[0]
	}
	return []*jsonschema.ValidationError{e}
}
