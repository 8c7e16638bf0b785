// Package chart finds what a Helm chart holds: its files, its subcharts and the key of each.
//
// Each resolve lists the folders again, which is cheap. All that is made of a text is cached by the engine.
package chart

import (
	"iter"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/confblame/confblame/core/tree"
)

// Chart is a chart in one place of the tree. Under two aliases a chart is two Charts with one Folder.
type Chart struct {
	*Folder
	// Key is its name or its alias, and Path leads to its values. The top chart's Path is empty.
	Key  string
	Path tree.Path
	// Subcharts come in the order in which Helm fills them, disabled ones included.
	Subcharts []*Chart
	// Chooses says that Helm follows the aliases, conditions and tags of its Dependencies.
	// It does not below a chart that declares none.
	Chooses bool

	// Defaults is its own values.yaml. It is a mapping, never nil, from the merge on.
	Defaults *tree.Node
	// Disabled says that its condition or tags, or those of a chart above it, switch it off. The merge sets it.
	Disabled bool
}

// Folder is a chart as it is stored.
type Folder struct {
	*Metadata
	// Dir is its path in the stack.
	Dir string
	// Files are the paths below Dir of all that Helm loads, but for those in `charts/`.
	Files []string
	// Schema is nil if it has none.
	Schema *Schema

	children []*Folder
}

// All yields the chart and every chart below it, parents first. c may be nil.
func (c *Chart) All() iter.Seq[*Chart] {
	return func(yield func(*Chart) bool) { _ = c == nil || c.yieldAll(yield) }
}

func (c *Chart) yieldAll(yield func(*Chart) bool) bool {
	return yield(c) && !slices.ContainsFunc(c.Subcharts, func(sub *Chart) bool { return !sub.yieldAll(yield) })
}

// Subchart returns the one with this key, or nil.
func (c *Chart) Subchart(key string) *Chart {
	if i := slices.IndexFunc(c.Subcharts, func(sub *Chart) bool { return sub.Key == key }); i >= 0 {
		return c.Subcharts[i]
	}
	return nil
}

// mount gives a chart its subcharts, as processDependencyEnabled of Helm 4.2 does: those that
// no dependency admits, then one for each dependency. room is how many more there may be.
func (c *Chart) mount(room *int) {
	add := func(folder *Folder, key string) {
		if *room--; *room >= 0 {
			sub := &Chart{Folder: folder, Key: key, Path: c.Path.With(tree.Step{Key: key}), Chooses: c.Chooses && folder.Dependencies != nil}
			c.Subcharts = append(c.Subcharts, sub)
			sub.mount(room)
		}
	}
	for _, folder := range c.children {
		if !c.Chooses || !slices.ContainsFunc(c.Dependencies, func(d Dependency) bool { return d.admits(folder) }) {
			add(folder, folder.Name)
		}
	}
	for _, d := range c.Dependencies {
		if i := slices.IndexFunc(c.children, d.admits); i >= 0 && c.Chooses {
			add(c.children[i], d.Key)
		}
	}
}

func (d Dependency) admits(folder *Folder) bool {
	return d.Name == folder.Name && d.versions != nil && d.versions.Check(folder.version)
}

// Metadata is what Chart.yaml says.
type Metadata struct {
	Name string
	// Named is the entry that gives the name.
	Named *tree.Node
	// Dependencies is nil if there is no such list.
	Dependencies []Dependency

	version *semver.Version
}

// Dependency is an entry of `dependencies`.
type Dependency struct {
	// Key is the alias, or else the name.
	Name, Key string
	// Conditions are paths below the declaring chart's own. The first that holds a boolean decides.
	Conditions []tree.Path
	Tags       []string
	Imports    []Import
	Node       *tree.Node

	versions *semver.Constraints
}

// Import copies a mapping of the subchart's defaults to a path in those of its parent.
type Import struct{ Child, Parent tree.Path }
