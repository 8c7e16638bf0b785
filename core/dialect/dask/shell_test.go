package dask_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// generatedScript has only commands whose effect can be known without running them.
func generatedScript(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	script := "#!/bin/bash\n"
	for i := range 1 + random.IntN(8) {
		name := pick("DASK_A", "DASK_B", "DASK_C", "PRIVATE")
		value := pick("v", `"v w"`, `'v$x'`, `v\ w`, `v"\$"'"'`, "v\\\nw", "\"v\\\nw\"", "'v\nw'", `$'v\tw'`, "v#w", `"v\w"`, "vé") + fmt.Sprint(i)
		command := pick("export %s=%s", "export %s=%s", "declare -x %s=%s", "export PRIVATE=private %s=%s", "%s=%s", "%s=%s true",
			"%[1]s=%[2]s; export %[1]s", "export %[1]s", "unset %[1]s", "export -n %[1]s", ": %s=%s")
		command = fmt.Sprintf(strings.Replace(command, "%s=%s", "%[1]s=%[2]s", 1), name, value)
		script += fmt.Sprintf(pick("%s", "%s", "  %s # private", "true && %s", "true &&\n%s", "cd /; %s", "( %s )", "{ %s; }", "%s | cat",
			": $(%s)", ": <<'END'\n%s\nprivate's\nEND", "set -a; %s; set +a", "%s >/dev/null", "never() { %s; }"), command) + "\n"
	}
	return script + "env -0\n"
}

func TestScriptsMeanWhatTheyDoInBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	for seed := range uint64(300) {
		script := generatedScript(seed)
		bash := exec.Command("bash", "--norc", "-c", script)
		bash.Env = []string{"PATH=/usr/bin:/bin"}
		printed, err := bash.Output()
		if err != nil {
			t.Fatalf("%v in\n%s", err, script)
		}
		var want, got []string
		for entry := range strings.SplitSeq(string(printed), "\x00") {
			if strings.HasPrefix(entry, "DASK_") {
				want = append(want, entry)
			}
		}
		for _, n := range resolve(stackOf(env + script)).Merged.Children {
			got = append(got, "DASK_"+strings.ToUpper(n.Key)+"="+n.Text)
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("got %q, but bash has %q after\n%s", got, want, script)
		}
	}
}

func reduced(r *core.Result) string {
	return dask.Dialect.Reduced(r.Layers[len(r.Layers)-1], &r.Result)
}

// checkReduction holds a text to the law of Dialect.Reduce, and returns what is left of it.
func checkReduction(t *testing.T, text string) string {
	t.Helper()
	answer := func(r *core.Result) []string {
		facts := append(summaries(r.Problems), fmt.Sprint(r.Layers[0].File.LineCount()))
		merge.Leaves(r.Merged, func(path tree.Path, c merge.Cursor) {
			facts = append(facts, fmt.Sprint(path, inline(c.Node), c.Node.At.Line, len(c.Node.History)))
		})
		return facts
	}
	before := resolve(stackOf(env + text))
	after := resolve(stackOf(env + reduced(before)))
	if !slices.Equal(answer(before), answer(after)) || reduced(after) != reduced(before) {
		t.Errorf("%q gives %q, but %q gives %q and then %q", text, answer(before), reduced(before), answer(after), reduced(after))
	}
	return reduced(before)
}

func TestReductionKeepsOnlyTheAnswer(t *testing.T) {
	texts := []string{
		"#!/bin/sh\nexport DASK_A=1\nexport PRIVATE='private\nexport DASK_B=2\n",
		"#!/bin/sh\nif private; then\nexport DASK_A=$X\nfi\nsetenv DASK_B private\nDASK_C=private\n",
		"private: 1\ndask_num_workers=private\n",
	}
	for seed := range uint64(300) {
		texts = append(texts, generatedScript(seed), strings.ReplaceAll(generatedScript(seed), "\n", "\r\n"))
	}
	for _, text := range texts {
		if left := checkReduction(t, text); t.Failed() || strings.Contains(strings.ToLower(left), "private") {
			t.Fatalf("%q is left of %q", left, text)
		}
	}
}

