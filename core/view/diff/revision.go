package diff

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
)

// Revised is Between for an earlier state of the same files. Lines that only went to
// another file, or whose file has another name, are then no change.
func Revised(earlier, v *view.View) []Change {
	return slices.DeleteFunc(Between(earlier, v), func(c Change) bool {
		if c.Group != api.GroupMasked {
			return c.Group == api.GroupMoved
		}
		_, before := earlier.Rules.Locate(earlier.Merged, c.Path)
		_, after := v.Rules.Locate(v.Merged, c.Path)
		return slices.EqualFunc(merge.Cursor{Node: before.Node}.Beaten(), merge.Cursor{Node: after.Node}.Beaten(), func(a, b tree.Definition) bool {
			return tree.Equal(a.Node.Written(), b.Node.Written())
		})
	})
}
