package ramble

import (
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// counts are the variables of which any two give the third.
var counts = []string{"n_nodes", "n_ranks", "processes_per_node"}

// derive lists the count that the other two give: for the chosen experiment, else for
// all experiments together, else for each.
func derive(r *dialect.Result) []dialect.Derivation {
	if shared := derivedAt(r, nil); shared != nil || r.Stack.Option(experimentFlag) != "" {
		return shared
	}
	var all []dialect.Derivation
	for e := range experimentsOf(r.Base) {
		all = append(all, derivedAt(r, tree.Keys(levelLists[0], e[0].Key, levelLists[1], e[1].Key, levelLists[2], e[2].Key))...)
	}
	return all
}

func derivedAt(r *dialect.Result, level tree.Path) []dialect.Derivation {
	v := viewpointAt(r, level)
	var missing string
	var from []dialect.Reference
	for _, name := range counts {
		if n, at := v.definition(name); n != nil {
			from = append(from, dialect.Reference{Name: name, Path: at, Node: n})
		} else {
			missing = name
		}
	}
	if len(from) != len(counts)-1 {
		return nil
	}
	value := v.expander().Lookup(missing)
	if value == nil {
		return nil
	}
	return []dialect.Derivation{{Path: slices.Concat(level, tree.Keys("variables", missing)), Value: value.Text, From: from}}
}