func TestReductionKeepsTheAccountAndTheNamesInALink(t *testing.T) {
	link := nested("distributed.dashboard.link", `"{PREFIX}/{USER}/{port}"`)
	got := reduced(resolve(stackOf(link, env+"HOME=/home/me\nPBS_ACCOUNT=p1\nPREFIX=/user/me\nDASK_A=1\n")))
	if want := "\nPBS_ACCOUNT=p1\nPREFIX=\nDASK_A=1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAVariableHandedToACommandIsNotPassedOverInSilence(t *testing.T) {
	for want, lines := range map[string][]string{
		"warning unread-line job.env:2": {
			`eval "export DASK_YARN=1"`, "builtin export DASK_YARN=1", ": ${DASK_YARN:=1}", "export\u00a0DASK_YARN=1",
			"srun --export=ALL,DASK_YARN=1 python", "#SBATCH --export=ALL,DASK_YARN=1", "#PBS -v DASK_YARN=1", "export 'DASK_YARN'=1",
		},
		"": {`echo "DASK_YARN=$DASK_YARN"`, "env | grep DASK_YARN=", "# export DASK_YARN=1", "run --home $DASK_YARN", "run MY_DASK_YARN=1"},
	} {
		for _, line := range lines {
			script := "#!/bin/bash\n" + line + "\n"
			if got := strings.Join(summaries(resolve(stackOf(env+script)).Problems), ", "); got != want {
				t.Errorf("%s: got %q, want %q", line, got, want)
			}
			checkReduction(t, script)
		}
	}
}

func TestUnsetCountsWhereItRuns(t *testing.T) {
	for script, want := range map[string][]string{
		"main() { export DASK_YARN=1; }\nunset DASK_YARN\nmain":                  {"warning shell-computed job.env:2"},
		"export DASK_YARN=1\nif [ -n \"$X\" ]; then unset DASK_YARN; fi":         {"warning shell-computed job.env:2"},
		"export DASK_YARN=1\nexec >log\nunset DASK_SQL\nexec a\nunset DASK_YARN": nil,
	} {
		script = "#!/bin/bash\n" + script + "\n"
		result := resolve(stackOf(env + script))
		if got := summaries(result.Problems); !slices.Equal(got, want) || result.Merged.Get("yarn") == nil {
			t.Errorf("%q gives %s with %v", script, inline(result.Merged), got)
		}
		checkReduction(t, script)
	}
}

func TestEnvWithholdsAVariableFromTheLastCommand(t *testing.T) {
	for command, isSet := range map[string]bool{
		"env -u DASK_YARN python": false, "srun env -uA --unset=DASK_YARN python": false,
		"env -u DASK_YARN setup\npython": true, "env python -u DASK_YARN": true, "env -u DASK_YARN DASK_YARN=2 python": true,
		"env -i python": false, "env -i DASK_YARN=2 python": true, "env -i setup\npython": true, "env | grep -i dask": true,
	} {
		script := "#!/bin/bash\nexport DASK_YARN=1\n" + command + "\n"
		if got := resolve(stackOf(env+script)).Merged.Get("yarn") != nil; got != isSet {
			t.Errorf("after %q it is set: %v", command, got)
		}
		checkReduction(t, script)
	}
}

func TestAVariableThatIsAddedToIsNotSetTwice(t *testing.T) {
	for _, second := range []string{"export DASK_YARN+=b", "export DASK_YARN=${DASK_YARN}b"} {
		got := summaries(resolve(stackOf(env + "export DASK_YARN=a\n" + second)).Problems)
		if !slices.Equal(got, []string{"warning shell-computed job.env:2"}) {
			t.Errorf("%s gives %v", second, got)
		}
	}
}

func TestAComputedValueThatReplacesAnotherIsSetTwice(t *testing.T) {
	got := summaries(resolve(stackOf(env + "export DASK_YARN=a\nexport DASK_YARN=$SCRATCH/b")).Problems)
	if !slices.Contains(got, "warning duplicate-key job.env:2") {
		t.Errorf("got %v", got)
	}
}

func TestEnvMayHandBackWhatItWithholds(t *testing.T) {
	for _, list := range []string{"$(env | grep ^DASK_)", `"${kept[@]}"`} {
		r := resolve(stackOf(env + "#!/bin/bash\nexport DASK_YARN=1\nenv -i " + list + " python\n"))
		if got := summaries(r.Problems); r.Merged.Get("yarn") == nil || !slices.Equal(got, []string{"warning shell-computed job.env:2"}) {
			t.Errorf("%s gives %v", list, got)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for levels, want := range map[int][]string{50: nil, 2000: {"error syntax job.env:2"}} {
		script := "#!/bin/sh\n" + strings.Repeat("{ ", levels) + "export DASK_YARN=1; " + strings.Repeat("}; ", levels)
		if got := summaries(resolve(stackOf(env + script)).Problems); !slices.Equal(got, want) {
			t.Errorf("%d levels give %v", levels, got)
		}
	}
}
