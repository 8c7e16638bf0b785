package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/stack"
)

func TestAnEditDoesNotReduceAnEnvironmentAgain(t *testing.T) {
	engine, s := New(), stackOf("dask", "site", "a: 1\n")
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Env, Value: "job.env"})
	var variables strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&variables, "export DASK_LABEXTENSION__KEY%d=1\n", i)
	}
	s.SetText("job.env", variables.String())
	engine.Resolve(s).kept()
	s.SetText("site", "a: 2\n")
	r := engine.Resolve(s)
	if allocations := testing.AllocsPerRun(1, func() { r.kept() }); allocations > 100 {
		t.Errorf("%v allocations for 1,000 variables that have not changed", allocations)
	}
}
