package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/dask/dasktest"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/dialect/dask/startup"
)

// values has, for each key, YAML that works and YAML that is odd. Most of the odd ones stop dask-jobqueue.
var values = map[string][2][]string{
	"name":                {{"dask", "my-job", "null", `""`, "7"}, {"true", "[a, b]"}},
	"cores":               {{"1", "2", "3", "4", "5", "7", "8", "9", "12", "36", "97", "128", "8.0", "9.0"}, {`"8"`, "0", "6.5", "2.5", "null", "true", "-2"}},
	"memory":              {{"16GB", "1GB", "4 GiB", "10GiB", "1.5TB", "950MB", "900kB", "36gb", "2000000000", "1.0e+9", "2e9", "3Ki", "20PB", "5000"}, {"500", "lots", "null", "[1]", "16 gigs"}},
	"processes":           {{"null", "1", "2", "3", "16", "2.0"}, {"0", `"2"`, "1.5", "false"}},
	"python":              {{"null", "/opt/env/bin/python", "singularity exec a.sif python"}, {`""`}},
	"interface":           {{"null", "ib0", `""`}, {"0", "5"}},
	"death-timeout":       {{"60", "null", "2m", "0", "1.5"}, {"1.0e+16", "false", "2024-01-02"}},
	"local-directory":     {{"null", "$TMPDIR", "/scratch/a b", `""`}, {"{a: 1}"}},
	"worker-command":      {{"distributed.cli.dask_worker", "dask_cuda.cli"}, {"null"}},
	"shebang":             {{`"#!/bin/bash -l"`, "#!/bin/bash", `""`}, {"1"}},
	"queue":               {{"null", "gpu", `""`, "'a,b'", "12"}, {"no"}},
	"account":             {{"null", "ABC123", `""`, "0042", "0"}, {"1_000"}},
	"project":             {{"null", "old", `""`, "17"}, {"false"}},
	"walltime":            {{`"01:00:00"`, "12:00:00", "null", "90", "1-00:00:00", "02:00"}, {"1.5", "1:30.5"}},
	"log-directory":       {{"null", "logs", "logs/$USER/"}, {`""`, "[a]"}},
	"resource-spec":       {{"null", "select=1:ncpus=4:mem=8GB", `""`}, {"4"}},
	"job-cpu":             {{"null", "0", "4", "2.7", `""`}, {`"4"`}},
	"job-mem":             {{"null", "4G", "0", `""`, "4000"}, {"1.5"}},
	"ncpus":               {{"null", "1", "8", "0", "2.0"}, {`"8"`}},
	"mem":                 {{"null", "8000000000", "1500.5", "0"}, {"8GB"}},
	"lsf-units":           {{"null", "kb", "MB", "g", "Tb"}, {"b", `""`, "1"}},
	"disk":                {{"1GB", "20 GiB", "1000"}, {"null", "big"}},
	"worker-extra-args":   {{"[]", "[--lifetime, 55m]", `["--resources 'GPU=1'", 4, null]`}, {"null", "--no-dashboard", "3", "{a: 1}", `[{a: "it's"}, ['b"', 1.0]]`}},
	"extra":               {{"null", "[--old]", "[]"}, {"ab", "0"}},
	"job-script-prologue": {{"[]", `[module load a, "", 'echo "it''s"']`, `["a\nb\n"]`}, {"null", "ab", "[echo a: b]", "[a, null, 0]", "[1]", "{a: 1}"}},
	"env-extra":           {{"null", "[source old.sh]"}, {"[]", "x"}},
	"scheduler-options":   {{"{}", "{port: 8786}"}, {"null", "[1]"}},

	"job-extra-directives": {{"[]", "[--exclusive, -p a=1]", `["-p x='y' -p z", -l a=b]`, "[-pq]"}, {"null", "ab", "[1, {a: b}]", "{Log: x}", "5"}},
	"job-extra":            {{"null", "[--qos=old]"}, {"{a: b}", "[]"}},
	"job-directives-skip":  {{"[]", "[--mem]", "[-n, select, -M]", `["#"]`, "[dask]"}, {"null", "[1]", "[null]", "-J", `[""]`}},
	"header-skip":          {{"null", "[-t]", "[walltime]"}, {"[]"}},

	"memory-per-core-property-name": {{"null", "memcore", "not_applicable"}, {`""`}},
	"submit-command-extra":          {{"[]", "[-spool]"}, {"null", "[1]", "ab"}},
}

