package dask_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

const memory, slurm = "distributed.worker.memory.", "jobqueue.slurm."

// checkCase is a top layer with one problem, and a near miss of it that has none.
type checkCase struct {
	version, lower, text string
	// want is the problem's severity, code and line; says is a part of its message.
	want, says string
	// miss is what the first fix makes of the text, unless noFix is set.
	miss  string
	noFix bool
}

// value is a case in which one value is wrong and the fix gives another.
func value(dotted, bad, want, good string) checkCase {
	return checkCase{text: nested(dotted, bad), want: want + " " + string(rune('1'+strings.Count(dotted, "."))), miss: nested(dotted, good)}
}

func (c checkCase) withoutFix() checkCase {
	c.noFix = true
	return c
}

func (c checkCase) saying(says string) checkCase {
	c.says = says
	return c
}

var checkCases = map[string]checkCase{
	"typo":            {lower: nested(slurm+"processes", "8"), text: nested(slurm+"prcesses", "4"), want: "error unknown-key 3", miss: nested(slurm+"processes", "4")},
	"mixed spelling":  {text: nested(slurm+"job_extra-directives", "[]"), want: "error unknown-key 3", miss: nested(slurm+"job-extra-directives", "[]")},
	"too high":        {text: nested("worker.memory.spill", "false"), want: "error misplaced-key 1", miss: nested(memory+"spill", "false")},
	"too low":         {text: nested("distributed.array.chunk-size", "1GB"), want: "error misplaced-key 2", miss: nested("array.chunk-size", "1GB")},
	"no section":      {text: nested("jobqueue.cores", "4"), want: "error misplaced-key 2", miss: nested(slurm+"cores", "4")},
	"dotted":          {text: "array.chunk-size: 1GB\n", want: "error dotted-key 1", miss: nested("array.chunk-size", "1GB")},
	"section typo":    {text: nested("jobqueue.SLURM.cores", "4"), want: "error unknown-key 2", miss: nested(slurm+"cores", "4")},
	"subclass's key":  {text: nested("jobqueue.casa.worker-image", "a"), want: "error unknown-key 3", says: "cluster class", miss: nested("jobqueue.casa.queue", "a"), noFix: true},
	"named section":   {text: nested("jobqueue.gpu.qeue", "a"), want: "error unknown-key 3", miss: nested("jobqueue.gpu.queue", "a")},
	"other scheduler": {text: nested("jobqueue.lsf.account", "a"), want: "error unknown-key 3", says: "`slurm`", miss: nested("jobqueue.lsf.project", "a")},
	"SLURM's word":    {text: nested(slurm+"partition", "a"), want: "error unknown-key 3", miss: nested(slurm+"queue", "a")},
	"removed":         {text: "fuse_subgraphs: false\nnum_workers: 2\n", want: "error removed-key 1", miss: "num_workers: 2\n"},
	"twins":           {text: "num-workers: 1\nnum_workers: 2\n", want: "warning twin-spelling 2", says: "from line 1", miss: "num-workers: 1\n"},
	"inherited twin": {text: "yarn: &a {b-c: 1}\nsql:\n  <<: *a\n  b_c: 2\n", want: "warning twin-spelling 4",
		miss: "yarn: &a {b-c: 1}\nsql:\n  <<: *a\n  b-c: 2\n", noFix: true},
	"doubled prefix": value(slurm+"job-extra-directives", `["#SBATCH -x a"]`, "warning bad-directive", "[-x a]"),
	"wall time":      value(slurm+"walltime", "2h", "warning bad-walltime", "90").withoutFix(),
	"worker option":  value(slurm+"worker-extra-args", "[--nprocs=2]", "warning worker-option", "[--nworkers=2]"),
	"dropped": {lower: nested(slurm+"job-extra-directives", "[--a]"), text: nested(slurm+"job-extra-directives", "[--b]"),
		want: "warning dropped-directive 3", miss: nested(slurm+"job-extra-directives", "[--b, --a]")},
	"link's name": {lower: env + "PATH=/bin\nUSER=me\n", text: nested("distributed.dashboard.link", "/{HUB}"), want: "warning unset-variable 3",
		miss: nested("distributed.dashboard.link", "/{USER}"), noFix: true},
	"gateway's key": {text: nested("gateway.auth.tpye", "a"), want: "error unknown-key 3", miss: nested("gateway.auth.type", "a")},
	"repeat":        {text: "num_workers: 1\nnum_workers: 2\n", want: "warning duplicate-key 2", miss: "num_workers: 2\n"},

	"renamed in layer": {text: "shuffle: p2p\n", want: "warning renamed-key 1", miss: nested("dataframe.shuffle.method", "p2p")},
	"renamed late":     {text: "connect_timeout: 5s\n", want: "warning renamed-key 1", says: "even a higher one", miss: nested("distributed.comm.timeouts.connect", "5s")},
	"old job key":      {text: nested(slurm+"project", "a"), want: "warning renamed-key 3", miss: nested(slurm+"account", "a")},
	"ignored job key": {lower: nested(slurm+"account", "a"), text: nested(slurm+"project", "b", "cores: 1"), want: "warning renamed-key 3",
		says: "1.yaml:3 sets `account`", miss: nested(slurm+"cores", "1")},

	"key is no string":  {text: nested("yarn.on", "1"), want: "error stops-at-import 2", miss: nested(`yarn."on"`, "1")},
	"bare typo":         {text: "aray:\ndistributed:\n", want: "error unknown-key 1", miss: "distributed:\n"},
	"bare array":        {text: "array:\ndistributed:\n", want: "error stops-at-import 1", miss: "distributed:\n"},
	"shuffle as string": {text: nested("dataframe.shuffle", "p2p"), want: "error stops-at-import 2", miss: nested("dataframe.shuffle.method", "p2p")},
	"blocked rename":    {text: "fuse-ave-width: 1\noptimization: 2\n", want: "error stops-at-import 2", miss: "optimization:\n", noFix: true},

	"null over a mapping": {lower: nested("yarn.a", "1"), text: "yarn: null\nnum_workers: 1\n", want: "warning no-effect 1", says: "1.yaml:1", miss: "num_workers: 1\n"},
	"over a default":      value("distributed.worker.memory", "4GB", "warning no-effect", "").withoutFix().saying("Dask's defaults"),

	"size":             value(slurm+"memory", "16 gigs", "error bad-value", "16GB"),
	"size in bytes":    value(slurm+"memory", "16", "warning read-as", "16GB"),
	"size is null":     value(memory+"max-spill", "null", "error wrong-type", "false"),
	"size is a switch": value("array.chunk-size", "true", "warning wrong-type", "1 kib").withoutFix(),
	"duration":         value("distributed.comm.timeouts.tcp", "5 mins", "error bad-value", "5m"),
	"two units":        value("distributed.comm.timeouts.tcp", "1h30m", "error bad-value", "90minutes"),
	"clock":            value("distributed.worker.lifetime.duration", "01:00:00", "error bad-value", "1hour"),
	"None":             value("distributed.scheduler.worker-ttl", "None", "error bad-value", "null"),
	"needed duration":  value("distributed.client.heartbeat", "null", "error wrong-type", "5").withoutFix(),
	"leading dot":      value("distributed.client.heartbeat", ".5s", "warning read-as", "0.5s"),
	"needed unit":      value(memory+"monitor-interval", "1", "error bad-value", "1s"),
	"split timeout":    value(slurm+"death-timeout", "2 minutes", "error bad-value", "2minutes"),
	"percent":          value(memory+"target", "55%", "error bad-value", "0.55"),
	"null fraction":    value(memory+"spill", "null", "error wrong-type", "false"),
	"above one":        value(memory+"terminate", "90", "warning bad-value", "0.9"),
	"zero fraction":    value(memory+"pause", "0", "warning bad-value", "false"),
	"memory order":     value(memory+"pause", "0.65", "warning out-of-order", "0.75").withoutFix().saying("`spill` comes from Dask's defaults"),
	"saturation":       value("distributed.scheduler.worker-saturation", "0", "error bad-value", "inf").withoutFix(),
	"pickle":           value("distributed.scheduler.pickle", "false", "error bad-value", "true").withoutFix(),
	"choice":           value("distributed.worker.multiprocessing-method", "spwan", "error bad-value", "spawn"),
	"compression":      value("distributed.comm.compression", "None", "error bad-value", "false"),
	"scheduler name":   value("scheduler", "thread", "error bad-value", "threads"),
	"scheduler keys":   {text: nested("scheduler.work-stealing", "true"), want: "error wrong-type 1", miss: nested("distributed.scheduler.work-stealing", "true")},
	"quoted switch":    value("distributed.worker.daemon", `"False"`, "warning read-as", "false"),
	"quoted number":    value("distributed.scheduler.allowed-failures", `"5"`, "warning wrong-type", "5"),
	"quoted cores":     value(slurm+"cores", `"8"`, "error bad-value", "8"),
	"no processes":     value(slurm+"processes", "0", "error bad-value", "null").withoutFix(),
	"processes":        {lower: nested(slurm+"processes", "8"), text: nested(slurm+"cores", "4"), want: "warning out-of-order 3", miss: nested(slurm+"cores", "8"), noFix: true},
	"string for list":  value(slurm+"job-extra-directives", "--exclusive", "warning wrong-type", "[--exclusive]"),
	"null for list":    value(slurm+"job-script-prologue", "null", "error wrong-type", "[]"),
	"prologue item":    value(slurm+"job-script-prologue", "[echo a: b]", "error wrong-type", `["echo a: b"]`).withoutFix(),
	"directive item":   value(slurm+"job-extra-directives", "[--mem: 0]", "warning read-as", "[--mem=0]").withoutFix(),
	"walltime":         value(slurm+"walltime", "4:00:00", "warning read-as", `"4:00:00"`).saying("10 days, not 4 hours"),
	"log level":        value("logging.distributed", "verbose", "error bad-value", "Debug").withoutFix(),
	"bare logging":     {text: "logging:\nnum_workers: 1\n", want: "error wrong-type 1", miss: "num_workers: 1\n"},
	"hidden logging":   {lower: nested("distributed.logging.bokeh", "error"), text: nested("logging.a", "info"), want: "warning no-effect 1", miss: nested("distributed.logging.a", "info"), noFix: true},
	"variable":         {text: "temporary-directory: $SCRATCH\n", want: "warning unexpanded-variable 1", miss: nested(slurm+"local-directory", "$SCRATCH"), noFix: true},
	"SBATCH variable":  {text: nested(slurm+"log-directory", "~/logs"), want: "warning unexpanded-variable 3", miss: nested(slurm+"job-script-prologue", "[cd ~/$A]"), noFix: true},
	"link variable":    value("distributed.dashboard.link", "/$USER/status", "warning unexpanded-variable", "/{USER}/status").withoutFix(),

	"one underscore":  {text: env + "DASK_ARRAY_CHUNK_SIZE=1GB\n", want: "error unknown-key 1", miss: env + "DASK_ARRAY__CHUNK_SIZE=1GB\n"},
	"variable typo":   {text: env + "export DASK_ARAY__CHUNK_SIZE=1GB\n", want: "error unknown-key 1", miss: env + "export DASK_ARRAY__CHUNK_SIZE=1GB\n"},
	"variable's root": {text: env + "DASK_WORKER__MEMORY__SPILL=False\n", want: "error misplaced-key 1", miss: env + "DASK_DISTRIBUTED__WORKER__MEMORY__SPILL=False\n"},
	"old variable":    {text: env + "DASK_SHUFFLE=p2p\n", want: "warning renamed-key 1", miss: env + "DASK_DATAFRAME__SHUFFLE__METHOD=p2p\n"},
	"no is true":      {text: env + "export DASK_DISTRIBUTED__WORKER__DAEMON=no\n", want: "warning read-as 1", miss: env + "export DASK_DISTRIBUTED__WORKER__DAEMON=False\n"},
	"set twice":       {text: env + "DASK_YARN=1\nDASK_YARN=2\n", want: "warning duplicate-key 2", miss: env + "DASK_YARN=1\nDASK_SQL=2\n", noFix: true},
	"through a value": {text: env + "DASK_YARN=1\nDASK_YARN__A=2\n", want: "error stops-at-import 2", miss: env + "DASK_YARN={}\nDASK_YARN__A=2\n", noFix: true},
	"unhashable":      {text: env + "DASK_YARN={{}}\n", want: "error stops-at-import 1", miss: env + "DASK_YARN={{a}}\n", noFix: true},
	"bad inheritance": {text: env + "DASK_INTERNAL_INHERIT_CONFIG=e30\n", want: "error stops-at-import 1", miss: env + "DASK_INTERNAL_INHERIT_CONFIG=e30=\n", noFix: true},
	"unclosed quote":  {text: env + "\nexport DASK_YARN=it's\n", want: "error syntax 2", miss: env + "DASK_YARN=it's\n", noFix: true},
	"spaces":          {text: env + "DASK_YARN = 1\n", want: "warning unread-line 1", miss: env + "echo $DASK_YARN\nexport DASK_YARN\n", noFix: true},
	"small letters":   {text: env + "dask_num_workers=1\n", want: "warning unread-line 1", miss: env + "dask_home=1\n", noFix: true},
	"YAML as env":     {text: env + "array:\n  chunk-size: 1\n", want: "warning unread-line 1", miss: env + "module load python\n", noFix: true},
	"shell's value":   {text: env + "export DASK_JOBQUEUE__SLURM__CORES=$N\n", want: "warning shell-computed 1", miss: env + "export DASK_YARN='$N'\n", noFix: true},
	"no export":       {text: env + "#!/bin/sh\nDASK_YARN=1\n", want: "warning shell-computed 2", miss: env + "#!/bin/sh\nDASK_YARN=1\nexport DASK_YARN\n", noFix: true},
	"subshell":        {text: env + "(export DASK_YARN=1)\n", want: "warning shell-computed 1", miss: env + "cd /tmp && export DASK_YARN=1\n", noFix: true},
	"in a branch":     {text: env + "if x; then\n  export DASK_YARN=1\nfi\n", want: "warning shell-computed 2", miss: env + "f() { export DASK_NOPE=1; }\n", noFix: true},
	"script in CRLF":  {text: env + "#!/bin/sh\r\nexport DASK_YARN=a\r\n", want: "warning read-as 2", says: "CRLF", miss: env + "#!/bin/sh\nexport DASK_YARN=a\n"},
	"csh":             {text: env + "#!/bin/csh\nsetenv DASK_YARN 1\n", want: "warning unread-line 2", miss: env + "#!/bin/csh\nforeach i (a b)\nend\n", noFix: true},
	"space in export": {text: env + "#!/bin/sh\nexport DASK_YARN = 1\n", want: "warning unread-line 2", miss: env + "#!/bin/sh\nexport DASK_YARN=1\n", noFix: true},
	"braces":          {text: env + "export DASK_YARN={a,b}\n", want: "warning shell-computed 1", miss: env + "export DASK_YARN={a}\n", noFix: true},
	"not config": {text: env + "DASK_GATEWAY_ADDRESS=a\n", want: "error unknown-key 1", noFix: true, miss: env + "DASK_GATEWAY_API_URL=a\nDASK_GATEWAY_SERVER__NO_PROXY=1\n" +
		"DASK_SCHEDULER_PORT=tcp://10.0.0.1:8786\nDASK_JUPYTER_PORT_80_TCP_ADDR=10.0.0.2\nDASK_SERVICE_PORT_DASK_WEBUI=80\nDASK_VERSION=2024.1\nexport DASK_HOME=$X\n"},
	"other layer": {text: env + "DASK_CONFIG=/site/2.yaml\n", want: "warning layer-not-given 1", miss: env + "DASK_CONFIG=/site/1.yaml\nDASK_ROOT_CONFIG=\n", noFix: true},
	"key of a later release": {version: "2023.12.1", text: nested("distributed.scheduler.idle-timeout", "1h", "no-workers-timeout: 1h"),
		want: "error unknown-key 4", says: "came in Dask 2024.1.0", miss: nested("distributed.scheduler.idle-timeout", "1h")},
	"name of a later release": {version: "2023.12.1", text: nested("distributed.p2p.storage.disk", "false"),
		want: "error unknown-key 3", says: "is `distributed.p2p.disk`", miss: nested("distributed.p2p.disk", "false"), noFix: true},
	"key of an earlier release": {version: "2024.1.0", text: nested("distributed.comm.tcp", "{backend: tornado}", "shard: 1MB"),
		want: "error removed-key 3", says: "reads it is 2023.11.0", miss: nested("distributed.comm.shard", "1MB")},
	"slip that an earlier release read": {text: "optimizations:\n  fuse: {active: true}\n", want: "error unknown-key 1", miss: "optimization:\n  fuse: {active: true}\n"},
	"old name that no file can use": {version: "2022.12.1", text: "fuse_ave_width: 3\n", want: "error removed-key 1", says: "never reads it",
		miss: nested("optimization.fuse.ave-width", "3")},
	"old name after the merge": {version: "2025.5.1", text: "fuse_ave_width: 3\n", want: "warning renamed-key 1", says: "after the merge",
		miss: nested("optimization.fuse.ave-width", "3")},
	"heading that drops lower keys": {version: "2025.5.1", lower: nested("optimization.fuse.ave-width", "3"), text: "optimization:\n  fuse:\n",
		want: "warning empty-heading 2", says: "1.yaml:2", miss: "optimization:\n  annotations:\n", noFix: true},
	"last spelling wins": {version: "2025.5.1", text: "num-workers: 1\nnum_workers: 2\n", want: "warning twin-spelling 1", says: "keeps the last", miss: "num_workers: 2\n"},
	"scalar over a default mapping stops": {version: "2022.12.1", text: "optimization:\n  fuse: false\n", want: "error stops-at-import 2",
		miss: "optimization:\n  fuse:\n", noFix: true},
	"false that stays text": {version: "2023.12.1", text: env + "DASK_DISTRIBUTED__WORKER__DAEMON=false\n", want: "warning read-as 1", says: "counts as true",
		miss: env + "DASK_DISTRIBUTED__WORKER__DAEMON=False\n"},
	"false over a null default": {version: "2023.12.1", text: harmlessWords + "DASK_DATAFRAME__CONVERT_STRING=false\n", want: "warning read-as 4", says: "only `False`",
		miss: harmlessWords + "DASK_DATAFRAME__CONVERT_STRING=False\n"},
	"null that stays text": {version: "2022.12.1", text: env + "DASK_JOBQUEUE__SLURM__QUEUE=null\n", want: "warning read-as 1", says: "only `None`",
		miss: env + "DASK_JOBQUEUE__SLURM__QUEUE=None\n"},
	"word that a rule refuses": {version: "2022.12.1", text: env + "DASK_DISTRIBUTED__SCHEDULER__IDLE_TIMEOUT=none\n", want: "error bad-value 1", says: "only `None`",
		miss: env + "DASK_DISTRIBUTED__SCHEDULER__IDLE_TIMEOUT=None\n"},
	"trailing space": {text: env + "DASK_SQL=1 \nDASK_YARN=a \n", want: "warning read-as 2", miss: env + "DASK_SQL=1 \nDASK_YARN=a\n"},
	"plain quotes":   {text: env + "DASK_JOBQUEUE__PBS__CORES='8'\n", want: "error bad-value 1", says: "quotes belong", miss: env + "DASK_JOBQUEUE__PBS__CORES=8\n"},
	"lower-cased": {text: env + "DASK_DISTRIBUTED__NANNY__PRE_SPAWN_ENVIRON__OMP_NUM_THREADS=8\n", want: "warning lower-cased 1", says: "stays the integer `1`",
		miss: env + "DASK_DISTRIBUTED__NANNY__PRE_SPAWN_ENVIRON={'OMP_NUM_THREADS': 8}\n", noFix: true},
}

