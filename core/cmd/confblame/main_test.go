package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

type outcome struct {
	stdout, stderr string
	status         int
}

func confblame(args ...string) outcome { return confblameWith("", args...) }

func confblameWith(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

// inFolder runs the rest of the test in a new folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// expect checks the status, and that each text stands in the output.
func (o outcome) expect(t *testing.T, status int, texts ...string) {
	t.Helper()
	if o.status != status {
		t.Errorf("exit status %d, want %d\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("no %q in:\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

const slurm = "jobqueue:\n  slurm:\n"

func TestWrongCalls(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": "port: 1\n", "job.env": ""})
	for command, message := range map[string]string{
		"blam a.yaml":                           "did you mean blame?",
		"sett a 1":                              "did you mean set?",
		"gett a":                                "did you mean get?",
		"mini":                                  "did you mean minimize?",
		"blame":                                 "no layers",
		"blame missing.yaml":                    "`missing.yaml` does not exist",
		"blame dask-locl":                       "dask-local, dask-lsf-example",
		"blame --dialect yurt a.yaml":           `no dialect "yurt"`,
		"blame --dialect generic --env job.env": "--env belongs to the dask dialect",
		"blame dask-local --workspace .":        "but --workspace to ramble",
		"blame --stack a.yaml":                  "not a saved stack",
		"blame --stack #v2=AAAA":                "newer confblame",
		"merge a.yaml --format env":             `no format "env"`,
		"merge a.yaml --section prt":            "did you mean port?",
		"explain":                               "usage: confblame explain KEY",
		"explain prt a.yaml":                    "did you mean port?",
		"templates slurm":                       "dask-slurm-example",
	} {
		t.Run(command, func(t *testing.T) { confblame(strings.Fields(command)...).expect(t, call.StatusWrongCall, message) })
	}
}

func TestBareArgumentsKeepTheirPlace(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": "k: a\n", "b.yaml": "k: b\n"})
	confblame("merge", "a.yaml", "--config", "b.yaml").expect(t, call.StatusOK, "k: b")
	confblame("merge", "--config", "b.yaml", "a.yaml").expect(t, call.StatusOK, "k: a")
	confblameWith("k: piped\n", "explain", "k", "a.yaml", "-").expect(t, call.StatusOK, "-:1       piped  in effect")
}

func TestDialectIsChosenAndShown(t *testing.T) {
	inFolder(t, map[string]string{
		"site.yaml": slurm + "    cores: 4\n", "site.json": `{"distributed": {}}`, "broken.yaml": slurm + "    cores: [\n",
		"scope/variables.yaml": "variables::\n  n: 1\n", "other.yaml": "variables:\n  n: 1\nstages: []\n", "array.yaml": "array:\n  chunk-size: 1GiB\n",
	})
	for config, dialect := range map[string]string{
		"site.yaml": "dask", "site.json": "dask", "broken.yaml": "dask", "scope": "ramble", "other.yaml": "generic",
		"array.yaml": "dask",
	} {
		if got := confblame("merge", config); !strings.Contains(got.stderr, "Dialect "+dialect) {
			t.Errorf("%s is not read as %s: %s", config, dialect, got.stderr)
		}
	}
	if got := confblame("merge", "dask-local.yaml"); got.stderr != "" {
		t.Errorf("a template leaves nothing to guess, but: %s", got.stderr)
	}
	confblame("check", "array.yaml", "--dialect", "generic").expect(t, call.StatusOK, "Dialect generic", "--dialect dask")
}

func TestAFileShadowsATemplate(t *testing.T) {
	inFolder(t, map[string]string{"dask-local": "mine: true\n"})
	if got := confblame("merge", "dask-local"); got.stdout != "mine: true\n" {
		t.Errorf("got %+v", got)
	}
}

func TestMergeWithErrorsGivesNoConfig(t *testing.T) {
	inFolder(t, map[string]string{"site.yaml": slurm + "    waltime: 1\n"})
	got := confblame("merge", "site.yaml", "--output", "out.yaml")
	got.expect(t, call.StatusErrors, "site.yaml:3:5: error:", "3 |     waltime: 1\n      |     ^^^^^^^\n")
	if _, err := os.Stat("out.yaml"); err == nil || got.stdout != "" {
		t.Errorf("wrote a config: %q", got.stdout)
	}
	confblame("merge", "site.yaml", "--no-validate").expect(t, call.StatusOK, "waltime: 1")
	confblame("merge", "site.yaml", "--allow", "jobqueue.slurm.waltime").expect(t, call.StatusOK, "waltime: 1")
}

func TestOutput(t *testing.T) {
	inFolder(t, map[string]string{"conf/site.yaml": slurm + "    walltime: '4:00:00'\n", "odd\nname: 1.yaml": slurm + "    queue: 'no'\n"})
	if err := os.Chmod("conf/site.yaml", 0o600); err != nil {
		t.Fatal(err)
	}
	confblame("merge", "conf", "odd\nname: 1.yaml", "--output", "run/").expect(t, call.StatusOK)
	const written = "run/dask-config.effective.yaml"
	if text := read(t, written); !strings.Contains(text, "#   conf/site.yaml\n#   odd\\nname: 1.yaml\n") {
		t.Errorf("header:\n%s", text)
	}
	if direct, again := confblame("merge", "--json", "conf", "odd\nname: 1.yaml"), confblame("merge", "--json", written); direct.stdout != again.stdout {
		t.Errorf("read back as %s, want %s", again.stdout, direct.stdout)
	}
	if info, _ := os.Stat(written); info.Mode().Perm() != 0o600 {
		t.Errorf("a private source gave a file with mode %v", info.Mode())
	}

	if err := os.Symlink("conf", "alias"); err != nil {
		t.Fatal(err)
	}
	for _, dest := range []string{"conf/site.yaml", "conf", "alias/new.yml", "./conf/../conf/site.yaml", "dask-local"} {
		confblame("merge", "dask-local", "conf", "--output", dest).expect(t, call.StatusWrongCall, "write it elsewhere")
	}
	if entries, _ := os.ReadDir("conf"); len(entries) != 1 {
		t.Errorf("left %v among the inputs", entries)
	}
}

func TestFixKeepsEncodingModeAndLink(t *testing.T) {
	const before = "jobqueue:\r\n  slurm:\r\n    procesess: 2 # two\r\n    walltime: 4:00:00"
	const after = "jobqueue:\r\n  slurm:\r\n    processes: 2 # two\r\n    walltime: \"4:00:00\""
	for name, encode := range map[string]func(string) string{
		"utf-8": func(text string) string { return text }, "bom": func(text string) string { return "\xef\xbb\xbf" + text }, "utf-16": asUTF16,
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"real.yaml": encode(before)})
			if err := errors.Join(os.Chmod("real.yaml", 0o664), os.Symlink("real.yaml", "site.yaml")); err != nil {
				t.Fatal(err)
			}
			confblame("check", "--fix", "--strict", "site.yaml").expect(t, call.StatusOK, "site.yaml:3: fixed", "No problems")
			if name == "utf-16" { // which stops Dask
				encode = func(text string) string { return text }
			}
			if got := read(t, "real.yaml"); got != encode(after) {
				t.Errorf("got %q", got)
			}
			if info, _ := os.Stat("real.yaml"); info.Mode().Perm() != 0o664 {
				t.Errorf("mode %v", info.Mode())
			}
		})
	}
}

