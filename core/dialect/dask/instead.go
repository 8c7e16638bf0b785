package dask

import (
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// instead returns the entry that Dask takes in the place of n, which won the merge, and why.
func instead(r *dialect.Result, path tree.Path, n *tree.Node) (*tree.Node, string) {
	if len(path) == 1 && path[0].Key == "logging" {
		return lookUp(r.Merged, "distributed.logging"), "distributed reads only `distributed.logging` where that is set."
	}
	if len(path) != 3 || path[0].Key != "jobqueue" || path[2].InList {
		return nil, ""
	}
	section := jobSection{Node: r.Merged.Find(path[:2])}
	for _, renamed := range oldJobKeys(section.Key) {
		key := check.Hyphenated(n.Key)
		if key != renamed.new && (key != renamed.old || n.Kind == tree.Null) {
			continue
		}
		if used := section.inUse(renamed); used != n {
			return used, "dask-jobqueue takes the old `" + renamed.old + "` while `" + renamed.new + "` is empty, and ignores it otherwise."
		}
	}
	return nil, ""
}
