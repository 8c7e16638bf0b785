package view

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// Deletion returns the null that deleted a key, or a mapping above it, and the
// definitions of the key that went with it. The null is nil if there is none.
func (v *View) Deletion(path tree.Path) (null *tree.Node, lost []tree.Definition) {
	for c, depth := (merge.Cursor{Node: v.Deleted}), 0; depth < len(path); depth++ {
		if c = c.Inside().Step(path[depth]); c.Node.Is(tree.Null) {
			null = c.Node
		}
		lost = c.Beaten()
	}
	return null, lost
}

// addDeletion tells the history of a key that a null deleted, and reports whether one did.
func (h historian) addDeletion() bool {
	null, lost := h.Deletion(h.path)
	if null == nil || len(lost) == 0 {
		return false
	}
	h.why.Rule = "It is not in the result: the null in `" + null.File.Name + "` deletes `" + null.Key + "`."
	h.why.Definitions = append(h.why.Definitions, h.describe(null, verdict{fate: api.FateInEffect, alone: "deletes `" + null.Key + "`"}))
	for _, d := range lost {
		h.why.Definitions = append(h.why.Definitions, h.definition(d))
	}
	return true
}
