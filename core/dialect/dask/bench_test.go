package dask

import (
	"testing"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

// BenchmarkKeyPress is what the dialect adds to each edit.
func BenchmarkKeyPress(b *testing.B) {
	result := &dialect.Result{Stack: &stack.Stack{}, Merged: newest.Defaults(), Memo: new(any)}
	for b.Loop() {
		Dialect.Finish(result)
		Dialect.Check(result)
	}
}
