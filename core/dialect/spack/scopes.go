package spack

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/dialect/spack/sections"
	"github.com/confblame/confblame/core/stack"
)

const spackScope = "spack"

var scopeTable = []api.Scope{
	{Name: scoped.Defaults, Title: "Defaults", Where: "$spack/etc/spack/defaults/"},
	{Name: scoped.System, Title: "System", Where: "/etc/spack/", Movable: true},
	{Name: scoped.Site, Title: "Site", Where: "$spack/etc/spack/site/", Movable: true},
	{Name: scoped.User, Title: "User", Where: "~/.spack/", Movable: true},
	{Name: spackScope, Title: "Spack", Where: "$spack/etc/spack/", Movable: true},
	{Name: scoped.Includes, Title: "Includes", Where: "include: in spack.yaml"},
	{Name: sections.Environment.FileScope, Title: "Environment", Where: "spack.yaml", Movable: true},
	{Name: scoped.Custom, Title: "Custom", Where: "spack -C DIR", Movable: true},
	{Name: scoped.CommandLine, Title: "Command line", Where: "spack -c SECTION:KEY:VALUE"},
}

// stockScope is an entry of the `include.yaml` that the spack scope comes with.
type stockScope struct {
	name, path string
	// variable replaces the path. The scopes that have one are those that disableLocal turns off.
	variable string
}

var stockScopes = []stockScope{
	{scoped.User, "~/.spack", "SPACK_USER_CONFIG_PATH"},
	{scoped.Site, "$spack/etc/spack/site", ""},
	{scoped.System, "/etc/spack", "SPACK_SYSTEM_CONFIG_PATH"},
}

// platforms name the sub-folders that Spack read on top of each scope before 1.0.
var platforms = []string{"linux", "darwin", "windows", "freebsd", "cray"}

const disableLocal = "SPACK_DISABLE_LOCAL_CONFIG"

// scope is a folder of section files, or one file of sections. Its layer is Skipped if Spack does not read it.
type scope struct {
	dialect.Layer
	isFile bool
	// name is what other includes know it by, if anything.
	name string
	// warns says that the user should hear of its being skipped.
	warns bool
}

// walker lists the scopes highest first, the order in which a name or an `include::` shuts others out.
type walker struct {
	*scoped.Planner
	scopes []scope
	// names has the path of the scope that holds each name.
	names map[string]string
	// open are the paths of the scopes whose includes are being listed.
	open []string
	// overrider is the file with the highest `include::`. Once its includes are listed, dropper takes its name.
	overrider, dropper string
	// vars are the stack's, with those that Spack sets itself.
	vars *stack.Stack
	// visited has the sources that have found their place.
	visited map[int]bool
	// entries counts the includes, since a few files can name each other very many times.
	entries int
}

// addScopes follows spack.config.create and spack.main.
func addScopes(p *scoped.Planner) {
	w := &walker{Planner: p, names: map[string]string{}, vars: withOwnVars(p.Stack), visited: map[int]bool{}}
	environment := p.Project.Active(p.Stack)
	if environment >= 0 {
		w.vars.SetVar("env", p.Stack.Sources[environment].Value)
	}
	for i, source := range slices.Backward(p.Stack.Sources) {
		if source.Kind == stack.ConfigScope || source.Kind == stack.Config {
			w.visit(w.customScope(i))
		}
	}
	// The lower scopes, and the environment's own includes, are read before it is active.
	delete(w.vars.Vars, "env")
	if environment >= 0 {
		w.visit(scope{Layer: p.ProjectFile(environment), isFile: true})
	}
	w.visitInstalled()
	w.dropper = ""
	w.visitGiven(scoped.Defaults, "")

	for _, s := range slices.Backward(w.scopes) {
		w.add(s, environment)
	}
}

// withOwnVars returns a copy of a stack with a default for the platform, and both names of the facts that have two.
func withOwnVars(s *stack.Stack) *stack.Stack {
	own := &stack.Stack{Sources: s.Sources, Files: s.Files, Vars: map[string]string{"platform": "linux", "spack_short_version": version}}
	for name, value := range s.Vars {
		own.Vars[strings.TrimPrefix(name, "$")] = value
	}
	for _, names := range [][]string{{"os", "operating_system"}, {"arch", "architecture", "arch_str"}} {
		if i := slices.IndexFunc(names, func(name string) bool { return own.Vars[name] != "" }); i >= 0 {
			for _, name := range names {
				own.Vars[name] = own.Vars[names[i]]
			}
		}
	}
	return own
}

