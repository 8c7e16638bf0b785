package dask

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// telltalePaths are Dask's although they stand at the top level, or below a key that takes any other.
var telltalePaths = []string{
	"distributed", "jobqueue-features", "labextension", "temporary-directory", "logging.distributed",
	"gateway.proxy-address", "gateway.public-address", "kubernetes.worker-template", "kubernetes.worker-template-path",
}

// recognize takes any of Dask's own paths below the top level for tell-tale, slips included.
func (d *follower) recognize(clue dialect.Clue) dialect.Likeness {
	steps := d.withParentsCorrected(release.PathOf(strings.Join(clue.Path, ".")))
	parent, known, last := d.Keys().Find(steps[:len(steps)-1]), d.Keys().Find(steps), steps[len(steps)-1].Key
	switch {
	case len(steps) == 2 && steps[0].Key == "distributed" && clue.Scalar && !d.IsKnown(steps) && !isLikelyIn(parent, last) && countNamed(parent.Shape, last) != 1:
		return dialect.Contrary // as `backend` and `enabled` are in the config of a training run
	case len(steps) == 2 && steps[0].Key == "jobqueue" && !d.IsKnown(steps):
		return dialect.Neutral // a section of the user's own
	case len(steps) == 2 && parent != nil && !parent.Shape.Takes(tree.Map), len(clue.Path) == 1 && len(steps) > 1 && parent == nil:
		return dialect.Foreign
	case slices.Contains(telltalePaths, check.Hyphenated(steps.Dotted())) && (len(steps) > 1 || !clue.Scalar || known.Shape.Keys == nil):
		return dialect.Telltale
	case len(steps) > 1 && (parent == nil || parent.Shape.Keys == nil || !d.IsKnown(steps[:1])):
		return dialect.Neutral // a part of a value
	case len(steps) > 1 && steps[0].Key == "gateway":
		return dialect.Neutral // any program's gateway has an address and a way to sign in
	case d.IsKnown(steps) && known.Shape.Keys != nil && clue.Scalar:
		return dialect.Foreign
	case len(steps) == 1 && last == "jobqueue":
		return dialect.Signature
	case len(steps) > 1 && (d.IsKnown(steps) || isLikelyIn(parent, last)):
		return dialect.Telltale
	case known == nil && len(steps) == 1 && !clue.Scalar && check.IsSlip(last, check.Likely(last, d.Keys().Names())):
		return dialect.Neutral // the keys below it will tell
	case known == nil && len(steps) > 2:
		return dialect.Neutral // two of Dask's own keys above it outweigh any number of wrong ones
	case known == nil, len(steps) == 1 && d.IsTolerated(last):
		return dialect.Foreign
	case path.Base(path.Dir(clue.File)) == "dask" || strings.HasPrefix(path.Base(clue.File), "dask."):
		return dialect.Suggestive
	case d.IsKnown(steps) && known.Shape.Keys == nil, last == "gateway":
		return dialect.Neutral // a word as common as `logging` or `cache`
	}
	return dialect.Known
}

func isLikelyIn(parent *shape.Key, name string) bool {
	return check.Likely(name, parent.Shape.Names()) != ""
}

// withParentsCorrected mends slips in all steps but the last, so that one slip does not hide the keys below it.
func (d *follower) withParentsCorrected(steps tree.Path) tree.Path {
	for i := range len(steps) - 1 {
		if parent := d.Keys().Find(steps[:i]); parent != nil && parent.Shape.Alike(steps[i].Key) == nil {
			if meant := check.Likely(steps[i].Key, parent.Shape.Names()); check.IsSlip(steps[i].Key, meant) {
				steps[i].Key = meant
			}
		}
	}
	return steps
}

// countNamed counts the keys of a name at any depth. One alone is likely to be what a misplaced key means.
func countNamed(in *shape.Shape, name string) (count int) {
	if in.Alike(name) != nil {
		count++
	}
	for _, key := range in.Keys {
		count += countNamed(key.Shape, name)
	}
	return count
}
