package release

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// The keys that the packages' default files do not tell of. A * is each jobqueue section.
var (
	// withoutDefault are read by the packages' code, or by a later dask-jobqueue.
	withoutDefault = []string{
		"array_optimize", "array_plugins", "bag_optimize", "cache", "chunksize", "client-name",
		"collection_annotations", "dask-expr-no-serialize", "delayed_optimize", "delayed_pure", "func_dumps",
		"func_loads", "get", "ignore-deprecated", "logging-file-config", "multiprocessing.context",
		"multiprocessing.initializer", "num_workers", "pool", "rerun_exceptions_locally", "scheduler",
		"scheduler-address", "split_every", "distributed.logging-file-config",
		"distributed.nanny.blocked-handlers", "jobqueue.*.job-script-epilogue",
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
	root := shape.Of(r.Defaults())
	for _, pattern := range withoutDefault {
		for _, dotted := range inEachSection(root, pattern) {
			addKey(root, dotted, shape.Of(nil), false)
		}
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
	for line := range strings.Lines(aboutText) {
		pattern, about, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for _, dotted := range inEachSection(root, pattern) {
			if key := root.Find(PathOf(dotted)); key != nil && key.About == "" {
				key.About = about
			}
		}
	}
	r.allowNamedSections(root)
	r.addValueRules(root)
	return root
}

// inEachSection returns the dotted keys that a pattern stands for, in the sections that root has so far.
func inEachSection(root *shape.Shape, pattern string) (keys []string) {
	if !strings.Contains(pattern, "*") {
		return []string{pattern}
	}
	jobqueue := root.Named("jobqueue").Shape
	for _, section := range append(slices.Clip(jobqueue.Keys), jobqueue.Free) {
		if section != nil {
			keys = append(keys, strings.Replace(pattern, "*", section.Name, 1))
		}
	}
	return keys
}

func openMapping() *shape.Shape { return shape.Of(&tree.Node{Kind: tree.Map}) }

// addKey gives a dotted key a shape, unless it lies below a value that takes any key already.
func addKey(in *shape.Shape, dotted string, s *shape.Shape, hidden bool) {
	name, rest, goesOn := strings.Cut(dotted, ".")
	key := in.Alike(name)
	if key == nil {
		key = &shape.Key{Name: name, Shape: openMapping(), Hidden: hidden}
		in.Add(key)
	} else if goesOn && key.Shape.Keys == nil {
		return
	}
	if goesOn {
		addKey(key.Shape, rest, s, hidden)
	} else {
		key.Shape, key.Hidden = s, hidden
	}
}

// allowNamedSections lets jobqueue hold sections with names of the user's own. They take the keys of any built-in one.
func (r *Release) allowNamedSections(root *shape.Shape) {
	jobqueue, named := root.Named("jobqueue").Shape, openMapping()
	// Where several sections would do as a suggestion, the first is taken: let it be the most used.
	slurm := slices.Index(jobqueue.Keys, jobqueue.Named("slurm"))
	jobqueue.Keys = slices.Concat(jobqueue.Keys[slurm:slurm+1], jobqueue.Keys[:slurm], jobqueue.Keys[slurm+1:])
	for _, section := range jobqueue.Keys {
		for _, moved := range r.OldJobKeys(section.Name) {
			addKey(section.Shape, moved.Old, shape.Anything, true)
		}
		for _, key := range section.Shape.Keys {
			if shared := named.Named(key.Name); shared != nil {
				shared.Hidden = shared.Hidden && key.Hidden
			} else {
				named.Add(&shape.Key{Name: key.Name, Shape: key.Shape, About: key.About, Hidden: key.Hidden})
			}
		}
	}
	jobqueue.Free = shape.Entry("<name>", named, "A section that a cluster chooses with `config_name`. It inherits no defaults, so it needs every key of its batch system.").Hide()
	// A named section must be told from a misspelt one, and from a key at the wrong depth.
	jobqueue.IsFree = func(entry *tree.Node) bool {
		first, _, _ := strings.Cut(entry.Key, ".")
		isMisspelt := slices.ContainsFunc(jobqueue.Keys, func(section *shape.Key) bool {
			isNumbered := strings.TrimRight(entry.Key, "0123456789") == section.Name
			return !isNumbered && (strings.EqualFold(first, section.Name) || check.Distance(entry.Key, section.Name, 1) <= 1)
		})
		if isMisspelt || entry.Kind != tree.Map && entry.Kind != tree.Null {
			return false
		}
		sectionKey, topKey := named.Alike(entry.Key), root.Alike(entry.Key)
		if named.Fit(entry) > 0 {
			return sectionKey == nil || sectionKey.Shape.Takes(tree.String)
		}
		return sectionKey == nil && (topKey == nil || topKey.Shape.Fit(entry) == 0)
	}
}

// IsKnown reports whether a path is that of a current key, or of an old one that still has a default.
func (r *Release) IsKnown(path tree.Path) bool {
	key := r.Keys().Find(path)
	return key != nil && (!key.Hidden || key.Default != nil)
}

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
	eachKey(r.Keys(), nil, func(path tree.Path, key *shape.Key) {
		if key.Shape.Keys == nil {
			paths[withoutSeparators.Replace(path.Dotted())] = path
		}
	})
	return paths
}

// eachKey visits the keys below a shape for which IsKnown holds.
func eachKey(s *shape.Shape, parent tree.Path, visit func(tree.Path, *shape.Key)) {
	for _, key := range s.Keys {
		if path := parent.With(tree.Step{Key: key.Name}); !key.Hidden || key.Default != nil {
			visit(path, key)
			eachKey(key.Shape, path, visit)
		}
	}
}
