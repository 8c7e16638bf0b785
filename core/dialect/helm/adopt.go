package helm

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/stack"
)

func isValues(source stack.Source) bool {
	return source.Kind == stack.Config || source.Kind == valuesKind
}

// adopt takes a dropped chart in the place of any other. Of a folder that is no
// chart it takes the first chart inside, and the values files at its top.
func adopt(files stack.FS, s *stack.Stack, name, _ string) (a dialect.Adoption) {
	entries, err := files.List(name)
	if err != nil {
		return adoptFile(files, s, name)
	}
	found := findChart(files, name, 2)
	if found != "" {
		a.Sources = []stack.Source{{Kind: chartKind, Value: found}}
		a.Removed = slices.DeleteFunc(slices.Clone(s.Sources), func(source stack.Source) bool { return source.Kind != chartKind })
	}
	for _, entry := range entries {
		if found != name && !entry.Folder && dialect.ReadsConfig(entry.Name) {
			a.Sources = append(a.Sources, stack.Source{Kind: valuesKind, Value: dialect.Join(name, entry.Name)})
		}
	}
	return a
}

// adoptFile lets a file stand for the missing one of its name that a pasted command asks for.
func adoptFile(files stack.FS, s *stack.Stack, name string) dialect.Adoption {
	for _, source := range s.Sources {
		if !isValues(source) || path.Base(source.Value) != path.Base(name) {
			continue
		}
		if wanted := stack.Clean(source.Value); wanted == name {
			return dialect.Adoption{Sources: []stack.Source{source}}
		} else if !stack.Exists(files, wanted) {
			return dialect.Adoption{Moved: map[string]string{name: wanted}}
		}
	}
	return dialect.Adoption{}
}

// findChart returns the first chart at or below a folder, or "".
func findChart(files stack.FS, folder string, depth int) string {
	entries, _ := files.List(folder)
	if slices.Contains(entries, stack.Entry{Name: chart.MetadataName}) {
		return folder
	}
	for _, entry := range entries {
		if entry.Folder && depth > 0 && !strings.HasPrefix(entry.Name, ".") {
			if found := findChart(files, dialect.Join(folder, entry.Name), depth-1); found != "" {
				return found
			}
		}
	}
	return ""
}
