package ramble

import (
	"path"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
)

// discover mirrors ramble.paths, ramble.config.configuration_paths and ramble.cmd.find_workspace.
func discover(m dialect.Machine, given *stack.Stack) dialect.Found {
	found := v06.Locate(m, given, "RAMBLE_WORKSPACE")
	found.AddScope(scoped.System, "/etc/ramble")
	if found.Root != "" {
		found.AddScope(scoped.Site, found.Etc)
		found.Version = scoped.FirstMatch(m, path.Join(found.Root, "lib/ramble/ramble/__init__.py"), `ramble_version_info = \((\d+), *(\d+), *(\d+)`)
	}
	found.AddScope(scoped.User, path.Join(m.Home, ".ramble"))
	return found.Found
}
