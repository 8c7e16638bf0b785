package release

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// The keys that the packages' default files do not tell of.
var (
	// withoutDefault are read by the packages' code.
	withoutDefault = []string{
		"array_optimize", "array_plugins", "bag_optimize", "cache", "chunksize", "client-name",
		"collection_annotations", "dask-expr-no-serialize", "delayed_optimize", "delayed_pure", "func_dumps",
		"func_loads", "get", "ignore-deprecated", "logging-file-config", "multiprocessing.context",
		"multiprocessing.initializer", "num_workers", "pool", "rerun_exceptions_locally", "scheduler",
		"scheduler-address", "split_every", "distributed.logging-file-config",
		"distributed.nanny.blocked-handlers",
	}
	// freeForm mappings take any key. The last ones belong to other packages.
	freeForm = []string{
		"annotations", "logging", "distributed.logging", "distributed.nanny.environ", "distributed.nanny.pre-spawn-environ",
		"distributed.scheduler.dashboard.bokeh-application", "distributed.scheduler.default-task-durations",
		"awkward", "cloudprovider", "coiled", "ctl", "distributed-ucxx", "jobqueue-features",
		"kubernetes", "sql", "yarn",
	}
	// tolerated are no faults, but nobody should be led to them. Dask's own variables leave the first three behind.
	tolerated = []string{"config", "root_config", InheritKey, "distributed.scheduler.pickle", "distributed.ucx", "distributed.comm.ucx"}
)

// InheritKey is what Dask makes of the variable in which it passes its config on.
const InheritKey = "internal_inherit_config"

//go:embed about.txt
var aboutText string

func (r *Release) buildKeys() *shape.Shape {
	// The keys of dask-jobqueue are the same in every release, so a stand-in keeps their place until the rest is done.
	defaults := r.Defaults()
	root := shape.Of(defaults.WithChildren(slices.DeleteFunc(slices.Clone(defaults.Children), func(n *tree.Node) bool { return n.Key == "jobqueue" })))
	jobqueue := &shape.Key{Name: "jobqueue", Shape: openMapping(), Default: defaults.Get("jobqueue")}
	root.Add(jobqueue)
	for _, dotted := range withoutDefault {
		addKey(root, dotted, shape.Of(nil), false)
	}
	for _, row := range readWithoutDefault {
		if row.has(r.place) {
			addKey(root, row.text, shape.Of(nil), false)
		}
	}
	for _, dotted := range freeForm {
		if other, _ := r.OtherReader(dotted); other == "" {
			addKey(root, dotted, openMapping(), false)
		}
	}
	addCompanionKeys(root)
	for _, moved := range slices.Concat(r.LayerRenames, r.LateRenames) {
		addKey(root, moved.Old, shape.Anything, true)
	}
	for _, dotted := range tolerated {
		if r.IsTolerated(dotted) {
			addKey(root, dotted, shape.Anything, true)
		}
	}
	describe(root)
	addValueRules(root, r.valueRules)
	*jobqueue.Shape = *jobqueueKeys()
	jobqueue.Shape.IsFree = func(entry *tree.Node) bool { return isNamedSection(root, entry) }
	return root
}

// describe gives the keys their sentences.
func describe(root *shape.Shape) {
	for line := range strings.Lines(aboutText) {
		pattern, about, _ := strings.Cut(strings.TrimSpace(line), ": ")
		eachMatch(root, pattern, func(key *shape.Key) { key.About = cmp.Or(key.About, about) })
	}
}

// eachMatch visits the keys that a dotted pattern names. A * is any key, and the free name too.
func eachMatch(in *shape.Shape, pattern string, visit func(*shape.Key)) {
	name, rest, goesOn := strings.Cut(pattern, ".")
	keys := []*shape.Key{in.Alike(name)}
	if name == "*" {
		keys = append(slices.Clip(in.Keys), in.Free)
	}
	for _, key := range keys {
		if key != nil && goesOn {
			eachMatch(key.Shape, rest, visit)
		} else if key != nil {
			visit(key)
		}
	}
}

func openMapping() *shape.Shape { return shape.Of(&tree.Node{Kind: tree.Map}) }

// addKey gives a dotted key a shape, and returns it. Below a value that takes any key already, it returns nil.
func addKey(in *shape.Shape, dotted string, s *shape.Shape, hidden bool) *shape.Key {
	name, rest, goesOn := strings.Cut(dotted, ".")
	key := in.Alike(name)
	switch {
	case key == nil:
		key = &shape.Key{Name: name, Hidden: hidden}
		if in.Add(key); goesOn {
			key.Shape = openMapping()
		}
	case goesOn && key.Shape.Keys == nil:
		return nil
	}
	if goesOn {
		return addKey(key.Shape, rest, s, hidden)
	}
	key.Shape, key.Hidden = s, hidden
	return key
}

// IsKnown reports whether a path is that of a current key, or of an old one that still has a default.
func (r *Release) IsKnown(path tree.Path) bool {
	key := r.Keys().Find(path)
	return key != nil && isCurrent(key)
}

func isCurrent(key *shape.Key) bool { return !key.Hidden || key.Default != nil }

// IsTolerated reports whether a dotted key is no fault, although nothing reads it as config.
func (r *Release) IsTolerated(dotted string) bool {
	return slices.Contains(tolerated, dotted) && LookUp(r.Defaults(), dotted) == nil
}

// Tool says how Dask treats a fault in its keys. Fixes are made by the editor that editorOf gives for an entry.
func (r *Release) Tool(editorOf func(*tree.Node) check.Editor) *shape.Tool {
	return &shape.Tool{Syntax: python.YAML, Rules: r.Rules, Unread: "Dask never reads it.", Strict: true, SureOfPlaces: true, EditorOf: editorOf}
}

// KeyLike returns the known value whose dotted key differs from this one only in `-`, `_` and `.`, or nil.
func (r *Release) KeyLike(dotted string) tree.Path {
	return r.leaves()[withoutSeparators.Replace(dotted)]
}

var withoutSeparators = strings.NewReplacer("-", "", "_", "", ".", "")

func (r *Release) indexLeaves() map[string]tree.Path {
	paths := map[string]tree.Path{}
	var addBelow func(*shape.Shape, tree.Path)
	addBelow = func(in *shape.Shape, parent tree.Path) {
		for _, key := range in.Keys {
			if path := parent.With(tree.Step{Key: key.Name}); isCurrent(key) {
				if addBelow(key.Shape, path); key.Shape.Keys == nil {
					paths[withoutSeparators.Replace(path.Dotted())] = path
				}
			}
		}
	}
	addBelow(r.Keys(), nil)
	return paths
}
