package spack_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/spack"
	"github.com/confblame/confblame/core/livetest"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// stackOf takes `-c SETTING`, `--var NAME=VALUE`, `--package NAME` and `FILE=TEXT`. The folder of a
// file makes it part of a named scope, of the environment (env) or of a custom scope (extra).
func stackOf(parts ...string) *stack.Stack {
	s := &stack.Stack{Dialect: "spack", Defaults: new(false)}
	for _, part := range parts {
		flag, argument, _ := strings.Cut(part, " ")
		name, text, _ := strings.Cut(part, "=")
		var source stack.Source
		switch folder := path.Dir(name); {
		case flag == "-c":
			source = stack.Source{Kind: stack.Set, Value: argument}
		case flag == "--var":
			s.SetVar(strings.TrimPrefix(name, "--var "), text)
		case flag == "--package":
			s.SetOption("package", argument)
		case folder == "env":
			source = stack.Source{Kind: "environment", Value: folder}
		case folder == "extra":
			source = stack.Source{Kind: stack.ConfigScope, Value: folder}
		case slices.Contains([]string{"system", "site", "user", "spack"}, folder):
			source = stack.Source{Kind: stack.Scope, Value: folder + "=" + folder}
		}
		if source.Kind != "" && !slices.Contains(s.Sources, source) {
			s.Sources = append(s.Sources, source)
		}
		if flag[0] != '-' {
			s.SetText(name, text)
		}
	}
	return s
}

func codesOf(r *core.Result) string {
	var codes []string
	for _, problem := range r.Problems {
		codes = append(codes, string(problem.Severity[:1])+":"+problem.Code.Name)
	}
	return strings.Join(codes, " ")
}

const site, user, env = "site/packages.yaml=packages: ", "user/packages.yaml=packages: ", "env/spack.yaml=spack: "

