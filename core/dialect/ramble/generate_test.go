package ramble_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// The grammar of generated files. It is written apart from the dialect's own shapes, so that it can catch them out.
type (
	// some is a mapping with some of these keys, and each one with all of them.
	some map[string]any
	each map[string]any
	list [1]any
	// either is one of its members. A string is YAML.
	either []any
)

var (
	word    = either{"a", "b", "c", "'a'", "two words", "'4'", "yes", "'end:'", "gcc@12", "'{v1}'", "2:00:00", "08"}
	scalar  = either{word, word, "1", "2", "4", "2.0", "true", "false", "0", "010", "0x10", "1e3", "1.10", "null", "", "''", "2024-01-02"}
	flag    = either{"true", "false", "True"}
	words   = list{word}
	pair    = some{"x": either{"1", "1.0", "2"}, "y": either{"1", "true"}}
	nested  = some{"x": scalar, "y": list{scalar}, "z": some{"x": scalar, "y": words}}
	misfits = either{"null", "3", "-1", "1.5", "true", "no", "text", "[]", "{}", "[a]", "[3]", "[[a]]", "{a: 1}", "[{a: 1}]", "{v1}"}

	value     = either{scalar, scalar, list{scalar}, list{pair}, nested}
	variables = some{"v0": word, "v2": value, "v3": value, "v4": value, "gcc@12": value, "v1": either{"1", "x", "z"}}
	actions   = some{
		"set": some{"A": word, "B": either{"1", "x"}}, "unset": words,
		"append":  list{some{"var-separator": "','", "vars": some{"C": word}, "paths": some{"D": word}}},
		"prepend": list{each{"paths": some{"PATH": word}}},
	}
	name      = either{"c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "d8", "d9"}
	command   = each{"template": either{word, words}, "use_mpi": flag, "redirect": word}
	formatted = some{"prefix": word, "indentation": either{"2", "4"}, "join_separator": word, "commands": words}
	level     = some{
		"variables": variables,
		"variants":  some{"package_manager": either{"null", "user-managed"}, "other": value},
		"env_vars":  actions,
		"internals": some{
			"custom_executables":   some{"warm": command, "cool": command},
			"executable_injection": either{"[]", "[]", "[]", list{each{"name": "local", "order": either{"before", "after"}}}},
			"executables":          either{"[serial]", "[local_bg]", "[parallel]", "[]"},
		},
		"modifiers": list{each{"name": "lscpu", "mode": either{"standard", "disabled"}}},
		"success_criteria": list{either{
			each{"name": name, "mode": "string", "match": word}, each{"name": name, "mode": "string", "anti_match": word, "file": word},
			each{"name": name, "mode": "fom_comparison", "fom_name": word, "formula": word},
		}},
		"formatted_executables": some{"command": formatted, "script": formatted},
	}
	vectors     = each{"variables": each{"p": "[1, 2]", "q": "[3, 4]"}, "zips": some{"pq": "[p, q]"}}
	experiments = some{
		"e1": with(level, some{"tags": words, "n_repeats": either{"0", "'1'"}, "template": "false"}),
		"e2": level, "m_{p}_{q}": with(vectors, each{"matrix": either{"[p]", "[q, p]"}, "exclude": some{"where": "['{p} == 9']"}}),
	}
	application = with(level, some{"tags": words, "workloads": some{"serial": with(level, some{"experiments": experiments})}})
	flags       = some{"flags": word}
	aPackage    = some{"pkg_spec": word, "compiler": word, "compiler_spec": word, "spack_pkg_spec": word}

	inWorkspace = with(level, some{
		"applications": some{"hostname": application},
		"config": some{
			"shell": either{"bash", "sh", "csh"}, "verify_ssl": flag, "connect_timeout": either{"0", "30"}, "n_repeats": either{"0", "'0'"},
			"build_jobs": "4", "url_fetch_method": "curl", "build_stage": either{word, words}, "install_tree": either{word, some{"root": word, "padded_length": "0"}},
			"variables": variables, "env_vars": actions, "user": word, "pip": some{"install": some{"flags": words}},
			"spack": some{"install": flags, "global": flags}, "upload": some{"uri": word},
		},
		"licenses": some{"hpl": actions},
		"repos":    list{either{"$ramble/var/ramble/repos/builtin"}},
		"software": some{"packages": some{"hpl": aPackage, "gcc@12": aPackage}, "environments": some{"hpl": some{"packages": words, "external_env": word}}},
	})
	onlyInFolders = some{
		"mirrors":             some{"m": either{word, each{"fetch": word, "push": word}}},
		"base_modifier_repos": list{"$ramble/var/ramble/repos/builtin"},
	}
	// rare are valid on loading, but former spellings or faults at build.
	rare = []struct {
		section string
		content any
	}{
		{"config", some{"spack_flags": some{"install": scalar, "global_args": word, "concretize": word}, "spack": either{"null", some{"install": flags}}}},
		{"config", some{"shell": "zsh", "n_repeats": scalar, "variables": some{"log_dir": word}}},
		{"spack", some{"packages": some{"a": some{"spack_spec": word, "pkg_spec": word}}, "environments": some{"e": some{"external_spack_env": word, "external_env": word}}}},
		{"variables", either{"", "null", some{"log_dir": word, "command": word, "script": word, "v1": either{"'{v1} x'", "'{v0}'"}, "1": word}}},
		{"variables", each{"v2": "&base {x: 1, y: [a]}", "v9": "{<<: {z: 1}, x: 2}"}},
		{"zips", some{"pq": either{"[p, q]", "[v1]", "[]"}}},
		{"software", some{"packages": some{"a": some{"spack_spec": word}}}},
	}

	shareable = either{words, some{"x": words, "y": either{word, some{"x": words}}}}
	unaliased = some{"a": shareable, "b": shareable, "c": either{word, some{"x": shareable, "y": shareable}}}
	aliased   = either{
		"{a: &l [p], b: *l}", "{a: &m {x: [q], y: 1}, b: *m, c: {x: *m}}", "{c: {x: &l [r], y: *l}, a: [*l]}", "{c: {x: &m {x: [s]}, y: *m}, b: {x: [t]}}",
	}

	settingKeys = []string{
		"variables:v1", "variables:v2", "variables:v2", "variables:v2:x", "variables:v2:z:y", "variables", "env_vars:set:A", "env_vars:unset", "config:user",
		"config:spack:install:flags", "config:pip:install:flags", "config:extensions", "config:debug", "config:spack_flags:install", "zips:z", "internals:executables",
		"internals:executable_injection:name", "licenses:hpl:set:A", "licenses:hpl:unset", "mirrors:m", "base_modifier_repos", "software:packages:hpl:pkg_spec",
		"software:environments:hpl:packages", "applications:hostname:tags", "applications:hostname:variables:v2", "variants:other",
	}
	settingValues = []string{"a", "b", "serial", "a", "b", "two words", "4", "'4'", "true", "null", "", "[a]", "[b, a]", "[]", "{}", "{a}", "file://x", "- a", "'open", `"a\x3ab"`}
)

func with[M ~map[string]any](base, more M) M {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

type generator struct {
	*rand.Rand
	// faults is the chance of a mistake at each key.
	faults float64
}

func (g generator) chance(p float64) bool { return g.Float64() < p }

func pick[T any](g generator, from []T) T { return from[g.IntN(len(from))] }

// write returns what follows a key's colon or an item's dash, whose lines are indented as given.
func (g generator) write(rule any, indent string) string {
	if g.chance(g.faults) {
		rule = misfits
	}
	for {
		choices, isChoice := rule.(either)
		if !isChoice {
			break
		}
		rule = pick(g, choices)
	}
	switch rule := rule.(type) {
	case list:
		var items string
		for range g.IntN(4) {
			items += "\n" + indent + "-" + g.write(rule[0], indent+"  ")
		}
		return cmp.Or(items, " []")
	case some:
		return cmp.Or(g.entries(rule, min(0.7, 3/float64(len(rule))), indent), " {}")
	case each:
		return g.entries(rule, 1-g.faults, indent)
	}
	return " " + rule.(string)
}

func (g generator) entries(rules map[string]any, share float64, indent string) string {
	keys := slices.Sorted(maps.Keys(rules))
	g.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	var text string
	for _, key := range keys {
		for again := g.chance(share); again; again = g.chance(0.01) {
			text += "\n" + indent + g.key(key) + g.write(rules[key], indent+"  ")
		}
	}
	return text
}

func (g generator) key(key string) string {
	switch {
	case g.chance(g.faults) && len(key) > 3:
		return key[:2] + key[3:] + ":"
	case g.chance(0.07) && key != "repos":
		return key + "::"
	}
	return key + ":"
}

func (g generator) folder(s *stack.Stack, folder string) {
	sections := with(inWorkspace, onlyInFolders)
	names := slices.Sorted(maps.Keys(sections))
	s.Files[folder+"/"] = nil
	for range g.IntN(4) {
		section := pick(g, append(names, "variables", "variables", "variables", "applications"))
		content, suffix := sections[section], ".yaml"
		if g.chance(0.05) {
			odd := pick(g, rare)
			section, content = odd.section, odd.content
		}
		if g.chance(0.03) {
			suffix = ".yml"
		}
		text := g.key(section) + g.write(content, "  ")
		if g.chance(0.02) {
			text = pick(g, []string{"", "# nothing", "{}", "[]", "---"})
		}
		s.SetText(folder+pick(g, []string{"/", "/", "/", "/linux/"})+section+suffix, text+"\n")
	}
}

func (g generator) setting(keys []string) string {
	text := pick(g, keys) + ":" + pick(g, settingValues)
	if g.chance(0.3) {
		parts := strings.Split(text, ":")
		parts[g.IntN(len(parts))] += ":"
		text = strings.Join(parts, ":")
	}
	return text
}

// generate returns the stack of a seed. Some have mistakes in them, and some are only about aliases or settings.
func generate(seed int) *stack.Stack {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	if seed%4 == 3 {
		g.faults = 0.008
	}
	s := &stack.Stack{Dialect: "ramble", Files: map[string]*string{}}
	add := func(kind, value string) { s.Sources = append(s.Sources, stack.Source{Kind: kind, Value: value}) }
	if seed%10 == 6 {
		for _, scope := range []string{"system", "site", "user"} {
			s.SetText(scope+"/variables.yaml", "variables:"+g.write(either{aliased, aliased, unaliased, "{}"}, "  ")+"\n")
			add(stack.Scope, scope+"="+scope)
		}
		add(stack.Set, pick(g, []string{"variables:a:[z]", "variables:b:x:[z]", "variables:c:y:1"}))
		return s
	}
	if seed%5 == 0 {
		s.SetText("user/variables.yaml", "variables:"+g.write(variables, "  ")+"\n")
		add(stack.Scope, "user=user")
		keys := pick(g, [][]string{settingKeys, {"variables:v2:y", "variables:v2:z:y", "variables:v2:z:y", "variables:v2:z:x", "variables:v3"}})
		for range 1 + g.IntN(4) {
			add(stack.Set, g.setting(keys))
		}
		return s
	}

	for _, scope := range []string{"user", "system", "site"} {
		g.folder(s, scope)
		add(stack.Scope, scope+"="+scope)
	}
	for i := range g.IntN(3) {
		g.folder(s, fmt.Sprint("custom", i))
		add(stack.ConfigScope, fmt.Sprint("custom", i))
	}
	g.folder(s, "ws/configs")
	g.folder(s, "ws/a/conf")
	g.folder(s, "shared/conf")
	s.SetText("ws/one.yaml", g.entries(inWorkspace, 0.25, "")+"\n")
	s.SetText("ws/configs/two.yml", g.entries(inWorkspace, 0.25, "")+"\n")
	includes := list{either{"one.yaml", "./one.yaml", "$workspace/one.yaml", "${WORKSPACE_CONFIGS}/two.yml", "configs/two.yml", "a/conf", "../shared/conf/", "configs", "configs/../one.yaml", "$workspace/./one.yaml"}}
	chosen := each{"hostname": each{"workloads": each{"serial": with(each{"variables": variables}, each{"experiments": each{"e1": level}})}}}
	s.SetText("ws/configs/ramble.yaml", "ramble:\n  include:"+g.write(includes, "  ")+g.entries(with(inWorkspace, some{"applications": "{}"}), 0.3, "  ")+
		"\n  applications:"+g.write(chosen, "    ")+"\n")
	s.SetText("ws/configs/execute_experiment.tpl", "{command}\n")
	add("workspace", "ws")
	if g.chance(0.3) {
		add(stack.Set, pick(g, settingKeys[:5])+":"+pick(g, settingValues[:14]))
	}
	if seed%2 == 1 {
		s.SetOption("experiment", "hostname.serial.e1")
	}
	return s
}

// generateTexts returns a stack of variables that refer to each other.
func generateTexts(seed int) *stack.Stack {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 2))}
	pieces := strings.Split("{n}|{n}|{f}|{w}|{n_ranks}|{n:03d}|{f:.2f}|{{w}_x}|{{n}*2}|{2/3}|{b}|{z}|{none}|{}|\\{w\\}|{|}|$| | | |-|+|*|/|//|%|(|)|.|,|:|=|==|'|#|_|"+
		"0|1|7|2.50|007|1e3|a|run|-n|and|in|not|if|True|int(|max(|ceil(|@|[|]|\n|é", "|")
	text := "variables:\n  n: 6\n  f: 2.5\n  w: abc\n  abc_x: '{n}+1'\n  b: true\n  z: null\n  n_nodes: 3\n  processes_per_node: '{n}*2'\n"
	for i := range 100 {
		parts := []string{pick(g, pieces[:11])}
		for range g.IntN(5) {
			parts = slices.Insert(parts, g.IntN(len(parts)+1), pick(g, append(pieces, fmt.Sprintf("{t%d}", g.IntN(i+1)))))
		}
		text += fmt.Sprintf("  t%d: %q\n", i, strings.Join(parts, ""))
	}
	s := &stack.Stack{Dialect: "ramble", Sources: []stack.Source{{Kind: stack.Scope, Value: "user=user"}}}
	s.SetText("user/variables.yaml", text)
	return s
}
