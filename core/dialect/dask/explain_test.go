package dask_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

func explanation(s *stack.Stack, key string) dialect.Explanation {
	result := asDialect(s)
	path, _ := tree.ParsePath(key)
	path, found := merge.Plain.Locate(result.Merged, path)
	return dask.Dialect.Explain(result, path, found.Node)
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		layers    []string
		key, want string
	}{
		{[]string{"a: 1", env + "DASK_A=2"}, "a", "Set by `DASK_A`. The environment beats every file."},
		{[]string{"bandwidth: 1", env + "DASK_DISTRIBUTED__SCHEDULER__BANDWIDTH=2"}, "distributed.scheduler.bandwidth", "beats the new name in every layer"},
		{[]string{"shuffle: p2p"}, "dataframe.shuffle.method", "old name, `shuffle`"},
		{[]string{"a: {b: 1}", "a: null"}, "a", "a mapping beats a null"},
	} {
		if got := explanation(stackOf(c.layers...), c.key).Rule; !strings.Contains(got, c.want) {
			t.Errorf("%v: got %q", c.layers, got)
		}
	}
}

func TestCopies(t *testing.T) {
	s := stackOf("array: {chunk-size: '5'}\ndistributed: {worker: {resources: {GPU: 1}}}\nlogging: {a.b: info}\nday: 2024-01-02\nlist: [a]")
	for key, want := range map[string][]string{
		"array.chunk-size":                 {`export DASK_ARRAY__CHUNK_SIZE='"5"'`, `dask.config.set({"array.chunk-size": "5"})`},
		"distributed.worker.resources.GPU": {`export DASK_DISTRIBUTED__WORKER__RESOURCES='{"GPU": 1}'`, `dask.config.set({"distributed.worker.resources.GPU": 1})`},
		`logging."a.b"`:                    {`export DASK_LOGGING='{"a.b": "info"}'`},
		"day":                              nil,
		"array":                            nil,
		"list.0":                           nil,
	} {
		var got []string
		for _, copied := range explanation(s, key).Copies {
			got = append(got, copied.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", key, got)
		}
	}
}

func TestKeepLowerItems(t *testing.T) {
	s := stackOf("a: [x, 'no', z]", "a:\n  - z # mine\n")
	actions := explanation(s, "a").Actions
	if got := *withEdits(s, resolve(s).Layers[1].File, actions[0].Edits).Files["2.yaml"]; got != "a:\n  - z # mine\n  - x\n  - \"no\"\n" {
		t.Errorf("got %q", got)
	}
	if actions := explanation(stackOf("a: [x]", "a: [y, x]"), "a").Actions; actions != nil {
		t.Errorf("nothing was dropped, but got %v", actions)
	}
}

func TestExport(t *testing.T) {
	s := stackOf("temporary-directory: $(touch it's)\nnum_workers: 2\nyarn: {a-b: .inf, day: 2024-01-02}\n\"A\\nrm x\": 1")
	s.Defaults = new(true)
	got, _ := dask.Dialect.Export("env", asDialect(s))
	want := `# Dask's effective config as environment variables, for a POSIX shell.
export DASK_TEMPORARY_DIRECTORY='"$(touch it'\''s)"'
export DASK_NUM_WORKERS=2
# Left out, as a variable cannot hold a date or NaN: yarn.day
export DASK_YARN='{"a-b": 1e999}'
# Left out, as no variable's name gives this key: "A\nrm x"
`
	if diff := cmp.Diff(want, got.Text); diff != "" {
		t.Error(diff)
	}
}

func TestKnown(t *testing.T) {
	keys := dask.Dialect.Keys("").Complete(tree.Keys("jobqueue", "slurm"), dask.Syntax)
	has := func(keys []api.Completion, key string) bool {
		return slices.ContainsFunc(keys, func(c api.Completion) bool { return c.Key == key })
	}
	walltime := keys[slices.IndexFunc(keys, func(c api.Completion) bool { return c.Key == "walltime" })]
	if walltime.Default != "00:30:00" || walltime.About == "" || has(keys, "job-extra") || has(keys, "disk") {
		t.Errorf("got %v", keys)
	}
	if named := dask.Dialect.Keys("").Complete(tree.Keys("jobqueue", "gpu"), dask.Syntax); !has(named, "disk") || !has(named, "queue") {
		t.Errorf("got %v", named)
	}
	if got := dask.Dialect.KeyOf("DASK_JOBQUEUE__SLURM__QUEUE=gpu").Dotted(); got != "jobqueue.slurm.queue" {
		t.Errorf("got %s", got)
	}
}
