package ramble_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

// BenchmarkKeyPress edits a small top layer above many variables, or many experiments.
func BenchmarkKeyPress(b *testing.B) {
	for _, size := range []struct{ variables, experiments int }{{100, 10}, {100_000, 10}, {100, 1000}, {100, 10_000}} {
		var variables, experiments strings.Builder
		for i := range size.variables {
			fmt.Fprintf(&variables, "\n  v%d: %d", i, i)
		}
		for i := range size.experiments {
			fmt.Fprintf(&experiments, "\n            e%d: {variables: {v%d: [1, 2]}, matrix: [v%[2]d]}", i, i%size.variables)
		}
		for _, chosen := range []string{"", "a.w.e"} {
			b.Run(fmt.Sprintf("%+v/%s", size, chosen), func(b *testing.B) {
				s := stackOf("site/variables.yaml=variables:"+variables.String(), inExperiment("", "{}"+experiments.String()), "user/variables.yaml=", "-e "+chosen)
				engine, presses := core.New(), 0
				press := func() {
					presses++
					s.SetText("user/variables.yaml", fmt.Sprint("variables: {v1: ", presses, "}"))
					reply := engine.Answer(api.Request{Stack: s, Summary: true, Rows: &api.RowsQuery{Window: api.Window{Count: 50}}})
					if reply.Summary.Errors > 0 {
						b.Fatal(problemsOf(s))
					}
				}
				for press(); b.Loop(); {
					press()
				}
			})
		}
	}
}

// BenchmarkKeyPressInSweep edits the workspace file with the last of 10,000 printed names chosen.
func BenchmarkKeyPressInSweep(b *testing.B) {
	for _, edited := range []string{"other", "named"} {
		b.Run(edited, func(b *testing.B) {
			engine := core.New()
			for presses := 0; b.Loop(); presses++ {
				values := map[string]int{edited: presses}
				s := sweep("e{a}_{b}_{named}", fmt.Sprintf("variables: {a: range(100), b: range(100), named: %d, other: %d}, matrix: [a, b]", values["named"], values["other"]))
				s.SetOption("experiment", fmt.Sprint("hostname.serial.e99_99_", values["named"]))
				if engine.Answer(api.Request{Stack: s, Summary: true}).Summary.Errors > 0 {
					b.Fatal(problemsOf(s))
				}
			}
		})
	}
}
