package spack_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/livetest"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// TestAgreesWithSpack compares with the Spack 1.1.0 whose root folder CONFBLAME_SPACK names, run by
// CONFBLAME_SPACK_PYTHON. CONFBLAME_SPACK_STACKS and CONFBLAME_SPACK_SEED set the number of stacks and the first.
func TestAgreesWithSpack(t *testing.T) {
	root, scope, count := livetest.Named(t, "CONFBLAME_SPACK"), t.TempDir(), livetest.Count("CONFBLAME_SPACK_STACKS", 100)
	// Without a repository of recipes, Spack downloads nothing.
	livetest.Must(t, os.WriteFile(filepath.Join(scope, "repos.yaml"), []byte("repos:: {}\n"), 0o644))
	command := livetest.Python(t, "CONFBLAME_SPACK_PYTHON", filepath.Join(root, "bin/spack"), "-C", scope, "python", "testdata/oracle.py",
		strconv.Itoa(livetest.Count("CONFBLAME_SPACK_SEED", 1)), strconv.Itoa(count), filepath.Join(scope, "stack"))
	var said bytes.Buffer // Spack warns of many generated files
	command.Stderr = &said
	out, err := command.StdoutPipe()
	livetest.Must(t, err)
	livetest.Must(t, command.Start())

	equal, refused, differing := 0, 0, 0
	for answers := json.NewDecoder(out); answers.More(); {
		var v verdict
		livetest.Must(t, answers.Decode(&v))
		switch difference := v.difference(); {
		case difference != "":
			differing++
			t.Errorf("seed %d, %v: %s", v.Seed, v.Stack.Sources, difference)
		case v.Refused != "":
			refused++
		default:
			equal++
		}
	}
	if err := command.Wait(); err != nil {
		t.Fatal(err, said.String())
	}
	t.Logf("%d equal, %d refused by both, %d differing", equal, refused, differing)
	if equal+refused+differing != count {
		t.Errorf("Spack stopped early: %s", said.String())
	}
}

type verdict struct {
	Seed  int
	Stack struct {
		Sources []stack.Source
		Files   map[string]*string
		Vars    map[string]string
	}
	Refused        string
	Sections, HDF5 map[string]json.RawMessage
}

func (v verdict) difference() string {
	s := &stack.Stack{Dialect: "spack", Sources: v.Stack.Sources, Files: v.Stack.Files, Vars: v.Stack.Vars}
	r := core.Resolve(s)
	firstError := slices.IndexFunc(r.Problems, func(p check.Problem) bool { return p.Severity == check.Error })
	switch {
	case v.Refused != "" && firstError < 0:
		return "only Spack refuses: " + v.Refused
	case v.Refused != "":
		return ""
	case firstError >= 0:
		return fmt.Sprint("false error: ", r.Problems[firstError].Title, r.Problems[firstError].Path)
	}
	s.SetOption("package", "hdf5")
	for ours, theirs := range map[*tree.Node]map[string]json.RawMessage{r.Merged: v.Sections, core.Resolve(s).Merged.Get("packages").Get("hdf5"): v.HDF5} {
		for name, data := range theirs {
			var got string
			if section := ours.Get(name); section != nil {
				got = livetest.Spell(report.AppendJSON(nil, section))
			}
			if want := livetest.Spell(data); got != want && (!isNothing(got) || !isNothing(want)) {
				return fmt.Sprintf("%s is\n%s\nand in Spack\n%s", name, got, want)
			}
		}
	}
	return ""
}

func isNothing(spelt string) bool { return slices.Contains([]string{"", "{ } ", "[ ] ", `"" `}, spelt) }
