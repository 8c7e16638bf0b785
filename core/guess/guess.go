// Package guess tells from the keys of some files which tool they are for.
package guess

import (
	"cmp"
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// Evidence is what the keys of some files say about one dialect.
type Evidence struct {
	// Weight adds up the keys that speak for it, and foreign counts those against it.
	weight, foreign int
	// best is the most telling key, which stands in file at offset.
	best   dialect.Likeness
	file   *tree.File
	offset int
}

func (e *Evidence) add(other Evidence) {
	e.weight, e.foreign = e.weight+other.weight, e.foreign+other.foreign
	if other.best > e.best {
		e.best, e.file, e.offset = other.best, other.file, other.offset
	}
}

// Margin is by how much the keys for the dialect outweigh those against it.
func (e Evidence) Margin() int { return e.weight - e.foreign }

// Weigh returns a file's evidence for each dialect.
func Weigh(dialects []*dialect.Dialect, file *tree.File) []Evidence {
	all := make([]Evidence, len(dialects))
	// foreignAt has the depth of the foreign key that each dialect is below, or 0.
	foreignAt := make([]int, len(dialects))
	for offset, clue := range clues(file) {
		for i, d := range dialects {
			if d.Recognize == nil || foreignAt[i] > 0 && len(clue.Path) > foreignAt[i] {
				continue
			}
			foreignAt[i] = 0
			if likeness := d.Recognize(clue); likeness < dialect.Neutral {
				all[i].foreign, foreignAt[i] = all[i].foreign-int(likeness), len(clue.Path)
			} else {
				all[i].add(Evidence{weight: int(likeness), best: likeness, file: file, offset: offset})
			}
		}
	}
	return all
}

// Total adds up what the files say about the dialect at an index.
func Total(files [][]Evidence, index int) (total Evidence) {
	for _, file := range files {
		total.add(file[index])
	}
	return total
}

// Match is the dialect that files look most like. Its Dialect is nil if none is likely.
type Match struct {
	Evidence
	Dialect *dialect.Dialect
	Sure    bool
}

// Rank finds the dialect whose keys most outweigh those foreign to it. The guess is sure
// if that has a tell-tale key, twice the weight of the foreign ones, and no equal.
func Rank(dialects []*dialect.Dialect, files [][]Evidence) Match {
	ranked := make([]Match, len(dialects))
	for i, d := range dialects {
		ranked[i] = Match{Evidence: Total(files, i), Dialect: d}
	}
	slices.SortStableFunc(ranked, func(a, b Match) int { return cmp.Compare(b.Margin(), a.Margin()) })
	first := ranked[0]
	if first.weight < int(dialect.Suggestive) || first.Margin() <= 0 || first.best < dialect.Suggestive && first.Margin() < int(dialect.Telltale) {
		return Match{}
	}
	first.Sure = first.best >= dialect.Telltale && first.weight >= 2*first.foreign && first.Margin() > ranked[1].Margin()
	return first
}

// Warning says that the result follows the fallback's rules, and not the likely tool's.
func (g Match) Warning(fallback *dialect.Dialect) check.Problem {
	return check.Problem{
		Severity: check.Warning, Code: check.UnsureDialect, File: g.file, At: g.file.Pos(g.offset), Suggestion: g.Dialect.Name,
		Title: "This may be " + g.Dialect.Title + " config", Label: "which tool?",
		Detail: "The keys are not enough to tell, so it is read as " + fallback.Title + " and nothing is fixed unasked. Choose the dialect: `" +
			g.Dialect.Name + "` for that tool's rules and checks, or `" + fallback.Name + "`.",
	}
}
