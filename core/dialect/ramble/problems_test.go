package ramble_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/yaml/edit"
)

// stackOf makes a stack from parts: "path=text" is a file, whose first folder
// says which source reads it; "-c X", "-e X", "-t X" and "-v NAME=X" are a setting, the experiment, the version and a var.
func stackOf(parts ...string) *stack.Stack {
	s := &stack.Stack{Dialect: "ramble", ToolVersion: "0.6", Vars: map[string]string{}}
	add := func(kind, value string) {
		if source := (stack.Source{Kind: kind, Value: value}); kind == stack.Set || !slices.Contains(s.Sources, source) {
			s.Sources = append(s.Sources, source)
		}
	}
	for _, part := range parts {
		name, text, _ := strings.Cut(part, "=")
		switch folder, _, inFolder := strings.Cut(name, "/"); {
		case strings.HasPrefix(part, "-c "):
			add(stack.Set, part[3:])
			continue
		case strings.HasPrefix(part, "-e "):
			s.SetOption("experiment", part[3:])
			continue
		case strings.HasPrefix(part, "-t "):
			s.ToolVersion = part[3:]
			continue
		case strings.HasPrefix(part, "-v "):
			s.Vars[name[3:]] = text
			continue
		case folder == "site", folder == "user":
			add(stack.Scope, folder+"="+folder)
		case folder == "ws":
			add("workspace", folder)
		case !inFolder:
			add(stack.Config, name)
		}
		s.SetText(name, text+"\n")
	}
	return s
}

const wsFile = "ws/configs/ramble.yaml="

// inExperiment returns a workspace file with these sections, and these keys in the experiment a.w.e.
func inExperiment(sections, own string) string {
	return wsFile + "ramble:\n  " + sections + "\n  applications:\n    a:\n      workloads:\n        w:\n          experiments:\n            e: " + own
}

