package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

var siteFiles = map[string]string{
	"confblame.yaml": `site: https://docs.example/confblame/
stacks:
  alpha:
    dialect: dask
    config: [dask/base.yaml, dask/alpha.yaml]
  beta:
    config: [dask/base.yaml, dask/beta.yaml]
    tool-version: 2023.10
  gamma:
    config: [dask/base.yaml, dask/gamma.json]
    env: dask/gamma.env
  software:
    dialect: spack
    scope: {site: spack/site}
    environment: spack/env
  hub:
    chart: helm/chart
    values: [helm/common.yaml, helm/prod.yaml]
    set: replicas=3
`,
	"dask/base.yaml":  "# For all clusters.\n" + slurm + "    queue: batch  # ask before you change it\n    cores: 8\n    memory: 16GB\n",
	"dask/alpha.yaml": slurm + "    cores: 64\n    walltime: \"02:00:00\"\n",
	"dask/beta.yaml":  slurm + "    queue: long\n",
	"dask/gamma.json": "{\n  \"jobqueue\": {\"slurm\": {\"memory\": \"32GB\"}}\n}\n",
	"dask/gamma.env":  "DASK_JOBQUEUE__SLURM__CORES=4\n",

	"spack/site/config.yaml":   "config:\n  build_jobs: 8\n",
	"spack/site/packages.yaml": "packages:\n  all:\n    target: [x86_64]\n",
	"spack/env/spack.yaml":     "spack:\n  specs: [zlib]\n",

	"helm/chart/Chart.yaml":       "apiVersion: v2\nname: hub\nversion: 1.0.0\n",
	"helm/chart/values.yaml":      "replicas: 1\nimage:\n  tag: \"1.9\"\n  pullPolicy: Always\ndb:\n  password: \"\"\n",
	"helm/chart/templates/a.yaml": "a: {{ .Values.replicas }}{{ .Values.image.tag }}{{ .Values.image.pullPolicy }}{{ .Values.db.password }}\n",
	"helm/common.yaml":            "db:\n  password: first-Zq81x\n",
	"helm/prod.yaml":              "# Nothing yet.\n",
}

