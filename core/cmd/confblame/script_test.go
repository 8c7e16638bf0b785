package main

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestScript(t *testing.T) {
	inFolder(t, map[string]string{
		"site.yaml": "jobqueue:\n  pbs: {cores: 2, memory: 4GB}\n  sge: {cores: 1}\n", "job.env": "PBS_ACCOUNT=abc\n", "plain.yaml": "a: 1\n",
	})
	confblame("script", "site.yaml").expect(t, call.StatusWrongCall, "Give --cluster one of pbs, sge")
	confblame("script", "plain.yaml").expect(t, call.StatusWrongCall, "has no job script")
	confblame("script", "site.yaml", "--cluster", "sge").expect(t, call.StatusErrors, "`jobqueue.sge` has no `memory`")

	type source struct {
		Path           []string
		Variable, File string
		Line           int
	}
	type line struct {
		Text    string
		Sources []source
	}
	args := []string{"script", "site.yaml", "--env", "job.env", "--cluster", "pbs"}
	got := decode[struct {
		Script string
		Lines  []line
	}](t, confblame(append(args, "--json")...).stdout)
	if bare := confblame(args...).stdout; got.Script != bare || len(got.Lines) != strings.Count(bare, "\n") {
		t.Fatalf("the JSON is not the script %q: %+v", bare, got)
	}
	account, cores := got.Lines[3].Sources[0], got.Lines[4].Sources[0]
	if account.Variable != "PBS_ACCOUNT" || account.File != "job.env" || strings.Join(cores.Path, ".") != "jobqueue.pbs.cores" || cores.Line != 2 {
		t.Errorf("sources %+v and %+v", account, cores)
	}
}
