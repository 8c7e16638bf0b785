package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/stack"
)

// onMachine runs the rest of the test on a made-up machine, whose programs are the files in a bin folder.
func onMachine(t *testing.T, files map[string]string, variables ...string) {
	t.Helper()
	inFolder(t, files)
	root, _ := os.Getwd()
	for name := range files {
		if strings.Contains(name, "bin/") {
			if err := os.Chmod(name, 0o755); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		t.Setenv(name, "") // which puts it back afterwards
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	for _, variable := range append([]string{"HOME=@/home", "PATH=@/conda/bin", "DASK_ROOT_CONFIG=@/etc", "UNRELATED=canary"}, variables...) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, strings.ReplaceAll(value, "@", root))
	}
}

func withDask(files map[string]string) map[string]string {
	files["conda/bin/python"], files["conda/lib/python3.11/site-packages/dask-2026.8.0.dist-info/METADATA"] = "", ""
	return files
}

func TestHereListsThePlacesAndBlamesVariablesByName(t *testing.T) {
	onMachine(t, withDask(map[string]string{
		"conda/etc/dask/site.yaml": slurm + "    queue: site\n", "home/.config/dask/mine.yaml": slurm + "    queue: mine\n", "top.yaml": slurm + "    queue: top\n",
	}), "DASK_JOBQUEUE__SLURM__QUEUE=debug")
	confblame("explain", "jobqueue.slurm.queue", "--here", "top.yaml").expect(t, call.StatusOK,
		"Dask 2026.8.0 (", "  absent  ", "read 1 file", "$DASK_JOBQUEUE__SLURM__QUEUE ", "top.yaml:3", "site.yaml:3", "mine.yaml:3")
	confblame("blame", "--here").expect(t, call.StatusOK, "$DASK_JOBQUEUE__SLURM__QUEUE ")
	confblame("blame", "--here", "--json").expect(t, call.StatusOK, `"variable":"DASK_JOBQUEUE__SLURM__QUEUE"`)
}

func TestHereChoosesTheOneToolThatFits(t *testing.T) {
	onMachine(t, withDask(map[string]string{
		"ramble/bin/ramble": "", "ramble/lib/ramble/ramble/__init__.py": "ramble_version_info = (0, 6, 0)\n",
		"home/.ramble/variables.yaml": "variables:\n  n_nodes: 2\n", "ws/configs/ramble.yaml": "ramble:\n  include: [$SHARED/variables.yaml]\n",
		"shared/variables.yaml": "variables:\n  n_nodes: 3\n",
	}), "PATH=@/conda/bin:@/ramble/bin", "RAMBLE_WORKSPACE=ws", "SHARED=@/shared")
	confblame("check", "--here").expect(t, call.StatusWrongCall, "found dask (", "ramble (", "--dialect")
	confblame("explain", "variables:n_nodes", "--here", "--workspace", "ws").expect(t, call.StatusOK, "Ramble 0.6.0", "shared/variables.yaml:2", ".ramble/variables.yaml:2")
	if s := linked(t, "--dialect", "ramble"); s.ToolVersion != "0.6" || len(s.Vars) != 1 || s.Vars["SHARED"] == "" {
		t.Errorf("the link has the version %q and the names %v", s.ToolVersion, s.Vars)
	}
	t.Setenv("PATH", "")
	confblame("check", "--here").expect(t, call.StatusWrongCall, "found no dask")
	confblame("check", "--here", "--dialect", "dask").expect(t, call.StatusOK, "no Dask was found")
	confblame("check", "--here", "--dialect", "generic").expect(t, call.StatusWrongCall, "nothing to look for")
}

func linked(t *testing.T, args ...string) *stack.Stack {
	t.Helper()
	o := confblame(append([]string{"link", "--here"}, args...)...)
	link, err := stack.ParseLink(strings.TrimSpace(o.stdout))
	if err != nil {
		t.Fatal(err, o.stderr)
	}
	if saved := string(link.Stack.Marshal(false)); strings.Contains(saved, "UNRELATED") || strings.Contains(saved, "canary") {
		t.Errorf("another variable left: %s", saved)
	}
	return link.Stack
}

func TestHereNeverWritesTheEnvironment(t *testing.T) {
	onMachine(t, withDask(map[string]string{stack.Environment: "mine"}), "DASK_JOBQUEUE__SLURM__QUEEU=debug")
	confblame("check", "--here", "--fix").expect(t, call.StatusErrors, "$DASK_JOBQUEUE__SLURM__QUEEU: error", "change the variable where it is set")
	if read(t, stack.Environment) != "mine" {
		t.Error("a file was written")
	}
	linked(t)
}

