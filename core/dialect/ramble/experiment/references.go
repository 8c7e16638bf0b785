package experiment

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/tree"
)

// viewpoint is the place from which a value sees the variables.
type viewpoint struct {
	Rules
	levels
	// isChosen says that the levels are the chosen experiment, whose variables are the final tree's.
	isChosen bool
	// items, if set, says which item each list variable takes.
	items *items
	// asked, if set, collects the entries that are looked up.
	asked map[entryName]*tree.Node
}

// entryName is a section, and a name in it.
type entryName struct{ section, name string }

func (v viewpoint) entry(section, name string) *tree.Node {
	if v.asked != nil {
		v.asked[entryName{section, name}] = nil
	}
	return v.levels.entry(section, name)
}

func (rules Rules) viewpointAt(r *dialect.Result, path tree.Path) viewpoint {
	around := levelsAt(r.Base, path)
	if e := rules.chosen(r); e.isWithin(around) {
		return e
	}
	return viewpoint{Rules: rules, levels: around}
}

// reference returns a variable with its winning definition, if it has one.
func (v viewpoint) reference(name string) dialect.Reference {
	n, level := v.highest(tree.Keys("variables", name))
	return dialect.Reference{Name: name, Path: v.pathOf(name, level), Node: v.items.of(n)}
}

// pathOf returns where the final tree has a level's variable.
func (v viewpoint) pathOf(name string, level Level) tree.Path {
	if v.isChosen {
		level = Top
	}
	return append(v.pathTo(level), tree.Keys("variables", name)...)
}

// contested returns the variables that a level below the viewpoint defines, which so differ between experiments.
func (v viewpoint) contested() map[string]bool {
	names := map[string]bool{}
	for l := range v.all {
		if l.depth() > v.depth() {
			for _, variable := range l.last().Get("variables").Entries() {
				names[variable.Key] = true
			}
		}
	}
	return names
}

// expander returns one that knows the variables that are the same in every experiment of the viewpoint.
func (v viewpoint) expander() *expand.Expander {
	var contested map[string]bool
	if v.depth() < Own {
		contested = v.contested()
	}
	given := v.Grammar().New(func(name string) *tree.Node {
		if contested[name] || v.IsReserved(name) {
			return nil
		}
		return v.items.of(v.entry("variables", name))
	})
	return v.Grammar().New(func(name string) *tree.Node {
		for level := Application; level <= min(Workload, v.depth()); level++ {
			if name == level.Noun()+"_name" {
				return &tree.Node{Text: v.nameOf(level)}
			}
		}
		if n := given.Lookup(name); n != nil || contested[name] {
			return n
		}
		return derivedCount(name, given)
	})
}

// nameOf returns a level's name. From 0.7 on, an application's key may also hold a namespace and a version.
func (v viewpoint) nameOf(level Level) string {
	name := v.levels[level].Key
	if level == Application && v.Version >= sections.V07 {
		name, _, _ = strings.Cut(name, "@")
		name = name[strings.LastIndex(name, ".")+1:]
	}
	return name
}

// maxReferences is more than a card can show.
const maxReferences = 100

// References returns the variables that a string names, and the text with them filled in if the files decide it.
func (rules Rules) References(r *dialect.Result, path tree.Path, n *tree.Node) (found []dialect.Reference, expanded *string) {
	if n.Kind != tree.String || !strings.Contains(n.Text, "{") {
		return nil, nil
	}
	v := rules.viewpointAt(r, path)
	x := v.expander()
	x.OnReference = func(name string) {
		if len(found) < maxReferences && !slices.ContainsFunc(found, func(other dialect.Reference) bool { return other.Name == name }) {
			found = append(found, v.reference(name))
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
