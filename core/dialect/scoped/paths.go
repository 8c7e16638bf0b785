package scoped

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// pathResolver mirrors substitute_path_variables, with Stack.Vars for the machine.
type pathResolver struct {
	*Tool
	stack *stack.Stack
	files stack.FS
	root  string
}

// Target is what an include names.
type Target struct {
	// Name is the clean path, and identity the one by which the tool tells files apart.
	Name, identity   string
	Exists, IsFolder bool
	// Unknown is `~`, or the first `$name`, that has no value.
	Unknown string
}

// Resolve returns what a path in an include names. A relative one starts at root.
func (t *Tool) Resolve(s *stack.Stack, files stack.FS, root, written string) Target {
	return pathResolver{t, s, files, root}.resolve(written)
}

// resolve prefers a file that the stack holds under the name as written. While `~` or a `$name`
// is unknown, the page stores a dropped file there, and it must still be found once the name has a value.
func (r pathResolver) resolve(written string) Target {
	if strings.ContainsAny(written, "~$") {
		unknowing := pathResolver{r.Tool, &stack.Stack{}, r.files, r.root}
		if t := unknowing.expand(written); t.Unknown != "" && t.Exists && holdsText(r.stack, t.Name) {
			return t
		}
	}
	return r.expand(written)
}

// holdsText reports whether a stack itself has a file's text, or that of a file in a folder.
func holdsText(s *stack.Stack, name string) bool {
	for file, text := range s.Files {
		if text != nil && (file == name || strings.HasPrefix(file, name+"/")) {
			return true
		}
	}
	return false
}

func (r pathResolver) expand(written string) Target {
	var t Target
	written = strings.TrimSuffix(written, "/")
	// Such values are absolute for the tool, although they may be relative in a stack.
	anchored := false
	rest := written
	var expanded strings.Builder
	if home, _, _ := strings.Cut(written, "/"); strings.HasPrefix(home, "~") {
		value, known := r.value(home)
		if !known {
			value, t.Unknown = home, home
		}
		expanded.WriteString(value)
		rest, anchored = written[len(home):], true
	}
	expanded.WriteString(os.Expand(rest, func(name string) string {
		value, known := r.value(name)
		if strings.HasPrefix(written, "$"+name) || strings.HasPrefix(written, "${"+name+"}") {
			anchored = !known || r.isFolderVariable(name)
		}
		if !known {
			value = "$" + name
			if t.Unknown == "" {
				t.Unknown = value
			}
		}
		return value
	}))

	t.identity = expanded.String()
	if !anchored && !path.IsAbs(t.identity) {
		t.identity = path.Join(r.root, t.identity)
	}
	t.Name = stack.Clean(t.identity)
	// The tool leaves a name that it does not know as it is, so the folder may really be called that.
	if literal := path.Join(r.root, written); t.Unknown != "" {
		if _, err := r.files.Stat(literal); err == nil {
			t.Name = literal
		}
	}
	isFolder, err := r.files.Stat(t.Name)
	t.IsFolder, t.Exists = isFolder, err == nil
	return t
}

func (r pathResolver) isFolderVariable(name string) bool {
	lower := strings.ToLower(name)
	return name == "HOME" || lower == r.Command || lower == "tempdir" || r.PathNames[lower] || r.Project.Variables[lower] != ""
}

// value returns what `~` or a variable stands for. The tool's own names take any letter case.
func (r pathResolver) value(name string) (string, bool) {
	lower := strings.ToLower(name)
	spellings := []string{name}
	_, isOwn := r.PathNames[lower]
	switch {
	case r.Project.Variables[lower] != "":
		return stack.Clean(path.Join(r.root, r.Project.Variables[lower])), true
	case isOwn, lower == r.Command, lower == "user", lower == "tempdir":
		spellings = []string{lower, name}
	case name == "~", name == "HOME":
		spellings = []string{name, "~", "HOME"}
	}
	for _, spelling := range spellings {
		for _, key := range []string{spelling, "$" + spelling} {
			if value, found := r.stack.Vars[key]; found {
				return value, true
			}
		}
	}
	if name == "~" || name == "HOME" {
		return r.above("~")
	}
	return r.above("$" + lower)
}

// above returns what a variable stands for, if a scope whose usual path starts with it lies at such a path.
func (r pathResolver) above(variable string) (string, bool) {
	for _, scope := range slices.Backward(r.Scopes) {
		for _, source := range r.stack.Sources {
			if folder, found := FolderOf(source, scope.Name); found {
				if name, value, known := scope.Implies(folder); known && name == variable {
					return value, true
				}
			}
		}
	}
	return "", false
}

// EndsIn reports whether the last parts of a path are these.
func EndsIn(name, parts string) bool { return strings.HasSuffix("/"+stack.Clean(name), "/"+parts) }