const harmlessWords = env + "DASK_DATAFRAME__QUERY_PLANNING=true\nDASK_DISTRIBUTED__NANNY__ENVIRON__A=false\nDASK_JOBQUEUE__PBS__NAME='false'\n"

func TestChecks(t *testing.T) {
	fired := map[string]bool{script.MissingKey.Name: true} // only `script` reports it, and its recorded cases have it
	for name, c := range checkCases {
		for _, defaults := range []bool{false, true} {
			s, miss := stackOf(c.lower, c.text), stackOf(c.lower, c.miss)
			s.Defaults, miss.Defaults = &defaults, &defaults
			s.ToolVersion, miss.ToolVersion = c.version, c.version
			if got := resolve(miss).Problems; len(got) > 0 {
				t.Errorf("%s: the near miss gives %v", name, summaries(got))
			}
			problems, file := resolve(s).Problems, s.Sources[1].Value
			want := c.want[:len(c.want)-1] + file + ":" + c.want[len(c.want)-1:]
			if got := summaries(problems); !slices.Equal(got, []string{want}) {
				t.Errorf("%s: got %v, want %s", name, got, want)
				continue
			}
			problem := problems[0]
			if fired[problem.Code.Name] = true; !strings.Contains(problem.Title+" "+problem.Detail, c.says) {
				t.Errorf("%s: %q does not say %q", name, problem.Detail, c.says)
			}
			if fixes := fixesOf(problem); !c.noFix && (fixes == nil || !withEdits(s, problem.File, fixes[0].Edits).Equal(miss)) {
				t.Errorf("%s: the fixes %+v do not give %q", name, fixes, c.miss)
			}
		}
	}
	for _, code := range dask.Dialect.Codes {
		if !fired[code.Name] {
			t.Errorf("no case has the code %s", code.Name)
		}
	}
}

