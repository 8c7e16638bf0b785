package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/tree"
)

// commonSections are those that Spack or other tools have too, so that neither their names nor their files tell them apart.
var commonSections = []string{"config", "mirrors", "repos", "spack", "tables", "utilities"}

// telltaleNames are Ramble's own although they are one word, or stand where any name can.
var telltaleNames = []string{"workloads", "experiments", "mpi_command", "batch_submit", "processes_per_node", "n_ranks"}

func (v version) recognize(clue dialect.Clue) dialect.Likeness {
	section, last := clue.Path[0], clue.Path[len(clue.Path)-1]
	switch {
	case section == v.Project.Key && len(clue.Path) == 1 && !clue.Scalar:
		return dialect.Signature
	case section == v.Project.UncheckedKey && len(clue.Path) > 1:
		return v.recognize(dialect.Clue{Path: clue.Path[1:], Scalar: clue.Scalar})
	case section == v.Project.Key && len(clue.Path) > 1, section == v.Project.UncheckedKey && len(clue.Path) == 1:
		return dialect.Neutral
	case !v.IsSection(section) && !slices.Contains(commonSections, section):
		return dialect.Foreign // so other tools' files do not wait for Ramble's keys to be built
	}
	keys, steps := v.Shapes().Sections, tree.Keys(clue.Path...)
	found, parent := keys.FindExactly(steps), keys.FindExactly(steps[:len(steps)-1])
	switch {
	case found == nil && len(clue.Path) > 1 && (parent == nil || len(parent.Shape.Keys) == 0):
		return dialect.Neutral // a part of a value
	case found == nil, found.About == sections.UnreadAbout, len(clue.Path) == 1 && clue.Scalar:
		return dialect.Foreign
	case slices.Contains(telltaleNames, last), clue.DoubleColon && !slices.Contains(commonSections, section):
		return dialect.Telltale
	case found == parent.Shape.Free:
		return dialect.Neutral
	case len(clue.Path) > 1 && section != "config" && slices.Contains(commonSections, section):
		return dialect.Neutral
	case isCompound(last) && parent.Name != "variables" && (!slices.Contains(commonSections, section) || len(clue.Path) > 1 && !sections.IsFromSpack(clue.Path[1])):
		return dialect.Telltale
	case len(clue.Path) == 1 && v.SectionOfFile(clue.File) == section && !slices.Contains(commonSections, section):
		return dialect.Suggestive
	}
	return dialect.Known
}

// isCompound reports whether a name has several words, which other tools seldom choose alike.
func isCompound(name string) bool {
	return strings.Contains(name, "_") && name != "env_vars" && name != "module_roots"
}
