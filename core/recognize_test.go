package core_test

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
)

// unnamed makes a stack without a dialect of pairs of a name and a text.
func unnamed(files ...string) *stack.Stack {
	s := &stack.Stack{}
	for i := 0; i < len(files); i += 2 {
		s.SetText(files[i], files[i+1])
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: files[i]})
	}
	return s
}

// guessed returns the dialect in use, and the one that a warning names.
func guessed(r *core.Result) string {
	for _, problem := range r.Problems {
		if problem.Code == check.UnsureDialect {
			return r.Dialect.Name + " or " + problem.Suggestion
		}
	}
	return r.Dialect.Name
}

func TestGuess(t *testing.T) {
	for want, stacks := range map[string][][]string{
		"dask": {
			{"a.yaml", "array:\n  chunk-size: 1GiB\n"},
			{"a.yaml", "array:\n  chunk-sise: 1GiB\n"},
			{"a.yaml", "distributed.dashboard.link: /proxy\n"},
			{"a.yaml", "distributed:\n  allowed-failures: 5\n"},
			{"a.yaml", "distributed:\n  worker.memory.target: 0.5\n"},
			{"a.yaml", "distributed:\n  wrkr:\n    a: 1\n"},
			{"a.yaml", "distributed:\n  worker:\n" + strings.Repeat("    unheard-of: 1\n", 100)},
			{"a.yaml", "\uFEFF---\r\ndataframe: {shuffle: {method: p2p}}\r\n"},
			{"a.json", `{"logging": {"a": ["b:", "c"]}, "array": {"chunk-size": "1GiB"`},
			{"a.yaml", "kubernetes:\n" + strings.Repeat("  a: 1\n", 1000) + "jobqueue:\n  mine:\n    cores: 1\n"},
		},
		"ramble": {
			{"a.yaml", "ramble:\n  whatever: 1\n"},
			{"config.yaml", "config:\n  shell: bash\n  n_repeats: 2\n"},
			{"variables.yaml", "variables::\n  mpi_command: srun\n  site: a\n"},
			{"a.yaml", "applications:\n  hostname:\n    workloads:\n      serial: {}\n"},
		},
		"spack": {
			{"config.yaml", "config:\n  build_jobs: 4\n  misc_cache: /c\n", "packages.yaml", "packages:\n  all: {}\n"},
			{"a.yaml", "spack:\n  specs: [zlib]\n"},
			{"a.yaml", "'packages:':\n  cmake:\n    buildable: false\n"},
		},
		"generic or spack": {
			{"spack.yaml", "spack:\n  packages:\n    all: {}\n"},
		},
		"generic or ramble": {
			{"variables.yaml", "variables:\n  partition: debug\n"},
			{"config.yaml", "config:\n  verify_ssl: false\n  connect_timeout: 5\n"},
		},
		"generic or dask": {
			{"a.yaml", "distributed:\n  backend: nccl\n"},
			{"a.yaml", "distributed:\n  enabled: true\n"},
			{"dask.yaml", "scheduler: threads\n"},
		},
		"generic": {
			{"config.yaml", "config:\n"},
			{"config.yaml", "config:\n  hosts: [a]\n"},
			{"repos.yaml", "repos:\n- /a\n", "mirrors.yaml", "mirrors:\n  a: b\n"},
			{"spack.yaml", "spack:\n  concretized: true\n  packages:\n    gcc:\n      spack_spec: gcc@12\n"},
			{"pnpm-workspace.yaml", "packages:\n- apps/*\n"},
			{"packages.yaml", "packages:\n  left-pad:\n    version: 1.3.0\n"},
			{"a.yaml", "modules:\n  auth:\n    enable: true\n"},
			{"mirrors.yaml", "mirrors:\n  a:\n    fetch: b\n    push: c\n"},
			{"a.yaml", "workspace:\n  host: a\n"},
			{"a.yaml", "distributed: true\n"},
			{"a.yaml", "distributed:\n  backend: nccl\n  world_size: 2\n"},
			{"a.yaml", "logging:\n  level: info\ncache: true\nscheduler:\n  name: a\n"},
			{"a.yaml", "variables:\n  a: 1\nstages: [a]\n"},
			{"a.yaml", "text: |\n  jobqueue:\n    slurm:\nlist:\n- distributed:\n    worker: 1\n"},
			{"values.yaml", "distributed:\n  enabled: true\nimage:\n  tag: 1\nreplicas: 1\nservice: {}\n"},
		},
	} {
		for _, files := range stacks {
			if got := guessed(core.Resolve(unnamed(files...))); got != want {
				t.Errorf("%.200q is taken for %s, want %s", files, got, want)
			}
		}
	}
}

