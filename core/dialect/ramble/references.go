package ramble

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/tree"
)

// viewpoint is the place from which a value sees the variables.
type viewpoint struct {
	base *tree.Node
	// levels are those around the value, outermost first: none, or up to a whole experiment.
	levels []*tree.Node
	// isChosen says that the levels are the chosen experiment, whose variables are the final tree's.
	isChosen bool
}

func viewpointAt(r *dialect.Result, path tree.Path) viewpoint {
	v := viewpoint{base: r.Base}
	level := r.Base
	for depth, list := range levelLists {
		if len(path) < 2*depth+2 || path[2*depth].Key != list {
			break
		}
		level = level.Get(list).Get(path[2*depth+1].Key)
		v.levels = append(v.levels, level)
	}
	if e, found := chosen(r); found && slices.Equal(v.levels, e[:len(v.levels)]) {
		v.levels, v.isChosen = e[:], true
	}
	return v
}

// definition returns the winning definition of a variable, and its path in the final tree.
func (v viewpoint) definition(name string) (*tree.Node, tree.Path) {
	own := tree.Keys("variables", name)
	found, path := v.base.Get("config").Find(own), tree.Keys("config", "variables", name)
	if n := v.base.Find(own); n != nil {
		found, path = n, own
	}
	var above tree.Path
	for depth, level := range v.levels {
		if level == nil {
			break
		}
		above = append(above, tree.Keys(levelLists[depth], level.Key)...)
		if n := level.Find(own); n != nil {
			found, path = n, slices.Concat(above, own)
		}
	}
	if v.isChosen {
		path = own
	}
	return found, path
}

// contested returns the variables that a level below the viewpoint defines, which so differ between experiments.
func (v viewpoint) contested() map[string]bool {
	names := map[string]bool{}
	around := slices.Concat([]*tree.Node{v.base}, v.levels)
	start := around[len(v.levels)]
	visitLevels(start, around[:len(v.levels)], func(level *tree.Node, _ []*tree.Node) {
		if level != start {
			for _, variable := range level.Get("variables").Entries() {
				names[variable.Key] = true
			}
		}
	})
	return names
}

// expander returns one that knows the variables that are the same in every experiment of the viewpoint.
func (v viewpoint) expander() *expand.Expander {
	contested := v.contested()
	given := expand.New(func(name string) *tree.Node {
		n, _ := v.definition(name)
		if contested[name] || isReserved(name) {
			return nil
		}
		return n
	})
	return expand.New(func(name string) *tree.Node {
		depth := slices.Index([]string{"application_name", "workload_name"}, name)
		if depth >= 0 && depth < len(v.levels) && v.levels[depth] != nil {
			return &tree.Node{Text: v.levels[depth].Key}
		}
		if n := given.Lookup(name); n != nil || contested[name] {
			return n
		}
		return derivedCount(name, given)
	})
}

// derivedCount mirrors ExperimentSet._compute_mpi_vars: any two of the three counts give the third.
func derivedCount(name string, given *expand.Expander) *tree.Node {
	count := func(name string) float64 {
		if n, err := strconv.Atoi(given.Variable(name).Text); err == nil && n > 0 {
			return float64(n)
		}
		return math.NaN()
	}
	value := math.NaN()
	switch name {
	case "n_ranks":
		value = count("n_nodes") * count("processes_per_node")
	case "n_nodes":
		value = math.Ceil(count("n_ranks") / count("processes_per_node"))
	case "processes_per_node":
		value = math.Ceil(count("n_ranks") / count("n_nodes"))
	}
	if math.IsNaN(value) || value > expand.MaxExact {
		return nil
	}
	return &tree.Node{Kind: tree.Int, Text: strconv.FormatInt(int64(value), 10)}
}

// maxReferences is more than a card can show.
const maxReferences = 100

// references returns the variables that a string names, and the text with them filled in if the files decide it.
func references(r *dialect.Result, path tree.Path, n *tree.Node) (found []dialect.Reference, expanded *string) {
	if n.Kind != tree.String || !strings.Contains(n.Text, "{") {
		return nil, nil
	}
	v := viewpointAt(r, path)
	x := v.expander()
	x.OnReference = func(name string) {
		if len(found) < maxReferences && !slices.ContainsFunc(found, func(other dialect.Reference) bool { return other.Name == name }) {
			reference := dialect.Reference{Name: name, Path: tree.Keys("variables", name)}
			if definition, at := v.definition(name); definition != nil {
				reference.Node, reference.Path = definition, at
			}
			found = append(found, reference)
		}
	}
	// An executable's or a chained experiment's own variables, and a formula's `{value}`, come on top of these.
	hasOwnVariables := slices.ContainsFunc(path, func(step tree.Step) bool {
		return slices.Contains([]string{"custom_executables", "chained_experiments", "exclude", "success_criteria", "software", "spack"}, step.Key)
	})
	if result := x.Text(n.Text); result.Decided && !hasOwnVariables && result.Text != n.Text {
		expanded = &result.Text
	}
	return found, expanded
}
