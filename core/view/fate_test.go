package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

const siteWithFaults = `jobqueue:
  slurm:
    procesess: 4
    project: old
    account: null
    cores: 8
  pbs:
    project: ignored
    account: new
    job-extra: [-V]
    job-extra-directives: [-m]
  sge:
    project: current
distributed:
  memory:
    terminate: 0.9
  logging: {distributed: info}
logging: {distributed: debug}
`

func TestWinningTheMergeIsNotEnough(t *testing.T) {
	r := resolve("dask", "site", siteWithFaults)
	for key, want := range map[string]string{
		"jobqueue.slurm.cores":         "8 in effect; null default",
		"jobqueue.slurm.procesess":     "4 never read",
		"distributed.memory.terminate": "0.9 never read",
		"jobqueue.slurm.project":       "old in effect",
		"jobqueue.slurm.account":       "old in effect; null loses to `project`; null default",
		"jobqueue.pbs.project":         "new in effect; ignored loses to `account`",
		"jobqueue.pbs.job-extra.0":     "[-m] in effect; -V loses to `job-extra-directives`",
		"jobqueue.sge.project":         "current in effect; null default",
		"logging.distributed":          "{distributed: info} in effect; debug loses to `distributed.logging`",
	} {
		var got []string
		for _, d := range r.Why(key).Definitions {
			got = append(got, d.Value+" "+d.Label)
		}
		if history := strings.Join(got, "; "); !strings.HasPrefix(history, want) {
			t.Errorf("%s: got %q, want %q", key, history, want)
		}
	}
	if rule := r.Why("jobqueue.slurm.procesess").Rule; !strings.Contains(rule, "Dask never reads it") {
		t.Errorf("the rule is %q", rule)
	}
}

func TestCardBlameAndMarginAgree(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range []*core.Result{
		resolve("dask", "site", siteWithFaults),
		resolve("dask", "site", siteWithFaults, "user", "jobqueue:\n  slurm:\n    cores: 8\n    procesess: 2\n    account: mine\n  pbs:\n    account: ''\n"),
		resolve("ramble", "low", "config:\n  n_repeets: 1\n  shell: csh\n", "top", "config:\n  shell: bash\n"),
		resolve("generic", "low", "a:\n  b: 1\nc: 1\n", "top", "a: 2\nc: 1\n"),
	} {
		inBlame := map[api.Place]string{}
		for _, row := range r.Rows(api.RowsQuery{View: api.ViewBlame, All: true, Window: everything}).Rows {
			inBlame[*row.Source] = row.Fate
		}
		for _, layer := range r.Layers {
			for _, mark := range r.Fates(layer.File, 1, 1<<30) {
				// The margin has two words of its own for a line that is in effect.
				plain := strings.NewReplacer(api.FateSame, api.FateInEffect, api.FateMerged, api.FateInEffect).Replace
				what, found := fmt.Sprintf("%s at %s:%d", mark.Key, layer.Name, mark.Line), false
				for _, d := range r.Why(mark.Key).Definitions {
					if d.File == layer.Name && d.Line == mark.Line {
						found, seen[d.Fate] = true, true
						expect(t, what+" on the card", plain(d.Fate), plain(mark.Fate))
						if fate, hasRow := inBlame[d.Place]; hasRow {
							expect(t, what+" in blame", fate, plain(mark.Fate))
						}
					}
				}
				expect(t, what+" is on the card", found, true)
			}
		}
	}
	expect(t, "the fates that were compared", seen[api.FateInEffect] && seen[api.FateIgnored] && seen[api.FateOverridden], true)
}

func TestAValueThatLosesToAnotherKeyIsNotCountedAsInEffect(t *testing.T) {
	layers := resolve("dask", "site", siteWithFaults).Summary().Layers
	site := layers[len(layers)-1]
	expect(t, "in effect, overridden and unknown", []int{site.InEffect, site.Overridden, site.Unknown}, []int{6, 4, 2})
}

func TestFatesDependOnNeitherDefaultsNorChecks(t *testing.T) {
	s := resolve("dask", "site", "distributed:\n  worker: 4\njobqueue:\n  pbs:\n    project: old\n    account: new\n").Stack
	for _, defaults := range []bool{true, false} {
		for _, checks := range []bool{true, false} {
			s.Defaults, s.Validate = &defaults, &checks
			r, what := core.Resolve(s), fmt.Sprintf("with defaults %v and checks %v", defaults, checks)
			site := r.Summary().Layers[len(r.Layers)-1]
			expect(t, "in effect and overridden "+what, []int{site.InEffect, site.Overridden}, []int{1, 2})
			definitions := r.Why("distributed.worker").Definitions
			expect(t, "the scalar "+what, definitions[len(definitions)-1].Label, "no effect")
		}
	}
}
