package dask_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/dask/dasktest"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/templates"
)

// The tests in this file compare with an installed Dask.

// job is one start of Dask. Script sets the environment in place of Env, and Code runs afterwards.
type job struct {
	Files    map[string]string `json:"files"`
	Configs  []string          `json:"configs"`
	Env      [][2]string       `json:"env"`
	Script   string            `json:"script"`
	Code     string            `json:"code"`
	Defaults bool              `json:"defaults"`
}

type outcome struct {
	Config map[string]any
	Error  string
}

func startDask(t *testing.T, jobs []job) []outcome { return runJobs(t, dasktest.Newest(t), jobs) }

func runJobs(t *testing.T, python dasktest.Python, jobs []job) []outcome {
	for i := range jobs {
		if jobs[i].Files == nil {
			jobs[i].Files = map[string]string{}
		}
	}
	var outcomes []outcome
	if python.Ask(t, jobs, &outcomes, "testdata/startup.py"); len(outcomes) != len(jobs) {
		t.Fatalf("%d answers to %d jobs", len(outcomes), len(jobs))
	}
	return outcomes
}

func (s generated) job() job {
	j := job{Files: map[string]string{}, Env: s.env, Defaults: *s.Defaults}
	for name, text := range s.Files {
		j.Files[name] = *text
	}
	for _, source := range s.Sources {
		if source.Kind == stack.Config {
			j.Configs = append(j.Configs, source.Value)
		}
	}
	return j
}

// canonical is the function of that name in startup.py.
func canonical(n *tree.Node) any {
	switch n.Kind {
	case tree.Map:
		mapping := map[string]any{}
		for _, entry := range n.Children {
			key := entry.Key
			if entry.KeyKind != tree.String {
				key = canonical(&tree.Node{Kind: entry.KeyKind, Text: key}).(string)
			}
			mapping[key] = canonical(entry)
		}
		return mapping
	case tree.List:
		list := []any{}
		for _, item := range n.Children {
			list = append(list, canonical(item))
		}
		return list
	case tree.Float:
		number, _ := n.Number()
		return fmt.Sprintf("float:%016x", math.Float64bits(number))
	}
	return n.Kind.String() + ":" + n.Text
}

func refuses(result *core.Result) bool {
	return slices.ContainsFunc(result.Problems, func(p check.Problem) bool { return p.Refused })
}

func mayDiffer(result *core.Result) bool {
	return slices.ContainsFunc(result.Problems, func(p check.Problem) bool { return p.Code == check.SharedAlias })
}

// compare fails unless Dask and the dialect both stop, or both give the same config. It reports whether they gave one.
// A stack with the warning that the result may differ is passed over.
func compare(t *testing.T, s *stack.Stack, want outcome) bool {
	t.Helper()
	result := resolve(s)
	switch {
	case mayDiffer(result):
	case refuses(result) != (want.Error != ""):
		t.Errorf("Dask's error is %q, we refuse: %v, for %s", want.Error, refuses(result), s.Marshal(false))
	case want.Config != nil:
		if diff := gocmp.Diff(any(want.Config), canonical(result.Merged)); diff != "" {
			t.Errorf("-Dask +ours, for %s\n%s", s.Marshal(false), diff)
		}
		return true
	}
	return false
}

func TestRealStartUp(t *testing.T) { dasktest.EachRelease(t, compareStartUps) }

func compareStartUps(t *testing.T, python dasktest.Python, version string) {
	var stacks []generated
	var jobs []job
	for seed := range dasktest.Count() {
		s := newGenerator(seed).stack()
		s.ToolVersion = version
		stacks, jobs = append(stacks, s), append(jobs, s.job())
	}
	merged, stopped, doubted := 0, 0, 0
	for i, want := range runJobs(t, python, jobs) {
		if compare(t, stacks[i].Stack, want) {
			merged++
		} else if mayDiffer(resolve(stacks[i].Stack)) {
			doubted++
		} else if want.Error != "" {
			stopped++
		}
	}
	t.Logf("of %d stacks, %d merged, %d stopped Dask and %d may differ", len(jobs), merged, stopped, doubted)
	if merged < len(jobs)/2 || doubted > len(jobs)/10 {
		t.Error("too few stacks reach the merge")
	}
}

func TestRealLiterals(t *testing.T) {
	var jobs []job
	for seed := range 3 * dasktest.Count() {
		jobs = append(jobs, job{Env: [][2]string{{"DASK_V", newGenerator(seed).pythonish()}}})
	}
	for i, want := range startDask(t, jobs) {
		// A tree has no kind for sets and the ellipsis.
		if !strings.Contains(fmt.Sprint(want.Config), "other:") {
			compare(t, stackOf(env+"export DASK_V='"+strings.ReplaceAll(jobs[i].Env[0][1], "'", `'\''`)+"'"), want)
		}
	}
}

func TestRealShell(t *testing.T) {
	var jobs []job
	for _, c := range shellCases {
		jobs = append(jobs, job{Script: c.text})
	}
	for i, want := range startDask(t, jobs) {
		compare(t, stackOf(env+jobs[i].Script), want)
	}
}

// mergeable returns generated stacks that Dask starts with, defaults included.
func mergeable(count int) []generated {
	var stacks []generated
	for seed := 0; len(stacks) < count; seed++ {
		s := newGenerator(seed).stack()
		if s.Defaults = new(true); !refuses(resolve(s.Stack)) {
			stacks = append(stacks, s)
		}
	}
	return stacks
}