// Each case gives exactly one problem, and none once wrong is replaced by right, which is its near miss.
// If fixed is set, the problem's first fix must also remove it.
var problemCases = []struct {
	want, wrong, right string
	fixed              bool
	parts              []string
}{
	{"error unknown-key user/modifiers.yaml:2", "nme", "name", true, []string{"user/modifiers.yaml=modifiers:\n- nme: a"}},
	{"error unknown-key user/zips.yaml:1", "variables:", "zips:", false, []string{"user/zips.yaml=variables: {}"}},
	{"error misplaced-key a.yaml:1", "shell: sh", "config: {shell: sh}", true, []string{"a.yaml=shell: sh"}},
	{"error misplaced-key a.yaml:2", "  variables", "  packages: {}\nvariables", true, []string{"a.yaml=software:\n  variables: {a: b}"}},
	{"error misplaced-key user/variables.yaml:1", "size: 3", "variables: {size: 3}", true, []string{"user/variables.yaml=size: 3"}},
	{"error bad-setting command_line:1", "a=1", "a:b=1", false, []string{"-c variables:a=1"}},
	{"error dotted-key a.yaml:1", "config.shell: sh", "config: {shell: sh}", true, []string{"a.yaml=config.shell: sh"}},
	{"error wrong-type a.yaml:2", "yes", "true", true, []string{"a.yaml=config:\n  verify_ssl: yes"}},
	{"error wrong-type a.yaml:2", "'5'", "5", true, []string{"a.yaml=config:\n  connect_timeout: '5'"}},
	{"error wrong-type a.yaml:1", "/a", "[/a]", true, []string{"a.yaml=repos: /a"}},
	{"error wrong-type a.yaml:2", "lscpu", "name: lscpu", true, []string{"a.yaml=modifiers:\n- lscpu"}},
	{"error wrong-type a.yaml:1", "1.5", "'1.5'", true, []string{"a.yaml=software: {packages: {a: {pkg_spec: 1.5}}}"}},
	{"error wrong-type ws/configs/ramble.yaml:8", "e: null", "e: {}", true, []string{inExperiment("", "null")}},
	{"error bad-value a.yaml:1", "-1", "0", false, []string{"a.yaml=config: {connect_timeout: -1}"}},
	{"error bad-value a.yaml:1", "crul", "curl", true, []string{"a.yaml=config: {url_fetch_method: crul}"}},
	{"error bad-value a.yaml:1", "'-'", "'a-'", false, []string{"a.yaml=mirrors: {'-': url}"}},
	{"error missing-key a.yaml:1", "fetch: a", "fetch: a, push: b", false, []string{"a.yaml=mirrors: {m: {fetch: a}}"}},
	{"error missing-key ws/configs/ramble.yaml:1", "rambel", "ramble", true, []string{wsFile + "rambel: {}"}},
	{"error missing-key ws/configs/ramble.yaml:0", "# empty", "ramble: {}", false, []string{wsFile + "# empty"}},
	{"error not-a-mapping user/repos.yaml:1", "[a]", "[]", false, []string{"user/repos.yaml=[a]"}},
	{"error read-as a.yaml:2", "{b}", "'{b}'", true, []string{"a.yaml=repos:\n- {b}"}},

	{"warning unknown-key a.yaml:1", "n_repeets", "n_repeats", true, []string{"a.yaml=config: {n_repeets: 2}"}},
	{"warning unknown-key a.yaml:1", "whatever", "upload_threads", false, []string{"a.yaml=config: {whatever: 2}"}},
	{"warning unknown-key a.yaml:1", "sett", "set", true, []string{"a.yaml=env_vars: {sett: {A: b}}"}},
	{"warning unknown-key a.yaml:1", "var_separator", "var-separator", true, []string{"a.yaml=env_vars: {append: [{var_separator: x}]}"}},
	{"warning unknown-key a.yaml:1", "pkg_sepc", "pip_pkg_spec", true, []string{"a.yaml=software: {packages: {a: {pkg_sepc: x}}}"}},
	{"warning unknown-key a.yaml:1", "package-manager", "accelerator", true, []string{"a.yaml=variants: {package-manager: spack}"}},
	{"warning bad-value a.yaml:1", "fsh", "fish", true, []string{"a.yaml=config: {shell: fsh}"}},
	{"warning bad-value a.yaml:1", "'{n}'", "'3'", false, []string{"a.yaml=config: {n_repeats: '{n}'}"}},
	{"warning wrong-type a.yaml:1", "no", "false", true, []string{"a.yaml=config: {disable_passthrough: no}"}},
	{"warning wrong-type a.yaml:1", "PATH", "[PATH]", true, []string{"a.yaml=env_vars: {unset: PATH}"}},
	{"warning misplaced-key ws/configs/ramble.yaml:3", "\nzips", "\nanchors", true, []string{wsFile + "ramble:\n  repos: []\nzips: {}"}},
	{"warning misplaced-key a.yaml:3", "  env_vars", "env_vars", true, []string{"a.yaml=variables:\n  a: 1\n  env_vars: {set: {A: b}}"}},
	{"warning renamed-key ws/configs/ramble.yaml:1", "workspace:", "ramble:", true, []string{wsFile + "workspace: {}"}},
	{"warning renamed-key a.yaml:1", "spack_flags: {install: x}", "spack: {install: {flags: x}}", false, []string{"a.yaml=config: {spack_flags: {install: x}}"}},
	{"warning renamed-key a.yaml:1", "{packages: {}}", "{}", true, []string{"a.yaml=spack: {packages: {}}"}},
	{"warning renamed-key a.yaml:1", "spack_spec", "spack_pkg_spec", true, []string{"a.yaml=software: {packages: {a: {spack_spec: x}}}"}},
	{"warning removed-key a.yaml:2", "module_roots", "aliases", true, []string{"a.yaml=config:\n  module_roots: {}"}},
	{"warning newer-key ws/configs/ramble.yaml:1", "mirrors", "zips", false, []string{wsFile + "ramble: {mirrors: {}}"}},
	{"warning duplicate-key a.yaml:3", "  a: 2", "  b: 2", true, []string{"a.yaml=variables:\n  a: 1\n  a: 2"}},
	{"warning dropped-merge a.yaml:4", "<<", "c", false, []string{"a.yaml=variables:\n  a: &a {x: 1}\n  b:\n    <<: *a"}},
	{"warning read-as a.yaml:2", "Result:", "gcc@12:", true, []string{"a.yaml=variables:\n  a: 'Result:'"}},
	{"warning read-as a.yaml:2", "Result:", "Result::", true, []string{"a.yaml=variables:\n  a: 'Result:'"}},
	{"warning read-as a.yaml:2", "{b}", "{b: 1}", true, []string{"a.yaml=variables:\n  a: {b}"}},
	{"warning read-as a.yaml:2", "1.10", "1.1", true, []string{"a.yaml=variables:\n  version: 1.10"}},
	{"warning missing-key a.yaml:1", "debug: true", "n_repeats: 0, shell: sh", true, []string{"a.yaml=config:: {debug: true}"}},
	{"warning shared-alias a.yaml:3", "{a: [2]}", "{a: 2}", false, []string{"a.yaml=variables:\n  a: &x [1]\n  b: *x", "b.yaml=variables: {a: [2]}"}},
	{"warning wiped-section user/variables.yaml:1", "variables: #", "variables: null #", true, []string{"site/variables.yaml=variables: {a: 1}", "user/variables.yaml=variables: # none"}},
	{"warning idle-override ws/configs/ramble.yaml:9", "modifiers: [{name: a}]", "modifiers: []", true, []string{inExperiment("modifiers: [{name: a}]", "\n              modifiers:: []")}},

	{"warning skipped-file user/variables.yml:0", ".yml", ".yaml", true, []string{"user/variables.yml=variables: {}"}},
	{"warning skipped-file user/Variable.yaml:0", "Variable.yaml", "variables.yaml.bak", true, []string{"user/Variable.yaml=variables: {}"}},
	{"warning skipped-file ws/configs/x.yaml:0", "[]", "[configs/x.yaml]", false, []string{wsFile + "ramble: {include: []}", "ws/configs/x.yaml="}},
	{"warning skipped-file ws/configs/linux/zips.yaml:0", "linux/", "", false, []string{wsFile + "ramble: {}", "ws/configs/linux/zips.yaml="}},
	{"warning skipped-file ws/configs/ramble.yaml:1", "b/c", "b/d", false, []string{wsFile + "ramble: {include: [a/c, b/c]}", "ws/a/c/zips.yaml=", "ws/b/c/zips.yaml="}},
	{"error missing-include ws/configs/ramble.yaml:1", "[zips.yaml", "[configs/zips.yaml", true, []string{wsFile + "ramble: {include: [zips.yaml]}", "ws/configs/zips.yaml="}},
	{"error missing-include ws/configs/ramble.yaml:1", "_config/", "_configs/", true, []string{wsFile + "ramble: {include: [$workspace_config/zips.yaml]}", "ws/configs/zips.yaml="}},
	{"warning unresolved-include ws/configs/ramble.yaml:1", "-v x", "-v ~", false, []string{wsFile + "ramble: {include: [~/a.yaml]}", "/me/a.yaml=", "-v x=/me"}},
	{"warning unresolved-include ws/configs/ramble.yaml:1", "-v x", "-v SITE", false, []string{wsFile + "ramble: {include: ['${SITE}/a.yaml']}", "ws/s/a.yaml=", "-v x=s"}},
	{"warning unresolved-include ws/configs/ramble.yaml:1", "/me/", "$ramble/", false, []string{wsFile + "ramble: {include: [$ramble/a.yaml]}", "/me/a.yaml="}},
	{"warning unresolved-include lone.yaml:1", "[a/b.yaml]", "[a/c.yaml]", false, []string{"lone.yaml=ramble: {include: [a/b.yaml]}", "a/c.yaml="}},

	{"error bad-setting command_line:2", "varables", "variables", false, []string{"-c ", "-c varables:a:1"}},
	{"error bad-setting command_line:1", "variables.a=1", "variables:a:1", false, []string{"-c variables.a=1"}},
	{"error bad-setting command_line:1", "repos::", "repos:", false, []string{"-c repos::[a]"}},
	{"error bad-setting command_line:2", "a:1", "a:null", false, []string{"-c variables:a:1", "-c variables:a:b:2"}},
	{"error wrong-type command_line:1", ":no", ":false", false, []string{"-c config:debug:no", "-c config:debug:true"}},
	{"error bad-setting command_line:2", "a::b", "a::z", false, []string{"-c variables:a:b:c:1", "-c variables:a::b:c:2"}},
	{"warning idle-override command_line:1", "::", ":", false, []string{"-c variables:a::[1]"}},
	{"warning read-as command_line:1", "file://x", `"file\x3a//x"`, false, []string{"-c variables:a:file://x"}},

	{"error unknown-experiment :0", "a.w.x", "a.w.e", false, []string{inExperiment("", "{}"), "-e a.w.x"}},
	{"warning reserved-variable a.yaml:1", "variables: {log_dir: a}", "config: {variables: {log_dir: a}}", false, []string{"a.yaml=variables: {log_dir: a}"}},
	{"error reserved-variable ws/configs/ramble.yaml:8", "log_dir", "logs", false, []string{inExperiment("", "{variables: {log_dir: a}}"), "-e a.w.e"}},
	{"warning circular-variable a.yaml:1", "'{a} x'", `'\{a\} {ab}'`, false, []string{"a.yaml=variables: {a: '{a} x'}"}},
	{"warning circular-variable ws/configs/ramble.yaml:2", "'{a}'", "'{c}'", false, []string{inExperiment("variables: {a: '{b}', b: '{a}'}", "{}"), "-e a.w.e"}},
	{"error circular-variable ws/configs/ramble.yaml:2", "'{n_nodes}'", "1", false, []string{inExperiment("variables: {n_nodes: '{b}', b: '{n_nodes}'}", "{}"), "-e a.w.e"}},
	{"warning undefined-variable ws/configs/ramble.yaml:8", "[[z]]", "[[y]]", false, []string{inExperiment("zips: {y: []}", "{matrices: [[z]]}")}},
	{"error undefined-variable ws/configs/ramble.yaml:2", "[x]", "[size]", false, []string{inExperiment("zips: {y: [x]}", "{variables: {size: [1]}}"), "-e a.w.e"}},
	{"error undefined-variable ws/configs/ramble.yaml:8", "[sise]", "[size]", true, []string{inExperiment("variables: {size: [1]}", "{matrix: [sise]}"), "-e a.w.e"}},
	{"error wrong-type ws/configs/ramble.yaml:8", "size: 1", "size: range(3)", false, []string{inExperiment("variables: {size: 1}", "{matrix: [size]}"), "-e a.w.e"}},
	{"error name-clash ws/configs/ramble.yaml:8", "command", "commands", false, []string{inExperiment("", "{variables: {command: a}}"), "-e a.w.e"}},
	{"warning name-clash ws/configs/ramble.yaml:8", "name: 'c'", "name: d", false, []string{inExperiment(
		"success_criteria: [{name: c, mode: string, match: a}]", "{success_criteria: [{name: 'c', mode: string, match: b}]}")}},
	{"warning missing-key a.yaml:1", "file: a", "anti_match: a", false, []string{"a.yaml=success_criteria: [{name: c, mode: string, file: a}]"}},
	{"warning bad-value a.yaml:1", "anti_match", "file", false, []string{"a.yaml=success_criteria: [{name: c, mode: string, match: a, anti_match: b}]"}},
	{"warning missing-key b.yaml:1", "{y:", "{x:", false, []string{"a.yaml=internals: {custom_executables: {x: {template: a}}}", "b.yaml=internals: {custom_executables: {y: {use_mpi: true}}}"}},
	{"error bad-value ws/configs/ramble.yaml:2", "zsh", "sh", false, []string{inExperiment("config: {shell: zsh}", "{env_vars: {set: {A: b}}}"), "-e a.w.e"}},
	{"error unknown-key ws/configs/ramble.yaml:8", "apend", "append", true, []string{inExperiment("", "{env_vars: {apend: []}}"), "-e a.w.e"}},
	{"error circular-order ws/configs/ramble.yaml:8", "[y, x]", "[y]", false, []string{inExperiment("internals: {executables: [x]}", "{internals: {executables: [y, x]}}"), "-e a.w.e"}},
	{"warning circular-order a.yaml:1", "name: x", "name: y", false, []string{"a.yaml=internals: {executables: [x], executable_injection: [{name: x}]}"}},
	{"error undefined-variable ws/configs/ramble.yaml:8", "matrix: [n]", "matrix: [z]", true, []string{inExperiment("zips: {z: [n]}", "{variables: {n: [1]}, matrix: [n]}"), "-e a.w.e"}},
	{"warning wrong-type ws/configs/ramble.yaml:8", "n: 'd'", `n: 'd["k"]'`, false, []string{inExperiment("", "{variables: {d: {k: [1]}, n: 'd'}, matrix: [n]}")}},
	{"warning bad-value a.yaml:1", "--3", "+3", false, []string{"a.yaml=config: {n_repeats: --3}"}},
	{"warning bad-value a.yaml:1", "1__0", " 1_0", false, []string{"a.yaml=config: {n_repeats: '1__0'}"}},
	{"warning bad-value a.yaml:1", "-.inf", "2.5", false, []string{"a.yaml=config: {n_repeats: -.inf}"}},

	// Under 0.7, an unknown name is an error only where it is a mistake in any version.
	{"warning unknown-key a.yaml:1", "quotas", "utilities", false, []string{"-t 0.7", "a.yaml=quotas: {a: {b: 1}}"}},
	{"error unknown-key a.yaml:1", "tabels", "tables", true, []string{"-t 0.7", "a.yaml=tabels: []"}},
	{"error unknown-key user/zips.yaml:1", "quotas", "zips", false, []string{"-t 0.7", "user/zips.yaml=quotas: {}"}},
	{"warning unknown-key user/tables.yaml:1", "quotas", "tables", false, []string{"-t 0.7", "user/tables.yaml=quotas: []"}},
	{"warning unknown-key ws/configs/ramble.yaml:8", "retries", "n_repeats", false, []string{"-t 0.7", inExperiment("", "{retries: 2}"), "-e a.w.e"}},
	{"warning misplaced-key ws/configs/ramble.yaml:8", "software", "zips", false, []string{"-t 0.7", inExperiment("", "{software: {}}")}},
	{"warning misplaced-key a.yaml:1", "n_repeats: 2", "template: true", false, []string{"-t 0.7", "a.yaml=applications: {a: {n_repeats: 2}}"}},
	{"error misplaced-key a.yaml:1", "matrix", "tags", false, []string{"-t 0.7", "a.yaml=applications: {a: {workloads: {w: {matrix: [n]}}}}"}},
	{"warning bad-value a.yaml:1", "reflink", "cp", false, []string{"-t 0.7", "a.yaml=config: {stage_method: reflink}"}},
	{"warning bad-value ws/configs/ramble.yaml:8", "exit_code", "application_function", false, []string{"-t 0.7", inExperiment("", "{success_criteria: [{name: c, mode: exit_code}]}"), "-e a.w.e"}},
	{"error bad-value ws/configs/ramble.yaml:8", "strng", "string", true, []string{"-t 0.7", inExperiment("", "{success_criteria: [{name: c, mode: strng, match: a}]}"), "-e a.w.e"}},
	{"error bad-value a.yaml:1", "rsinc", "rsync", true, []string{"-t 0.7", "a.yaml=config: {stage_method: rsinc}"}},
	{"error wrong-type a.yaml:1", "yes", "true", true, []string{"-t 0.7", "a.yaml=config: {disable_logger: yes, system: {name: a}, spec: b}"}},
	{"warning loader-version a.yaml:1", "[a:b]", "['a:b:']", false, []string{"-t 0.7", "a.yaml=variables: {v: [a:b]}"}},
	{"warning loader-version a.yaml:1", "&x 2", "&y 2", false, []string{"-t 0.7", "a.yaml=variables: {a: &x 1, b: &x 2}"}},
	{"error renamed-key a.yaml:1", "spack", "software", true, []string{"-t 0.7", "a.yaml=spack: {}"}},
	{"warning reserved-variable a.yaml:1", "::version", "::path", false, []string{"-t 0.7", "a.yaml=variables: {'modifier::m::version': 1, modifier: '{modifier::m::x}'}"}},
	{"warning missing-key a.yaml:1", "name: c", "name: c, expression: e", false, []string{"-t 0.7", "a.yaml=tables: [{name: t, columns: [{name: c}]}]"}},
}

