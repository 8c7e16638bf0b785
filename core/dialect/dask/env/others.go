package env

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

// AccountVariable is the one variable without the prefix whose value dask-jobqueue reads.
const AccountVariable = "PBS_ACCOUNT"

// Variables answers for the variables that are no config. It has the environments, lowest first.
type Variables []*Editor

// VariablesOf returns those of a result's environments.
func VariablesOf(r *dialect.Result) (all Variables) {
	for _, layer := range r.Layers {
		if editor := EditorOf(layer.Loaded); editor != nil && layer.Loaded.Root != nil {
			all = append(all, editor)
		}
	}
	return all
}

// Get returns a variable's value as an entry of the file that sets it, or nil.
func (all Variables) Get(name string) *tree.Node {
	for _, e := range slices.Backward(all) {
		if v, isSet := e.present().set[name]; isSet {
			return &tree.Node{Key: name, Text: v.value, File: e.file, At: e.file.Pos(v.nameAt), ValueAt: e.file.Pos(v.nameAt + len(name) + 1)}
		}
	}
	return nil
}

// UnsetIn returns the names in a dashboard link, which may be nil, that are surely not set.
func (all Variables) UnsetIn(link *tree.Node) []string {
	if all == nil {
		return nil
	}
	return slices.DeleteFunc(namesIn(link), func(name string) bool {
		return all.Get(name) != nil || !slices.ContainsFunc(all, func(e *Editor) bool { return e.present().lacks(name) })
	})
}

// presence is what one file tells of whether variables are set.
type presence struct {
	set map[string]variable
	// isWhole says that no other variable is set. Otherwise that is known only of the absent ones.
	isWhole bool
	absent  map[string]bool
}

// cutDown starts the value of PATH in an environment that was whole before it was reduced.
// The names that follow were not set. Of any other name, such a file no longer tells.
const cutDown = "cut-down,without:"

// presence takes a file with PATH for a whole environment, unless it is a script, which adds to what it inherits.
func (e envFile) presence() presence {
	p := presence{set: map[string]variable{}, absent: map[string]bool{}}
	for _, v := range e.variables {
		if v.isPassed() {
			p.set[v.name] = v
		}
	}
	path, hasPath := p.set["PATH"]
	if names, isCut := strings.CutPrefix(strings.TrimSpace(path.value), cutDown); isCut {
		for name := range strings.SplitSeq(names, ",") {
			p.absent[name] = true
		}
	} else {
		p.isWhole = hasPath && !path.computed && !strings.HasPrefix(e.file.Line(1), "#!")
	}
	return p
}

func (p presence) lacks(name string) bool {
	_, isSet := p.set[name]
	return !isSet && (p.isWhole || p.absent[name])
}

// Link is the key of the template from which distributed makes the dashboard's address.
const Link = "distributed.dashboard.link"

var linkField = lazy.Pattern(`\{\{|\{([A-Za-z_]\w*)[}!:.\[]`)

// namesIn returns the names that distributed fills from the environment in a link, which may be nil.
func namesIn(link *tree.Node) (names []string) {
	if !link.Is(tree.String) {
		return nil
	}
	for _, field := range linkField().FindAllStringSubmatch(link.Text, -1) {
		if !slices.Contains([]string{"", "scheme", "host", "port"}, field[1]) {
			names = append(names, field[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// linkNames returns the names in the link of the result and of each layer, as the reader may switch the winner off.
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
		for _, name := range namesIn(release.LookUp(root, Link)) {
			names[name] = true
		}
	}
	return names
}

// pathRemnant returns what a reduced file keeps of PATH, so that it still tells which of the names are not set.
func (p presence) pathRemnant(names map[string]bool) string {
	absent := slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool { return !p.lacks(name) })
	if len(absent) == 0 && !names["PATH"] {
		return ""
	}
	return "PATH=" + cutDown + strings.Join(absent, ",")
}
