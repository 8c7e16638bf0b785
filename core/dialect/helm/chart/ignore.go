package chart

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

const ignoreName = ".helmignore"

// ignored are the patterns of a .helmignore.
type ignored []string

var ignoreFormat = &dialect.Format{Language: "text", Load: func(file *tree.File) *dialect.Loaded {
	loaded, patterns := &dialect.Loaded{}, ignored{}
	for line := int32(1); line <= file.LineCount(); line++ {
		pattern := strings.TrimSpace(file.Line(line))
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		if _, err := path.Match(pattern, ""); err != nil || strings.Contains(pattern, "**") {
			loaded.Problems = append(loaded.Problems, refusal(&tree.Node{File: file, At: tree.Pos{Line: line, Column: 1}},
				"`"+pattern+"` is not a pattern that Helm takes", "It knows `*`, `?` and `[a-z]`, but not `**`."))
		} else {
			patterns = append(patterns, pattern)
		}
	}
	loaded.Own = patterns
	return loaded
}}

// hides mirrors Rules.Ignore of Helm 4.2, in which `!x` hides all that is not x. The name starts at the top chart.
func (patterns ignored) hides(name string, isFolder bool) bool {
	return strings.HasPrefix(name, "templates/.") || slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern, negated := strings.CutPrefix(pattern, "!")
		pattern, onlyFolders := strings.CutSuffix(pattern, "/")
		tried := name
		if !strings.Contains(pattern, "/") {
			tried = path.Base(name)
		}
		matches, _ := path.Match(strings.TrimPrefix(pattern, "/"), tried) // checked when it was read
		return negated != (matches && (isFolder || !onlyFolders))
	})
}
