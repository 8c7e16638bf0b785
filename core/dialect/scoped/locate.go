package scoped

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

// Installation is what `--here` finds.
type Installation struct {
	dialect.Found
	// Root is the tool's own folder, and Etc the one for config in it. Both are "" if it is not installed.
	Root, Etc string
	scopes    int
}

// Locate finds what the tools have in common: the program, its defaults scope, the names in include
// paths, and the project that a variable makes active unless one is given.
func (t *Tool) Locate(m dialect.Machine, given *stack.Stack, activeVariable string) Installation {
	found := Installation{Found: dialect.Found{Program: m.Which(t.Command), Vars: m.Variables()}}
	// The setup script may leave only a shell function, and the root in a variable.
	named := m.Getenv(strings.ToUpper(t.Command) + "_ROOT")
	if program := path.Join(named, "bin", t.Command); found.Program == "" && named != "" && m.IsProgram(program) {
		found.Program = m.Abs(program)
	}
	if found.Program != "" {
		found.Root = path.Dir(path.Dir(m.Resolve(found.Program)))
		found.Etc, found.Vars[t.Command] = path.Join(found.Root, "etc", t.Command), found.Root
		if defaults := path.Join(found.Etc, Defaults); m.Exists(defaults) {
			found.AddScope(Defaults, defaults)
		}
	}
	found.Vars["~"] = m.Home
	found.Vars["tempdir"] = cmp.Or(m.Getenv("TMPDIR"), m.Getenv("TEMP"), m.Getenv("TMP"), "/tmp")
	found.Vars["user"] = cmp.Or(m.Getenv("LOGNAME"), m.Getenv("USER"), path.Base(m.Home))
	if active := m.Getenv(activeVariable); active != "" && t.Project.Active(given) < 0 {
		found.Sources = append(found.Sources, stack.Source{Kind: t.Project.Kind, Value: active})
	}
	return found
}

// AddScope puts a scope, whose folder may be absent, above the others and below the project.
func (i *Installation) AddScope(scope, folder string) {
	i.Sources = slices.Insert(i.Sources, i.scopes, stack.Source{Kind: stack.Scope, Value: scope + "=" + folder, Optional: true})
	i.scopes++
}

// FirstMatch returns the groups of a pattern at the start of a line in a file, with dots between them.
// It is "" if the file or the line is absent.
func FirstMatch(m dialect.Machine, file, pattern string) string {
	text, _ := m.Files.Read(file)
	if match := regexp.MustCompile("(?m)^" + pattern).FindStringSubmatch(text); match != nil {
		return strings.Join(match[1:], ".")
	}
	return ""
}
