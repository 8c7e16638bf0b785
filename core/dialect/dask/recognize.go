package dask

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

var telltaleKeys = []string{"distributed", "jobqueue-features", "labextension", "temporary-directory"}

// recognize takes any of Dask's own paths below the top level for tell-tale, slips included.
func recognize(clue dialect.Clue) dialect.Likeness {
	keys := slices.Concat(strings.Split(clue.Path[0], "."), clue.Path[1:])
	parent, last := knownAt(tree.Keys(keys[:len(keys)-1]...)), keys[len(keys)-1]
	known := mappingsWin.Entry(parent, last)
	isOld := func(r rename) bool { return r.old == hyphenated(strings.Join(keys, ".")) }
	switch {
	case len(keys) == 2 && keys[0] == "jobqueue" && known == nil:
		return dialect.Neutral // a section of the user's own
	case len(keys) == 2 && parent != nil && parent.Kind != tree.Map, len(clue.Path) == 1 && len(keys) > 1 && parent == nil:
		return dialect.Foreign
	case len(keys) > 1 && (parent == nil || parent.IsLeaf()):
		return dialect.Neutral // a part of a value
	case known.Is(tree.Map) && !known.IsLeaf() && clue.Scalar:
		return dialect.Foreign
	case len(keys) == 1 && last == "jobqueue":
		return dialect.Signature
	case len(keys) > 1 && (known != nil || isMisspeltIn(parent, last)), slices.Contains(telltaleKeys, hyphenated(last)):
		return dialect.Telltale
	case known == nil && !slices.ContainsFunc(layerRenames, isOld) && !slices.ContainsFunc(lateRenames, isOld):
		return dialect.Foreign
	case path.Base(path.Dir(clue.File)) == "dask" || strings.HasPrefix(path.Base(clue.File), "dask."):
		return dialect.Suggestive
	case known != nil && known.IsLeaf():
		return dialect.Neutral // a word as common as `logging` or `cache`
	}
	return dialect.Known
}

func isMisspeltIn(mapping *tree.Node, key string) bool {
	names := make([]string, len(mapping.Children))
	for i, child := range mapping.Children {
		names[i] = child.Key
	}
	return check.Likely(key, names) != ""
}