// settled leaves out the results that no file can give. Old names cause them: Dask
// may leave one unrenamed, and the old `rmm` wipes a default mapping.
func settled(stacks []generated) []generated {
	return slices.DeleteFunc(stacks, func(s generated) bool {
		merged := resolve(s.Stack).Merged
		asFile := stackOf(inline(merged))
		asFile.Defaults = s.Defaults
		again := resolve(asFile)
		return refuses(again) || !tree.Equal(again.Merged, merged)
	})
}

func TestRealEffectiveConfig(t *testing.T) {
	stacks := settled(mergeable(dasktest.Count() / 4))
	var jobs []job
	for _, s := range stacks {
		reply := core.New().Answer(api.Request{Stack: s.Stack, Export: &api.ExportQuery{Format: api.FormatYAML}})
		if reply.Export == nil {
			t.Fatal(reply.Error)
		}
		jobs = append(jobs, job{Files: map[string]string{"out.yaml": reply.Export.Text}, Configs: []string{"out.yaml"}, Defaults: true})
	}
	for i, got := range startDask(t, jobs) {
		compare(t, stacks[i].Stack, got)
	}
	t.Logf("%d effective configs", len(jobs))
}

// valueAt looks a path up as dask.config.get does.
func valueAt(config any, path tree.Path) any {
	for _, step := range path {
		mapping, _ := config.(map[string]any)
		config = nil
		for _, key := range []string{step.Key, strings.ReplaceAll(step.Key, "-", "_"), strings.ReplaceAll(step.Key, "_", "-")} {
			if config == nil {
				config = mapping[key]
			}
		}
	}
	return config
}

// userValues calls visit for each scalar and list that a layer other than the defaults gave.
func userValues(r *dialect.Result, visit func(tree.Path, *tree.Node)) {
	merge.Leaves(r.Merged, func(path tree.Path, _ merge.Cursor) {
		if item := slices.IndexFunc(path, func(step tree.Step) bool { return step.InList }); item >= 0 {
			path = path[:item]
		}
		if n := r.Merged.Find(path); n.Kind != tree.Map && r.LayerOf(n).Origin != api.FromDefaults {
			visit(slices.Clone(path), n)
		}
	})
}

func TestRealExport(t *testing.T) {
	stacks := settled(mergeable(dasktest.Count() / 4))
	var jobs []job
	for _, s := range stacks {
		export, _ := dask.Dialect.Export("env", asDialect(s.Stack))
		jobs = append(jobs, job{Script: export.Text, Defaults: true})
	}
	values := 0
	for i, got := range startDask(t, jobs) {
		userValues(asDialect(stacks[i].Stack), func(path tree.Path, n *tree.Node) {
			if n.Kind == tree.Date || path[0].Key == "internal_inherit_config" || strings.Contains(jobs[i].Script, "this key: "+path[:1].String()) {
				return
			}
			if values++; !gocmp.Equal(valueAt(got.Config, path), canonical(n)) {
				t.Errorf("%s is %v, not %s (%s), after\n%s", path, valueAt(got.Config, path), inline(n), got.Error, jobs[i].Script)
			}
		})
	}
	t.Logf("%d values in %d exports", values, len(jobs))
}

func TestRealCopies(t *testing.T) {
	var jobs []job
	var paths []tree.Path
	var values []*tree.Node
	for _, s := range settled(mergeable(dasktest.Count() / 20)) {
		result := asDialect(s.Stack)
		userValues(result, func(path tree.Path, n *tree.Node) {
			for _, copied := range dask.Dialect.Explain(result, path, n).Copies {
				j := job{Code: copied.Text, Defaults: true}
				if strings.HasPrefix(copied.Text, "export ") {
					j.Code, j.Script = "", copied.Text
				}
				jobs, paths, values = append(jobs, j), append(paths, path), append(values, n)
			}
		})
	}
	for i, got := range startDask(t, jobs) {
		if !gocmp.Equal(valueAt(got.Config, paths[i]), canonical(values[i])) {
			t.Errorf("%s%s gives %v (%s), not %s", jobs[i].Code, jobs[i].Script, valueAt(got.Config, paths[i]), got.Error, inline(values[i]))
		}
	}
	t.Logf("%d copies", len(jobs))
}

func TestRealTemplates(t *testing.T) {
	for name, want := range map[string][2]string{
		"dask-local":            {"LocalCluster", "0.9\n"},
		"dask-slurm-example":    {"SLURMCluster", "#SBATCH --cpus-per-task=32\n#SBATCH --mem=112G\n#SBATCH -t 01:00:00\n"},
		"dask-pbs-example":      {"PBSCluster", "#PBS -l walltime=01:00:00\n#PBS -j oe\n"},
		"dask-lsf-example":      {"LSFCluster", "#BSUB -W 01:00\n"},
		"dask-htcondor-example": {"HTCondorCluster", "universe = vanilla\n"},
	} {
		t.Run(name, func(t *testing.T) {
			command := dasktest.Newest(t).Command(t, "testdata/cluster.py", want[0])
			template, _ := dialect.FindTemplate(templates.All(), name)
			file := filepath.Join(t.TempDir(), "config.yaml")
			if err := os.WriteFile(file, []byte(template.Text), 0o600); err != nil {
				t.Fatal(err)
			}
			command.Env = append(command.Env, "DASK_CONFIG="+file)
			if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), want[1]) {
				t.Errorf("%v, and no %q in\n%s", err, want[1], output)
			}
		})
	}
}
