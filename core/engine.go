// Package core resolves a stack of config layers: what they add up to, which
// line decided each value, and what is wrong. The CLI, the Go API, the
// WebAssembly module and the page all go through it.
package core

import (
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/view/diff"
)

// Version is the release. A release build sets it.
var Version = "dev"

// Site is the public address of the page, where links lead. A build may set it.
var Site = ""

// Engine resolves stacks and remembers its work, so that a stack that is close
// to an earlier one costs only the difference. It is not safe for concurrent use.
type Engine struct {
	// Home is the user's home folder, if it is known. No path that leaves names it.
	Home string

	cache  cache
	merger merge.Merger
	memo   view.Memo
	// checkMemo is dialect.Result.Memo.
	checkMemo any
	// trustsDialect spares the search for another dialect that the files look like.
	trustsDialect bool

	// current answers the last request, and lastGood is the latest in which every layer parsed.
	current, lastGood *Result
	baseline          *Result
	// changes are those from baseline to changesOf.
	changes   []diff.Change
	changesOf *Result
	// otherRules resolves a baseline of another release, which would undo this engine's reuse.
	otherRules *Engine
	versions   versionNotes
}

// New returns an engine that remembers nothing yet.
func New() *Engine {
	return &Engine{cache: cache{entries: map[cacheKey][]*entry{}, referenceFormats: map[*dialect.Dialect]*dialect.Format{}}}
}
