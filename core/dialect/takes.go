package dialect

import (
	"slices"

	"github.com/confblame/confblame/core/stack"
)

// Takes reports whether the dialect reads a kind of source.
func (d *Dialect) Takes(kind string) bool {
	return kind == stack.Config || kind == stack.Reference || kind == stack.Schema || slices.Contains(d.SourceKinds, kind)
}
