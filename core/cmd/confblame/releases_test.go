package main

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestDiffAgainstAnotherRelease(t *testing.T) {
	inFolder(t, map[string]string{
		"site.yaml": "optimization:\n  fuse: {subgraphs: true}\ndistributed:\n  p2p: {disk: false}\n  scheduler: {no-workers-timeout: 1h}\n  worker:\n    resources: {GPU: 1}\n",
		"user.yaml": "distributed:\n  worker:\n    resources: {}\n",
		"job.env":   "DASK_DISTRIBUTED__WORKER__DAEMON=false\n",
	})
	got := confblame("diff", "site.yaml", "user.yaml", "--env", "job.env", "--against-version", "2023.12")
	got.expect(t, call.StatusErrors, "From Dask 2023.12.1 to 2026.8.0",
		"Lines that stop working\n  optimization.fuse.subgraphs", "Lines that start working\n  distributed.scheduler.no-workers-timeout",
		`"false" (job.env:1)  -> false (job.env:1)`, "In Dask 2023.10.1 to 2024.9.1 this is no problem.")
	if strings.Contains(got.stdout, "p2p") {
		t.Errorf("a renamed key keeps its value, and is no change:\n%s", got.stdout)
	}
	confblame("diff", "user.yaml", "--tool-version", "2023.12.1", "--against-version", "newest").expect(t, call.StatusOK, "No effective change", "the way back")
	confblame("diff", "user.yaml", "--against-version", "2021.1").expect(t, call.StatusWrongCall, "older than 2022.2.0")
	confblame("diff", "user.yaml", "--dialect", "generic", "--against-version", "1").expect(t, call.StatusWrongCall, "has no versions")
}

func TestNoFixLeadsToAKeyThatTheReleaseLacks(t *testing.T) {
	inFolder(t, map[string]string{"site.yaml": "distributed:\n  p2p:\n    disk: false\n", "ucx.yaml": "ucx:\n  tcp: true\n"})
	// Dask's own table leads `ucx.tcp` to `distributed.ucx.tcp`, which no release reads.
	confblame("check", "--fix", "ucx.yaml", "--dialect", "dask").expect(t, call.StatusOK, "ucx.yaml:2:3: warning")
	confblame("check", "--fix", "ucx.yaml", "--dialect", "dask", "--tool-version", "2023.12.1").expect(t, call.StatusOK, "Move to `distributed.comm.ucx`")
	confblame("check", "--fix", "site.yaml", "--tool-version", "2023.12.1").expect(t, call.StatusOK)
	confblame("merge", "site.yaml", "--tool-version", "2023.12.1").expect(t, call.StatusOK, "p2p:\n    disk: false")
}

func TestProblemsKeepTheirNotesAfterAFix(t *testing.T) {
	inFolder(t, map[string]string{"site.yaml": slurm + "    procesess: 2\n"})
	confblameWith("distributed:\n  p2p: {disk: false}\n", "check", "--fix", "site.yaml", "-").expect(t, call.StatusOK, "fixed: Rename", "this is no problem")
}