func TestFixesThatMeetStayValid(t *testing.T) {
	inFolder(t, map[string]string{"site.yaml": "worker:\n  daemon: false\nnanny:\n  environ: {A: 1}\njobqueue:\n  slurm:\n    procesess: 2\n"})
	confblame("check", "--fix", "--strict", "site.yaml").expect(t, call.StatusOK)
	confblame("blame", "site.yaml").expect(t, call.StatusOK, "distributed.worker.daemon", "distributed.nanny.environ.A", "jobqueue.slurm.processes")
}

func TestStrictAndAnnotations(t *testing.T) {
	inFolder(t, map[string]string{"a,b.yaml": slurm + "    walltime: 4:00:00\n"})
	confblame("check", "a,b.yaml").expect(t, call.StatusOK, "0 errors and 1 warning")
	confblame("check", "a,b.yaml", "--strict", "--format", "github").expect(t, call.StatusErrors, "::warning title=", ",file=a%2Cb.yaml,line=3,col=5::")
}

func TestTextStaysText(t *testing.T) {
	inFolder(t, map[string]string{"e\x1b[2J.yaml": "\"k\\e[31m|<b>\": \"\\e]0;title\\a\"\nformula: =cmd|x\nnumber: -5\njobqueue: {}\n"})
	for _, command := range [][]string{{"blame"}, {"check"}, {"diff"}, {"merge", "--no-validate"}, {"explain", "formula"}, {"blame", "--format", "csv"}, {"blame", "--json"}} {
		if got := confblame(append(command, "e\x1b[2J.yaml")...); strings.ContainsAny(got.stdout+got.stderr, "\x1b\a") {
			t.Errorf("%v prints a control character: %q", command, got.stdout+got.stderr)
		}
	}
	confblame("blame", "e\x1b[2J.yaml", "--format", "csv").expect(t, call.StatusErrors, "formula,'=cmd|x,string", "number,-5,integer")
	confblame("blame", "e\x1b[2J.yaml", "--format", "markdown").expect(t, call.StatusErrors, "| `formula` | `=cmd\\|x` |")
}

