package view_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

var everything = api.Window{Count: 1 << 30}

// resolve takes names and texts in turn, lowest first. The tool's defaults are on.
func resolve(dialect string, files ...string) *core.Result {
	s := &stack.Stack{Dialect: dialect, Defaults: new(true)}
	for i := 0; i < len(files); i += 2 {
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: files[i]})
		s.SetText(files[i], files[i+1])
	}
	return core.Resolve(s)
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
