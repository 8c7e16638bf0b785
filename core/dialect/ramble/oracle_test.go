package ramble_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/livetest"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// These tests compare with the Ramble whose root folder CONFBLAME_RAMBLE names, run
// by CONFBLAME_RAMBLE_PYTHON. CONFBLAME_RAMBLE_STACKS sets the number of generated stacks.

type oracle struct {
	t       *testing.T
	ask     *json.Encoder
	answers *json.Decoder
	folder  string
}

type verdict struct {
	// Refused is why loading failed, and Failed why building experiments did.
	Refused, Failed, Said string
	Sections              map[string]json.RawMessage
	Expanded              map[string]string
	// Rendered answers the experiment `*` with some variables of each one, by its printed name.
	Rendered map[string]map[string]string
}

func startOracle(t *testing.T) *oracle {
	command := livetest.Python(t, "CONFBLAME_RAMBLE_PYTHON", "testdata/oracle.py", livetest.Named(t, "CONFBLAME_RAMBLE"))
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	o := &oracle{t, json.NewEncoder(in), json.NewDecoder(bufio.NewReader(out)), filepath.Join(t.TempDir(), "stack")}
	livetest.Must(t, command.Start())
	t.Cleanup(func() { livetest.Must(t, in.Close()); livetest.Must(t, command.Wait()) })
	return o
}

func (o *oracle) judge(s *stack.Stack, expand bool) verdict {
	livetest.Must(o.t, os.RemoveAll(o.folder))
	livetest.Must(o.t, os.MkdirAll(o.folder, 0o755))
	for name, text := range s.Files {
		livetest.Must(o.t, os.MkdirAll(filepath.Dir(o.folder+"/"+name), 0o755))
		if text != nil {
			livetest.Must(o.t, os.WriteFile(filepath.Join(o.folder, name), []byte(*text), 0o644))
		}
	}
	values := map[string][]string{}
	for _, source := range s.Sources {
		values[source.Kind] = append(values[source.Kind], source.Value)
	}
	livetest.Must(o.t, o.ask.Encode(map[string]any{
		"folder": o.folder, "custom": values[stack.ConfigScope], "settings": values[stack.Set], "experiment": s.Option("experiment"), "expand": expand,
	}))
	var v verdict
	livetest.Must(o.t, o.answers.Decode(&v))
	return v
}

func stackCount() int { return livetest.Count("CONFBLAME_RAMBLE_STACKS", 300) }

// tokens spells JSON without the values that depend on the machine. Nothing and an empty collection are alike.
func tokens(data []byte) string {
	if spelt := livetest.Spell(data, "build_jobs", "license_dir"); !slices.Contains([]string{"{ } ", "[ ] ", "null "}, spelt) {
		return spelt
	}
	return ""
}

func describe(s *stack.Stack) string {
	text := fmt.Sprintln(s.Sources, s.Option("experiment"))
	for name, content := range s.Files {
		if content != nil && testing.Verbose() {
			text += "-- " + name + " --\n" + *content
		}
	}
	return text
}

func firstError(r *core.Result) string {
	if r.Count(check.Error) == 0 {
		return ""
	}
	p := r.Problems[0]
	return fmt.Sprint(p.Title, " ", p.Path.Dotted())
}

func TestMergeAgreesWithRamble(t *testing.T) {
	o := startOracle(t)
	counts := map[string]int{}
	for seed := range stackCount() {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			s := generate(seed)
			theirs, r := o.judge(s, false), core.Resolve(s)
			loaded := s.Clone()
			loaded.SetOption("experiment", "")
			switch refusal := firstError(core.Resolve(loaded)); {
			case (refusal == "") != (theirs.Refused == ""):
				t.Errorf("we refuse: %q; Ramble refuses: %q\n%s", refusal, theirs.Refused, describe(s))
			case refusal != "":
				counts["refused by both"]++
			case slices.ContainsFunc(r.Problems, func(p check.Problem) bool { return p.Code == check.SharedAlias }):
				// The warning says that the result may differ. The counts show how often it does.
				same := tokens(report.AppendJSON(nil, r.Merged.Get("variables"))) == tokens(theirs.Sections["variables"])
				counts[map[bool]string{true: "shared alias, equal", false: "shared alias, different"}[same]]++
				delete(theirs.Sections, "variables")
				compareSections(t, r, theirs)
			case theirs.Failed != "" && firstError(r) != "":
				counts["not built by either"]++
				compareSections(t, r, theirs)
			case theirs.Failed != "":
				// Files alone do not tell which modifiers, executables and list variables an experiment uses.
				counts["not built by Ramble alone"]++
				t.Logf("only Ramble fails: %.150s %s", theirs.Failed, theirs.Said)
				compareSections(t, r, theirs)
			case firstError(r) != "":
				t.Errorf("false alarm: %s\n%s", firstError(r), describe(s))
			default:
				counts[map[bool]string{true: "equal merges", false: "equal experiments"}[s.Option("experiment") == ""]]++
				compareSections(t, r, theirs)
			}
		})
	}
	t.Log(counts)
}

