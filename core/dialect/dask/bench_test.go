package dask

import (
	"testing"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// BenchmarkDefaults is what the first check of a process pays.
func BenchmarkDefaults(b *testing.B) {
	for b.Loop() {
		for _, file := range newest.DefaultFiles {
			if _, err := yaml.Parse(&tree.File{Text: file.Text}, Syntax); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// BenchmarkKeyPress is what the dialect adds to each edit.
func BenchmarkKeyPress(b *testing.B) {
	result := &dialect.Result{Stack: &stack.Stack{}, Merged: newest.Defaults(), Memo: new(any)}
	for b.Loop() {
		Dialect.Finish(result)
		Dialect.Check(result)
	}
}