func runGit(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command("git", args...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func inRepository(t *testing.T, files map[string]string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	inFolder(t, files)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	runGit(t, "init", "-q")
	commit(t)
}

func commit(t *testing.T) {
	t.Helper()
	runGit(t, "add", "-A")
	runGit(t, "-c", "user.name=Test", "-c", "user.email=test@site.example", "commit", "-qm", "Change")
}

// replaceIn changes a file, which it makes if old is empty.
func replaceIn(t *testing.T, name, old, with string) {
	t.Helper()
	text, _ := os.ReadFile(name)
	if !strings.Contains(string(text), old) {
		t.Fatalf("no %q in %s", old, name)
	}
	if err := os.WriteFile(name, []byte(strings.Replace(string(text), old, with, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (o outcome) count(t *testing.T, text string, want int) {
	t.Helper()
	if got := strings.Count(o.stdout+o.stderr, text); got != want {
		t.Errorf("%q stands %d times, want %d:\n%s%s", text, got, want, o.stdout, o.stderr)
	}
}

func TestASiteIsCheckedAsAWhole(t *testing.T) {
	inRepository(t, siteFiles)
	confblame("check", "--strict").expect(t, call.StatusOK, "alpha: No problems", "beta: No problems in 2 layers. Dialect dask: dask 2023.10.1", "gamma: ", "Dialect spack", "Dialect helm")
	confblame("blame").expect(t, call.StatusWrongCall, "alpha, beta, gamma, software and hub; choose one with --stack")
	confblame("blame", "--stack", "alfa").expect(t, call.StatusWrongCall, `no file or stack "alfa"`)
	confblame("link", "--stack", "alpha").expect(t, call.StatusOK, "https://docs.example/confblame/#v1=")
	confblame("diff", "--stack", "alpha", "--against", "beta").expect(t, call.StatusOK, "long (dask/beta.yaml:3)")

	replaceIn(t, "dask/base.yaml", "cores", "coers")
	for _, format := range []string{"text", "github"} {
		got := confblame("check", "--format", format)
		got.expect(t, call.StatusErrors, "In alpha, beta and gamma.", "hub: No problems")
		got.count(t, "Unknown key", 1)
		got.count(t, "stays", 0) // each cluster has another value there
	}
	var listed struct{ Problems []struct{ Stacks []string } }
	if err := json.Unmarshal([]byte(confblame("check", "--json").stdout), &listed); err != nil || fmt.Sprint(listed) != "{[{[alpha beta gamma]}]}" {
		t.Errorf("JSON has %v (%v)", listed, err)
	}
	confblame("check", "--fix").expect(t, call.StatusOK, "gamma: No problems")
}

func TestStacksAreFoundFromBelow(t *testing.T) {
	inRepository(t, siteFiles)
	t.Chdir("dask")
	if got := confblame("get", "jobqueue.slurm.queue", "--stack", "alpha", "beta.yaml"); got != (outcome{stdout: "long\n"}) {
		t.Errorf("get: %+v", got)
	}
	confblame("check").expect(t, call.StatusOK, "paths start at ..,")
	confblame("set", "jobqueue.slurm.cores", "2", "--stack", "beta", "--layer", "beta.yaml").expect(t, call.StatusOK)
	confblame("merge", "--stack", "beta", "-o", "out.yaml").expect(t, call.StatusOK)
	if !strings.Contains(read(t, "out.yaml"), "cores: 2") {
		t.Error("the output is not in the working folder")
	}
	runGit(t, "init", "-q")
	confblame("check").expect(t, call.StatusWrongCall, "no layers")
}

func TestMistakesInTheFileOfStacks(t *testing.T) {
	for text, want := range map[string]string{
		"stacks:\n  a:\n    confg: [a.yaml]":                                  "3:5: error: Unknown key `confg`",
		"stack:\n  a:\n    config: [a.yaml]":                                  "Rename to `stacks`",
		"stacks:\n  a:\n    config: [aa.yaml]":                                "3:14: error: `aa.yaml` does not exist",
		"stacks:\n  a:\n    config: [a.yaml":                                  "[syntax]",
		"stacks:\n  a:\n    config: {a: b}":                                   "must be a string, not a mapping",
		"stacks:\n  a:\n    config: ['-']":                                    "standard input",
		"stacks:\n  a:\n    dialect: dsak":                                    "`dask`",
		"stacks:\n  a: {}":                                                    "has no sources",
		"stacks:\n  a: [a.yaml]":                                              "must be a mapping",
		"stacks:\n  a: {config: a.yaml, output: x}":                           "`output` is only for the command line",
		"stacks:\n  a: {config: a.yaml, here: true}":                          "`here` is only for the command line",
		"stacks:\n  a: {config: a.yaml, fix: true}":                           "`fix` is only for the command line",
		"stacks:\n  a: {env: a.yaml, workspace: .}":                           "do not fit together",
		"stacks:\n  a: {dialect: dask, config: a.yaml, tool-version: 2019.1}": "no rules for the version",
		"stacks:\n  a: {env: a.yaml, tool-version: 2019.1}":                   "confblame.yaml:2:",
		"stacks:\n  a: {scope: [site]}":                                       "must be `NAME=VALUE`",
		"site: 'javascript:x'\nstacks:\n  a: {config: a.yaml}":                "must be a whole address",
		"# none": "names no stack",
	} {
		t.Run(want, func(t *testing.T) {
			inFolder(t, map[string]string{"confblame.yaml": text + "\n", "a.yaml": "k: 1\n"})
			for _, command := range []string{"check", "diff", "blame", "check --stack a"} {
				if got := confblame(strings.Fields(command)...); got.status == call.StatusOK || !strings.Contains(got.stdout+got.stderr, want) {
					t.Errorf("%s: %+v", command, got)
				}
			}
		})
	}
	inFolder(t, map[string]string{"confblame.yaml": "stacks:\n  a: {config: a.yaml}\n  b: {config: gone.yaml}\n", "a.yaml": "k: 1\n"})
	confblame("check").expect(t, call.StatusWrongCall, "a: No problems")
	confblame("get", "k", "--stack", "a").expect(t, call.StatusOK, "1\n")
}

func TestTheFileOfStacksChoosesNoTargetElsewhere(t *testing.T) {
	const text = slurm + "    procesess: 4\n"
	inFolder(t, map[string]string{"own.yaml": text, "clone/confblame.yaml": "stacks:\n  a: {config: ../own.yaml}\n  b: {config: link.yaml}\n"})
	if err := os.Symlink("../own.yaml", "clone/link.yaml"); err != nil {
		t.Skip(err)
	}
	t.Chdir("clone")
	for _, name := range []string{"a", "b"} {
		confblame("check", "--fix", "--stack", name).expect(t, call.StatusErrors, "outside the repository")
		confblame("set", "jobqueue.slurm.cores", "2", "--stack", name).expect(t, call.StatusErrors, "outside the repository")
	}
	if read(t, "../own.yaml") != text {
		t.Error("a file outside was written")
	}
}

func TestAChangeIsReviewedForEachStack(t *testing.T) {
	inRepository(t, siteFiles)
	confblame("diff", "--rev", "HEAD").count(t, "No effective change.", 5)
	confblame("diff", "--rev", "--output=x").expect(t, call.StatusWrongCall, "knows no revision")

	runGit(t, "mv", "dask/base.yaml", "dask/common.yaml")
	for range 3 {
		replaceIn(t, "confblame.yaml", "dask/base.yaml", "dask/common.yaml")
	}
	replaceIn(t, "dask/common.yaml", "# For all", "\n\n# For all")
	replaceIn(t, "helm/common.yaml", "db:\n  password: first-Zq81x\n", "")
	replaceIn(t, "helm/prod.yaml", "", "db:\n  password: first-Zq81x\n")
	confblame("diff", "--rev", "HEAD").count(t, "No effective change.", 5)

	replaceIn(t, "dask/common.yaml", "batch", "short")
	replaceIn(t, "helm/prod.yaml", "first-Zq81x", "second-Kp55w")
	replaceIn(t, "spack/site/config.yaml", "8", "16")
	got := confblame("diff", "--rev", "HEAD")
	got.expect(t, call.StatusOK, "Stack alpha\nChanged\n  jobqueue.slurm.queue  batch (dask/base.yaml:4)  -> short (dask/common.yaml:6)", "Stack beta\nEdited but masked", "config.build_jobs")
	got.count(t, "cores", 0)

	commit(t)
	got = confblame("diff", "--rev", "HEAD~", "--format", "markdown")
	got.expect(t, call.StatusOK, "### `alpha`", "| `jobqueue.slurm.queue` | `batch` | `short` | `dask/common.yaml:6` |", "| `db.password` |", "(<https://docs.example/confblame/#v1=")
	got.count(t, "Zq81x", 0)
	got.count(t, "Kp55w", 0)

	replaceIn(t, "confblame.yaml", "  alpha:", "  delta:")
	replaceIn(t, "dask/beta.yaml", "long", "[long")
	confblame("diff", "--rev", "HEAD", "--format", "markdown").expect(t, call.StatusErrors, "The stack is new.", "`alpha` is removed.", "`dask/beta.yaml` does not parse")
}

func TestRevisionOfPlainSources(t *testing.T) {
	inRepository(t, map[string]string{"conf/a.yaml": "a: 1\nb: 1\nc: 1\n", "top.yaml": "a: 2\nd: 2\n", "local.yaml": "e: 1\n", ".gitignore": "local.yaml\n"})
	if err := os.Symlink("top.yaml", "link.yaml"); err != nil {
		t.Skip(err)
	}
	commit(t)
	confblameWith("z: 1\n", "diff", "--rev", "HEAD", "conf", "link.yaml", "local.yaml", "-").expect(t, call.StatusOK, "No effective change.")
	for from, to := range map[string]string{"conf": "etc", "top.yaml": "upper.yaml"} {
		if err := os.Rename(from, to); err != nil {
			t.Fatal(err)
		}
	}
	confblame("diff", "--rev", "HEAD", "etc", "upper.yaml").expect(t, call.StatusOK, "No effective change.")
	replaceIn(t, "etc/b.yaml", "", "b: 3\n")
	t.Chdir("etc")
	confblame("diff", "--rev", "HEAD", ".", "../upper.yaml").expect(t, call.StatusOK, "-> 3 (b.yaml:1)")
}

func TestARevisionIsNeverGuessed(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.yaml")
	inRepository(t, map[string]string{"a.yaml": "a: 1\n"})
	replaceIn(t, outside, "", "b: 1\n")
	confblame("diff", "--rev", "HEAD", outside).expect(t, call.StatusWrongCall, "tracks none of the files")
	confblame("diff", "--rev", "HEAD", outside, "a.yaml").expect(t, call.StatusOK, "taken as unchanged", "No effective change.")
	confblame("diff", "--rev", "HEAD", "a.yaml").count(t, "taken as unchanged", 0)
	confblame("diff", "--rev", "", "a.yaml").expect(t, call.StatusWrongCall, "--rev is empty")
	confblame("set", "a", "2", "--layer", "", "a.yaml").expect(t, call.StatusWrongCall, "--layer is empty")
}

func TestAReviewListsTheWarningsThatAreNew(t *testing.T) {
	inRepository(t, siteFiles)
	replaceIn(t, "helm/prod.yaml", "", "unused: 1\n")
	commit(t)
	replaceIn(t, "helm/prod.yaml", "", "surplus: 1\n")
	replaceIn(t, "dask/alpha.yaml", "walltime", "waltime")
	replaceIn(t, "confblame.yaml", "2023.10", "2023.11")
	got := confblame("diff", "--rev", "HEAD", "--format", "markdown")
	got.expect(t, call.StatusErrors, "Nothing reads `surplus`", "Not listed: 1 warning from before", "Did you mean `walltime`?", "2023.11.0:\n\nNo effective change.")
	got.count(t, "unused", 0)
	confblame("diff", "--rev", "HEAD", "--format", "markdown", "--chart", "helm/chart", "-f", "helm/prod.yaml").count(t, "Nothing reads", 1)
}

func TestAReviewOfManyStacksFitsInAComment(t *testing.T) {
	stacks := "stacks:\n"
	for i := range 900 {
		stacks += fmt.Sprintf("  cluster-%d: {config: base.yaml}\n", i)
	}
	inRepository(t, map[string]string{"confblame.yaml": stacks, "base.yaml": "port: 1\n"})
	replaceIn(t, "base.yaml", "1", "2\nport: 3")
	got := confblame("diff", "--rev", "HEAD", "--format", "markdown")
	got.expect(t, call.StatusErrors, "There is no room for the changes in `cluster-", "cluster-29 and 870 other stacks.")
	if len(got.stdout) > 65_536 {
		t.Errorf("it has %d bytes", len(got.stdout))
	}
}

func TestAgainstAnOlderFile(t *testing.T) {
	inFolder(t, map[string]string{"base.yaml": "a: 1\nb: 1\nc: 1\n", "top.yaml": "d: 2\n", "before.txt": "\na: 1\nb: 0\nc: 1\n"})
	got := confblame("diff", "base.yaml", "top.yaml", "--against", "before.txt")
	got.expect(t, call.StatusOK, "an older base.yaml", "b  0 (base.yaml:3)  -> 1 (base.yaml:2)")
	got.count(t, "top.yaml", 0)
}

func TestLayerTakesAnySpellingOfItsPath(t *testing.T) {
	inFolder(t, map[string]string{"base.yaml": "a: 1\n", "mid.yaml": "a: 1\nb: 2\n", "top.yaml": "c: 3\n"})
	confblame("minimize", "base.yaml", "mid.yaml", "top.yaml", "--layer", "./mid.yaml").expect(t, call.StatusOK, "removed 1 of 2 lines of mid.yaml")
}

func TestChangedFiles(t *testing.T) {
	inRepository(t, siteFiles)
	for file, stacks := range map[string]int{
		"dask/base.yaml": 3, "dask/gamma.json": 1, "dask/gamma.env": 1, "helm/chart/templates/a.yaml": 1, "spack/site/config.yaml": 1, "confblame.yaml": 5, ".gitignore": 0,
	} {
		confblame("check", "--changed", "--dialect", "dask", file).count(t, "No problems", stacks)
	}
	confblame("check", "--changed").count(t, "No problems", 0)
	runGit(t, "rm", "-q", "dask/beta.yaml")
	confblame("check", "--changed").expect(t, call.StatusWrongCall, "`dask/beta.yaml` does not exist")
	runGit(t, "reset", "-q", "--hard")
	runGit(t, "rm", "-q", "confblame.yaml")
	confblame("check", "--changed").expect(t, call.StatusOK)
	confblame("check", "--changed", "dask/alpha.yaml", "dask/gamma.json", "dask/gamma.env").count(t, "No problems in 1 layer", 2)
	confblame("check", "--changed", "--config", "dask/base.yaml", "dask/alpha.yaml", "dask/beta.yaml").count(t, "No problems in 2 layers", 2)
}

// The hook is the published one, but runs this binary where pre-commit would build the CLI.
func TestPreCommit(t *testing.T) {
	if _, err := exec.LookPath("pre-commit"); err != nil {
		t.Skip("pre-commit is not installed")
	}
	hook := strings.Replace(read(t, "../../../.pre-commit-hooks.yaml"), "language: golang", "language: system", 1)
	files := maps.Clone(siteFiles)
	files[".pre-commit-config.yaml"] = "repos:\n- repo: local\n  hooks:\n  " + strings.ReplaceAll(hook, "\n", "\n  ")
	inRepository(t, files)
	bin := t.TempDir()
	self, _ := os.Executable()
	if err := os.Symlink(self, filepath.Join(bin, "confblame")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())
	hookRun := func() outcome {
		runGit(t, "add", "-A")
		command := exec.Command("pre-commit", "run", "--verbose")
		out, _ := command.CombinedOutput()
		return outcome{stdout: string(out), status: command.ProcessState.ExitCode()}
	}
	// As one stack, these siblings would clash; apart they are fine.
	replaceIn(t, "dask/alpha.yaml", "", "distributed:\n  worker:\n    memory: {target: 0.75, spill: 0.78}\n")
	replaceIn(t, "dask/beta.yaml", "", "distributed:\n  worker:\n    memory: {spill: 0.65}\n")
	hookRun().expect(t, call.StatusOK, "alpha: No problems", "beta: No problems")
	commit(t)
	// This file is fine alone, and clashes with one that did not change.
	replaceIn(t, "dask/base.yaml", "", "distributed:\n  worker:\n    memory: {pause: 0.72}\n")
	hookRun().expect(t, call.StatusOK, "In alpha.", "beta: No problems")
	replaceIn(t, "dask/gamma.json", "memory", "memroy")
	hookRun().expect(t, call.StatusErrors, "dask/gamma.json:2", "In gamma.")
	runGit(t, "reset", "-q", "--hard")
	runGit(t, "rm", "-q", "dask/beta.yaml")
	hookRun().expect(t, call.StatusErrors, "`dask/beta.yaml` does not exist")
}

func TestGetAndSetInASite(t *testing.T) {
	inRepository(t, siteFiles)
	for _, step := range []struct{ stack, key, value, file, text string }{
		{"alpha", "jobqueue.slurm.walltime", "4:00:00", "dask/alpha.yaml", slurm + "    cores: 64\n    walltime: \"4:00:00\"\n"},
		{"beta", "jobqueue.slurm.walltime", "4:00:00", "dask/beta.yaml", slurm + "    queue: long\n    walltime: \"4:00:00\"\n"},
		{"alpha", "jobqueue.slurm.queue", "no", "dask/base.yaml", "queue: \"no\"  # ask before you change it\n"},
		{"gamma", "jobqueue.slurm.account", "0123", "dask/gamma.json", `{"memory": "32GB", "account": "0123"}`},
		{"software", "config:build_jobs", "16", "spack/site/config.yaml", "config:\n  build_jobs: 16\n"},
		{"software", "config:verify_ssl", "false", "spack/env/spack.yaml", "spack:\n  specs: [zlib]\n  config:\n    verify_ssl: false\n"},
		{"hub", "image.tag", "1.10", "helm/prod.yaml", "# Nothing yet.\nimage:\n  tag: \"1.10\"\n"},
	} {
		confblame("set", step.key, step.value, "--stack", step.stack).expect(t, call.StatusOK, "Changed")
		if text := read(t, step.file); !strings.Contains(text, step.text) {
			t.Errorf("after setting %s, %s is:\n%s", step.key, step.file, text)
		}
		if got := confblame("get", step.key, "--stack", step.stack); got != (outcome{stdout: step.value + "\n"}) {
			t.Errorf("get %s: %+v", step.key, got)
		}
	}
	confblame("set", "jobqueue.slurm.queue", "fast", "--stack", "alpha").expect(t, call.StatusOK, "gamma reads that file too:\nChanged")
	confblame("set", "config:build_stage", "[/scratch]", "--stack", "software", "--layer", "spack/site/config.yaml").expect(t, call.StatusOK)
	confblame("get", "config:build_stage", "--stack", "software").count(t, "- ", 1)
	confblame("get", "image", "--stack", "hub").expect(t, call.StatusOK, "tag: \"1.10\"\n")
	confblame("get", "jobqueue.slurm.interface", "--stack", "alpha").expect(t, call.StatusErrors, "no layer sets")
	commit(t)

	for command, reason := range map[string]string{
		"jobqueue.slurm.cores 2 --stack gamma":                                 "dask/gamma.env:1 would still win",
		"jobqueue.slurm.cores 2 --stack alpha --layer dask/base.yaml":          "dask/alpha.yaml:3 would still win",
		"jobqueue.slurm.procesess 2 --stack alpha":                             "Did you mean `processes`?",
		"jobqueue.slurm.memory lots --stack alpha":                             "lots",
		"jobqueue.slurm.cores.x 2 --stack alpha":                               "is an integer",
		"fuse_ave_width 2 --stack alpha":                                       "optimization.fuse.ave-width",
		"replicas 2 --stack hub":                                               "command_line:1 would still win",
		"image.pullPolcy Never --stack hub":                                    "Did you mean `pullPolicy`?",
		"image.tag 2 --stack hub --layer helm/chart/values.yaml":               "not one of the stack's own",
		"config:ccache true --stack software --layer spack/site/packages.yaml": "none of the files",
	} {
		confblame(strings.Fields("set "+command)...).expect(t, call.StatusErrors, "nothing was written", reason)
	}
	runGit(t, "diff", "--exit-code")
}

func TestARevisionFollowsASubmodule(t *testing.T) {
	inRepository(t, map[string]string{"top.yaml": "a: 1\n"})
	if err := os.Mkdir("shared", 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir("shared")
	runGit(t, "init", "-q")
	replaceIn(t, "base.yaml", "", "b: 1\n")
	commit(t)
	t.Chdir("..")
	commit(t)
	replaceIn(t, "shared/base.yaml", "1", "2")
	confblame("diff", "--rev", "HEAD", "shared", "top.yaml").expect(t, call.StatusOK, "b  1 (shared/base.yaml:1)  -> 2")
}
