package dask

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/tree"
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
		document, _ := parse.Parse(file, Syntax) // generated, and tested
		roots = append(roots, document.Root)
	}
	return roots
})

// defaults are Dask's own values. They apply in Dask whether or not a stack shows them.
var defaults = sync.OnceValue(func() *tree.Node { return merge.Layers(merge.Plain, defaultRoots()...) })

// reference has every current key: the defaults, with a null for each other key and {} for each free-form mapping.
var reference = sync.OnceValue(func() *tree.Node {
	d := newDraft(defaults())
	add := func(kind tree.Kind, patterns []string) {
		for _, dotted := range inEachSection(patterns) {
			parents, last := splitLast(dotted)
			mapping, _ := d.open(parents, d.root)
			d.put(mapping, &tree.Node{Key: last, Kind: kind})
		}
	}
	add(tree.Null, withoutDefault)
	add(tree.Map, freeForm)

	// Where several sections would do as a suggestion, the first is taken: let it be the most used.
	jobqueue, _ := d.open([]string{"jobqueue"}, d.root)
	slurm := d.entry(jobqueue, "slurm")
	d.remove(jobqueue, slurm)
	jobqueue.Children = slices.Insert(jobqueue.Children, 0, slurm)
	return d.root
})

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

// Keys returns the keys that Dask knows. It is built on first use.
func Keys() *check.Keys { return knownKeys() }

var knownKeys = sync.OnceValue(func() *check.Keys {
	keys := check.KeysOf(reference(), Syntax.Tool)
	keys.Unmixed = true
	for _, r := range slices.Concat(layerRenames, lateRenames) {
		keys.Tolerate(pathOf(r.old))
	}
	for _, section := range builtInSections() {
		for _, r := range oldJobKeys(section.Key) {
			keys.Tolerate(tree.Keys("jobqueue", section.Key, r.old))
		}
	}
	for _, dotted := range tolerated {
		keys.Tolerate(pathOf(dotted))
	}
	keys.AllowSections("jobqueue")
	return keys
})

// anySection has the keys of all built-in jobqueue sections, without their defaults.
var anySection = sync.OnceValue(func() *tree.Node {
	all := &tree.Node{Kind: tree.Map}
	for _, section := range reference().Get("jobqueue").Children {
		for _, key := range section.Children {
			if !slices.ContainsFunc(all.Children, func(n *tree.Node) bool { return n.Key == key.Key }) {
				all.Children = append(all.Children, &tree.Node{Key: key.Key, Kind: tree.Null})
			}
		}
	}
	return all
})

// knownAt returns the reference's entry for a path, or nil.
func knownAt(path tree.Path) *tree.Node {
	n := reference()
	for i, step := range path {
		if n = mappingsWin.Entry(n, step.Key); n == nil && i == 1 && path[0].Key == "jobqueue" {
			n = anySection()
		}
	}
	return n
}

func completions(_ string, parent tree.Path) []api.Completion {
	mapping := knownAt(parent)
	if !mapping.Is(tree.Map) {
		return nil
	}
	var all []api.Completion
	for _, key := range mapping.Children {
		path := parent.With(tree.Step{Key: key.Key})
		if isOldJobKey(path) {
			continue
		}
		completion := api.Completion{Key: key.Key, About: about(path), Parent: key.Kind == tree.Map}
		if key.File != nil && !completion.Parent {
			completion.Default = Syntax.Write(key)
		}
		all = append(all, completion)
	}
	return all
}

//go:embed about.txt
var aboutText string

// descriptions are by dotted key, with * for the name of a jobqueue section.
var descriptions = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for line := range strings.Lines(aboutText) {
		key, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		all[key] = text
	}
	return all
})

func about(path tree.Path) string {
	if text := descriptions()[hyphenated(path.String())]; text != "" || len(path) < 2 || path[0].Key != "jobqueue" {
		return text
	}
	return descriptions()[hyphenated(append(tree.Keys("jobqueue", "*"), path[2:]...).String())]
}

func hyphenated(key string) string { return strings.ReplaceAll(key, "_", "-") }
