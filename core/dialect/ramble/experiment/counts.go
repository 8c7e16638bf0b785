package experiment

import (
	"math"
	"strconv"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/tree"
)

// counts are the variables of which any two give the third.
var counts = []string{"n_nodes", "n_ranks", "processes_per_node"}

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

// Derive lists the count that the other two give: for the chosen experiment, else for
// all experiments together, else for each.
func (rules Rules) Derive(r *dialect.Result) []dialect.Derivation {
	if r.Stack.Option(Flag) != "" && rules.chosen(r).levels == nil {
		return nil
	}
	all := rules.viewpointAt(r, nil).derived()
	if all != nil || r.Stack.Option(Flag) != "" {
		return all
	}
	for e := range topOf(r.Base).experiments {
		all = append(all, viewpoint{Rules: rules, levels: e}.derived()...)
	}
	return all
}

func (v viewpoint) derived() []dialect.Derivation {
	var missing string
	var from []dialect.Reference
	for _, name := range counts {
		if v.entry("variables", name) != nil {
			from = append(from, v.reference(name))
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
	return []dialect.Derivation{{Path: v.pathOf(missing, v.depth()), Value: value.Text, From: from}}
}
