package ramble_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// sweep returns a workspace whose one experiment is written with this name and these keys.
func sweep(name, own string) *stack.Stack {
	return stackOf(wsFile + "ramble:\n  variables: {mpi_command: '', batch_submit: '', n_nodes: 1, processes_per_node: 4}\n" +
		"  applications: {hostname: {workloads: {serial: {experiments: {\n    '" + name + "': {" + own + "}}}}}}")
}

func printedNames(s *stack.Stack) []string {
	var names []string
	for _, name := range core.Resolve(s).Summary().Contexts {
		if !strings.Contains(name, "{") {
			names = append(names, strings.TrimPrefix(name, "hostname.serial."))
		}
	}
	return names
}

func choosing(s *stack.Stack, name string) *core.Result {
	s = s.Clone()
	s.SetOption("experiment", name)
	return core.Resolve(s)
}

func TestPrintedNames(t *testing.T) {
	const lists = "variables: {a: [1, 2], b: [x, y], c: 'range(3, 9, 3)'}"
	for _, c := range []struct{ name, own, want string }{
		{"e{a}{b}", lists, "e1x e2y"},
		{"{a}n_{b}", lists + ", matrix: [a, b]", "1n_x 1n_y 2n_x 2n_y"},
		{"e{a}{b}{c}", lists + ", zips: {z: [a, b]}, matrix: [z]", "e1x3 e2y3 e1x6 e2y6"},
		{"e{a}{b}", lists + ", matrices: [[a], {m: [b]}]", "e1x e2y"},
		{"e{a}{b}", lists + `, matrix: [a, b], exclude: {where: ['{a} > 1 and "{b}" == "x"']}`, "e1x e1y e2y"},
		{"e{a}{b}", "variables: {a: [1, 2], b: [x, y]}, matrix: [a, b], exclude: {variables: {a: 1}, matrix: [b]}", "e2x e2y"},
		{"e{n_ranks:03d}", "variables: {n_nodes: [1, 2]}", "e004 e008"},
		{"{a}_{c}", lists, "13 26"},
		{"{env_name}_{a}", "variables: {a: [true, null]}", "hostname_True hostname_None"},
		{"e{a}{b}", "variables: {a: [1, 2], b: [x]}", ""},
		{"e{a}{of_the_application}", lists, ""},
		{"e{a}", "variables: {a: 'range(1000000000)'}", ""},
	} {
		if got := strings.Join(printedNames(sweep(c.name, c.own)), " "); got != c.want {
			t.Errorf("%s with %s gives %q, not %q", c.name, c.own, got, c.want)
		}
	}
}

func TestPrintedNamesOf07(t *testing.T) {
	s := stackOf("-t 0.7", wsFile+`ramble:
  variables: {processes_per_node: 4, n_nodes: [1, 2, 4], v: ['1.10', '1.10', '2']}
  applications:
    wrf@{v}:
      workloads:
        w: {experiments: {'{n_nodes}_{n_ranks}': {exclude: {where: ['{n_ranks} == 8 and "{application_name}" == "wrf"']}}}}`)
	if got := printedNames(s); !slices.Equal(got, []string{"wrf@1.10.w.1_4", "wrf@2.w.4_16"}) {
		t.Errorf("got %q", got)
	}
}

func TestPrintedNameHasItsOwnValues(t *testing.T) {
	s := sweep("e{n_nodes}", "n_repeats: 2, variables: {launch: 'srun -n {n_ranks}', n_nodes: [1,\n      2]}")
	for _, name := range []string{"hostname.serial.e2", "hostname.serial.e2.2"} {
		r := choosing(s, name)
		if n := r.Merged.Get("variables").Get("n_nodes"); n.Text != "2" || n.At.Line != 5 || len(n.History) != 1 {
			t.Errorf("%s has n_nodes %q from line %d, over %d others", name, n.Text, n.At.Line, len(n.History))
		}
		if others := r.Why("variables.n_nodes").Variations; others != nil {
			t.Errorf("%s differs from its own list: %v", name, others)
		}
		if got := r.Why("variables.launch").Expanded; got == nil || *got != "srun -n 8" {
			t.Errorf("%s does not expand with its own item", name)
		}
	}
	for _, name := range []string{"hostname.serial.e3", "hostname.serial.e2.3"} {
		if r := choosing(s, name); !r.Merged.IsLeaf() || firstError(r) == "" {
			t.Errorf("%s has a result", name)
		}
	}
}

func TestRepeatsHaveNames(t *testing.T) {
	for _, c := range []struct {
		config, workload, own string
		last                  int
	}{{"2", "0", "'0'", 2}, {"3", "0", "'1_0'", 10}, {"3", "2", "0", 2}, {"3", "2", "true", 1}} {
		s := stackOf("-t 0.7", wsFile+fmt.Sprintf("ramble: {config: {n_repeats: %s}, applications: {a: {workloads: {w: {n_repeats: %s, experiments: {e: {n_repeats: %s}}}}}}}",
			c.config, c.workload, c.own))
		if firstError(choosing(s, fmt.Sprint("a.w.e.", c.last))) != "" || firstError(choosing(s, fmt.Sprint("a.w.e.", c.last+1))) == "" {
			t.Errorf("%+v does not end at that repeat", c)
		}
	}
}

