package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// Locate finds a key however a user names it: as a path in either spelling, in
// the tool's own form, or with keys that hold a dot left unquoted. If nothing
// defines it, the path is the likeliest reading and the cursor is empty.
func (v *View) Locate(key string) (tree.Path, merge.Cursor) {
	var readings []tree.Path
	if path, err := tree.ParsePath(key); err == nil {
		readings = append(readings, path, v.rejoined(path))
	}
	if v.Dialect.KeyOf != nil {
		if path := v.Dialect.KeyOf(key); path != nil {
			readings = append(readings, path)
		}
	}
	for _, reading := range readings {
		if path, c := v.Rules.Locate(v.Merged, reading); c.Node != nil || len(c.Beaten()) > 0 {
			return path, c
		}
		if null, lost := v.Deletion(reading); null != nil && len(lost) > 0 {
			return reading, merge.Cursor{}
		}
	}
	if len(readings) == 0 {
		return nil, merge.Cursor{}
	}
	return readings[len(readings)-1], merge.Cursor{}
}

// rejoined joins neighbouring steps wherever the tree has them as one key with dots.
func (v *View) rejoined(path tree.Path) tree.Path {
	const mostDots = 8
	var joined tree.Path
	for n := v.Merged; len(path) > 0; {
		count := 1
		for more := 1; more <= min(len(path), mostDots) && n.Is(tree.Map); more++ {
			if v.Rules.Entry(n, path[:more].Dotted()) != nil {
				count = more
				break
			}
		}
		step := tree.Step{Key: path[:count].Dotted()}
		n = cmp.Or(v.Rules.Entry(n, step.Key), n.Child(step))
		joined, path = append(joined, step), path[count:]
	}
	return joined
}

// NearestKeys lists a few keys whose last name is close to that of the text.
func (v *View) NearestKeys(text string) []string {
	const most = 3
	name := check.Fold(text[strings.LastIndexAny(text, ".:")+1:])
	slips := min(max(len(name)/3, 1), 3)
	// The ranks go by the number of slips, and put a key that a layer sets before a default.
	byRank := make([][]string, 2*(slips+1))
	var scratch []byte
	tree.Walk(v.Merged, func(path tree.Path, n *tree.Node) bool {
		if gap := len(n.Key) - len(name); !path[len(path)-1].InList && gap <= slips && -gap <= slips {
			scratch = appendFolded(scratch[:0], n.Key)
			rank := 2 * check.Distance(name, string(scratch), slips)
			if v.isDefault(n) {
				rank++
			}
			if rank < len(byRank) && len(byRank[rank]) < most {
				byRank[rank] = append(byRank[rank], path.String())
			}
		}
		return true
	})
	nearest := slices.Concat(byRank...)
	return nearest[:min(len(nearest), most)]
}
