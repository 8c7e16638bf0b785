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
	steps := tree.Keys(slices.Concat(strings.Split(clue.Path[0], "."), clue.Path[1:])...)
	parent, known, last := keys().Find(steps[:len(steps)-1]), keys().Find(steps), steps[len(steps)-1].Key
	switch {
	case len(steps) == 2 && steps[0].Key == "jobqueue" && !isKnown(steps):
		return dialect.Neutral // a section of the user's own
	case len(steps) == 2 && parent != nil && !parent.Shape.Takes(tree.Map), len(clue.Path) == 1 && len(steps) > 1 && parent == nil:
		return dialect.Foreign
	case len(steps) > 1 && (parent == nil || parent.Shape.Keys == nil || !isKnown(steps[:1])):
		return dialect.Neutral // a part of a value
	case isKnown(steps) && known.Shape.Keys != nil && clue.Scalar:
		return dialect.Foreign
	case len(steps) == 1 && last == "jobqueue":
		return dialect.Signature
	case len(steps) > 1 && (isKnown(steps) || check.Likely(last, parent.Shape.Names()) != ""), slices.Contains(telltaleKeys, check.Hyphenated(last)):
		return dialect.Telltale
	case known == nil, len(steps) == 1 && slices.Contains(tolerated, last):
		return dialect.Foreign
	case path.Base(path.Dir(clue.File)) == "dask" || strings.HasPrefix(path.Base(clue.File), "dask."):
		return dialect.Suggestive
	case isKnown(steps) && known.Shape.Keys == nil:
		return dialect.Neutral // a word as common as `logging` or `cache`
	}
	return dialect.Known
}