func problemsOf(s *stack.Stack) []string {
	var found []string
	for _, p := range core.Resolve(s).Problems {
		file := ""
		if p.File != nil {
			file = p.File.Name
		}
		found = append(found, fmt.Sprintf("%s %s %s:%d", p.Severity, p.Code.Name, file, p.At.Line))
	}
	return found
}

func withFix(s *stack.Stack, problem check.Problem, fix check.Fix) *stack.Stack {
	s = s.Clone()
	if fix.RenameTo != "" {
		s.Files[fix.RenameTo] = s.Files[problem.File.Name]
		delete(s.Files, problem.File.Name)
	} else {
		s.SetText(problem.File.Name, edit.Apply(problem.File.Text, fix.Edits))
	}
	return s
}

func TestProblems(t *testing.T) {
	for _, c := range problemCases {
		t.Run(c.want+" "+c.wrong, func(t *testing.T) {
			s := stackOf(c.parts...)
			if got := problemsOf(s); !slices.Equal(got, []string{c.want}) {
				t.Fatalf("got %q", got)
			}
			var near []string
			for _, part := range c.parts {
				near = append(near, strings.Replace(part, c.wrong, c.right, 1))
			}
			if got := problemsOf(stackOf(near...)); got != nil {
				t.Errorf("the near miss gives %q", got)
			}
			if problem := core.Resolve(s).Problems[0]; c.fixed {
				if problem.Fixes == nil || len(problem.Fixes()) == 0 {
					t.Fatal("no fix")
				}
				if got := problemsOf(withFix(s, problem, problem.Fixes()[0])); got != nil {
					t.Errorf("the fix leaves %q", got)
				}
			}
		})
	}
}