func TestProblems(t *testing.T) {
	for want, stacks := range map[string][][]string{
		"": {
			{site + "{all: {require: [target=zen3]}, hdf5: {require: ['@1.14 target=zen3']}, zlib: {require: [target=x86_64]}}"},
			{site + "{all: {require: ['%gcc']}, mpi: {require: [mpich]}, hdf5: {require: []}}"},
			{site + "{all: {require: [{any_of: ['%gcc', '@:9']}]}, hdf5: {require: '%clang'}}"},
			{site + "{a: {externals: [{spec: 'a +x @=1.2 cflags=\"-a,b\"'}, {spec: 'a@develop%gcc@12:'}]}}"},
			{site + "{a: {variants: +hl}}", user + "{a: {variants: ~hl +cxx}}"},
			{site + "{a: {variants: +hl}}", user + "{a: {variants:: +cxx}}"},
			{site + "{a: {variants: +hl}}", "-c packages:a:variants+:+cxx"},
			{site + "{a: {variants: [+mpi, cflags=-g]}}", user + "{a: {variants: [+mpi, cflags=-O]}}"},
			{site + "{a: {variants: ldlibs=-lm ldlibs=-lz, externals: [{spec: a f=b@1.2}]}}"},
			{site + "{a: {variants: [+s]}}", user + "{a: {variants:: [+u]}}", env + "{packages: {a: {variants: +u}}}"},
			{site + "{a: {prefer: [+x]}}", user + "{a: {prefer:: []}}"},
			{site + "{a: {prefer: []}}", user + "{a: {prefer: [+x]}}"},
			{site + "{all: {buildable: true, providers: {c++: [a]}}, ball: {version: [1.8, 2]}}"},
			{"site/ci.yaml=ci: {pipeline-gen: [{build-job: {tag: a, retry: 2, variables: {'A B': [1]}}}]}"},
			{"site/config.yaml=config: {build_jobs: 4.0, url_fetch_method: curl -k}", "site/repos.yaml=repos: []"},
			{"site/modules.yaml=modules: {tcl: {enable: [tcl]}}"},
			{"site/include.yaml=include: ['${platform}', {path: a.yaml, when: 'False'}]", "site/linux/config.yaml=", "site/a.yaml=bad"},
			{env + "{include: [config.yaml]}", "env/config.yaml=", "env/other.yaml=a: 1"},
			{env + "{}", "extra/include.yaml=include: [$env/a.yaml]", "env/a.yaml="},
			{env + "{include: [{path: a.yaml, when: f()}]}", "--var when:a.yaml=false"},
			{env + "{include: ['https://me@a.example/b.yaml?x']}", "--var a.example/b.yaml=copy.yaml", "copy.yaml="},
			{site + "{}", "--package none"},
			{site + "{a: {require: [b@1:, c@2:]}}"},
			{"-c config:shared_linking:rpath", "-c config:shared_linking:bind:true"},
			{"-c mirrors:a:url:/a", "-c mirrors:a:signed:true"},
		},
		"w:hides-all": {
			{site + "{all: {conflict: ['%gcc']}, a: {conflict: ['%clang']}}"},
			{site + "{all: {require: target=zen3}, a: {require: '@1'}}", "--package b"},
			{site + "{all: {variants: +x +y}, a: {variants: [+z ~y]}}"},
			{site + "{all: {variants: [+x, +y]}, a: {variants: +z}}"},
		},
		"w:dropped-external": {{site + "{a: {externals: [{spec: a%gcc@12}]}}"}, {site + "{a: {externals: [{spec: 'a@1.2:'}]}}"}, {site + "{a: {externals: [{spec: 'a@1,2'}]}}"}},
		"w:replaced-spec":    {{site + "{a: {require: +x}}", user + "{a: {require: [+y]}}"}},
		"w:variant-twice":    {{site + "{a: {variants: [+mpi]}}", user + "{a: {variants: [~mpi]}}"}, {site + "{a: {variants: f_flags=a f_flags=b}}"}},
		"w:empty-list":       {{site + "{a: {prefer: [+x]}}", user + "{a: {prefer: []}}", env + "{packages: {a: {prefer: [+y]}}}"}},
		"w:read-as":          {{site + "{a: {version: [1.10]}}"}, {site + "{a: {version: [1e3]}}"}, {site + "{a: {version: [3.10:, '2']}}"}, {"-c packages:a:version:[1.10]"}},
		"w:unknown-key":      {{site + "{all: {providers: {mpi+: [a]}}}"}},
		"w:ignored-setting":  {{site + "{all: {package_attributes: {a: 1}}}"}},
		"w:old-repos":        {{"site/repos.yaml=repos: [/a]"}},
		"w:newer-key":        {{env + "{specs: [{group: a, specs: [b]}]}"}},
		"w:idle-override":    {{"-c config:build_stage-:/a"}},
		"w:skipped-file":     {{"spack/include.yaml=include: []", user + "{}"}},
		"w:unresolved-include": {
			{env + "{include: [$SITE/a.yaml]}"}, {env + "{include: [{path: a.yaml, when: os == 'a'}]}"},
			{env + "{include: [{path: a.yaml, when: f()}]}"}, {env + "{include: [{git: 'https://a.example/b', paths: [c]}]}"},
		},
		"e:bad-include":     {{env + "{include: [a.yaml]}", "env/a.yaml=include: [./a.yaml]"}, {env + "{include: [{path: a, when: 'env[\"X\"]'}]}"}},
		"e:missing-include": {{env + "{include: [{path: a.yaml, when: f()}]}", "--var when:a.yaml=true"}},
		"e:missing-key":     {{"site/mirrors.yaml=mirrors: {a: {signed: false}}"}, {"env/spack.yaml=env: {specs: []}"}},
		"e:unknown-key":     {{site + "{a: {externals: [{sepc: a@1}]}}"}, {"site/modules.yaml=modules: {default: {tcl: {exlude: [a]}}}"}},
		"e:bad-value":       {{env + "{config: {environments_root: /a}}"}, {"site/ci.yaml=ci: {pipeline-gen: [{build-job: {}, any-job: {}}]}"}},
		"e:bad-setting":     {{"-c packages:a:require:@1.2"}, {"-c :config:a"}},
		"e:syntax":          {{site + "{a: &a {}, b: {<<: *a, <<: *a}}"}},
		"e:renamed-key":     {{"site/modules.yaml=modules: {default: {tcl: {blacklist: [a]}}}"}},
	} {
		for _, parts := range stacks {
			s := stackOf(parts...)
			r := core.Resolve(s)
			if got := codesOf(r); got != want {
				t.Errorf("%q has %q, want %q", parts, got, want)
				continue
			}
			// A fix must remove its problem, and bring no other.
			for _, problem := range r.Problems {
				if problem.Fixes != nil && problem.File.Name != "command_line" && len(problem.Fixes()) > 0 {
					s.SetText(problem.File.Name, edit.Apply(problem.File.Text, problem.Fixes()[0].Edits))
					if left := codesOf(core.Resolve(s)); left != "" {
						t.Errorf("%q has %q after its fix", parts, left)
					}
				}
			}
		}
	}
}

