// Package release holds all that depends on the version of Dask: the rules of
// its merge, its defaults, its renames, its keys and the values that they take.
package release

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Release is one set of versions of dask, distributed and dask-jobqueue.
type Release struct {
	// Version is that of dask and distributed, and Packages names all three with theirs.
	Version, Packages string
	Reading
	// Rules are those of dask.config.collect. Where that goes lowest first, UnderRules put the defaults under its result.
	Rules, UnderRules *merge.Rules
	// LayerRenames are applied by dask as Reading says, and LateRenames by distributed to the merged config, in order.
	LayerRenames, LateRenames []Rename
	// DefaultRoots are the trees of the packages' default files, in the order in which they are imported.
	DefaultRoots func() []*tree.Node
	// Defaults are Dask's own values. They apply in Dask whether or not a stack shows them.
	Defaults func() *tree.Node
	// Keys are all that Dask knows, now or under an old name, with the rules for their values.
	Keys func() *shape.Shape

	// place is that of Version in Versions.
	place int
	// leaves has the path of each known value under its dotted key without separators.
	leaves func() map[string]tree.Path
}

// Reading holds the rules of reading that have changed. The newest release has them all.
type Reading struct {
	// NullWords and BooleanWords say that a variable may spell null, true and false in any case.
	NullWords, BooleanWords bool
	// MappingsReplace says that a mapping replaces a scalar or a list. Before, that stopped Dask.
	MappingsReplace bool
	// RenamesFiles says that dask renames the keys of files too, and not only variables.
	RenamesFiles bool
	// RenamesNull says that distributed renames a key that is null.
	RenamesNull bool
	// HighestFirst says that layers are renamed one by one and folded from the top, so that mappings always stay.
	HighestFirst bool
}

// Rename is a pair of dotted keys.
type Rename struct{ Old, New string }

// Newest is the last of the Versions.
var Newest = At(Versions[len(Versions)-1])

// At returns one of the Versions. It builds the release anew, so keep the result.
func At(version string) *Release {
	r := &Release{Version: version, place: slices.Index(Versions, version)}
	rules := linesOf("rules", r.place)
	r.Reading = Reading{
		NullWords: slices.Contains(rules, "null-words"), BooleanWords: slices.Contains(rules, "boolean-words"),
		RenamesFiles: slices.Contains(rules, "renames-files"), RenamesNull: slices.Contains(rules, "renames-null"),
		MappingsReplace: slices.Contains(rules, "mappings-replace"), HighestFirst: slices.Contains(rules, "highest-first"),
	}
	r.UnderRules = &merge.Rules{Respell: OtherSpelling, MappingsWin: true, EmptyMappingsYield: !r.MappingsReplace}
	if r.Rules = r.UnderRules; !r.HighestFirst {
		r.Rules = &merge.Rules{Respell: OtherSpelling, LowestSpelling: true, EmptyMappingsYield: !r.MappingsReplace}
	}
	r.LayerRenames, r.LateRenames = r.renames("dask renames"), r.renames("distributed renames")

	r.Packages = "dask " + version + ", distributed " + version + " and dask-jobqueue " + jobqueueVersion
	r.DefaultRoots = sync.OnceValue(func() []*tree.Node {
		return []*tree.Node{defaultsOf("dask", version, r.place), defaultsOf("distributed", version, r.place), jobqueueDefaults()}
	})
	r.Defaults = sync.OnceValue(func() *tree.Node { return merge.Layers(merge.Plain, r.DefaultRoots()...) })
	r.Keys, r.leaves = sync.OnceValue(r.buildKeys), sync.OnceValue(r.indexLeaves)
	return r
}

func (r *Release) renames(section string) (renames []Rename) {
	for _, line := range linesOf(section, r.place) {
		old, current, _ := strings.Cut(line, " ")
		renames = append(renames, Rename{check.Hyphenated(old), current})
	}
	return renames
}

// RenamedVariable returns what dask.config.set makes of a dotted key, or "". A release
// that renames no files needs the very spelling of its table, which not every variable can have.
func (r *Release) RenamedVariable(dotted string) string {
	renamed := NewName(r.LayerRenames, dotted)
	if renamed == "" || r.RenamesFiles || slices.Contains(linesOf("dask renames", r.place), dotted+" "+renamed) {
		return renamed
	}
	return ""
}

// Interpret reads a variable's value.
func (r *Release) Interpret(text string) (*tree.Node, error) {
	value, err := python.Interpret(text)
	isUnknownWord := value.Is(tree.Null) && !r.NullWords || value.Is(tree.Bool) && !r.BooleanWords
	if isUnknownWord && !strings.Contains(text, "None") && !strings.Contains(text, "True") && !strings.Contains(text, "False") {
		return &tree.Node{Kind: tree.String, Text: text}, nil
	}
	return value, err
}

// GivesWay reports whether a default mapping takes the place of a value that is none.
func (r *Release) GivesWay(value *tree.Node) bool {
	return r.MappingsReplace || value.Kind == tree.Null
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
		return check.Hyphenated(key)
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
