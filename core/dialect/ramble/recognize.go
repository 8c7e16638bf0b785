package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// spackSections are those that Spack has too, so that neither their names nor their files tell the two apart.
var spackSections = []string{"config", "mirrors", "repos", "spack"}

// telltaleNames are Ramble's own although they are one word, or stand where any name can.
var telltaleNames = []string{"workloads", "experiments", "mpi_command", "batch_submit", "processes_per_node", "n_ranks"}

func recognize(clue dialect.Clue) dialect.Likeness {
	section, last := clue.Path[0], clue.Path[len(clue.Path)-1]
	switch {
	case section == wrapperKey && len(clue.Path) == 1 && !clue.Scalar:
		return dialect.Signature
	case section == uncheckedWrapperKey && len(clue.Path) > 1:
		return recognize(dialect.Clue{Path: clue.Path[1:], Scalar: clue.Scalar})
	case section == wrapperKey && len(clue.Path) > 1, section == uncheckedWrapperKey && len(clue.Path) == 1:
		return dialect.Neutral
	}
	found, parent := shapes().sections.Find(tree.Keys(clue.Path...)), shapes().sections.Find(tree.Keys(clue.Path[:len(clue.Path)-1]...))
	switch {
	case found == nil && len(clue.Path) > 1 && (parent == nil || len(parent.Shape.Keys) == 0):
		return dialect.Neutral // a part of a value
	case found == nil, found.About == unreadAbout, len(clue.Path) == 1 && clue.Scalar:
		return dialect.Foreign
	case slices.Contains(telltaleNames, last), clue.DoubleColon && !slices.Contains(spackSections, section):
		return dialect.Telltale
	case found == parent.Shape.Free:
		return dialect.Neutral
	case len(clue.Path) > 1 && section != "config" && slices.Contains(spackSections, section):
		return dialect.Neutral
	case isCompound(last) && parent.Name != "variables" && (!slices.Contains(spackSections, section) || isOwnConfigKey(clue.Path)):
		return dialect.Telltale
	case len(clue.Path) == 1 && sectionOfFile(clue.File) == section && !slices.Contains(spackSections, section):
		return dialect.Suggestive
	}
	return dialect.Known
}

// isCompound reports whether a name has several words, which other tools seldom choose alike.
func isCompound(name string) bool {
	return strings.Contains(name, "_") && name != "env_vars" && name != "module_roots"
}

func isOwnConfigKey(path []string) bool {
	return len(path) > 1 && path[0] == "config" && !slices.ContainsFunc(checkedConfigKeys(), func(k *shape.Key) bool { return k.Name == path[1] })
}
