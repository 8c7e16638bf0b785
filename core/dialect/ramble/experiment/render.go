package experiment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/tree"
)

// This file follows Renderer.render_objects, which makes many experiments of one that is written with list
// variables. A matrix crosses its lists, several matrices advance together, and so do all other lists.

// vector is the values of a list variable, or of a `range(…)`.
type vector struct {
	variable *tree.Node
	expand.Range
}

func vectorOf(variable *tree.Node) (vector, bool) {
	if variable.Is(tree.String) {
		numbers, isRange := expand.ParseRange(variable.Text)
		return vector{variable, numbers}, isRange
	}
	return vector{variable, expand.Range{Length: len(variable.Items())}}, variable.Is(tree.List)
}

// item returns the variable with one of the values, which answers for it in blame.
func (v vector) item(i int) *tree.Node {
	if v.variable.Kind == tree.String {
		n := v.variable.Clone()
		n.Kind, n.Text = tree.Int, strconv.Itoa(v.First+i*v.Step)
		n.Raw, n.Flags = n.Text, 0
		return n
	}
	n := v.variable.Children[i].WithKey(v.variable.Key)
	// The lists that joined are not beaten: the item may be one of theirs.
	n.History = slices.DeleteFunc(slices.Clone(v.variable.History), func(d tree.Definition) bool { return !d.Fate.Lost() })
	return n
}

// IsItem reports whether the final tree has one value of a list variable at the path.
func IsItem(at tree.Path, n *tree.Node) bool {
	written := n.Written()
	return len(at) == 2 && at[0].Key == "variables" && (written.Parent.Is(tree.List) || written.Kind != n.Kind)
}

// items says which item each list variable takes in one experiment.
type items struct {
	// crossed has the variables of the matrices, and combination is the place in their product.
	crossed     map[string]dial
	combination int
	// The other lists that are this long all take the item at index.
	index, length int
	// isNaming lets the first such list set the length. A list of another length then sets isUneven.
	isNaming, isUneven bool
}

// of returns a variable, which may be nil, as the experiment has it.
func (it *items) of(variable *tree.Node) *tree.Node {
	if it == nil {
		return variable
	}
	values, isVector := vectorOf(variable)
	if !isVector {
		return variable
	}
	if d := it.crossed[variable.Key]; d.length > 0 && d.length == values.Length {
		return values.item(it.combination / d.stride % d.length)
	}
	if it.isNaming && it.length == 0 {
		it.length = values.Length
	}
	if values.Length == max(it.length, 1) {
		return values.item(it.index)
	}
	it.isUneven = it.isUneven || it.isNaming
	return variable
}

// axis is a variable of a matrix, or the variables of a zip.
type axis struct {
	names  []string
	length int
}

// axisOf resolves one name of a matrix. The length is 0 where Ramble would refuse it.
func (v viewpoint) axisOf(entry *tree.Node) axis {
	members := []*tree.Node{entry}
	x := v.expander()
	if name := x.Value(entry).Text; v.entry("variables", name) == nil {
		members = v.entry("zips", name).Items()
	}
	var a axis
	for _, member := range members {
		name := x.Value(member).Text
		values, _ := vectorOf(v.entry("variables", name))
		if a.names != nil && values.Length != a.length {
			return axis{}
		}
		a = axis{append(a.names, name), values.Length}
	}
	return a
}

// dial says how a variable of a matrix advances: through length items, by one in every stride combinations.
type dial struct{ length, stride int }

// matrices returns the variables of the last level's matrices, and their common size. That is 0 if they have none within the limit.
func (v viewpoint) matrices() (crossed map[string]dial, size int) {
	crossed, size = map[string]dial{}, 1
	for i, matrix := range matricesIn(v.last()) {
		product := 1
		for _, entry := range slices.Backward(matrix.Children) { // the last one runs fastest
			a := v.axisOf(entry)
			if a.length == 0 || a.length > MaxCombinations/product {
				return nil, 0
			}
			for _, name := range a.names {
				crossed[name] = dial{a.length, product}
			}
			product *= a.length
		}
		if i > 0 && product != size {
			return nil, 0
		}
		size = product
	}
	return crossed, size
}

// printedName returns the keys of the experiment with their references filled in, or "" if the files do not decide that.
func (v viewpoint) printedName() string {
	x := v.expander()
	given := x.Lookup
	x.Lookup = func(name string) *tree.Node {
		if n := given(name); n != nil || name != "env_name" {
			return n
		}
		return &tree.Node{Text: v.levels[Application].Key}
	}
	var parts []string
	for _, level := range v.levels[Application : Own+1] {
		part := expand.Result{Text: level.Key, Decided: true}
		if strings.Contains(level.Key, "{") {
			part = x.Text(level.Key)
		}
		if !part.Decided {
			return ""
		}
		parts = append(parts, part.Text)
	}
	return strings.Join(parts, ".")
}

// rendered is one of the experiments that a written one stands for.
type rendered struct {
	name  string
	items *items
}

// combinations returns all experiments of the viewpoint, and takes their number from the budget.
// It returns nil if that runs out, or if the files do not decide every name.
func (v viewpoint) combinations(budget *int) []rendered {
	crossed, size := v.matrices()
	var all []rendered
	// Only expanding the name tells which other lists it uses, and so how many there are.
	for index, length := 0, 0; index < max(length, 1); index++ {
		for combination := range size {
			v.items = &items{crossed: crossed, combination: combination, index: index, length: length, isNaming: true}
			name := v.printedName()
			if *budget--; name == "" || v.items.isUneven || *budget < 0 {
				return nil
			}
			length, v.items.isNaming = v.items.length, false
			all = append(all, rendered{name, v.items})
		}
	}
	return all
}

// render is combinations without those that `exclude` leaves out. A condition that the files do not decide leaves none out.
func (v viewpoint) render(budget *int) []rendered {
	exclude := v.last().Get("exclude")
	all := v.combinations(budget)
	excluded := map[string]bool{}
	if all != nil && (exclude.Get("variables") != nil || exclude.Get("zips") != nil || len(matricesIn(exclude)) > 0) {
		// What `exclude` defines is one more level on top of the experiment.
		excluding := v
		excluding.levels = append(slices.Clip(v.levels), exclude)
		for _, one := range excluding.combinations(budget) {
			excluded[one.name] = true
		}
		if *budget < 0 {
			return nil
		}
	}
	if exclude == nil {
		return all
	}
	return slices.DeleteFunc(all, func(one rendered) bool {
		v.items = one.items
		x := v.expander()
		if v.Version < sections.V07 { // its conditions come before any variable is derived
			x.Lookup = func(name string) *tree.Node { return one.items.of(v.entry("variables", name)) }
		}
		return excluded[one.name] || slices.ContainsFunc(exclude.Get("where").Items(), func(where *tree.Node) bool { return x.Holds(where.Text) })
	})
}

// cutRepeat takes the number of a repeat off a name, if the experiment has that repeat: `scale.2` gives `scale`.
func (l levels) cutRepeat(name string) string {
	dot := strings.LastIndex(name, ".")
	index, _ := strconv.Atoi(name[dot+1:])
	if dot < 0 || index < 1 || strconv.Itoa(index) != name[dot+1:] {
		return name
	}
	for _, setting := range slices.Backward(scoped.EntriesNamed(l, "n_repeats")) {
		if count, _ := sections.RepeatCount(setting); count >= index {
			return name[:dot]
		} else if count != 0 {
			break
		}
	}
	return name
}