func TestMessagesNameTheCause(t *testing.T) {
	for want, parts := range map[string][]string{
		"so `%gcc` from `user/packages.yaml:1` and `+x` from `site/packages.yaml:1` will": {
			site + "{all: {require: [+x]}}", user + "{all: {require: ['%gcc']}, a: {require: +y}}",
		},
		"so `+s` from `site/packages.yaml:1` will": {
			site + "{a: {variants: [+s]}}", user + "{a: {variants: [+u]}}", env + "{packages: {a: {variants: +u}}}",
		},
		"`+h` from `site/packages.yaml:1` and more will": {site + "{all: {variants: [+a+b+c+d+e+f+g, +h+i]}, a: {variants: +z}}"},
		"put a URL in quotes":                            {"-c mirrors:a:https://a.example"},
		"install_status":                                 {"site/config.yaml=config: {terminal_title: true}"},
	} {
		var details string
		for _, problem := range core.Resolve(stackOf(parts...)).Problems {
			details += problem.Detail
		}
		if !strings.Contains(details, want) {
			t.Errorf("%q gives %q, which lacks %q", parts, details, want)
		}
	}
}

func TestRepeatingAllKeepsWhatThePackageChose(t *testing.T) {
	problem := core.Resolve(stackOf(site+"{all: {require: +x target=zen3}}", user+"{a: {require: [target=zen2]}}")).Problems[0]
	if got, want := edit.Apply(problem.File.Text, problem.Fixes()[0].Edits), "packages: {a: {require: [target=zen2, +x]}}"; got != want {
		t.Errorf("the fix gives %s, want %s", got, want)
	}
}

func TestALongListOfRulesIsNotRepeated(t *testing.T) {
	for count, fixes := range map[int]int{30: 1, 31: 0} {
		var rules string
		for i := range count {
			rules += fmt.Sprintf("+v%d, ", i)
		}
		problem := core.Resolve(stackOf(site + "{all: {require: [" + rules + "]}, a: {require: [+x]}}")).Problems[0]
		if got := len(problem.Fixes()); got != fixes {
			t.Errorf("%d rules give %d fixes", count, got)
		}
	}
}

// An engine keeps each package's problems between edits, so each thing that goes into them is changed in turn.
func TestProblemsFollowEdits(t *testing.T) {
	text, engine := "{all: {require: [+x], providers: {other: [b]}}}", core.New()
	answer := func(e *core.Engine) (details string) {
		for _, problem := range e.Resolve(stackOf(site+"{a: {require: [+y], prefer: [+y]}}", user+text)).Problems {
			details += problem.Title + problem.Detail
		}
		return details
	}
	before := answer(engine)
	for _, change := range [][2]string{
		{"+x", "+z"}, {"{all", "\n  {all"}, {"require", "prefer"}, {"other", "a"}, {"{all", "{a: {require: +w}, all"},
	} {
		text = strings.Replace(text, change[0], change[1], 1)
		got, want := answer(engine), answer(core.New())
		if got != want || got == before {
			t.Errorf("after %q: %s, where a fresh start gives %s", change, got, want)
		}
		before = got
	}
}