func TestEveryCodeHasACase(t *testing.T) {
	all := fmt.Sprint(problemCases)
	for _, code := range ramble.Dialect.Codes {
		if !strings.Contains(all, " "+code.Name+" ") {
			t.Errorf("no case gives %s", code.Name)
		}
	}
}

func TestNoReleaseIsSaidToTakeASectionThatItRefuses(t *testing.T) {
	for text, want := range map[string]string{"tables: [{columns: []}]": "", "config: {stage_method: rsinc}": "In Ramble 0.6 this is no problem."} {
		r := core.Resolve(stackOf("-t 0.7", "a.yaml="+text))
		r.NoteVersions()
		if got := r.VersionNote(&r.Problems[0]); got != want {
			t.Errorf("%s has the note %q", text, got)
		}
	}
}

func TestSpackFilesBesideRamblesDoNotChangeTheDialect(t *testing.T) {
	const packages = "site/packages.yaml=packages:\n  mpi:\n    buildable: false\n    externals:\n    - spec: mpich@4\n      prefix: /usr"
	for beside, want := range map[string]string{"site/variables.yaml=variables:\n  mpi_command: srun": "ramble", "site/env_vars.yaml=env_vars:\n  set:\n    A_B: c": "spack"} {
		s := stackOf(packages, beside)
		s.Dialect, s.ToolVersion = "", ""
		if got := core.Resolve(s).Dialect.Name; got != want {
			t.Errorf("%s is read as %s", beside, got)
		}
	}
}