func TestHereWarnsOfAConfigVariableThatNamesNothing(t *testing.T) {
	onMachine(t, withDask(map[string]string{"there/notes": ""}), "DASK_CONFIG=~/mine.yaml")
	confblame("check", "--here").expect(t, call.StatusOK, "`DASK_CONFIG` names a path that does not exist", "1 warning")
	t.Setenv("DASK_CONFIG", "there")
	confblame("check", "--here").expect(t, call.StatusOK, "No problems")
}

func TestAFileThatTheToolCannotReadIsAWarning(t *testing.T) {
	printed := `$ python3 -c '...'` + "\n" + `{"confblame": "dask", "places": ["/etc/dask", null], "files": {"/etc/dask/site.yaml": null}}` + "\r\n$ "
	confblameWith(printed, "blame", "--stack", "-").expect(t, call.StatusOK, "warning: `/etc/dask/site.yaml` cannot be read")
	confblameWith(strings.Replace(printed, "/etc", "/e\ntc", 1), "check", "--stack", "-").expect(t, call.StatusWrongCall, "broken into lines")
}

func TestNoHomeLeavesWithAMachinesStack(t *testing.T) {
	printed := `{"confblame": "dask", "places": ["/nfs/ann/conda/etc/dask", "/nfs/ann/.config/dask", "/nfs/ann/gone"], ` +
		`"files": {"/nfs/ann/.config/dask/a.yaml": "array: {chunk-size: 1MiB}"}, "env": "DASK_CONFIG=/nfs/ann/gone\n"}`
	o := confblameWith(printed, "link", "--markdown", "--stack", "-")
	o.expect(t, call.StatusOK, "/.config/dask/a.yaml`", "DASK_CONFIG=/home/user", "| `DASK_CONFIG` names a path that does not exist")
	if strings.Contains(o.stdout, "/ann") {
		t.Error(o.stdout)
	}
}

func TestHereTakesTheNewestRulesForABuildWithoutAVersion(t *testing.T) {
	onMachine(t, withDask(map[string]string{"src/dask-0+unknown.dist-info/METADATA": ""}), "PYTHONPATH=@/src")
	confblame("check", "--here").expect(t, call.StatusOK, "cannot be told", "No problems")
}

func TestHereSaysThatAPlaceComesAgain(t *testing.T) {
	onMachine(t, withDask(map[string]string{"etc/a.yaml": slurm + "    queue: site\n"}), "DASK_CONFIG=@/etc/")
	confblame("check", "--here").expect(t, call.StatusOK, "as below", "read 1 file")
}

func TestTheTicketStartsWithTheProblemsAndQuotesWhatSetsSomething(t *testing.T) {
	comments := strings.Repeat("#   a: 1\n", 200)
	onMachine(t, withDask(map[string]string{
		"home/.config/dask/jobqueue.yaml": comments, "home/.config/dask/mine.yaml": comments + slurm + "    procesess: 2\n",
		"home/.config/dask/script.yaml": slurm + "    shebang: |\n" + strings.Repeat("      #!kept\n", 9),
	}))
	o := confblame("link", "--here", "--markdown")
	o.expect(t, call.StatusErrors, "# (lines 1 to 200 are comments)\njobqueue:", strings.Repeat("      #!kept\n", 9), "absent: ")
	if !strings.HasPrefix(o.stdout, "## Problems") || strings.Contains(o.stdout, "jobqueue.yaml") {
		t.Error(o.stdout)
	}
}

func TestAnArchiveIsReadLikeItsFolderAndNeverWritten(t *testing.T) {
	inFolder(t, map[string]string{"site/a.yaml": slurm + "    procesess: 2\n", "bad.zip": "text"})
	if output, err := exec.Command("tar", "czf", "site.tgz", "site").CombinedOutput(); err != nil {
		t.Fatal(err, output)
	}
	confblame("check", "site.tgz", "--fix").expect(t, call.StatusErrors, "site.tgz/a.yaml:3:5: error", "inside an archive")
	confblame("check", "--stack", strings.TrimSpace(confblame("link", "site.tgz").stdout)).expect(t, call.StatusErrors, "site.tgz/a.yaml:3:5: error")
	confblame("check", "bad.zip").expect(t, call.StatusWrongCall, "damaged")
}

// askDask prints what the real Dask has, in the form of machineAnswer.
const askDask = `import dask, json; print(json.dumps({"Version": ".".join(str(int(n)) for n in dask.__version__.split(".")), "Paths": dask.config.paths, "Ours": dask.config.get("ours")}))`