func TestSettingAPackageLeavesAllAlone(t *testing.T) {
	const text = "packages:\n  all:\n    variants: +mpi\n"
	s := stackOf("site/packages.yaml="+text, "--package zlib")
	fix, err := core.Resolve(s).Set(api.SetQuery{Key: "packages:zlib:variants", Value: "~mpi"}, func(api.Layer) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	if len(fix.Edits) != 1 || !strings.Contains(fix.Edits[0].Text, "zlib:") {
		t.Errorf("the edits are %+v", fix.Edits)
	}
}

func TestIncludesThatMultiplyAreRefused(t *testing.T) {
	parts := []string{env + "{include: [0a, 0b]}", "env/40a=", "env/40b="}
	for i := range 80 {
		parts = append(parts, fmt.Sprintf("env/%d%c=include: [%da, %[3]db]", i/2, 'a'+i%2, i/2+1))
	}
	if got := codesOf(core.Resolve(stackOf(parts...))); got != "e:limit" {
		t.Errorf("the problems are %q", got)
	}
}

func TestValueOfAllNamesThePackagesThatHideIt(t *testing.T) {
	r := core.Resolve(stackOf(site + "{all: {require: [+x]}, a: {require: [+y]}, b: {require: [+y, +x]}, c: {prefer: [+y]}, mpi: {require: [d]}}"))
	list := tree.Keys("packages", "all", "require")
	var hiders []string
	for _, v := range r.Dialect.Variations(&r.Result)(list.With(tree.Step{InList: true}), r.Merged.Find(list).Children[0]) {
		hiders = append(hiders, v.Context)
	}
	if !slices.Equal(hiders, []string{"a"}) {
		t.Errorf("it is hidden by %v", hiders)
	}
}

func TestInheritedKeysComeLast(t *testing.T) {
	r := core.Resolve(stackOf("site/mirrors.yaml=mirrors: {<<: [{a: /1, b: /1}, {c: /2, a: /2}], d: /3, b: /3}"))
	if got, want := livetest.Spell(report.AppendJSON(nil, r.Merged.Get("mirrors"))), `{ "d" "/3" "b" "/3" "a" "/1" "c" "/2" } `; got != want {
		t.Errorf("the mirrors are %s, want %s", got, want)
	}
}

func TestAdopt(t *testing.T) {
	for _, c := range []struct{ files, dropped, want string }{
		{"s/etc/spack/config.yaml s/etc/spack/site/config.yaml s/etc/spack/defaults/include.yaml s/etc/spack/defaults/base/config.yaml", "s",
			"scope:spack=s/etc/spack scope:defaults=s/etc/spack/defaults scope:site=s/etc/spack/site"},
		{"spack/include.yaml spack/defaults/include.yaml", "spack", "scope:spack=spack scope:defaults=spack/defaults"},
		{"etc/spack/config.yaml", "etc", "scope:system=etc/spack"},
		{".spack/config.yaml .spack/linux/config.yaml .spack/bootstrap/config/config.yaml .spack/package_repos/a/stacks/b/spack.yaml", ".spack", "scope:user=.spack"},
		{"climate/spack.yaml climate/base/config.yaml", "climate", "environment:climate"},
		{"derecho/include.yaml derecho/base/config.yaml", "derecho", "config-scope:derecho"},
	} {
		s := &stack.Stack{}
		for name := range strings.FieldsSeq(c.files) {
			s.SetText(name, map[string]string{"include.yaml": "include: [{path: base, optional: true}]", "spack.yaml": "spack: {}"}[path.Base(name)])
		}
		var got []string
		for _, source := range spack.Dialect.Adopt(s.FS(), s, c.dropped, "").Sources {
			got = append(got, source.Kind+":"+source.Value)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s gives %q, want %q", c.files, got, c.want)
		}
	}
}

func TestDiscover(t *testing.T) {
	disk := &stack.Stack{}
	disk.SetText("/opt/s/lib/spack/spack/__init__.py", "\n__version__ = \"1.1.0\"\n")
	disk.SetText("/etc/os-release", "VERSION_ID=\"9.4\"\nID=\"rocky\"\n")
	found := spack.Dialect.Discover(dialect.Machine{
		Environ: []string{"PATH=/bin:/opt/s/bin", "SPACK_ENV=/work/e", "SPACK_SYSTEM_CONFIG_PATH=/sys-config"}, Files: disk.FS(), Home: "/home/me", Folder: "/",
		Resolve: path.Clean, IsProgram: func(name string) bool { return name == "/opt/s/bin/spack" },
	}, &stack.Stack{})
	got := found.Version + " " + found.Vars["os"]
	for _, source := range found.Sources {
		got += " " + source.Value
	}
	if want := "1.1.0 rocky9 system=/sys-config site=/opt/s/etc/spack/site user=/home/me/.spack spack=/opt/s/etc/spack /work/e"; got != want {
		t.Errorf("found %s, want %s", got, want)
	}
}
