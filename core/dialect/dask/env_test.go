package dask_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

type envCase struct{ text, want string }

// shellCases mean the same to bash.
var shellCases = []envCase{
	{`export DASK_A="5"`, `{a: 5}`},
	{`export DASK_A='"5"'`, `{a: "5"}`},
	{`declare -x DASK_A="say \"\$x\" \\ \n"`, `{a: say "$x" \ \n}`},
	{`declare -rx DASK_A=$'one\ntwo\'s \303\251'`, `{a: "one\ntwo's é"}`},
	{"export OTHER='\nDASK_B=1\n' DASK_A=a\\ b # DASK_C=1", `{a: a b}`},
	{"export DASK_A=\"[\n  1,\n  2]\"\n", `{a: [1, 2]}`},
	{"  export DASK_A=1 \\\n  DASK_B=a#b; export DASK_C=3 && export 'DASK_D=4'", `{a: 1, b: a#b, c: 3, d: 4}`},
	{"#!/bin/bash\n#SBATCH -t 5\nexport DASK_A=1 DASK_B=2\nunset DASK_A\necho \"it's\" >/dev/null\n", `{b: 2}`},
	{"export DASK_A=1\nexport DASK_B=\nexport DASK_A=3\ndeclare -x OLDPWD", `{a: 3, b: ""}`},
	{`export DASK_A=5$`, `{a: 5$}`},
	{"true && export DASK_A=1\ncd /; export DASK_B=2\ncat >/dev/null <<END\nexport DASK_C=3\nDASK_D=4\nEND\n", `{a: 1, b: 2}`},
	{"Q='x\ny'\nDASK_A=\"4\"\nexport DASK_A\n(export DASK_B=1)\nexport DASK_C=1 | cat\nX=$(export DASK_D=1)", `{a: 4}`},
	{"#!/bin/bash\nDASK_A=1\nset -a\nDASK_B=2\nset +a\nDASK_C=3\nDASK_D=4 true\ntrue\n", `{b: 2}`},
	{"f() { export DASK_A=1; local DASK_C=1; }\ng() { export DASK_B=1; }\nf\nexport DASK_D=1\nexport -n DASK_D", `{a: 1}`},
	{"export DASK_A=gpu\r\nexport DASK_B=4\r\nexport DASK_C=\"[1,\r\n2]\"\r\nexport DASK_D=d # e\r\n", `{a: "gpu\r", b: 4, c: [1, 2], d: d}`},
}

var envCases = []envCase{
	{"DASK_A='b' 'c'\nDASK_B=it's\nDASK_C=a b ", `{a: bc, b: it's, c: "a b "}`},
	{"DASK_A={'b': 1,\n 'c': 2}\nsrun python\nDASK_D=[1,\nDASK_E=2]", `{a: {b: 1, c: 2}, d: "[1,", e: "2]"}`},
	{"BASH_FUNC_f%%=() {  local x;\n export DASK_A=1\n}\nDASK_B=2", `{b: 2}`},
	{`export DASK_A="$(echo a b)/${B:-x y}" DASK_C=1`, `{a: "$(echo a b)/${B:-x y}", c: 1}`},
	{"DASK_A=1\nBASH_FUNC_ml%%=() {  eval x\n}\nmodule=() {  x;\n export DASK_C=1\n}\nMOTD=it's\nlate\nDASK_B=2", `{a: 1, b: 2}`},
	{"BASH_FUNC_ml%%=() {  eval \"$DASK_X\"\nDASK_A=1", `{a: 1}`},
	{"(base) [me@login1 ~]$ env | grep DASK_A\nDASK_A=\"4\"\nme@login1:~/x$ ", `{a: "4"}`},
	{"#!/bin/bash\nDASK_A=1 srun env DASK_B=2 python x.py | tee log", `{a: 1, b: 2}`},
	{"#!/bin/bash\nexport DASK_A=1\nexit 0\nexport DASK_B=2\nit's data", `{a: 1}`},
	{"DASK_A__B=1\nDASK_A=2", `{a: 2}`},
	{"DASK_A={'b-c': 1}\nDASK_A__B_C=2", `{a: {b-c: 2}}`},
	{"DASK_ARRAY__RECHUNK_THRESHOLD=8\nDASK_ARRAY__RECHUNK__THRESHOLD=2", `{array: {rechunk: {threshold: 2}}}`},
	{"DASK_SHUFFLE=p2p", `{dataframe: {shuffle: {method: p2p}}}`},
}

