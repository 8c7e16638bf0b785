package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view/diff"
	"github.com/confblame/confblame/core/yaml/edit"
)

// stackOf makes a layer of each text, lowest first: 1.yaml, 2.yaml and so on, or job.env for one that is no YAML.
func stackOf(texts ...string) *stack.Stack {
	s := &stack.Stack{Dialect: "dask"}
	for i, text := range texts {
		source := stack.Source{Kind: stack.Config, Value: fmt.Sprintf("%d.yaml", i+1)}
		if !strings.Contains(text, ":\n") {
			source = stack.Source{Kind: stack.Env, Value: "job.env"}
		}
		s.Sources = append(s.Sources, source)
		s.SetText(source.Value, text)
	}
	return s
}

func section(name string, lines ...string) string {
	return "jobqueue:\n  " + name + ":\n    " + strings.Join(lines, "\n    ") + "\n"
}

func slurm(lines ...string) string { return section("slurm", lines...) }

func problemsOf(texts ...string) []string { return problemsIn(stackOf(texts...)) }

func problemsIn(s *stack.Stack) (all []string) {
	for _, p := range core.Resolve(s).Problems {
		all = append(all, fmt.Sprintf("%s %s %s:%d %s. %s", p.Severity, p.Code.Name, p.File.Name, p.At.Line, p.Title, p.Detail))
	}
	return all
}

func TestLinesHaveTheirSources(t *testing.T) {
	s := stackOf(section("pbs", "cores: 8", "memory: 16GB", "queue: low"), section("pbs", "queue: high", "job_extra:", "- -V"), "HOME=/a\nPBS_ACCOUNT=abc\n")
	for _, defaults := range []bool{false, true} {
		s.Defaults = &defaults
		var got []string
		for _, line := range core.Resolve(s).Script().Lines {
			text := line.Text[:min(len(line.Text), 14)]
			for _, source := range line.Telling() {
				if text += " < " + source.Name; !source.Default {
					text += fmt.Sprintf(" %s:%d", source.File, source.Line)
				}
			}
			got = append(got, text)
		}
		const size = " < jobqueue.pbs.cores 1.yaml:3 < jobqueue.pbs.memory 1.yaml:4"
		want := []string{
			"#!/usr/bin/env < jobqueue.pbs.shebang", "", "#PBS -N dask-w < jobqueue.pbs.name", "#PBS -q high < jobqueue.pbs.queue 2.yaml:3",
			"#PBS -A abc < PBS_ACCOUNT job.env:2", "#PBS -l select" + size, "#PBS -l wallti < jobqueue.pbs.walltime",
			"#PBS -V < jobqueue.pbs.job_extra.0 2.yaml:5", "", "python -m dist" + size,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("with defaults %v:\n%s", defaults, diff)
		}
	}
}

func TestHTCondorListsTheHigherLayersDirectivesFirst(t *testing.T) {
	s := stackOf(
		section("htcondor", "cores: 1", "memory: 1GB", "disk: 1GB", "job-extra-directives: {a: 1, b: 1}"),
		section("htcondor", "job-extra-directives: {c: 2, b: 2}"),
	)
	for _, defaults := range []bool{false, true} {
		if s.Defaults = &defaults; !strings.Contains(core.Resolve(s).Script().Text, "\nc = 2\nb = 2\na = 1\n") {
			t.Errorf("with defaults %v:\n%s", defaults, core.Resolve(s).Script().Text)
		}
	}
}