// customScope reads a `-C` folder or a config source. Of a folder that holds an environment, only its file counts.
func (w *walker) customScope(source int) scope {
	s := scope{Layer: w.LayerFor(source, scoped.Custom, w.Stack.Sources[source].Value)}
	if file := scoped.In(s.Layer, w.Project.File); w.exists(file.Name) {
		s.Layer, s.isFile = file, true
		s.Format = w.Formats.Project
	} else if w.Stack.Sources[source].Kind == stack.Config && !w.IsFolder(s.Name) {
		s.isFile, s.Fixed, s.Format = true, "", w.Formats.Loose
	}
	return s
}

func (w *walker) exists(name string) bool { return stack.Exists(w.Files, name) }

// visitInstalled lists the spack scope and those that it includes: the stock ones, unless it has a list of its own.
func (w *walker) visitInstalled() {
	first := len(w.scopes)
	w.visitGiven(spackScope, "")
	lister := ""
	for _, s := range w.scopes[first:] {
		if file := scoped.In(s.Layer, includeFile); s.name == spackScope && !w.IsOff(file) && w.exists(file.Name) {
			lister = file.Name
		}
	}
	_, isDisabled := w.vars.Vars[disableLocal]
	for _, stock := range stockScopes {
		switch folder := w.vars.Vars[stock.variable]; {
		case isDisabled && stock.variable != "":
			w.visitGiven(stock.name, check.AsCode(disableLocal)+" turns this scope off.")
		case lister != "":
			from := len(w.scopes)
			w.visitGiven(stock.name, check.AsCode(lister)+" takes the place of the stock list of scopes, and does not include this one.")
			for i := range w.scopes[from:] {
				w.scopes[from+i].warns = w.dropper == ""
			}
		case !w.visitGiven(stock.name, "") && stock.variable != "" && folder != "" && w.IsFolder(folder) && len(w.Stack.Sources) > 0:
			w.visit(scope{Layer: w.LayerFor(0, stock.name, folder), name: stock.name})
		}
	}
}

// visitGiven lists the folders that sources give a scope and that have no place yet, and reports whether it has any.
func (w *walker) visitGiven(name, skipped string) (given bool) {
	// Several folders make up one scope, so they do not take its name from each other.
	holder := w.names[name]
	for i, source := range slices.Backward(w.Stack.Sources) {
		folder, found := scoped.FolderOf(source, name)
		if given = given || found; found && !w.visited[i] {
			s := scope{Layer: w.LayerFor(i, name, folder), name: name}
			s.Skipped, w.visited[i], w.names[name] = skipped, true, holder
			w.visit(s)
		}
	}
	return given
}

// visit lists a scope, and then what it includes.
func (w *walker) visit(s scope) {
	if w.dropper != "" {
		s.Skipped = "The `include::` in " + check.AsCode(w.dropper) + " drops every lower scope."
	}
	isRead := s.Skipped == ""
	if holder := w.names[s.name]; isRead && holder != "" {
		// Its includes have names of their own, and stay.
		s.Skipped = "The name " + check.AsCode(s.name) + " passes to " + check.AsCode(holder) + ", which removes this scope."
	} else if isRead && s.name != "" && !w.IsOff(s.Layer) {
		w.names[s.name] = s.Name
	}
	if w.scopes = append(w.scopes, s); isRead {
		w.visitIncludes(s)
	}
}

// add puts the layers of a scope in the plan.
func (w *walker) add(s scope, environment int) {
	switch {
	case s.Skipped != "":
		w.addSkipped(s)
	case s.Missing:
		w.Add(s.Layer)
	case !s.isFile:
		w.AddFolder(s.Layer)
		for _, platform := range platforms {
			if folder := scoped.In(s.Layer, platform); !w.Named[stack.Clean(folder.Name)] && s.Scope != scoped.Defaults {
				w.SkipSectionFiles(folder, "Since 1.0, Spack reads a platform folder only if `include.yaml` lists it, as `${platform}`.")
			}
		}
	case s.Format == w.Formats.Loose:
		w.AddFileOrTemplate(s.Layer)
	case s.Format == w.Formats.Included:
		w.AddFile(s.Layer)
	default:
		if s.Source == environment {
			w.AddProjectFile(environment)
		} else {
			w.AddFile(s.Layer)
		}
		if s.Name = path.Dir(s.Name); !w.Named[stack.Clean(s.Name)] {
			w.SkipSectionFiles(s.Layer, "Spack reads a file beside `spack.yaml` only if `include` lists it.")
		}
	}
}

// addSkipped lists the files of a scope that Spack does not read.
func (w *walker) addSkipped(s scope) {
	entries, _ := w.Files.List(s.Name) // a file has none
	entries = slices.DeleteFunc(entries, func(entry stack.Entry) bool { return w.SectionOfFile(entry.Name) == "" })
	for _, entry := range entries {
		w.Skip(scoped.In(s.Layer, entry.Name), s.Skipped, s.warns)
	}
	if len(entries) == 0 {
		w.Skip(s.Layer, s.Skipped, false)
	}
}