func TestDiff(t *testing.T) {
	inFolder(t, map[string]string{"base.yaml": "a: 1\nb: 1\nc: 1\ngone: 1\n", "site.yaml": "b: 2\nc: 1\nd: [1]\n"})
	confblame("diff", "base.yaml", "site.yaml").expect(t, call.StatusOK,
		"Changed\n  b  1 (base.yaml:2)  -> 2 (site.yaml:1)\nAdded\n  d  [1] (site.yaml:3)\nSame value from a new source\n  c ")

	link := strings.TrimSpace(confblame("link", "base.yaml", "site.yaml").stdout)
	confblame("diff", "base.yaml", "site.yaml", "--against", link).expect(t, call.StatusOK, "No effective change")
	inFolder(t, map[string]string{"base.yaml": "a: 5\nb: 5\nc: 1\n", "site.yaml": "b: 2\nc: 1\nd: [1]\n"})
	confblame("diff", "base.yaml", "site.yaml", "--against", link).expect(t, call.StatusOK,
		"Changed\n  a ", "Removed\n  gone ", "Edited but masked\n  b  1 (base.yaml:2)  -> 5 (base.yaml:2)  but 2 (site.yaml:1) wins")
}

func TestMinimize(t *testing.T) {
	inFolder(t, map[string]string{
		"base.yaml": "a: {x: 1, y: 2}\nb: {z: [1]}\n",
		"site.yaml": "# Ours\na:\n  x: 1\n  y: 3 # why\nb:\n  z:\n    - 1\n",
	})
	if got := confblame("minimize", "base.yaml", "site.yaml"); got.stdout != "# Ours\na:\n  y: 3 # why\n" {
		t.Errorf("got %+v", got)
	}
}

func TestLinkMasksSecrets(t *testing.T) {
	inFolder(t, map[string]string{
		"conf/site.yaml": "coiled:\n  api-token: hunter2\n  # password: hunter3\n  address: https://me:hunter4@host/\n",
		"conf/notes.txt": "hunter5",
		"job.env":        "AWS_KEY=hunter6\nDASK_COILED__TOKEN=hunter7\nDASK_ARRAY__CHUNK_SIZE=1GiB\n",
	})
	link := confblame("link", "conf", "--env", "job.env", "--var", "TOKEN=hunter8")
	link.expect(t, call.StatusOK, "http://localhost:8000/#v1=", "conf/site.yaml:2")
	opened := confblame("blame", "--format", "stack", "--stack", strings.TrimSpace(link.stdout))
	opened.expect(t, call.StatusOK, "the sender masked secrets at")
	confblame("blame", "--stack", strings.TrimSpace(link.stdout)).expect(t, call.StatusOK, "job.env:3")
	for _, leaving := range []outcome{
		opened, confblame("link", "conf", "--env", "job.env", "--markdown", "--key", "coiled"), confblame("blame", "conf", "--env", "job.env", "--format", "markdown"),
	} {
		if strings.Contains(leaving.stdout, "hunter") {
			t.Errorf("a secret leaves in:\n%s", leaving.stdout)
		}
	}
	kept := confblame("link", "conf", "--keep-secrets").stdout
	confblame("merge", "--stack", strings.TrimSpace(kept)).expect(t, call.StatusOK, "hunter2")
}