func TestChoosing(t *testing.T) {
	pbs, named := section("pbs", "cores: 1", "memory: 1GB"), section("gpu", "cores: 1")
	for _, c := range []struct {
		layers                []string
		cluster, system, want string
	}{
		{layers: []string{pbs, section("local", "cores: 1")}, want: "#PBS"},
		{layers: []string{pbs, named}, want: "several sections"},
		{layers: []string{pbs, named}, system: "pbs", want: "#PBS"},
		{layers: []string{pbs, named}, cluster: "gpu", want: "which batch system"},
		{layers: []string{named}, system: "torque", want: "no batch system `torque`"},
		{layers: []string{named}, system: "lsf", want: "`jobqueue.gpu` has no `ncpus`"},
		{layers: []string{pbs}, cluster: "gpu", want: "No layer has a section `gpu`"},
		{layers: []string{pbs}, cluster: "sge", want: "`jobqueue.sge` has no `cores`"},
		{layers: []string{"array:\n  chunk-size: 1GB\n"}, want: "No layer sets"},
	} {
		s := stackOf(c.layers...)
		s.SetOption("cluster", c.cluster)
		s.SetOption("batch-system", c.system)
		reply := core.New().Answer(api.Request{Stack: s, Script: true, Summary: true})
		if got := fmt.Sprint(reply.Script.Text, reply.Script.Question, reply.Script.Faults); !strings.Contains(got, c.want) {
			t.Errorf("%+v gives %s", c, got)
		}
		if reply.Summary.HasScript == (c.want == "No layer sets") {
			t.Errorf("%+v: HasScript is %v", c, reply.Summary.HasScript)
		}
	}
}

