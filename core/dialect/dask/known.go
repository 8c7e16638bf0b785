package dask

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// The keys that the packages' default files do not tell of. A * is each built-in jobqueue section.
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
		"annotations", "logging", "distributed.logging", "distributed.nanny.pre-spawn-environ",
		"distributed.scheduler.dashboard.bokeh-application", "distributed.scheduler.default-task-durations",
		"awkward", "cloudprovider", "coiled", "ctl", "distributed-ucxx", "gateway", "jobqueue-features",
		"kubernetes", "labextension", "sql", "yarn",
	}
	// tolerated are no faults, but nobody should be led to them. Dask's own variables leave the first three behind.
	tolerated = []string{"config", "root_config", inheritKey, "distributed.scheduler.pickle", "distributed.ucx", "distributed.comm.ucx"}
	// removed were read only by older versions.
	removed = []string{"fuse-subgraphs", "optimization.fuse.subgraphs", "distributed.comm.tcp"}
)

//go:embed defaults/*.yaml
var defaultsFS embed.FS

// defaultFiles are in the order in which the packages are imported.
var defaultFiles = sync.OnceValue(func() []*tree.File {
	var files []*tree.File
	for _, name := range []string{"defaults/dask.yaml", "defaults/distributed.yaml", "defaults/jobqueue.yaml"} {
		text, _ := defaultsFS.ReadFile(name) // embedded
		files = append(files, &tree.File{Name: name, Text: string(text)})
	}
	return files
})

var defaultRoots = sync.OnceValue(func() []*tree.Node {
	var roots []*tree.Node
	for _, file := range defaultFiles() {
		document, _ := yaml.Parse(file, Syntax) // generated, and tested
		roots = append(roots, document.Root)
	}
	return roots
})

// defaults are Dask's own values. They apply in Dask whether or not a stack shows them.
var defaults = sync.OnceValue(func() *tree.Node { return merge.Layers(merge.Plain, defaultRoots()...) })

func builtInSections() []*tree.Node { return defaults().Get("jobqueue").Children }

func inEachSection(patterns []string) []string {
	var keys []string
	for _, pattern := range patterns {
		if !strings.Contains(pattern, "*") {
			keys = append(keys, pattern)
			continue
		}
		for _, section := range builtInSections() {
			keys = append(keys, strings.Replace(pattern, "*", section.Key, 1))
		}
	}
	return keys
}

func pathOf(dotted string) tree.Path { return tree.Keys(strings.Split(dotted, ".")...) }

//go:embed about.txt
var aboutText string

// keys are all that Dask knows, now or under an old name.
var keys = sync.OnceValue(func() *shape.Shape {
	root := shape.Of(defaults())
	for _, dotted := range inEachSection(withoutDefault) {
		addKey(root, dotted, shape.Of(nil), false)
	}
	for _, dotted := range freeForm {
		addKey(root, dotted, openMapping(), false)
	}
	for line := range strings.Lines(aboutText) {
		pattern, about, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for _, dotted := range inEachSection([]string{pattern}) {
			if key := root.Find(pathOf(dotted)); key != nil && key.About == "" {
				key.About = about
			}
		}
	}
	for _, r := range slices.Concat(layerRenames, lateRenames) {
		addKey(root, r.old, shape.Anything, true)
	}
	for _, dotted := range tolerated {
		addKey(root, dotted, shape.Anything, true)
	}
	allowNamedSections(root)
	return root
})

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
func allowNamedSections(root *shape.Shape) {
	jobqueue, named := root.Named("jobqueue").Shape, openMapping()
	// Where several sections would do as a suggestion, the first is taken: let it be the most used.
	slurm := slices.Index(jobqueue.Keys, jobqueue.Named("slurm"))
	jobqueue.Keys = slices.Concat(jobqueue.Keys[slurm:slurm+1], jobqueue.Keys[:slurm], jobqueue.Keys[slurm+1:])
	for _, section := range jobqueue.Keys {
		for _, r := range oldJobKeys(section.Name) {
			addKey(section.Shape, r.old, shape.Anything, true)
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

// isKnown reports whether a path is that of a current key, or of an old one that still has a default.
func isKnown(path tree.Path) bool {
	key := keys().Find(path)
	return key != nil && (!key.Hidden || key.Default != nil)
}

func about(path tree.Path) string {
	if key := keys().Find(path); key != nil {
		return key.About
	}
	return ""
}

var tool = &shape.Tool{Syntax: Syntax, Rules: mappingsWin, Unread: "Dask never reads it.", Strict: true, SureOfPlaces: true}

// UnknownKeys reports the keys of a layer that Dask never reads.
func UnknownKeys(root *tree.Node) []check.Problem { return tool.Check(root, keys()) }
