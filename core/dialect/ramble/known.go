package ramble

import (
	"path"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// commonVariables are those that Ramble itself gives a meaning.
var commonVariables = []api.Completion{
	{Key: "mpi_command", About: "The launcher put before executables that use MPI. Every experiment needs one."},
	{Key: "batch_submit", About: "The command that starts an experiment's script. Every experiment needs one."},
	{Key: "n_nodes", About: "The number of nodes. Ramble derives it from `n_ranks` and `processes_per_node` if it is not set."},
	{Key: "n_ranks", About: "The number of MPI ranks. Ramble derives it from `n_nodes` and `processes_per_node` if it is not set."},
	{Key: "processes_per_node", About: "The ranks on each node. Ramble derives it from `n_ranks` and `n_nodes` if it is not set."},
	{Key: "n_threads", About: "The threads of each rank. Default: 1."},
	{Key: "env_name", About: "The software environment that the experiment uses. Default: the application's name."},
}

var defaultValues = sync.OnceValue(func() *tree.Node {
	var roots []*tree.Node
	for _, layer := range defaultLayers(true) {
		roots = append(roots, loadSections(&tree.File{Name: layer.Name, Text: layer.Text}).Root)
	}
	return merge.Layers(rules, roots...)
})

// about describes the key at a path of the final tree.
func about(at tree.Path) string {
	if len(at) > 1 && at[len(at)-2].Key == "variables" {
		for _, variable := range commonVariables {
			if variable.Key == at[len(at)-1].Key {
				return variable.About
			}
		}
	}
	if len(at) > 1 && at[0].Key == "env_vars" && isDigits(at[1].Name()) {
		at = append(at[:1:1], at[2:]...) // an experiment has a list of blocks
	}
	// An application also has the keys that only an experiment's tree has at the top.
	for _, top := range []*shape{shapes().sections, shapes().sections.named(levelLists[0]).shape.free.shape} {
		if found := top.find(at); found != nil {
			return found.about
		}
	}
	return ""
}

func known(file string, parent tree.Path) []api.Completion {
	top := shapes().sections
	switch section := sectionOfFile(file); {
	case len(parent) > 0 && isWrapper(parent[0].Key):
		top, parent = shapes().workspace, parent[1:]
	case len(parent) == 0 && path.Base(file) == workspaceFileName:
		return []api.Completion{{Key: wrapperKey, About: "Holds the workspace's sections.", Parent: true}}
	case len(parent) == 0 && section != "":
		top = mapping(onLoad, *top.named(section))
	}
	found := top.find(parent)
	if found == nil {
		return nil
	}
	if found.name == "variables" {
		return commonVariables
	}
	s := found.shape
	if s.item != nil {
		s = s.item
	}
	var completions []api.Completion
	for _, k := range s.keys {
		if k.isDiscouraged() {
			continue
		}
		completion := api.Completion{Key: k.name, About: k.about, Parent: len(k.shape.kinds) > 0 && !k.shape.takes(tree.String) && (k.shape.takes(tree.Map) || k.shape.takes(tree.List))}
		if value := defaultValues().Find(parent).Get(k.name); value != nil && value.Kind != tree.Map {
			completion.Default = Syntax.Inline(value)
		}
		completions = append(completions, completion)
	}
	return completions
}

// isDiscouraged reports whether writing the key would have no effect, or draw a warning.
func (k *key) isDiscouraged() bool {
	return k.about == newerAbout || k.about == unreadAbout || k.name == "spack_flags" || k.name == "module_roots" ||
		k.name == "spack" && k.shape.rule != nil || isSection(k.name) && len(k.shape.kinds) == 0
}