func TestDiffComparesTheSameCluster(t *testing.T) {
	pbs := section("pbs", "cores: 1", "memory: 1GB")
	before, now := stackOf(pbs, slurm("cores: 2", "memory: 2GB", "queue: a")), stackOf(pbs, slurm("cores: 2", "memory: 2GB", "queue: b"))
	for cluster, want := range map[string][]string{"slurm": {"-#SBATCH -p a", "+#SBATCH -p b"}, "pbs": nil, "": nil} {
		now.SetOption("cluster", cluster)
		var got []string
		for _, line := range core.New().Answer(api.Request{Stack: now, Diff: &api.DiffQuery{Against: before}}).Diff.Script {
			if line.Sign == api.SignAdded || line.Sign == api.SignRemoved {
				got = append(got, line.Sign+line.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: %q", cluster, got)
		}
	}
}

func TestWarnings(t *testing.T) {
	const directives, arguments = "job-extra-directives: ", "worker-extra-args: "
	for _, c := range []struct{ section, lower, line, code, says, fixed string }{
		{"slurm", "", "shebang: #!/bin/bash -l # login", "read-as", "sbatch refuses", "shebang: '#!/bin/bash -l' # login"},
		{"gpu", "", "shebang: #!/bin/sh", "read-as", "starts with `None`", "shebang: '#!/bin/sh'"},
		{"slurm", "", "shebang: /bin/bash", "bad-directive", "sbatch refuses", ""},
		{"slurm", "", directives + "[--mem-per-cpu 2G]", "bad-directive", "`job-directives-skip` has `--mem=`", ""},
		{"gpu", "job-mem: null", directives + "[--gpus=1 --mem-per-gpu=2G]", "bad-directive", "beside `--mem`", ""},
		{"slurm", "job-directives-skip: [--mem]", directives + "[--mem-per-cpu=1G, --mem-per-gpu=2G]", "bad-directive", "beside `--mem-per-cpu`", ""},
		{"slurm", "", directives + "[--cpus-per-gpu=2]", "bad-directive", "beside `--cpus-per-task`", ""},
		{"slurm", "", directives + "['#SBATCH --exclusive']", "bad-directive", "as a comment", directives + "['--exclusive']"},
		{"sge", "", directives + "['#$ -V']", "bad-directive", "twice", directives + "['-V']"},
		{"slurm", "", directives + "[exclusive]", "bad-directive", "no option", ""},
		{"slurm", "", "job-script-prologue: ['#SBATCH -C a', module purge, '#SBATCH -q b']", "bad-directive", "first command", ""},
		{"slurm", "", "job-mem: 4GiB", "bad-directive", "no size to Slurm", ""},
		{"slurm", "", "account: ''", "bad-directive", "is empty", "account: null"},
		{"slurm", "", "name: my job", "bad-directive", "`job` belongs to no option", ""},
		{"slurm", "", "log-directory: /my logs", "bad-directive", "belongs to no option", ""},
		{"slurm", "", directives + "['-L project, SCRATCH']", "bad-directive", "`SCRATCH` belongs to no option", ""},
		{"slurm", "", directives + "[--exclusive, qos=a]", "bad-directive", "`qos=a` belongs to no option", ""},
		{"slurm", "", directives + "[--mem=4GiB]", "bad-directive", "no size to Slurm", ""},
		{"slurm", "", directives + "[--time=2h]", "bad-walltime", "refuses", directives + "[--time=2:00:00]"},
		{"slurm", "", directives + "[-t, '01:30']", "bad-walltime", "90 seconds", directives + "[-t, 01:30:00]"},
		{"slurm", "", arguments + "[--lifetime, 5h45m]", "worker-option", "no duration", arguments + "[--lifetime, 345minutes]"},
		{"slurm", "", arguments + "[--lifetime]", "worker-option", "no value for `--lifetime`", ""},
		{"slurm", "cores: 4", arguments + "[--no-nanny]", "worker-option", "several processes", ""},
		{"pbs", "", "local-directory: /my scratch", "worker-option", "the word `scratch`", ""},
		{"pbs", "", "local-directory: ''", "worker-option", "no value for `--local-directory`", ""},
		{"slurm", directives + "[--qos, a, -C, x]", directives + "[--qos=b]", "dropped-directive", "`-C` and `x`.", directives + "[--qos=b, -C, x]"},
		{"slurm", "", "walltime: 2h", "bad-walltime", "refuses", "walltime: '2:00:00'"},
		{"slurm", "", "walltime: 1 hour", "bad-walltime", "refuses", ""},
		{"slurm", "", "walltime: '1:00:00:00'", "bad-walltime", "refuses", ""},
		{"slurm", "", "walltime: 01:30", "bad-walltime", "90 seconds", "walltime: '01:30:00'"},
		{"pbs", "", "walltime: '24:00'", "bad-walltime", "24 minutes", "walltime: '24:00:00'"},
		{"pbs", "", "walltime: 1-00:00:00", "bad-walltime", "refuses", ""},
		{"moab", "", "walltime: 60", "bad-walltime", "counts seconds", ""},
		{"lsf", "", "walltime: 01:30:00", "bad-walltime", "no seconds", "walltime: '1:30'"},
		{"sge", "", "walltime: 01:30", "bad-walltime", "refuses", ""},
		{"oar", "", "walltime: 3600", "bad-walltime", "150 days", ""},
		{"oar", "", "walltime: 1:00:00", "read-as", "as hours", ""},
		{"slurm", "", arguments + "[--nprocs 4]", "worker-option", "2022.10.0", arguments + "[--nworkers 4]"},
		{"htcondor", "", arguments + "[--lifetme, 5m]", "worker-option", "no option `--lifetme`", arguments + "[--lifetime, 5m]"},
		{"pbs", "", arguments + "[--resources, GPU=1 MEM=2]", "worker-option", "`MEM=2`", ""},
		{"slurm", "", "scheduler-options: {dashboard-address: ':1'}", "unknown-key", "written with `_`", "scheduler-options: {dashboard_address: ':1'}"},
		{"gpu", "", "scheduler-options: {host: a, interface: b}", "bad-value", "only one", ""},
		{"lsf", "", "mem: 8GB", "bad-value", "number of bytes", ""},
		{"htcondor", "", "job-directives-skip: [request_memory]", "bad-value", "KeyError", ""},
		{"slurm", directives + "[--qos=a, -C x]", directives + "[--qos=b]", "dropped-directive", "`-C x`. Lists never join", directives + "[--qos=b, -C x]"},
		{"pbs", directives + "[-l place=free]", directives + "[-l ngpus=1]", "dropped-directive", "1.yaml:3", ""},
	} {
		for _, defaults := range []bool{false, true} {
			s := stackOf(section(c.section, c.lower), section(c.section, c.line))
			if c.lower == "" {
				s.SetText("1.yaml", "")
			}
			s.Defaults = &defaults
			got := problemsIn(s)
			if len(got) != 1 || !strings.HasPrefix(got[0], "warning "+c.code+" 2.yaml:3 ") || !strings.Contains(got[0], c.says) {
				t.Errorf("%s: %q", c.line, got)
				continue
			}
			if problem := core.Resolve(s).Problems[0]; c.fixed != "" {
				s.SetText("2.yaml", edit.Apply(problem.File.Text, problem.Fixes()[0].Edits))
				if unquoted := strings.NewReplacer(`"`, "", "'", "").Replace; unquoted(*s.Files["2.yaml"]) != unquoted(section(c.section, c.fixed)) || problemsIn(s) != nil {
					t.Errorf("%s: the fix gives %q, with %q", c.line, *s.Files["2.yaml"], problemsIn(s))
				}
			}
		}
	}
}

func TestNearMisses(t *testing.T) {
	const directives, arguments = "job-extra-directives: ", "worker-extra-args: "
	for _, layers := range [][]string{
		{slurm("queue: a")},
		{section("gpu", "queue: a", "walltime: 2h")},
		{section("htcondor", "cores: 1")},
		{slurm("shebang: #!/bin/bash"), slurm(`shebang: "#!/bin/sh"`)},
		{slurm(directives+"[--mem-per-gpu=2G]", "job-directives-skip: [--mem]")},
		{slurm(directives + "[--mem-bind=local, '# --mem-per-cpu=1G', '', hetjob]")},
		{slurm("job-mem: 4GB", "name: '\"my job\"'"), section("pbs", "account: ''")},
		{slurm("queue: ''", "walltime: 2h", "job-directives-skip: ['-p ', '-t ']")},
		{slurm("walltime: '30:00'"), section("lsf", "walltime: 01:30"), section("sge", "walltime: '1::'"), section("pbs", "walltime: 3600")},
		{slurm("walltime: 2-12"), section("oar", "walltime: 2"), section("moab", "walltime: '1:00:00:00'")},
		{slurm("walltime: UNLIMITED")},
		{slurm(directives + `[--qos, normal, -N, 1, '--comment="a --mem-per-cpu b"', "--gres=gpu:1 # two words", -t1:00:00]`)},
		{slurm("walltime: '01:30'", directives+"[--time=90]")},
		{slurm("cores: 4", "processes: 1", `local-directory: '"/my scratch"'`, arguments+`[--no-nanny, --lifetime, '1\ hour', --lifetime-stagger=$T]`)},
		{slurm("local-directory: $(mktemp -d)")},
		{slurm(arguments + `[--resources, '"GPU=1 MEM=2"', --worker-port=1:9, --name, $(hostname -s), "> log 2>&1"]`)},
		{slurm(arguments + "[--preload, mine, --my-option]")},
		{slurm(arguments + "[$MORE, value]")},
		{slurm(arguments+"[--rmm-pool-size, 1GB]", "worker-command: dask_cuda.cli")},
		{slurm("scheduler-options: {dashboard_address: ':1', host: a}", "interface: ib0")},
		{slurm(directives + "[-q a, -A b, --exclusive]"), slurm(directives+"[--exclusive, --qos=b]", "account: c")},
		{"gateway:\n  http_client: {proxy: false}\n  auth: {kwargs: {a: 1}}\n  cluster: {options: {any: 1}}\n"},
		{"labextension:\n  factory: {kwargs: {any: 1}}\n  default: {adapt: {minimum: 1}}\n  initial: [{name: a}]\n"},
	} {
		if got := problemsOf(layers...); got != nil {
			t.Errorf("%q: %q", layers, got)
		}
	}
}

func TestOlderReleasesTakeRemovedOptions(t *testing.T) {
	for version, problems := range map[string]int{"2022.9.2": 0, "2022.10.0": 1, "2024.7.1": 1, "2024.8.0": 2} {
		s := stackOf(slurm("worker-extra-args: [--nprocs, 4]", "scheduler-options: {synchronize_worker_interval: 5s}"))
		if s.ToolVersion = version; len(problemsIn(s)) != problems {
			t.Errorf("%s: %q", version, problemsIn(s))
		}
	}
}

func TestUpgradeReportHasARemovedWorkerOption(t *testing.T) {
	s := stackOf(slurm("worker-extra-args: [--nprocs, 4]"))
	now := core.Resolve(s)
	before, _ := now.UnderVersion("2022.9.2")
	if changes := diff.Between(before.View, now.View); len(changes) != 1 || changes[0].Group != api.GroupStops {
		t.Errorf("%+v", changes)
	}
}

func TestAFaultOfEveryReleaseGetsNoNote(t *testing.T) {
	r := core.Resolve(stackOf(slurm("cores: 4")))
	r.RequireScript()
	r.NoteVersions()
	if len(r.Problems) != 1 || r.VersionNote(&r.Problems[0]) != "" {
		t.Errorf("%+v", r.Listed())
	}
}

func TestDirectivesUnderTheOldNameAreDroppedToo(t *testing.T) {
	for _, version := range []string{"2023.12.1", "2026.8.0"} {
		s := stackOf(slurm("job-extra: [--qos=a, -C x]"), slurm("job-extra-directives: [--qos=b]"))
		s.ToolVersion = version
		if got := problemsIn(s); len(got) != 2 || !strings.Contains(got[1], "dropped-directive 2.yaml:3 This list drops `-C x`.") {
			t.Errorf("%s: %q", version, got)
		}
	}
}

func TestOnlyDasksGatewayIsTakenForIt(t *testing.T) {
	for keys, want := range map[string]string{"address: a\n  auth: {type: jwt}\n  port: 80": "generic", "address: a\n  proxy-address: b": "dask"} {
		s := stackOf("gateway:\n  " + keys + "\n")
		s.Dialect = ""
		if r := core.Resolve(s); r.Dialect.Name != want || len(r.Problems) > 0 {
			t.Errorf("%q is read as %s, with %q", keys, r.Dialect.Name, problemsIn(s))
		}
	}
}

func TestLinkNames(t *testing.T) {
	link := func(template string) string { return "distributed:\n  dashboard:\n    link: '" + template + "'\n" }
	config := link("{scheme}://{host}/{{PLAIN}}/{USER}/{PREFIX}:{port}")
	for environment, warns := range map[string]bool{
		"PATH=/secret\nUSER=secret\n":                               true,
		"declare -x PATH=\"/secret\"\ndeclare -x USER=\"secret\"\n": true,
		"PATH=/secret\nUSER=secret\nPREFIX=\n":                      false,
		"USER=secret\n":                                             false,
		"export PATH=/secret:$PATH\n":                               false,
		"#!/bin/sh\nexport PATH=/secret\n":                          false,
	} {
		s := stackOf(config, environment)
		want := problemsIn(s)
		if (want != nil) != warns || warns && !strings.Contains(want[0], "unset-variable 1.yaml:3 The environment has no `PREFIX`.") {
			t.Errorf("%q: %q", environment, want)
		}
		pasted := core.Add(stackOf(config), api.AddQuery{Paste: environment}).Texts["job.env"]
		for _, kept := range []string{core.New().Answer(api.Request{Stack: s, Summary: true}).Summary.Kept["job.env"], pasted} {
			if got := problemsOf(config, kept); !slices.Equal(got, want) || strings.Contains(kept, "secret") {
				t.Errorf("%q is kept as %q, which gives %q", environment, kept, got)
			}
			// What was cut out may have been set.
			if got := problemsOf(link("{HOME}"), kept); got != nil {
				t.Errorf("%q with another link: %q", kept, got)
			}
		}
	}
}
