package ramble

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
)

var versionInfo = regexp.MustCompile(`(?m)^ramble_version_info = \((\d+), *(\d+), *(\d+)`)

// discover mirrors ramble.paths, ramble.config.configuration_paths and ramble.cmd.find_workspace.
func discover(m dialect.Machine, given *stack.Stack) dialect.Found {
	found := dialect.Found{Program: m.Which("ramble"), Vars: m.Variables()}
	// The setup script may leave only a shell function, and the root in a variable.
	if program := path.Join(m.Getenv("RAMBLE_ROOT"), "bin/ramble"); found.Program == "" && m.Getenv("RAMBLE_ROOT") != "" && m.IsProgram(program) {
		found.Program = m.Abs(program)
	}
	add := func(scope, folder string) {
		found.Sources = append(found.Sources, stack.Source{Kind: stack.Scope, Value: scope + "=" + folder, Optional: true})
	}
	site := ""
	if found.Program != "" {
		root := path.Dir(path.Dir(m.Resolve(found.Program)))
		found.Vars["ramble"], site = root, path.Join(root, "etc/ramble")
		text, _ := m.Files.Read(path.Join(root, "lib/ramble/ramble/__init__.py")) // without it the version is not known
		if numbers := versionInfo.FindStringSubmatch(text); numbers != nil {
			found.Version = numbers[1] + "." + numbers[2] + "." + numbers[3]
		}
		if defaults := path.Join(site, scoped.Defaults); m.Exists(defaults) {
			add(scoped.Defaults, defaults)
		}
	}
	add(scoped.System, "/etc/ramble")
	if site != "" {
		add(scoped.Site, site)
	}
	add(scoped.User, path.Join(m.Home, ".ramble"))

	found.Vars["~"] = m.Home
	found.Vars["tempdir"] = cmp.Or(m.Getenv("TMPDIR"), m.Getenv("TEMP"), m.Getenv("TMP"), "/tmp")
	found.Vars["user"] = cmp.Or(m.Getenv("LOGNAME"), m.Getenv("USER"), path.Base(m.Home))
	isWorkspace := func(source stack.Source) bool { return source.Kind == sections.Workspace.Kind }
	if active := m.Getenv("RAMBLE_WORKSPACE"); active != "" && !slices.ContainsFunc(given.Sources, isWorkspace) {
		found.Sources = append(found.Sources, stack.Source{Kind: sections.Workspace.Kind, Value: active})
	}
	return found
}
