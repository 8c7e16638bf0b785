package spack_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// TestAgreesWithSpack compares with the Spack 1.1.0 whose root folder CONFBLAME_SPACK names, run by
// CONFBLAME_SPACK_PYTHON. CONFBLAME_SPACK_STACKS and CONFBLAME_SPACK_SEED set the number of stacks and the first.
func TestAgreesWithSpack(t *testing.T) {
	root := os.Getenv("CONFBLAME_SPACK")
	if root == "" {
		t.Skip("CONFBLAME_SPACK names no Spack")
	}
	home, count := t.TempDir(), cmp.Or(os.Getenv("CONFBLAME_SPACK_STACKS"), "100")
	// Without a repository of recipes, Spack downloads nothing.
	must(t, os.WriteFile(filepath.Join(home, "repos.yaml"), []byte("repos:: {}\n"), 0o644))
	command := exec.Command(cmp.Or(os.Getenv("CONFBLAME_SPACK_PYTHON"), "python3"), filepath.Join(root, "bin/spack"), "-C", home,
		"python", "testdata/oracle.py", cmp.Or(os.Getenv("CONFBLAME_SPACK_SEED"), "1"), count, filepath.Join(home, "stack"))
	var said bytes.Buffer
	command.Env, command.Stderr = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, &said
	out, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())

	equal, refused, differing := 0, 0, 0
	for answers := json.NewDecoder(out); answers.More(); {
		var v verdict
		must(t, answers.Decode(&v))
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
	if strconv.Itoa(equal+refused+differing) != count {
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
			if got, want := spell(ours.Get(name)), spellJSON(data); got != want && (!isNothing(got) || !isNothing(want)) {
				return fmt.Sprintf("%s is\n%s\nand in Spack\n%s", name, got, want)
			}
		}
	}
	return ""
}

func isNothing(spelt string) bool { return slices.Contains([]string{"", "{ } ", "[ ] ", `"" `}, spelt) }

// spell and spellJSON write a value so that only equal ones, with equal types and key order, are equal texts.
func spell(n *tree.Node) string {
	switch {
	case n == nil:
		return ""
	case n.Kind == tree.String, n.Kind == tree.Date: // JSON has no dates
		return strconv.Quote(n.Text) + " "
	case n.IsScalar():
		return n.Text + " "
	}
	var text strings.Builder
	for _, child := range n.Children {
		if n.Kind == tree.Map {
			text.WriteString(strconv.Quote(child.Key) + " ")
		}
		text.WriteString(spell(child))
	}
	if n.Kind == tree.Map {
		return "{ " + text.String() + "} "
	}
	return "[ " + text.String() + "] "
}

func spellJSON(data []byte) string {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var text strings.Builder
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if name, isText := token.(string); isText {
			token = strconv.Quote(name)
		}
		fmt.Fprint(&text, cmp.Or(token, any("null")), " ")
	}
	return text.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