// An engine keeps the names between edits, so each thing that goes into them is changed in turn.
func TestNamesFollowEdits(t *testing.T) {
	text := `ramble:
  variables: {a: [1, 2], b: [x, y], c: [3, 4], flag: true, limit: 9, other: 0}
  zips: {z: [a, c]}
  applications: {h: {workloads: {w: {experiments: {'{a}{b}{c}{flag}{late}': {matrix: [z, b], exclude: {where: ['{a} > {limit}']}}}}}}}`
	engine := core.New()
	answer := func(e *core.Engine) string {
		reply := e.Answer(api.Request{Stack: stackOf("-t 0.7", wsFile+text, "-e h.w.2x4true"), Summary: true})
		return fmt.Sprint(reply.Summary.Contexts, reply.Summary.NoResult)
	}
	before := answer(engine)
	for _, change := range [][2]string{
		{"other: 0", "late: ''"}, {"[x, y]", "[x, q]"}, {"[z, b]", "[b, z]"}, {"limit: 9", "limit: 1"},
		{"{a} >", "{a} <="}, {"true", "TRUE"}, {"[a, c]", "[a]"}, {"{b}{c}", "{c}{b}"},
	} {
		text = strings.Replace(text, change[0], change[1], 1)
		got, want := answer(engine), answer(core.New())
		if got != want || got == before {
			t.Errorf("after %q: %s, where a fresh start gives %s", change, got, want)
		}
		before = got
	}
}

// generateSweep returns an experiment with random lists, zips, matrices and exclusions.
func generateSweep(seed int) *stack.Stack {
	random := rand.New(rand.NewPCG(uint64(seed), 7))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	numbers := func() string {
		return pick("[1, 2]", "['4', '8']", "'range(1, 3)'", "'range(6, 0, -3)'", "[2, '{v4}']", "[1, 2, 4]")
	}
	own := fmt.Sprintf("variables: {v1: %s, v2: %s, v3: %s, v4: 3, v5: '{v1}*2', v6: v1, n_nodes: %s}, ",
		numbers(), numbers(), pick("[a, b]", "[a, b-c]", "a"), pick("1", "'{v1}'", "[1, 2]"))
	own += pick("", "matrix: [v1], ", "matrix: [v1, v2], ", "matrix: [v2, '{v6}', v3], ", "matrices: [[v1], {m: [v2]}], ",
		"zips: {z: [v1, v3]}, matrix: [z, v2], ", "zips: {z: [v2, v3]}, matrix: [v1], ")
	own += pick("", "", "n_repeats: 2, ") + pick("", "exclude: {variables: {v4: 3, v1: [1, 4], v2: 2, v3: a, n_nodes: 1}, matrix: [v1]}", "exclude: {where: ['"+pick(
		"{v1} == 2", "{v1}*{v2} >= 4", `"{v3}" == "a" and {v2} != 1`, "({v1} < 2 or {v2} < 2) and {v4} == 3", "{v2} in [1, 8]", "{v3} == a", "{n_ranks} > 4")+"']}")
	return sweep(pick("e_{v1}_{v2}_{v3}", "{v5}n-{v2}{v3}", "{v3}_{v1:02d}_{v2}_{n_ranks}", "{workload_name}.{v3}{v2}_{v1}", "{v1}_{v2}"), own)
}

func TestPrintedNamesAgreeWithRamble(t *testing.T) {
	o := startOracle(t)
	counts := map[string]int{}
	for seed := range stackCount() / 5 {
		s := generateSweep(seed)
		all := s.Clone()
		all.SetOption("experiment", "*")
		theirs, ours := o.judge(all, false), printedNames(s)
		if theirs.Failed != "" {
			counts["stacks that Ramble does not build"]++
			continue
		}
		if ours == nil && len(theirs.Rendered) > 0 {
			counts["stacks left undecided"]++
			t.Logf("undecided: %v\n%s", slices.Sorted(maps.Keys(theirs.Rendered)), describe(s))
			continue
		}
		counts["stacks compared"]++
		for _, name := range ours {
			if theirs.Rendered["hostname.serial."+name] == nil {
				t.Errorf("Ramble has no %s\n%s", name, describe(s))
			}
		}
		for name, values := range theirs.Rendered {
			counts["experiments"]++
			r := choosing(s, name)
			if firstError(r) != "" {
				t.Errorf("%s: %s\n%s", name, firstError(r), describe(s))
				continue
			}
			for variable, want := range values {
				got := r.Merged.Get("variables").Get(variable).Text
				if expanded := r.Why("variables." + variable).Expanded; expanded != nil {
					got = *expanded
				}
				if counts["values"]++; got != want {
					t.Errorf("%s has %s %q, but in Ramble %q\n%s", name, variable, got, want, describe(s))
				}
			}
		}
	}
	if t.Log(counts); counts["experiments"] == 0 {
		t.Error("nothing was compared")
	}
}
