package view_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

func find(r *core.Result, text string) string {
	var found []string
	for _, row := range r.Rows(api.RowsQuery{View: api.ViewBlame, Find: text, Window: everything}).Rows {
		found = append(found, strings.TrimSpace(row.Dotted+" "+row.Tag))
	}
	return strings.Join(found, "; ")
}

func TestFindTakesWhatMergedShows(t *testing.T) {
	r := resolve("generic",
		"low", "cache: {redis: {host: faraway}}\n",
		"top", "replicaCount: 4\nport: 4\ntime: '4:00:00'\nlabels: {app.io/name: web}\nargs: [--fast]\ncache: false\nnote: 'to: me'\nnone: {}\nvpc: !Ref Net\n")
	for text, want := range map[string]string{
		"replicaCount: 4": "replicaCount", `"replicaCount": 4,`: "replicaCount", "replicaCount:": "replicaCount", "replicaCount: 5": "",
		`time: "4:00:00"`: "time", `"4:00:00"`: "time", "- --fast": "args.0", "to: me": "note", "none: {}": "none", "vpc: !Ref Net": "vpc",
		`labels."app.io/name"`: "labels.app.io/name", "app.io/name: web": "labels.app.io/name",
		"redis": "cache", "cache.redis.host": "cache", "faraway": "cache", "host: faraway": "cache", "host: near": "",
	} {
		expect(t, text, find(r, text), want)
	}
}

func TestADerivedValueIsFoundAndExplained(t *testing.T) {
	r := resolve("ramble", "variables.yaml", "variables:\n  n_ranks: 30\n  processes_per_node: 8\n  submit: sbatch -N {n_nodes}\n")
	expect(t, "the rows", find(r, "n_nodes"), "variables.n_ranks gives `n_nodes: 4`; variables.processes_per_node gives `n_nodes: 4`; variables.submit")
	why := r.Why("variables:n_nodes")
	expect(t, "its card", []string{*why.Expanded, why.References[0].Key}, []string{"4", "variables.n_ranks"})
	expect(t, "a value that names it", r.Why("variables.submit").References, []api.Reference{{Name: "n_nodes", Value: "4"}})
	expect(t, "with one count only", find(resolve("ramble", "variables.yaml", "variables:\n  n_ranks: 30\n"), "n_nodes"), "")
}

func TestFindDoesNotBuryAKeyUnderDefaults(t *testing.T) {
	r := resolve("dask", "site", "jobqueue:\n  slurm:\n    queue: long\n    cores: 8\n")
	for _, c := range []struct {
		text, key string
		found     bool
	}{
		{"queue", "jobqueue.slurm.queue", true}, {"queue", "jobqueue.pbs.queue", true}, {"queue", "jobqueue.slurm.cores", true},
		{"queue", "jobqueue.pbs.cores", false}, {"jobq", "jobqueue.pbs.cores", true}, {"pbs", "jobqueue.pbs.cores", true},
		{"erminat", "distributed.worker.memory.terminate", true},
	} {
		expect(t, c.text+" finds "+c.key, slices.Contains(strings.Split(find(r, c.text), "; "), c.key), c.found)
	}
}

func TestTheCountOfProblemsIsThatOfTheFilteredRows(t *testing.T) {
	r := resolve("dask",
		"low", "distributed:\n  wroker: {a: 1, b: [2, 3]}\n  scheduler: {bandwidth: 5, work-stealing: true, work-stealing: false}\n",
		"top", "distributed:\n  wroker: {c: 1}\n  scheduler: {work-stealing: true}\n")
	rows := r.Rows(api.RowsQuery{View: api.ViewBlame, Only: api.OnlyProblem, Window: everything})
	expect(t, "the count and the rows", []int{rows.Counts[api.OnlyProblem], rows.Total}, []int{5, 5})
}
