package env

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

// AccountVariable is the one variable without the prefix whose value dask-jobqueue reads.
const AccountVariable = "PBS_ACCOUNT"

// Variables answers for the variables that are no config. It reads the layers when it is first asked.
type Variables struct{ files func() []envFile }

// VariablesOf returns those of a result's environments.
func VariablesOf(r *dialect.Result) *Variables {
	return &Variables{sync.OnceValue(func() (files []envFile) {
		for _, layer := range r.Layers {
			if IsLayer(layer) && layer.Loaded != nil && layer.Loaded.Root != nil {
				files = append(files, scanEnv(layer.File))
			}
		}
		return files
	})}
}

// Get returns a variable's value as an entry of the file that sets it, or nil.
func (all *Variables) Get(name string) *tree.Node {
	for _, e := range slices.Backward(all.files()) {
		if v := e.last(name); v != nil {
			return &tree.Node{Key: name, Text: v.value, File: e.file, At: e.file.Pos(v.nameAt), ValueAt: e.file.Pos(v.nameAt + len(name) + 1)}
		}
	}
	return nil
}

// Lacks reports whether a variable is surely not set.
func (all *Variables) Lacks(name string) bool {
	return all.Get(name) == nil && slices.ContainsFunc(all.files(), func(e envFile) bool { return e.lacks(name) })
}

func (e envFile) last(name string) *variable {
	for i, v := range slices.Backward(e.variables) {
		if v.name == name && v.isPassed() {
			return &e.variables[i]
		}
	}
	return nil
}

// cutDown starts the value of PATH in an environment that was whole before it was reduced.
// The names that follow were not set. Of any other name, such a file no longer tells.
const cutDown = "cut-down,without:"

// lacks reports whether the file is a whole environment that has no such variable.
// One is whole if it has PATH, unless it is a script that adds to what it inherits.
func (e envFile) lacks(name string) bool {
	path := e.last("PATH")
	if path == nil || path.computed || strings.HasPrefix(e.file.Line(1), "#!") || e.last(name) != nil {
		return false
	}
	names, isCut := strings.CutPrefix(strings.TrimSpace(path.value), cutDown)
	return !isCut || slices.Contains(strings.Split(names, ","), name)
}

// Link is the key of the template from which distributed makes the dashboard's address.
const Link = "distributed.dashboard.link"

var linkField = regexp.MustCompile(`\{\{|\{([A-Za-z_]\w*)[}!:.\[]`)

// LinkNames returns the names that distributed fills from the environment in a link, which may be nil.
func LinkNames(link *tree.Node) (names []string) {
	if !link.Is(tree.String) {
		return nil
	}
	for _, field := range linkField.FindAllStringSubmatch(link.Text, -1) {
		if !slices.Contains([]string{"", "scheme", "host", "port"}, field[1]) {
			names = append(names, field[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// linkNames returns the LinkNames of the result and of each layer, as the reader may switch the winner off.
func linkNames(r *dialect.Result) map[string]bool {
	names := map[string]bool{}
	if r == nil {
		return names
	}
	roots := []*tree.Node{r.Merged}
	for _, layer := range r.Layers {
		if layer.Loaded != nil {
			roots = append(roots, layer.Loaded.Root)
		}
	}
	for _, root := range roots {
		for _, name := range LinkNames(release.LookUp(root, Link)) {
			names[name] = true
		}
	}
	return names
}

// pathRemnant returns what a reduced file keeps of PATH, so that it still tells which of the names are not set.
func (e envFile) pathRemnant(names map[string]bool) string {
	var absent []string
	for name := range names {
		if e.lacks(name) {
			absent = append(absent, name)
		}
	}
	if absent == nil && !names["PATH"] {
		return ""
	}
	slices.Sort(absent)
	return "PATH=" + cutDown + strings.Join(absent, ",")
}
