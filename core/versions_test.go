package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

func under(version string, files ...string) *stack.Stack {
	s := stackOf("dask", files...)
	s.ToolVersion, s.Defaults = version, new(true)
	return s
}

func TestAKeySaysWhatOtherReleasesMakeOfIt(t *testing.T) {
	const gpu = "distributed: {worker: {resources: {GPU: 1}}}"
	for _, c := range []struct {
		version, low, high, key string
		want                    []string
	}{
		{"2026.8.0", gpu, "", "distributed.worker.resources.GPU", nil},
		{"2026.8.0", gpu, "distributed: {worker: {resources: null}}", "distributed.worker.resources.GPU", []string{"In Dask before 2026.3.0 it is not set."}},
		{"2022.2.0", "", "", "distributed.comm.compression", []string{"In Dask 2023.5.0 and later it is `false` by default."}},
		{"2026.8.0", "fuse-ave-width: 3", "optimization: {fuse: {ave-width: 5}}", "optimization.fuse.ave-width", []string{"In Dask 2023.9.2 to 2026.1.3 it is `3`, from low:1."}},
		{"2023.1.0", "array:", "num-workers: 2", "num-workers", []string{"In Dask 2023.9.2 and later the stack fails at low:1: `array` has nothing below it."}},
	} {
		if diff := cmp.Diff(c.want, Resolve(under(c.version, "low", c.low, "high", c.high)).OtherVersions(c.key)); diff != "" {
			t.Errorf("%s under %s:\n%s", c.key, c.version, diff)
		}
	}
}

// Later releases report `rmm.pool_size` in place of `rmm`, and lose its value.
func TestAnOldNameIsAProblemWhereItsKeysAre(t *testing.T) {
	s := under("2022.3.0")
	s.Sources = []stack.Source{{Kind: stack.Env, Value: "job.env"}}
	s.SetText("job.env", "DASK_RMM__POOL_SIZE=1GB\n")
	r := Resolve(s)
	r.NoteVersions()
	if problems := r.Listed(); len(problems) != 1 || strings.Contains(problems[0].Message, "no problem") {
		t.Errorf("got %+v", problems)
	}
}

func TestAKeyPressResolvesNoOtherRelease(t *testing.T) {
	const note = "In Dask 2023.10.1 to 2024.9.1 this is no problem."
	engine := New()
	ask := func(value string, atRest bool) api.Reply {
		s := under("2026.8.0", "site", "distributed: {p2p: {disk: "+value+"}}\nnum-wokers: 2")
		return engine.Answer(api.Request{Stack: s, Problems: &api.Window{Count: 9}, Why: "distributed.p2p.storage.disk", OtherVersions: atRest})
	}
	if reply := ask("true", true); !strings.HasSuffix(reply.Problems[1].Message, note) || reply.Why.OtherVersions == nil ||
		strings.Contains(reply.Problems[0].Message, "no problem") {
		t.Errorf("at rest: %+v", reply.Problems)
	}
	if reply := ask("false", false); !strings.HasSuffix(reply.Problems[1].Message, note) || len(engine.versions.under) != 1 {
		t.Errorf("a key press tried %d releases, and gives %+v", len(engine.versions.under), reply.Problems)
	}
}

func TestUpgradeReport(t *testing.T) {
	for _, c := range []struct {
		from, text string
		want       []string
	}{
		{"2025.1.0", "num-wokers: 1\nnum-workers: 2", []string{
			"default distributed.scheduler.work-stealing-interval", "default distributed.diagnostics.computations.ignore-modules",
			"default distributed.diagnostics.computations.ignore-files",
		}},
		{"2026.1.3", "num-workers: 2", nil},
		{"2023.1.0", "array:\nnum-workers: 2", []string{"stops-working array"}},
	} {
		diff := New().Answer(api.Request{
			Stack: under("2026.8.0", "site", c.text), Diff: &api.DiffQuery{Against: under(c.from, "site", c.text), Window: api.Window{Count: 99}},
		}).Diff
		var got []string
		for _, change := range diff.Changes {
			got = append(got, fmt.Sprint(change.Group, " ", change.Dotted))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("from %s:\n%s", c.from, diff)
		}
	}
}