func TestIgnoredValueIsSeenAfterEachEdit(t *testing.T) {
	engine := core.New()
	for _, step := range []struct {
		top      string
		problems int
	}{{"sql: 1", 0}, {"sql: 1\nyarn: {a: 1}", 1}, {"sql: 2\nyarn: {a: 1}", 1}, {"sql: 2", 0}} {
		if got := engine.Resolve(stackOf("yarn: {a: {b: 1}}", step.top)).Problems; len(got) != step.problems {
			t.Errorf("%q gives %v", step.top, summaries(got))
		}
	}
}

func TestBareParentAboveOldKey(t *testing.T) {
	for top, want := range map[string][]string{"optimization:": {"error stops-at-import 2.yaml:1"}, "optimization: {}": nil} {
		s := stackOf("fuse-ave-width: 1", top)
		s.Validate = new(false)
		if got := summaries(resolve(s).Problems); !slices.Equal(got, want) {
			t.Errorf("%q gives %v", top, got)
		}
	}
}

func TestNoReleaseLacksAProblemThatIsMarkedAsLasting(t *testing.T) {
	texts := []string{nested("distributed.comm.compression", "blosc"), env + "DASK_DISTRIBUTED__WORKER__MEMORY__SPILL=false\n", "ucx: {other: 1}", "distributed: {p2p: {disk: true}}"}
	for _, c := range checkCases {
		texts = append(texts, c.text)
	}
	marked := 0
	for _, text := range texts {
		for _, version := range []string{"2022.3.0", stack.Newest} {
			s := stackOf(text)
			s.ToolVersion = version
			r := resolve(s)
			r.NoteVersions()
			for _, p := range r.Problems {
				if !p.NoVersionNote || strings.Contains(p.Title+p.Detail, " 202") { // it names a release itself
					continue
				}
				p.NoVersionNote = false
				if marked++; r.VersionNote(&p) != "" {
					t.Errorf("%s under %s: %s. %s", text, version, p.Title, r.VersionNote(&p))
				}
			}
		}
	}
	if marked < len(texts)/2 {
		t.Errorf("only %d problems are marked", marked)
	}
}

