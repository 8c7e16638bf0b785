package main

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestAnUnknownContextPrintsNoResult(t *testing.T) {
	inFolder(t, map[string]string{"ws/configs/ramble.yaml": "ramble:\n  applications: {a: {workloads: {w: {experiments: {'e{n}': {variables: {n: [1, 2]}}}}}}}\n"})
	for _, command := range []string{"merge", "merge --json", "blame", "blame --section variables", "explain variables.n", "diff"} {
		args := append(strings.Fields(command), "--workspace", "ws", "--experiment")
		if got := confblame(append(args, "a.w.e3")...); got.stdout != "" || got.status != call.StatusErrors || !strings.Contains(got.stderr, "a.w.e2") {
			t.Errorf("%s: %+v", command, got)
		}
		if got := confblame(append(args, "a.w.e2")...); got.stdout == "" {
			t.Errorf("%s of a known name: %+v", command, got)
		}
	}
}
