// Package release holds all that depends on the version of Dask: the rules of
// its merge, its defaults, its renames, its keys and the values that they take.
package release

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

//go:generate go run ./internal/generate

// Release is one set of versions of dask, distributed and dask-jobqueue.
type Release struct {
	// Versions names the three packages.
	Versions string
	// Rules are those of dask.config.collect.
	Rules *merge.Rules
	// LayerRenames are applied by dask to each layer, and LateRenames by distributed to the merged config, in order.
	LayerRenames, LateRenames []Rename
	// DefaultFiles are in the order in which the packages are imported, and DefaultRoots are their trees.
	DefaultFiles []*tree.File
	DefaultRoots func() []*tree.Node
	// Defaults are Dask's own values. They apply in Dask whether or not a stack shows them.
	Defaults func() *tree.Node
	// Keys are all that Dask knows, now or under an old name, with the rules for their values.
	Keys func() *shape.Shape

	// leaves has the path of each known value under its dotted key without separators.
	leaves func() map[string]tree.Path
}

// Rename is a pair of dotted keys.
type Rename struct{ Old, New string }

//go:embed defaults/*.yaml
var defaultsFS embed.FS

func newRelease(versions string, layerRenames, lateRenames []Rename) *Release {
	r := &Release{Versions: versions, LayerRenames: layerRenames, LateRenames: lateRenames}
	r.Rules = &merge.Rules{Respell: OtherSpelling, MappingsWin: true}
	for _, name := range []string{"defaults/dask.yaml", "defaults/distributed.yaml", "defaults/jobqueue.yaml"} {
		text, _ := defaultsFS.ReadFile(name) // embedded
		r.DefaultFiles = append(r.DefaultFiles, &tree.File{Name: name, Text: string(text)})
	}
	r.DefaultRoots = sync.OnceValue(func() (roots []*tree.Node) {
		for _, file := range r.DefaultFiles {
			document, _ := yaml.Parse(file, python.YAML) // generated, and tested
			roots = append(roots, document.Root)
		}
		return roots
	})
	r.Defaults = sync.OnceValue(func() *tree.Node { return merge.Layers(merge.Plain, r.DefaultRoots()...) })
	r.Keys, r.leaves = sync.OnceValue(r.buildKeys), sync.OnceValue(r.indexLeaves)
	return r
}

// CurrentName follows an old dotted key through dask's chain of renames.
func (r *Release) CurrentName(dotted string) string {
	for _, moved := range r.LayerRenames {
		if moved.Old == check.Hyphenated(dotted) {
			dotted = moved.New
		}
	}
	return dotted
}

// NewName returns what one of the renames makes of a dotted key in either spelling, or "".
func NewName(renames []Rename, dotted string) string {
	dotted = check.Hyphenated(dotted)
	if i := slices.IndexFunc(renames, func(r Rename) bool { return r.Old == dotted }); i >= 0 {
		return renames[i].New
	}
	return ""
}

// Spelling is the plain merge with `-` and `_` alike, as they are in every release.
var Spelling = &merge.Rules{Respell: OtherSpelling}

// Replace is the option that merges by Spelling, so that a null or a scalar replaces a lower mapping.
const Replace = "replace"

// OtherSpelling returns a key's other spelling. It mirrors dask.config.canonical_name.
func OtherSpelling(key string) string {
	if strings.Contains(key, "_") {
		return strings.ReplaceAll(key, "_", "-")
	}
	return strings.ReplaceAll(key, "-", "_")
}

// LookUp follows a dotted key as dask.config.get does, or returns nil.
func LookUp(n *tree.Node, dotted string) *tree.Node {
	for key := range strings.SplitSeq(dotted, ".") {
		if n = Spelling.Entry(n, key); n == nil {
			break
		}
	}
	return n
}

// PathOf splits a key at every dot, as Dask does.
func PathOf(dotted string) tree.Path { return tree.Keys(strings.Split(dotted, ".")...) }

// OfferMove offers to take the entry at fault to a path, in its file's own spelling of the parents.
func OfferMove(problem *check.Problem, title string, to tree.Path, safe bool) {
	n, editor := problem.Node, problem.Editor
	problem.Target = to
	problem.Offer(title, safe, func() []edit.Edit {
		spelt, _ := Spelling.Locate(n.Root(), to)
		return editor.Move(n, spelt)
	})
}
