package core

import (
	"cmp"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// evidence is what the keys of some files say about one dialect.
type evidence struct {
	// weight adds up the keys that speak for it, and foreign counts those against it.
	weight, foreign int
	// best is the most telling key, which stands in file at offset.
	best   dialect.Likeness
	file   *tree.File
	offset int
}

func (e *evidence) add(other evidence) {
	e.weight, e.foreign = e.weight+other.weight, e.foreign+other.foreign
	if other.best > e.best {
		e.best, e.file, e.offset = other.best, other.file, other.offset
	}
}

func (e evidence) margin() int { return e.weight - e.foreign }

// weigh returns a file's evidence for each of Dialects.
func weigh(file *tree.File) []evidence {
	all := make([]evidence, len(Dialects))
	// foreignAt has the depth of the foreign key that each dialect is below, or 0.
	foreignAt := make([]int, len(Dialects))
	for offset, clue := range clues(file) {
		for i, d := range Dialects {
			if d.Recognize == nil || foreignAt[i] > 0 && len(clue.Path) > foreignAt[i] {
				continue
			}
			foreignAt[i] = 0
			if likeness := d.Recognize(clue); likeness == dialect.Foreign {
				all[i].foreign, foreignAt[i] = all[i].foreign+1, len(clue.Path)
			} else {
				all[i].add(evidence{weight: int(likeness), best: likeness, file: file, offset: offset})
			}
		}
	}
	return all
}

// guess is the dialect that files look most like. Its dialect is nil if none is likely.
type guess struct {
	evidence
	dialect *dialect.Dialect
	sure    bool
}

// rank finds the dialect whose keys most outweigh those foreign to it. The guess is sure
// if that has a tell-tale key, twice the weight of the foreign ones, and no equal.
func rank(files [][]evidence) guess {
	ranked := make([]guess, len(Dialects))
	for i, d := range Dialects {
		ranked[i].dialect = d
		for _, file := range files {
			ranked[i].add(file[i])
		}
	}
	slices.SortStableFunc(ranked, func(a, b guess) int { return cmp.Compare(b.margin(), a.margin()) })
	first := ranked[0]
	if first.weight < int(dialect.Suggestive) || first.margin() <= 0 || first.best < dialect.Suggestive && first.margin() < int(dialect.Telltale) {
		return guess{}
	}
	first.sure = first.best >= dialect.Telltale && first.weight >= 2*first.foreign && first.margin() > ranked[1].margin()
	return first
}

// guess ranks the dialects by the users' YAML layers. A text is weighed once.
func (e *Engine) guess(layers []dialect.Layer) guess {
	var files [][]evidence
	for _, layer := range layers {
		if layer.IsYAML() && (layer.Origin == api.FromFile || layer.Origin == api.FromTemplate) {
			entry := e.cache.entry(layer, 0)
			if entry.evidence == nil {
				entry.evidence = weigh(entry.file)
			}
			files = append(files, entry.evidence)
		}
	}
	return rank(files)
}

// warning says that the result follows other rules than the likely tool's.
func (g guess) warning() check.Problem {
	return check.Problem{
		Severity: check.Warning, Code: check.UnsureDialect, File: g.file, At: g.file.Pos(g.offset), Suggestion: g.dialect.Name,
		Title: "This may be " + g.dialect.Title + " config", Label: "which tool?",
		Detail: "The keys are not enough to tell, so it is read as " + Dialects[0].Title + " and nothing is fixed unasked. Choose the dialect: `" +
			g.dialect.Name + "` for that tool's rules and checks, or `" + Dialects[0].Name + "`.",
	}
}

// withoutSafeFixes makes every fix a suggestion, as an edit under the wrong rules could do harm.
func withoutSafeFixes(problems []check.Problem) {
	for i := range problems {
		if offered := problems[i].Fixes; offered != nil {
			problems[i].Fixes = func() []check.Fix {
				fixes := slices.Clone(offered())
				for j := range fixes {
					fixes[j].Safe = false
				}
				return fixes
			}
		}
	}
}
