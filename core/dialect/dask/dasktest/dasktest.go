// Package dasktest runs the installed Dasks that the live tests compare with.
package dasktest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/confblame/confblame/core/livetest"
)

// Python is the path of one that has dask, distributed and dask-jobqueue.
type Python string

// Newest returns the Python that CONFBLAME_DASK_PYTHON names, or skips the test.
func Newest(t *testing.T) Python {
	t.Helper()
	return Python(livetest.Named(t, "CONFBLAME_DASK_PYTHON"))
}

// EachRelease runs a subtest for Newest, and for each Python that CONFBLAME_DASK_OLDER_PYTHONS lists as PATH lists folders.
func EachRelease(t *testing.T, test func(t *testing.T, python Python, version string)) {
	for _, name := range append(filepath.SplitList(os.Getenv("CONFBLAME_DASK_OLDER_PYTHONS")), string(Newest(t))) {
		var version string
		Python(name).Ask(t, nil, &version, "-c", "import dask, json; print(json.dumps(dask.__version__))")
		t.Run(version, func(t *testing.T) { test(t, Python(name), version) })
	}
}

// Count is how many stacks a test generates: CONFBLAME_DASK_STACKS, or 1000.
func Count() int { return livetest.Count("CONFBLAME_DASK_STACKS", 1000) }

// Command returns a call that sees none of the user's own config.
func (p Python) Command(t *testing.T, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), string(p), arguments...)
	command.Env = livetest.Environment(t)
	return command
}

// Ask gives a call its question as JSON on standard input, and reads the JSON that it prints.
func (p Python) Ask(t *testing.T, question, answer any, arguments ...string) {
	t.Helper()
	input, err := json.Marshal(question)
	livetest.Must(t, err)
	command := p.Command(t, arguments...)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	printed, err := command.Output()
	if err = cmp.Or(err, json.Unmarshal(printed, answer)); err != nil {
		t.Fatalf("no answer from %s: %v", p, err)
	}
}
