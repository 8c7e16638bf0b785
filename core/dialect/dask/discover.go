package dask

import (
	"cmp"
	"path"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/stack"
)

// discover mirrors dask.config._get_paths, for the first Python on PATH.
func discover(m dialect.Machine, _ *stack.Stack) dialect.Found {
	found := dialect.Found{Texts: map[string]string{stack.Environment: env.Listing(m.Environ)}}
	root, isSet := m.Lookup("DASK_ROOT_CONFIG")
	if !isSet {
		root = "/etc/dask"
	}
	places := []string{root}
	if program := m.Which("python3", "python"); program != "" {
		python := inspect(m, program)
		for _, prefix := range python.prefixes {
			places = append(places, path.Join(prefix, "etc/dask"))
		}
		if version, installed := python.versionOf("dask"); installed {
			found.Program, found.Version = program, version
		} else if python.library == "" {
			found.Notes = []string{program + " hides its prefix, as a shim does; put the real Python first on PATH"}
		}
	}
	found.Sources = stack.Searched(append(places, path.Join(m.Home, ".config/dask"), m.Getenv("DASK_CONFIG")))
	return found
}

// interpreter is what a Python's files tell of it.
type interpreter struct {
	dialect.Machine
	// prefixes are sys.prefix and site.PREFIXES.
	prefixes []string
	// library is the name of its folder in lib, such as python3.11.
	library string
	// isolated says that it is a venv which sees no other packages.
	isolated bool
}

var (
	libraryName    = lazy.Pattern(`^python3\.\d\d?t?$`)
	metadataEnding = lazy.Pattern(`^(?:-(\d[^-]*)(?:-py.*)?)?\.(?:dist|egg)-info$`)
)

// inspect mirrors Python's start-up and site.venv.
func inspect(m dialect.Machine, program string) interpreter {
	above := func(program string) string { return path.Dir(path.Dir(program)) }
	home, _, _ := strings.Cut(m.Getenv("PYTHONHOME"), ":")
	python := interpreter{Machine: m, prefixes: []string{cmp.Or(home, above(m.Resolve(program)))}}
	for _, folder := range []string{path.Dir(program), above(program)} {
		if text, err := m.Files.Read(path.Join(folder, "pyvenv.cfg")); err == nil {
			python.prefixes = []string{above(program)}
			if python.isolated = !strings.EqualFold(cmp.Or(setting(text, "include-system-site-packages"), "true"), "true"); !python.isolated {
				python.prefixes = append(python.prefixes, cmp.Or(home, above(m.Resolve(path.Join(setting(text, "home"), path.Base(m.Resolve(program)))))))
			}
			break
		}
	}
	// A prefix can hold several Pythons, and conda adds a link named python3.1.
	for _, name := range python.list(path.Join(python.prefixes[0], "lib")) {
		if strings.HasPrefix(name, "python") && libraryName().MatchString(name) && python.library != path.Base(m.Resolve(program)) {
			python.library = name
		}
	}
	return python
}

// setting returns a key's value in pyvenv.cfg.
func setting(text, key string) (value string) {
	for line := range strings.Lines(text) {
		if name, rest, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(name), key) {
			value = strings.TrimSpace(rest)
		}
	}
	return value
}

func (p interpreter) list(folder string) (names []string) {
	entries, _ := p.Files.List(folder) // Python too passes over a folder that it cannot list
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

// packageFolders follows sys.path, in which a user's own packages hide those of the installation.
func (p interpreter) packageFolders() []string {
	folders := strings.FieldsFunc(p.Getenv("PYTHONPATH"), func(r rune) bool { return r == ':' })
	for i, prefix := range p.prefixes {
		if i == len(p.prefixes)-1 && !p.isolated && p.Getenv("PYTHONNOUSERSITE") == "" {
			folders = append(folders, path.Join(cmp.Or(p.Getenv("PYTHONUSERBASE"), path.Join(p.Home, ".local")), "lib", p.library, "site-packages"))
		}
		// The forms after the first two are Debian's and Red Hat's.
		for _, form := range []string{"lib/*/site", "lib64/*/site", "local/lib/*/dist", "local/lib/*/site", "lib/python3/dist"} {
			folders = append(folders, path.Join(prefix, strings.Replace(form, "*", p.library, 1)+"-packages"))
		}
	}
	return folders
}

// versionOf reads the release of a package from the name of its metadata, which may lack it.
func (p interpreter) versionOf(name string) (version string, installed bool) {
	for _, folder := range p.packageFolders() {
		for _, entry := range p.list(folder) {
			rest, isNamed := strings.CutPrefix(entry, name)
			if !isNamed {
				continue
			}
			if match := metadataEnding().FindStringSubmatch(rest); match != nil {
				if strings.HasPrefix(match[1], "0") { // a build from a checkout without tags is 0+unknown
					return "", true
				}
				return match[1], true
			}
		}
	}
	return "", false
}