// condorValues take the place of those that work only in a shell script.
var condorValues = map[string][]string{
	"job-extra-directives": {"{}", `{"+Flavour": '"long"', RequestMemory: 4096, Log: null}`, "{getenv: true, batch_name: a}"},
	"job-extra":            {"null", "{old: 1}"},
	"job-directives-skip":  {"[]", "[batch_name]", "[RequestDisk, RequestDisk, RequestMemory]"},
	"header-skip":          {"null", "[RequestCpus]", "[Stream_Error]"},
}

type job struct {
	Layers  []string          `json:"layers"`
	Env     map[string]string `json:"env"`
	Cluster string            `json:"cluster"`
	System  string            `json:"system"`
}

func generate(random *rand.Rand) job {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	j := job{System: pick(script.Systems), Env: map[string]string{}}
	if j.Cluster = j.System; random.IntN(4) == 0 {
		j.Cluster = "named"
	}
	if random.IntN(3) == 0 {
		j.Env["PBS_ACCOUNT"] = pick([]string{"FROM_ENV", ""})
	}
	defaults := release.JobDefaults(j.System)
	keys := []string{"header-skip"}
	if defaults.Get("account") != nil {
		keys = append(keys, "project")
	}
	for _, entry := range defaults.Children {
		keys = append(keys, entry.Key)
	}
	for layer := range 1 + random.IntN(2) {
		text := "jobqueue:\n  " + j.Cluster + ":\n    unread: 1\n"
		for _, key := range keys {
			usual, odd := values[key][0], values[key][1]
			if j.System == "htcondor" && condorValues[key] != nil {
				usual, odd = condorValues[key], slices.Concat(odd, usual)
			}
			var value string
			switch isNeeded := layer == 0 && slices.Contains([]string{"cores", "memory", "disk"}, key); {
			case odd != nil && random.IntN(40) == 0:
				value = pick(odd)
			case usual != nil && (isNeeded || random.IntN(3) == 0):
				value = pick(usual)
			case j.Cluster == "named" && layer == 0 && defaults.Get(key) != nil && random.IntN(40) > 0:
				value = dask.Syntax.Write(defaults.Get(key))
			default:
				continue
			}
			if random.IntN(5) == 0 {
				key = strings.ReplaceAll(key, "-", "_")
			}
			text += "    " + key + ": " + value + "\n"
		}
		j.Layers = append(j.Layers, text)
	}
	return j
}

func TestAgreesWithJobqueue(t *testing.T) { dasktest.EachRelease(t, compareScripts) }

func compareScripts(t *testing.T, python dasktest.Python, version string) {
	random, jobs := rand.New(rand.NewPCG(1, 13)), make([]job, dasktest.Count())
	for i := range jobs {
		jobs[i] = generate(random)
	}
	var outcomes []struct{ Script, Error string }
	python.Ask(t, jobs, &outcomes, "testdata/job_script.py")
	written := 0
	for i, j := range jobs {
		s := stackOf(j.Layers...)
		if account, isSet := j.Env["PBS_ACCOUNT"]; isSet {
			s = stackOf(append(j.Layers, "PBS_ACCOUNT="+account+"\n")...)
		}
		s.Defaults, s.ToolVersion = new(i%2 == 0), version
		s.SetOption("batch-system", j.System)
		r, want := core.Resolve(s), outcomes[i]
		if want.Error != "" && slices.ContainsFunc(r.Problems, func(p check.Problem) bool { return p.Code == startup.StopsAtImport }) {
			continue
		}
		got := r.Script()
		if got.Text != want.Script || (got.Faults == nil) != (want.Error == "") {
			t.Errorf("%s, %s with %v:\n%s\nerror %s, faults %v\n%s", version, j.System, j.Env, strings.Join(j.Layers, "---\n"), want.Error, got.Faults, gocmp.Diff(want.Script, got.Text))
		}
		if want.Error == "" {
			written++
		}
	}
	if t.Logf("%s: %d scripts and %d failures", version, written, len(jobs)-written); written < len(jobs)/2 {
		t.Error("too few configs give a script")
	}
}

func TestWorkerTakesWhatIsNotReported(t *testing.T) {
	var options []string
	dasktest.Newest(t).Ask(t, nil, &options, "-c", `import json
from distributed.cli.dask_worker import main
print(json.dumps([name + ("" if p.is_flag else " 1") for p in main.params for name in p.opts + p.secondary_opts if name[0] == "-"]))`)
	if len(options) < 30 {
		t.Fatalf("only %v", options)
	}
	for _, option := range options {
		if got := problemsOf(slurm(fmt.Sprintf("worker-extra-args: [%q]", option))); got != nil {
			t.Errorf("%s: %v", option, got)
		}
		if got := problemsOf(slurm(fmt.Sprintf("worker-extra-args: [%q, stray]", option))); len(got) != 1 && option != "--preload 1" {
			t.Errorf("%s and a stray word: %v", option, got)
		}
	}
}