func TestCyclesAreErrorsWhereTheyStopRamble(t *testing.T) {
	o := startOracle(t)
	for _, own := range []string{
		"{}", "{variables: {mpi_command: '{a}'}}", "{variables: {env_name: '{a}'}}", "{variables: {n_threads: '{a}'}}",
		"{env_vars: {set: {A: '{a}'}}}", "{env_vars: {append: [{vars: {A: '{a}'}}]}}", "{env_vars: {prepend: [{paths: {A: '{a}'}}]}}",
		"{formatted_executables: {f: {commands: ['{a}']}}}", "{variants: {package_manager: '{a}'}}", "{variants: {other: '{a}'}}",
		"{modifiers: [{name: lscpu, mode: '{a}'}]}", "{internals: {custom_executables: {x: {template: '{a}'}}}}",
		"{internals: {custom_executables: {x: {template: '{a}'}}, executables: [x]}}",
		"{internals: {custom_executables: {x: {template: '{a}'}}, executable_injection: [{name: x}]}}",
		"{internals: {custom_executables: {x: {template: '{a}', variables: {a: 1}}}, executables: [x]}}",
	} {
		s := stackOf(wsFile+"ramble: {variables: {a: '{b}', b: '{a}'}, applications: {hostname: {workloads: {serial: {experiments: {e: "+own+"}}}}}}", "-e hostname.serial.e")
		if ours, theirs := firstError(core.Resolve(s)), o.judge(s, false); (ours == "") != (theirs.Failed == "") {
			t.Errorf("%s: we say %q, Ramble %q", own, ours, theirs.Failed)
		}
	}
}

func compareSections(t *testing.T, r *core.Result, theirs verdict) {
	for name, want := range theirs.Sections {
		var got []byte
		if section := r.Merged.Get(name); section != nil && name == "success_criteria" && r.Stack.Option("experiment") != "" {
			names := &tree.Node{Kind: tree.List}
			for _, criterion := range section.Children {
				names.Children = append(names.Children, criterion.Get("name"))
			}
			got = report.AppendJSON(nil, names)
		} else if section != nil {
			got = report.AppendJSON(nil, section)
		}
		if tokens(got) != tokens(want) {
			t.Errorf("%s:\n ours   %s\n Ramble %s\n%s", name, tokens(got), tokens(want), describe(r.Stack))
		}
	}
}

func TestCopiedSettingsGiveTheirValueInRamble(t *testing.T) {
	o := startOracle(t)
	count := 0
	for seed := range stackCount() / 20 {
		s := generate(seed)
		r := core.Resolve(s)
		if firstError(r) != "" {
			continue
		}
		var visit func(tree.Path, *tree.Node)
		visit = func(path tree.Path, n *tree.Node) {
			for _, entry := range n.Children {
				at := path.With(tree.Step{Key: entry.Key})
				if entry.Kind == tree.Map {
					visit(at, entry)
				}
				setting := copiedSetting(r, at.String())
				if setting == "" || strings.HasPrefix(entry.File.Name, "defaults/") || entry.File.Name == "_builtin" {
					continue
				}
				count++
				alone := &stack.Stack{Dialect: "ramble", Sources: []stack.Source{{Kind: stack.Set, Value: setting}}}
				theirs := o.judge(alone, false)
				keys := strings.Split(setting, ":")
				value := theirs.Sections[keys[0]]
				for _, key := range keys[1 : len(keys)-1] {
					var entries map[string]json.RawMessage
					_ = json.Unmarshal(value, &entries) // anything else shows as a difference
					value = entries[key]
				}
				if want := report.AppendJSON(nil, entry); theirs.Refused != "" || tokens(value) != tokens(want) {
					t.Errorf("-c %s gives %s, not %s %s", setting, value, want, theirs.Refused)
				}
			}
		}
		visit(nil, r.Merged)
	}
	if t.Log(count, "settings"); count == 0 {
		t.Error("no setting was copied")
	}
}

// copiedSetting returns the argument of a key's `-c` form, as a shell reads it.
func copiedSetting(r *core.Result, key string) string {
	why := r.Why(key)
	if why == nil {
		return ""
	}
	for _, form := range why.Copies {
		if word, found := strings.CutPrefix(form.Text, "-c "); found {
			if word[0] != '\'' {
				return word
			}
			return strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
		}
	}
	return ""
}

func TestExpansionsAgreeWithRamble(t *testing.T) {
	o := startOracle(t)
	texts, decided := 0, 0
	for seed := range stackCount() / 5 {
		s := generateTexts(seed)
		theirs, r := o.judge(s, true), core.Resolve(s)
		for _, variable := range r.Merged.Get("variables").Children {
			texts++
			if got := r.Why("variables." + variable.Key).Expanded; got != nil {
				decided++
				if want, found := theirs.Expanded[variable.Key]; *got != want || !found {
					t.Errorf("%q gives %q, but in Ramble %q (%v)", variable.Text, *got, want, found)
				}
			}
		}
	}
	if t.Log(decided, "of", texts, "texts decided"); decided == 0 {
		t.Error("nothing was expanded")
	}
}