func TestFormerSpellingBlocksSettings(t *testing.T) {
	const former, blocked = "config: {spack_flags: {install: x}}", "error bad-setting command_line:1"
	if got := problemsOf(stackOf("user/config.yaml="+former, "-c config:debug:true")); !slices.Contains(got, blocked) {
		t.Errorf("in the user scope: %q", got)
	}
	if got := problemsOf(stackOf(wsFile+"ramble: {"+former+"}", "-c config:debug:true")); slices.Contains(got, blocked) {
		t.Errorf("in the workspace: %q", got)
	}
}

func TestSharedAliasNeedsAMergeIntoOneObject(t *testing.T) {
	const aliased = "variables: {a: &x {k: [1]}, b: *x, c: [1]}"
	for _, c := range []struct {
		layers []string
		warns  bool
	}{
		{[]string{aliased, "variables: {b: {k: [2]}}"}, true},
		{[]string{aliased, "variables: {a: {k: [2]}}", "variables: {a: 1}"}, true},
		{[]string{"variables: {a: 1, b: 1}", aliased, "variables: {a: {k: [2]}}"}, true},
		{[]string{aliased, "variables: {c: [2]}"}, false},
		{[]string{aliased, "variables: {a: {}}"}, false},
		{[]string{aliased, "variables:\n  a:: {k: [2]}"}, false},
		{[]string{aliased, "variables:: {a: {k: [2]}}"}, false},
		{[]string{"variables: {a: {k: [2]}}", aliased}, false},
		// Ramble copies each new key on its own, so a lower section parts the uses.
		{[]string{"variables: {d: 1}", aliased, "variables: {a: {k: [2]}}"}, false},
		{[]string{"variables: {a: &x [p]}\nzips: {z: *x}", "variables: {a: [q]}"}, false},
	} {
		var files []string
		for i, text := range c.layers {
			files = append(files, fmt.Sprint(i, ".yaml=", text))
		}
		if got := fmt.Sprint(problemsOf(stackOf(files...))); strings.Contains(got, "shared-alias") != c.warns {
			t.Errorf("%q gives %s", c.layers, got)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, parts := range map[string][]string{
		"error limit command_line:1001":        slices.Repeat([]string{"-c variables:a:1"}, 1002),
		"error limit command_line:1":           {"-c variables" + strings.Repeat(":a", 100)},
		"error limit ws/configs/ramble.yaml:1": {wsFile + "ramble: {include: [" + strings.Repeat("a, ", 1002) + "]}"},
	} {
		if got := problemsOf(stackOf(parts...)); !slices.Equal(got, []string{want}) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

func TestOverriddenBuildFaultIsNoError(t *testing.T) {
	s := stackOf("user/config.yaml=config: {n_repeats: many}", inExperiment("config: {n_repeats: 2}", "{}"), "-e a.w.e")
	if got := problemsOf(s); !slices.Equal(got, []string{"warning bad-value user/config.yaml:1"}) {
		t.Errorf("got %q", got)
	}
}