func TestASavedStackNeverReadsTheDisk(t *testing.T) {
	inFolder(t, map[string]string{
		"private.yaml": "secret: 1\n", "top.yaml": "k: top\n",
		"bad.json":  `{"dialect": "generic", "sources": [{"kind": "config", "value": "private.yaml"}], "files": {}}`,
		"good.json": `{"dialect": "generic", "sources": [{"kind": "config", "value": "a.yaml"}], "files": {"a.yaml": "k: a\nj: a"}}`,
	})
	confblame("merge", "--stack", "bad.json").expect(t, call.StatusWrongCall, "`private.yaml` does not exist")
	confblame("merge", "--stack", "good.json", "top.yaml").expect(t, call.StatusOK, "k: top\nj: a\n")
	confblame("check", "--stack", "good.json", "--fix").expect(t, call.StatusWrongCall, "saved stack")
}

func TestRambleHabits(t *testing.T) {
	inFolder(t, map[string]string{"scope/variables.yaml": "variables:\n  partition: debug\n"})
	flags := []string{"-C", "scope", "-c", "variables:n_nodes:4"}
	confblame(append([]string{"blame", "--section", "variables"}, flags...)...).expect(t, call.StatusOK,
		"---                     variables:\ncommand_line:1            n_nodes: 4\nscope/variables.yaml:2    partition: debug\n")
	confblame(append([]string{"merge", "--section", "zips"}, flags...)...).expect(t, call.StatusOK, "zips: {}\n")
	confblame(append([]string{"explain", "variables:n_nodes"}, flags...)...).expect(t, call.StatusOK, "command_line:1  4  in effect")
}

func TestAVariableThatOnlyExperimentsSet(t *testing.T) {
	inFolder(t, map[string]string{"ws/configs/ramble.yaml": `ramble:
  variables: {n_ranks: '{n_nodes}'}
  applications:
    a: {workloads: {w: {experiments: {e: {variables: {n_nodes: 2}}}}}}
`})
	confblame("explain", "variables:n_ranks", "--workspace", "ws").expect(t, call.StatusOK, "{n_nodes}  2 in one experiment  ws/configs/ramble.yaml:4")
}

func TestFolders(t *testing.T) {
	inFolder(t, map[string]string{
		"ws/configs/ramble.yaml": "ramble: {}\n", "notes/sub/a.txt": "",
		"bad/a.yaml": "k: 1\n", "bad/a_old.yaml": "k: 2\n", "bad/b.yaml.txt": "",
		"good/a.yaml": "k: 1\n", "good/a_old.yaml": "k: 1\n", "good/b.yaml.bak": "", "good/threshold.yaml": "k: 3\n",
	})
	confblame("check", "ws").expect(t, call.StatusWrongCall, "Nothing in `ws` is read", "--workspace")
	confblame("check", "bad").expect(t, call.StatusOK, "bad/a_old.yaml:1:1: warning", "bad/b.yaml.txt: warning")
	confblame("check", "--strict", "good", "notes").expect(t, call.StatusOK)
}

func TestLimitsAreNamed(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	files := map[string]string{
		"bomb.yaml": bomb, "deep.yaml": "a: " + strings.Repeat("[", 20000), "huge.yaml": strings.Repeat("#", 17<<20),
		"binary.yaml": "\x7fELF\x00\x00", "latin.yaml": "a: 1\n# caf\xe9\n",
	}
	for i := range 1001 {
		files[fmt.Sprintf("many/%d.yaml", i)] = ""
	}
	inFolder(t, files)
	for config, message := range map[string]string{
		"bomb.yaml": "[limit]", "deep.yaml": "200", "huge.yaml": "16 MiB", "binary.yaml": "binary", "latin.yaml": "latin.yaml:2:6", "many": "1000 files",
	} {
		t.Run(config, func(t *testing.T) { confblame("check", config).expect(t, call.StatusErrors, message) })
	}
}
