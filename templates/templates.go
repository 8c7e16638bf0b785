// Package templates holds the bundled configs and the examples.
//
// A template is a YAML file in this folder, so a site adds its own by putting
// files here before it builds. The file's first comment line is its summary,
// and a name that starts with a dialect's and a hyphen chooses that dialect.
package templates

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/api"
)

//go:embed *.yaml
var templateFiles embed.FS

// All returns the templates, sorted by name. Callers must not change the slice.
func All() []api.Template { return bundled() }

var bundled = sync.OnceValue(func() []api.Template { return readTemplates(templateFiles) })

func readTemplates(files fs.FS) []api.Template {
	var all []api.Template
	for _, file := range must(fs.Glob(files, "*.yaml")) {
		template := api.Template{Name: strings.TrimSuffix(file, ".yaml"), Text: readText(files, file)}
		if prefix, _, found := strings.Cut(template.Name, "-"); found {
			template.Dialect = prefix
		}
		template.Summary = firstComment(template.Text)
		all = append(all, template)
	}
	slices.SortFunc(all, func(a, b api.Template) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func firstComment(text string) string {
	for line := range strings.Lines(text) {
		if comment := strings.Trim(line, "# \t\r\n"); strings.HasPrefix(line, "#") && comment != "" {
			return comment
		}
	}
	return ""
}