func TestSevenSilentFaults(t *testing.T) {
	example := templates.Examples()[1]
	want := []string{
		"error misplaced-key /etc/dask/distributed.yaml:2",
		"error dotted-key /etc/dask/distributed.yaml:7",
		"error unknown-key /etc/dask/jobqueue.yaml:5",
		"error unknown-key /etc/dask/jobqueue.yaml:8",
		"warning read-as /etc/dask/jobqueue.yaml:7",
		"warning backup-wins /etc/dask/jobqueue_old.yaml:4",
		"warning skipped-file /etc/dask/scratch.yaml.txt:0",
	}
	if diff := cmp.Diff(want, summaries(resolve(example.Stack).Problems)); diff != "" {
		t.Error(diff)
	}
}

func TestTemplatesAndDefaultsAreClean(t *testing.T) {
	names := []string{"defaults/dask.yaml", "defaults/distributed.yaml", "defaults/jobqueue.yaml"}
	s := &stack.Stack{Dialect: "dask", Defaults: new(true)}
	for _, layer := range resolve(s).Layers {
		s.SetText(layer.Name, layer.Text)
	}
	for _, template := range templates.All() {
		if template.Dialect == "dask" {
			names = append(names, template.Name)
		}
	}
	for _, name := range names {
		s.Defaults, s.Sources = new(!strings.HasPrefix(name, "defaults/")), []stack.Source{{Kind: stack.Config, Value: name}}
		if got := resolve(s).Problems; len(got) > 0 {
			t.Errorf("%s: %v", name, summaries(got))
		}
	}
}

func TestARenameInAnAliasedMappingIsDoubted(t *testing.T) {
	for text, want := range map[string]bool{
		"optimization: &a {}\nfuse-ave-width: *a\n":                      true,
		"array: &a {rechunk-threshold: 2}\nyarn: *a\n":                   true,
		"yarn: &a {fuse: {}}\noptimization: {<<: *a}\nfuse-ave-width: 1": true,
		"array: &a {rechunk-threshold: 2}\nyarn: {<<: *a}\n":             false,
		"array: &a {chunk-size: 1GB}\nyarn: *a\nshuffle: p2p\n":          false,
		"yarn: &a {}\nfuse-ave-width: *a\n":                              false,
	} {
		if got := mayDiffer(resolve(stackOf(text))); got != want {
			t.Errorf("%q is doubted: %v", text, got)
		}
	}
}
