package ramble

import (
	"path"
	"slices"
	"sync"

	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// commonVariables are those that Ramble itself gives a meaning.
var commonVariables = [][2]string{
	{"mpi_command", "The launcher put before executables that use MPI. Every experiment needs one."},
	{"batch_submit", "The command that starts an experiment's script. Every experiment needs one."},
	{"n_nodes", "The number of nodes. Ramble derives it from `n_ranks` and `processes_per_node` if it is not set."},
	{"n_ranks", "The number of MPI ranks. Ramble derives it from `n_nodes` and `processes_per_node` if it is not set."},
	{"processes_per_node", "The ranks on each node. Ramble derives it from `n_ranks` and `n_nodes` if it is not set."},
	{"n_threads", "The threads of each rank. Default: 1."},
	{"env_name", "The software environment that the experiment uses. Default: the application's name."},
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
	if len(at) > 1 && at[0].Key == "env_vars" && expand.IsDigits(at[1].Name()) {
		at = append(at[:1:1], at[2:]...) // an experiment has a list of blocks
	}
	// An application also has the keys that only an experiment's tree has at the top.
	for _, top := range []*shape.Shape{shapes().sections, shapes().sections.Named(levelLists[0]).Shape.Free.Shape} {
		if found := top.Find(at); found != nil {
			return found.About
		}
	}
	return ""
}

// setDefaults gives each key its value among the defaults, for completion to show.
func setDefaults(s *shape.Shape, defaults *tree.Node) {
	for _, entry := range defaults.Entries() {
		if known := s.Named(entry.Key); known != nil {
			known.Default = entry
			setDefaults(known.Shape, entry)
		}
	}
}

// keysOf returns the keys that can stand in a file of this name.
func keysOf(file string) *shape.Shape {
	wrapper := key(wrapperKey, shapes().workspace, "Holds the workspace's sections.")
	switch section := sectionOfFile(file); {
	case file == "":
		return shapes().sections
	case section != "":
		return shape.Mapping(onLoad, shapes().sections.Named(section))
	case path.Base(file) != workspaceFileName:
		return shape.Mapping(onLoad, append(slices.Clip(shapes().sections.Keys), wrapper.Hide())...)
	}
	return shape.Mapping(onLoad, wrapper, key(uncheckedWrapperKey, wrapper.Shape, "").Hide())
}
