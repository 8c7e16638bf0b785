package ramble_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/templates"
)

func example() *stack.Stack {
	all := templates.Examples()
	return all[slices.IndexFunc(all, func(e api.Example) bool { return e.Name == "ramble-workspace" })].Stack
}

func TestExampleFollowsAVariableThroughTheScopes(t *testing.T) {
	r := core.Resolve(example())
	if len(r.Problems) > 0 {
		t.Errorf("problems: %q", problemsOf(example()))
	}
	var got []string
	for _, d := range r.Why("variables:n_nodes").Definitions {
		got = append(got, fmt.Sprintf("%s %s:%d", d.Value, d.File, d.Line))
	}
	want := []string{"2 scaling/configs/ramble.yaml:21", "64 command_line:1", "8 scaling/configs/ramble.yaml:5", "1 ~/.ramble/variables.yaml:3"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for _, scope := range ramble.Dialect.Scopes[:9] {
		if !slices.ContainsFunc(r.Layers, func(l dialect.Layer) bool { return l.Scope == scope.Name && l.TakesPart() }) {
			t.Errorf("nothing is in the scope %s", scope.Name)
		}
	}
}

func TestVariations(t *testing.T) {
	s := example()
	s.SetOption("experiment", "")
	r := core.Resolve(s)
	for key, want := range map[string]string{
		"variables.n_nodes":            "smoke=2 scale_{n_nodes}=[4, 16, 64]",
		"variables.processes_per_node": "smoke=24 scale_{n_nodes}=24 full_size=24",
		"variables.n_threads":          "smoke=2 scale_{n_nodes}=2 full_size=2",
		"variables.account":            "",
	} {
		var got []string
		for _, d := range r.Why(key).Variations {
			got = append(got, strings.TrimPrefix(d.Context, "hostname.parallel.")+"="+d.Value)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %q", key, got)
		}
	}
}

func TestHyphensMakeAnotherKey(t *testing.T) {
	r := core.Resolve(stackOf("-c config:template-dirs:/a", "-c config:template_dirs:/a", "-c variables:n-nodes:4"))
	if config := r.Merged.Get("config"); !config.Get("template-dirs").Is(tree.String) || !config.Get("template_dirs").Is(tree.List) {
		t.Error("only the key that Ramble knows should get a list")
	}
	if about := r.Why("variables.n-nodes").About; !strings.HasPrefix(about, "A variable") {
		t.Errorf("n-nodes is described as %q", about)
	}
}

func TestExpansion(t *testing.T) {
	s := example()
	why := core.Resolve(s).Why("variables.mpi_command")
	if why.Expanded == nil || *why.Expanded != "srun -A benchmarks -p large -N 2 -n 48" {
		t.Errorf("expanded to %v", why.Expanded)
	}
	if len(why.References) != 4 || why.References[0].Source.File != "project/variables.yaml" || why.References[3].Source != nil {
		t.Errorf("references: %+v", why.References)
	}
	s.SetOption("experiment", "")
	if text := core.Resolve(s).Why("variables.mpi_command").Expanded; text != nil {
		t.Errorf("the experiments differ, but it expands to %q", *text)
	}

	for text, want := range map[string]string{
		"{n}*2": "8", "{n}/8": "0.5", "run_{n:03d}": "run_004", "{{w}_x}": "nested", `\{n\} {n}`: "{n} 4", "{ceil({n}/3)} left": "2 left",
		"{nobody}": "", "{sizes}": "", "{w} == a": "", "{n}/0": "",
	} {
		got := core.Resolve(stackOf(fmt.Sprintf("a.yaml=variables: {x: %q, n: 4, w: a, a_x: nested, sizes: [1]}", text))).Why("variables.x").Expanded
		if (got == nil) != (want == "") || got != nil && *got != want {
			t.Errorf("%s should give %q", text, want)
		}
	}
}

func TestRules(t *testing.T) {
	const site, user = "site/variables.yaml=variables: {a: [1]}", "user/variables.yaml=variables:\n  a"
	for want, parts := range map[string][]string{
		"It comes from the site scope":          {site},
		"The user scope beats the site scope":   {site, user + ": 2"},
		"Lists join: the items of the user":     {site, user + ": [2]"},
		"The `::` in the user scope":            {site, user + ":: [2]"},
		"the `linux` folder beats":              {site, "site/linux/variables.yaml=variables: {a: 2}"},
		"the one listed first wins":             {wsFile + "ramble: {include: [a, b]}", "ws/a=variables: {a: 1}", "ws/b=variables: {a: 2}"},
		"Of two settings":                       {"-c variables:a:1", "-c variables:a:2"},
		"The experiment `e` beats the site":     {site, inExperiment("", "{variables: {a: [2]}}"), "-e a.w.e"},
		"The site scope beats `config:variable": {site, "user/config.yaml=config: {variables: {a: 2}}", inExperiment("", "{}"), "-e a.w.e"},
	} {
		if got := core.Resolve(stackOf(parts...)).Why("variables.a").Rule; !strings.Contains(got, want) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestHistoryShowsWhatEachLineSays(t *testing.T) {
	s := stackOf("-c variables:a:[1]", "-c variables:a:[2]", "-c variables:a:[3]", inExperiment("", "{variables: {a: 4}}"), "-e a.w.e")
	var got []string
	for _, d := range core.Resolve(s).Why("variables.a").Definitions {
		got = append(got, d.Value)
	}
	if !slices.Equal(got, []string{"4", "[3]", "[2]", "[1]"}) {
		t.Errorf("got %q", got)
	}
}

func TestReplaceAction(t *testing.T) {
	s := stackOf("site/repos.yaml=repos: [a]", "user/repos.yaml=repos: [b]")
	actions := core.Resolve(s).Why("repos").Actions
	if len(actions) != 1 || actions[0].File != "user/repos.yaml" || actions[0].Edits[0].Text != ":" || actions[0].Edits[0].Start != len("repos") {
		t.Errorf("got %+v", actions)
	}
}

func TestCopiedSettings(t *testing.T) {
	r := core.Resolve(stackOf(inExperiment("variables: {s: '4', u: 'a://b', l: [1, b], m: [{a: 1}], 'k:k': 1, 7: 1}", "{variables: {own: 2}}"), "-e a.w.e"))
	for key, want := range map[string]string{
		"s": `variables:s:"4"`, "u": `variables:u:"a\x3a//b"`, "l": "variables:l:[1, b]", "own": "applications:a:workloads:w:experiments:e:variables:own:2",
		"l.0": "", "m": "", "k:k": "", "7": "",
	} {
		if got := copiedSetting(r, "variables."+key); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestKnown(t *testing.T) {
	for _, c := range []struct{ file, parent, has, lacks string }{
		{"configs/ramble.yaml", "", "ramble", "variables"},
		{"configs/ramble.yaml", "ramble", "include", "spack"},
		{"user/zips.yaml", "", "zips", "variables"},
		{"any.yaml", "", "mirrors", "spack"},
		{"any.yaml", "config", "shell=bash", "ccache"},
		{"any.yaml", "modifiers", "on_executable", "modifiers"},
		{"any.yaml", "modifiers 0", "on_executable", "modifiers"},
		{"any.yaml", "ramble applications a workloads w experiments e", "matrix", "workloads"},
		{"any.yaml", "applications a variables", "n_nodes", "matrix"},
	} {
		var got []string
		for _, completion := range ramble.Dialect.Keys(c.file).Complete(tree.Keys(strings.Fields(c.parent)...), ramble.Syntax) {
			got = append(got, completion.Key, completion.Key+"="+completion.Default)
		}
		if !slices.Contains(got, c.has) || slices.Contains(got, c.lacks) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
