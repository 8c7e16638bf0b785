package spack

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
)

// discover mirrors spack.paths, spack.config.create and spack.cmd.find_environment.
func discover(m dialect.Machine, given *stack.Stack) dialect.Found {
	found, root := tool.Locate(m, given, "SPACK_ENV")
	var scopes []stack.Source
	add := func(scope, folder string) {
		scopes = append(scopes, stack.Source{Kind: stack.Scope, Value: scope + "=" + folder, Optional: true})
	}
	etc := path.Join(root, "etc/spack")
	if defaults := path.Join(etc, scoped.Defaults); root != "" && m.Exists(defaults) {
		add(scoped.Defaults, defaults)
	}
	for _, stock := range slices.Backward(stockScopes) {
		if folder := strings.NewReplacer("~", m.Home, "$spack", root).Replace(stock.path); root != "" || stock.name != scoped.Site {
			add(stock.name, cmp.Or(m.Getenv(stock.variable), folder))
		}
	}
	if root != "" {
		add(spackScope, etc)
		found.Version = firstMatch(m, path.Join(root, "lib/spack/spack/__init__.py"), `__version__ = "(\d+\.\d+\.\d+)`)
	}
	found.Sources = append(scopes, found.Sources...)
	found.Vars["user_cache_path"] = cmp.Or(m.Getenv("SPACK_USER_CACHE_PATH"), path.Join(m.Home, ".spack"))
	for name, value := range map[string]string{"os": operatingSystem(m), "hostname": firstMatch(m, "/proc/sys/kernel/hostname", `(\S+)`)} {
		if value != "" {
			found.Vars[name] = value
		}
	}
	return found
}

// operatingSystem mirrors LinuxDistro: the name with the major version, or for Ubuntu the minor one too.
func operatingSystem(m dialect.Machine) string {
	const file = "/etc/os-release"
	name, number := firstMatch(m, file, `ID="?([\w.-]+)`), `VERSION_ID="?(\d+)`
	if name == "ubuntu" {
		number = `VERSION_ID="?(\d+\.\d+)`
	}
	if number = firstMatch(m, file, number); name == "" || number == "" {
		return ""
	}
	return strings.ReplaceAll(name, "-", "_") + number
}

// firstMatch returns the group of a pattern at the start of a line in a file, or "" if either is absent.
func firstMatch(m dialect.Machine, file, pattern string) string {
	text, _ := m.Files.Read(file)
	if match := regexp.MustCompile("(?m)^" + pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
