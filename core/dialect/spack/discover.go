package spack

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
)

// discover mirrors spack.paths, spack.config.create and spack.cmd.find_environment.
func discover(m dialect.Machine, given *stack.Stack) dialect.Found {
	found := tool.Locate(m, given, "SPACK_ENV")
	for _, stock := range slices.Backward(stockScopes) {
		if folder := strings.NewReplacer("~", m.Home, "$spack", found.Root).Replace(stock.path); found.Root != "" || stock.name != scoped.Site {
			found.AddScope(stock.name, cmp.Or(m.Getenv(stock.variable), folder))
		}
	}
	if found.Root != "" {
		found.AddScope(spackScope, found.Etc)
		found.Version = scoped.FirstMatch(m, path.Join(found.Root, "lib/spack/spack/__init__.py"), `__version__ = "(\d+\.\d+\.\d+)`)
	}
	found.Vars["user_cache_path"] = cmp.Or(m.Getenv("SPACK_USER_CACHE_PATH"), path.Join(m.Home, ".spack"))
	for name, value := range map[string]string{"os": operatingSystem(m), "hostname": scoped.FirstMatch(m, "/proc/sys/kernel/hostname", `(\S+)`)} {
		if value != "" {
			found.Vars[name] = value
		}
	}
	return found.Found
}

// operatingSystem mirrors LinuxDistro: the name with the major version, or for Ubuntu the minor one too.
func operatingSystem(m dialect.Machine) string {
	const file = "/etc/os-release"
	name, number := scoped.FirstMatch(m, file, `ID="?([\w.-]+)`), `VERSION_ID="?(\d+)`
	if name == "ubuntu" {
		number = `VERSION_ID="?(\d+\.\d+)`
	}
	if number = scoped.FirstMatch(m, file, number); name == "" || number == "" {
		return ""
	}
	return strings.ReplaceAll(name, "-", "_") + number
}