type machineAnswer struct {
	Version string
	Paths   []string
	Ours    map[string]any
}

func TestHereAndThePastedCommandAgreeWithRealDask(t *testing.T) {
	if os.Getenv("CONFBLAME_DASK_PYTHON") == "" {
		t.Skip("set CONFBLAME_DASK_PYTHON to a Python that has Dask")
	}
	shells := append([]string{"/bin/bash"}, filepath.SplitList(os.Getenv("CONFBLAME_SHELLS"))...)
	for _, base := range append(filepath.SplitList(os.Getenv("CONFBLAME_DASK_OLDER_PYTHONS")), os.Getenv("CONFBLAME_DASK_PYTHON")) {
		for _, kind := range []string{"prefix", "--clear", "--system-site-packages"} {
			t.Run(kind, func(t *testing.T) { compareMachine(t, base, kind, shells) })
		}
	}
}

// compareMachine takes the Python as it is, or makes a venv of it with the option kind.
func compareMachine(t *testing.T, python, kind string, shells []string) {
	output := func(program string, args ...string) string {
		t.Helper()
		command := exec.Command(program, args...)
		command.Stderr = t.Output()
		text, err := command.Output()
		if err != nil {
			t.Fatal(program, err)
		}
		return strings.TrimSpace(string(text))
	}
	onMachine(t, map[string]string{
		"etc/a.yaml": "ours: {a: root, b: root, c: root, d: root, e: root}", "etc/a.yaml.txt": "ours: {skipped: 1}", "etc/sub/a.yaml": "ours: {deep: 1}",
		"home/.config/dask/.a.YML": "\uFEFFours: {c: höme, d: home, e: home}\r\n", "my [job]/a.json": `{"ours": {"d": "job", "e": "job"}}`,
	}, "PATH="+filepath.Dir(python), "LANG=C.UTF-8", "DASK_CONFIG=my [job]", "DASK_OURS__E=it's \"$a\" b! ", "DASK_OURS__F=a\nDASK_OURS__G='b'", "DASK_OURS__H-I=[1,")
	if kind != "prefix" {
		output(python, "-m", "venv", "--without-pip", kind, "venv")
		if kind == "--clear" {
			t.Setenv("PYTHONPATH", output(python, "-c", "import dask; print(dask.__path__[0][:-5])"))
		}
		if err := os.CopyFS("venv/etc/dask", os.DirFS("etc/sub")); err != nil {
			t.Fatal(err)
		}
		python, _ = filepath.Abs("venv/bin/python")
		t.Setenv("PATH", filepath.Dir(python))
	}
	var answer machineAnswer
	if err := json.Unmarshal([]byte(output(python, "-c", askDask)), &answer); err != nil {
		t.Fatal(err)
	}
	want, _ := json.Marshal(answer)
	compare := func(what string, s *stack.Stack, args ...string) {
		got := machineAnswer{Version: s.ToolVersion}
		for _, source := range s.Sources[:len(s.Sources)-1] {
			got.Paths = append(got.Paths, source.Value)
		}
		o := confblame(append([]string{"merge", "--no-validate", "--json"}, args...)...)
		if err := json.Unmarshal([]byte(o.stdout), &got); err != nil {
			t.Fatal(what, err, o.stderr)
		}
		if text, _ := json.Marshal(got); string(text) != string(want) {
			t.Errorf("%s gives\n%s\nand Dask\n%s", what, text, want)
		}
	}
	_, found, err := call.FindTool(call.ThisMachine(), &stack.Stack{})
	if err != nil {
		t.Fatal(err)
	}
	compare("--here", &stack.Stack{ToolVersion: found.Version, Sources: found.Sources}, "--here")

	paste := func(shell string) *stack.Stack {
		printed := output(shell, "-c", dask.Dialect.Hint)
		s, err := stack.Parse(printed)
		if err != nil || strings.Contains(printed, "UNRELATED") || os.WriteFile("pasted.json", []byte(printed), 0o600) != nil {
			t.Fatal(err, printed)
		}
		return s
	}
	for _, shell := range shells {
		compare(shell, paste(shell), "--stack", "pasted.json")
	}
	for _, stopsImport := range []string{"a: [", "a: caf\xe9"} {
		if err := os.WriteFile("etc/b.yaml", []byte(stopsImport), 0o600); err != nil {
			t.Fatal(err)
		}
		paste(shells[0])
		confblame("check", "--stack", "pasted.json", "--no-validate").expect(t, call.StatusErrors, "etc/b.yaml:1:")
	}
}