func TestAScopeGoesToTheToolThatReadsIt(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"packages.yaml", "packages:\n  hdf5:\n    version: ['1.10']\n", "spack"},
		{"modules.yaml", "modules:\n  default:\n    enable: [tcl]\n", "spack"},
		{"mirrors.yaml", "mirrors:\n  a: /a\n", "ramble"},
		{"config.yaml", "config:\n  checksum: false\n", "ramble"},
		{"spack.yaml", "spack:\n  packages:\n    a:\n      spack_spec: a\n", "ramble"},
	} {
		s := &stack.Stack{Sources: []stack.Source{{Kind: stack.ConfigScope, Value: "s"}}}
		s.SetText("s/"+c.file, c.text)
		if got := guessed(core.Resolve(s)); got != c.want {
			t.Errorf("%q is taken for %s, want %s", c.text, got, c.want)
		}
	}
}

func TestASettingGoesToTheToolThatHasItsSection(t *testing.T) {
	for settings, want := range map[string]string{
		"packages:all:variants:+mpi":                 "spack",
		"config:debug:true concretizer:unify:true":   "spack",
		"config:build_jobs:4":                        "ramble",
		"varaibles:n:1":                              "ramble",
		"varaibles:n=1":                              "ramble",
		"variables:n:1 packages:all:variants:+debug": "ramble",
	} {
		s := &stack.Stack{}
		for setting := range strings.FieldsSeq(settings) {
			s.Sources = append(s.Sources, stack.Source{Kind: stack.Set, Value: setting})
		}
		if got := guessed(core.Resolve(s)); got != want {
			t.Errorf("%s is taken for %s, want %s", settings, got, want)
		}
	}
}

func TestGuessHoldsStillWhileAFileIsTyped(t *testing.T) {
	for want, parts := range map[string][2]string{
		"dask":   {"jobqueue:\n", "  slurm:\n    queue: \"a: b\"\n    job-extra-directives: ['-x', {a: 1}]\nlogging:\n  a: 1\narray:\n  chunk-size: 1GiB\n"},
		"ramble": {"ramble:\n", "  variables:\n    a: '{b}: c'\n  applications:\n    x: {}\n"},
	} {
		engine := core.New()
		for typed := range len(parts[1]) {
			if text := parts[0] + parts[1][:typed]; guessed(engine.Resolve(unnamed("a.yaml", text))) != want {
				t.Errorf("%q is not taken for %s", text, want)
			}
		}
	}
}

func TestNothingIsWrittenUnderAnUnsureGuess(t *testing.T) {
	s := unnamed("variables.yaml", "variables:\n  partiton: debug\n")
	s.SetText("known.yaml", "variables:\n  partition: a\n")
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Reference, Value: "known.yaml"})
	for name, want := range map[string]int{"": 0, "generic": 1} {
		s.Dialect = name
		r := core.Resolve(s)
		if _, made := r.Fix(func(api.Layer) bool { return true }); len(made) != want {
			t.Errorf("with the dialect %q, %d fixes are made, want %d", name, len(made), want)
		}
		if _, err := r.Minimize("variables.yaml"); (err == nil) != (want == 1) {
			t.Errorf("with the dialect %q, minimize returns %v", name, err)
		}
	}
}

func TestALinkKeepsAnUnsureGuess(t *testing.T) {
	link, err := stack.ParseLink(core.Resolve(unnamed("variables.yaml", "variables:\n  a: 1\n")).Link(api.ShareQuery{}).URL)
	if err != nil {
		t.Fatal(err)
	}
	if got := guessed(core.Resolve(link.Stack)); got != "generic or ramble" {
		t.Errorf("the reader gets %s", got)
	}
}
