package release

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// jobqueueKeys are those below `jobqueue`. All releases share them.
var jobqueueKeys = sync.OnceValue(func() *shape.Shape {
	root := shape.Of(jobqueueDefaults())
	jobqueue := root.Named("jobqueue").Shape
	// Where several sections would do as a suggestion, the first is taken: let it be the most used.
	slurm := slices.Index(jobqueue.Keys, jobqueue.Named("slurm"))
	jobqueue.Keys = slices.Concat(jobqueue.Keys[slurm:slurm+1], jobqueue.Keys[:slurm], jobqueue.Keys[slurm+1:])
	for _, section := range jobqueue.Keys {
		addKey(section.Shape, "job-script-epilogue", shape.Of(nil), false) // a later dask-jobqueue reads it
	}
	describe(root)

	// A section with a name of the user's own takes the keys of any built-in one.
	named := openMapping()
	for _, section := range jobqueue.Keys {
		for _, moved := range OldJobKeys(section.Name) {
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
	addValueRules(root, jobqueueRules)
	return jobqueue
})

// isNamedSection tells a section with a name of its own from a misspelt one, and from a key at the wrong depth.
func isNamedSection(root *shape.Shape, entry *tree.Node) bool {
	jobqueue := jobqueueKeys()
	first, _, _ := strings.Cut(entry.Key, ".")
	isMisspelt := slices.ContainsFunc(jobqueue.Keys, func(section *shape.Key) bool {
		isNumbered := strings.TrimRight(entry.Key, "0123456789") == section.Name
		return !isNumbered && (strings.EqualFold(first, section.Name) || check.Distance(entry.Key, section.Name, 1) <= 1)
	})
	if isMisspelt || entry.Kind != tree.Map && entry.Kind != tree.Null {
		return false
	}
	named := jobqueue.Free.Shape
	sectionKey, topKey := named.Alike(entry.Key), root.Alike(entry.Key)
	if named.Fit(entry) > 0 {
		return sectionKey == nil || sectionKey.Shape.Takes(tree.String)
	}
	return sectionKey == nil && (topKey == nil || topKey.Shape.Fit(entry) == 0)
}