func TestEnvironmentFiles(t *testing.T) {
	for _, c := range append(envCases, shellCases...) {
		want := resolve(stackOf(c.want)).Merged
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n"), "\uFEFF" + c.text + "\n"} {
			if strings.Contains(text, "\r") && text != c.text && strings.Contains(text, "export") {
				continue // a shell keeps the CR
			}
			if got := resolve(stackOf(env + text)).Merged; want.IsLeaf() || !tree.Equal(got, want) {
				t.Errorf("%q gives %s, want %s", text, inline(got), c.want)
			}
		}
	}
}

func TestEnvironmentLimits(t *testing.T) {
	deep := "DASK_" + strings.Repeat("A__", 150)
	for _, text := range []string{deep + deep + "=1", strings.Repeat(deep+"=1\n", 14000)} {
		if got := summaries(resolve(stackOf(env + text)).Problems); len(got) != 1 || !strings.HasPrefix(got[0], "error limit") {
			t.Errorf("got %v", got)
		}
	}
}

func TestPaste(t *testing.T) {
	for text, want := range map[string]string{
		"HOME=/home/me\nDASK_A={\"b\": 1}\nTOKEN=secret\n":           "DASK_A={\"b\": 1}\n",
		"#!/bin/sh\nmodule load x\nexport TOKEN=secret DASK_A='b c'": "export DASK_A='b c'\n",
		"HOME=/home/me\n": "",
		"me@login1:~$ env\nTOKEN=secret\nDASK_A=1\nme@login1:~$ ":      "DASK_A=1\n",
		"$ env\nTOKEN=secret\nPATH=/bin\n":                             "",
		"export TOKEN=secret\n":                                        "",
		"jobqueue:\n  slurm:\n    shebang: |\n      export DASK_A=1\n": "not claimed",
		"colour=red\n":                        "not claimed",
		"{\n  \"note\": \"a\nDASK_A=1\n\"}\n": "not claimed",
		"# a comment\n{a: 1,\nPATH=b}\n":      "not claimed",
		"{\n  export DASK_A=1\n}\n":           "export DASK_A=1\n",
	} {
		got, source, claimed := dask.Dialect.Paste(text, nil)
		if !claimed || source.Kind != stack.Env {
			got = "not claimed"
		}
		if got != want {
			t.Errorf("Paste(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestUnpackTakesOutEveryInheritedConfigAndKeepsTheLast(t *testing.T) {
	const name = "DASK_INTERNAL_INHERIT_CONFIG="
	packed := dask.Dialect.Unpack(resolve(stackOf(env + name + "e30=\nDASK_A=1\n" + name + "eyJhIjogMX0=\n")).Layers[0])
	if packed.Text != `{"a": 1}` || packed.Rest != name+"\nDASK_A=1\n"+name+"\n" {
		t.Errorf("got %+v", packed)
	}
}

func TestAdopt(t *testing.T) {
	s := &stack.Stack{}
	for name, c := range map[string]struct {
		text  string
		isEnv bool
	}{"job.sbatch": {"srun x\nexport DASK_A=1", true}, "empty.env": {"", true}, "site.conf": {"a: 1", false}, "a.yaml": {"DASK_A=1", false}} {
		s.SetText(name, c.text)
		if got := dask.Dialect.Adopt(s.FS(), s, name, "").Sources; (len(got) == 1 && got[0].Kind == stack.Env) != c.isEnv {
			t.Errorf("%s is adopted as %v", name, got)
		}
	}
}

// FuzzEnvironment holds any text to three laws: each value is blamed on a variable's
// name, what a paste keeps means the same, and reduction keeps values, problems and lines.
func FuzzEnvironment(f *testing.F) {
	for _, c := range append(envCases, shellCases...) {
		f.Add(c.text)
	}
	f.Add("DASK_INTERNAL_INHERIT_CONFIG=eyJhIjogeyJiIjogSW5maW5pdHl9fQ==\nDASK_DISTRIBUTED_WORKER__DAEMON=b'\\x00' # x")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			t.Skip()
		}
		s := stackOf(env + text)
		result := resolve(s)
		for _, problem := range result.Problems {
			for _, fix := range fixesOf(problem) {
				withEdits(s, problem.File, fix.Edits)
			}
		}
		merge.Leaves(result.Merged, func(path tree.Path, c merge.Cursor) {
			if file := c.Node.File; !strings.HasPrefix(file.Text[file.Offset(c.Node.At):], "DASK_") {
				t.Errorf("%s is blamed on %v", path, c.Node.At)
			}
		})
		if kept, _, claimed := dask.Dialect.Paste(text, nil); claimed && !refuses(result) && !strings.Contains(text, "\r") && !tree.Equal(resolve(stackOf(env+kept)).Merged, result.Merged) {
			t.Errorf("the paste keeps %q", kept)
		}
		checkReduction(t, text)
	})
}
