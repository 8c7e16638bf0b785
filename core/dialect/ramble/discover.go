package ramble

import (
	"path"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/stack"
)

var versionInfo = lazy.Pattern(`(?m)^ramble_version_info = \((\d+), *(\d+), *(\d+)`)

// discover mirrors ramble.paths, ramble.config.configuration_paths and ramble.cmd.find_workspace.
func discover(m dialect.Machine, given *stack.Stack) dialect.Found {
	found, root := v06.Locate(m, given, "RAMBLE_WORKSPACE")
	active := found.Sources
	found.Sources = nil
	add := func(scope, folder string) {
		found.Sources = append(found.Sources, stack.Source{Kind: stack.Scope, Value: scope + "=" + folder, Optional: true})
	}
	site := ""
	if root != "" {
		site = path.Join(root, "etc/ramble")
		text, _ := m.Files.Read(path.Join(root, "lib/ramble/ramble/__init__.py")) // without it the version is not known
		if numbers := versionInfo().FindStringSubmatch(text); numbers != nil {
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
	found.Sources = append(found.Sources, active...)
	return found
}
