package core

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/fix"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func anyLayer(api.Layer) bool { return true }

// layered returns a stack of the files l0.yaml, l1.yaml and so on.
func layered(dialect string, texts ...string) *stack.Stack {
	s := &stack.Stack{Dialect: dialect}
	for i, text := range texts {
		name := fmt.Sprintf("l%d.yaml", i)
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: name})
		s.SetText(name, text)
	}
	return s
}

// faultyLines are what users get wrong, and right, under each parent. A `@` stands for a comment.
var faultyLines = map[string]map[string][]string{
	"dask": {
		"jobqueue:\n  slurm:": {
			"cores: 4@", "cores: 4@", "_cores: 8@", "corres: 2@", "corres: banana@", "procesess: 2@", "processes: 1@", "xqueue: old@", "queue: q@",
			"walltime: 4:00:00@", "waltime: 1:30@", "death-timeout: 1:30@", "project: p@", "job_extra-directives: [a]@", "job-script-prologue: |@\n      module load x",
		},
		"distributed:\n  comm:":   {"timeouts: {connect: 1:30}@", "timeouts: {conect: 5s, tcp: '1:00'}@", "tmieouts: {connect: soon}@", "retry.count: 2@"},
		"distribted:\n  worker:":  {"daemon: false@", "deamon: true@", "nothing: 1@", "memory: {target: 60%}@"},
		"annotations:\n  shared:": {"a: &a {version: 1.10}@\n    b: *a@", "version: 3.10@", "x-y: 1@", "x_y: 1@"},
	},
	"ramble": {
		"config:\n  spack:":  {"flags: {instal: a}@", "isntall: {flags: b}@", "install: {flags: 1}@", "install.flags: c@"},
		"variables:\n  sub:": {"n: 1@", "n: 1@", "v: {n}@", "version: 1.10@"},
		"varaibles::\n  x:":  {"n: 2@"},
		"modifiers:\n  -":    {"name: a@", "mdoe: b@", "mode: c@", "on_executable: d@"},
	},
	"generic": {
		"db:\n  pool:": {"min_size: 2@", "max_size: 100@", "timeuot: 9@", "timeout: 3@", "timeout: 3@", "tiemout: {a: 1}@", "ipv6: no@", "version: 1.10@"},
		"bd:\n  pool:": {"timout: 4@"},
	},
}

func drawFaultyStack(t *rapid.T) *stack.Stack {
	dialect := rapid.SampledFrom([]string{"dask", "dask", "ramble", "generic"}).Draw(t, "dialect")
	var parents, texts []string
	for parent := range faultyLines[dialect] {
		parents = append(parents, parent)
	}
	slices.Sort(parents)
	comments := 0
	for range rapid.IntRange(1, 3).Draw(t, "layers") {
		text := ""
		for _, parent := range rapid.SliceOfNDistinct(rapid.SampledFrom(parents), 1, 3, rapid.ID).Draw(t, "parents") {
			text += parent + "\n    " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(faultyLines[dialect][parent]), 1, 4).Draw(t, "lines"), "\n    ") + "\n"
		}
		for strings.Contains(text, "@") {
			comments++
			text = strings.Replace(text, "@", rapid.SampledFrom([]string{"", fmt.Sprintf(" # note %d.", comments)}).Draw(t, "comment"), 1)
		}
		texts = append(texts, text)
	}
	s := layered(dialect, texts...)
	if dialect == "generic" {
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Reference, Value: "known.yaml"})
		s.SetText("known.yaml", "db: {pool: {min_size: 1, timeout: 5, ipv4: true, version: x}}\n")
	}
	return s
}

func leavesOf(r *Result) map[string]string {
	leaves := map[string]string{}
	merge.Leaves(r.Merged, func(path tree.Path, c merge.Cursor) {
		leaves[check.Fold(path.Dotted())+"."] = c.Node.Kind.String() + " " + c.Node.Text
	})
	return leaves
}

// The law is judged by text and by paths in the merged tree, so that it shares no code with the gate.
func TestUnaskedFixesDoNoHarm(t *testing.T) {
	made, withheld := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		s := drawFaultyStack(t)
		before := Resolve(s)
		after, fixed := before.Fix(anyLayer)
		made += len(fixed)
		if slices.ContainsFunc(after.Problems, hasSafeFix) {
			withheld++
		}
		for name, text := range s.Files {
			for _, comment := range strings.Split(*text, "#")[1:] {
				if comment, _, _ = strings.Cut(comment, "\n"); !strings.Contains(*after.Stack.Files[name], comment) {
					t.Fatalf("lost%s:\n%s\nbecame\n%s", comment, *text, *after.Stack.Files[name])
				}
			}
		}
		if before.Broken != nil {
			return // a repair shows values and errors that were there all along
		}
		if after.Broken != nil || after.Count(check.Error) > before.Count(check.Error) {
			t.Fatalf("%+v\nbecame\n%+v", before.Listed(), after.Listed())
		}
		var named []string
		for _, p := range fixed {
			path := check.Fold(strings.ReplaceAll(strings.Trim(fmt.Sprintln(p.Path...), "\n"), " ", ".")) + "."
			parent := path[:strings.LastIndexByte(path[:len(path)-1], '.')+1]
			named = append(named, path, parent+check.Fold(p.Suggestion)+".", check.Fold(p.Suggestion)+".")
			if strings.HasPrefix(path, "modifiers.") {
				named = append(named, "modifiers.") // lists join, so the items have other numbers
			}
		}
		old, now := leavesOf(before), leavesOf(after)
		for _, leaves := range []map[string]string{old, now} {
			for key := range leaves {
				if old[key] != now[key] && !slices.ContainsFunc(named, func(name string) bool { return strings.HasPrefix(key, name) }) {
					t.Fatalf("%s went from %q to %q, but the fixes name %q", key, old[key], now[key], named)
				}
			}
		}
		if review := before.Review(api.ReviewQuery{}); !patched(s, review).Equal(after.Stack) {
			t.Fatalf("the review's own ticks give %+v", review.Patch)
		}
	})
	if made == 0 || withheld == 0 {
		t.Errorf("%d fixes were made, and the gate withheld some in %d stacks", made, withheld)
	}
}

func patched(s *stack.Stack, review *api.Review) *stack.Stack {
	s = s.Clone()
	for _, fix := range review.Patch {
		s.SetText(fix.File, fix.Edits[0].Text)
	}
	return s
}

func TestTheGateNamesTheHarm(t *testing.T) {
	const text = "jobqueue:\n  slurm:\n    cores: 4 # ours\n    queue: a\n"
	r := Resolve(layered("dask", text))
	for _, test := range []struct{ old, new, want string }{
		{"4", "8", ""},
		{"4", "banana", "it would add an error: `cores` must"},
		{" # ours", "", "it would drop the comment `# ours`"},
		{"queue: a", "queue: b", "it would change `jobqueue.slurm.queue`"},
		{"    queue: a\n", "", "it would change `jobqueue.slurm.queue`"},
		{"queue: a", "queue: [", "it would add an error"},
	} {
		at, got := strings.Index(text, test.old), ""
		if _, harm := r.subject().Try(fix.Change{
			Edits: map[string][]edit.Edit{"l0.yaml": {{Start: at, End: at + len(test.old), Text: test.new}}},
			Keys:  []fix.Key{{File: "l0.yaml", Path: tree.Keys("jobqueue", "slurm", "cores")}},
		}); harm != nil {
			got = harm.Reason
		}
		if !strings.HasPrefix(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%q for %q: %q, want %q", test.new, test.old, got, test.want)
		}
	}
}

func TestThousandsOfFixesTakeFewTrials(t *testing.T) {
	const sections = 3000
	text := []string{"jobqueue:\n"}
	for i := range sections {
		text = append(text, fmt.Sprintf("  site%d:\n    queue: q\n    waltime: '1:00'\n", i))
	}
	text = append(text, "  slurm:\n    corres: banana\nannotations:\n  a: &a {version: 1.10}\n  b: *a\n")
	engine := New()
	after, fixed := engine.Resolve(layered("dask", strings.Join(text, ""))).Fix(anyLayer)
	if got := after.Layers[0].Text; len(fixed) != sections || !strings.Contains(got, "corres: banana") || !strings.Contains(got, "{version: 1.10}") {
		t.Errorf("made %d fixes of %d, ending in %s", len(fixed), sections, got[len(got)-100:])
	}
	if resolves := engine.cache.round; resolves > 40 {
		t.Errorf("%d resolves", resolves)
	}
}

func TestAnyChoiceInAReviewGivesARightPatch(t *testing.T) {
	// Both moves arrive at the end of `distributed`, so the second has to wait for the first.
	const text = "scheduler:\n  work-stealing: true\nadmin:\n  log-format: x\ndistributed:\n  worker:\n    daemon: true\njobqueue:\n  slurm:\n    project: p\n"
	s := layered("dask", text)
	all := Resolve(s).Review(api.ReviewQuery{})
	if len(all.Fixes) != 3 {
		t.Fatalf("%+v", all)
	}
	for choice := range 1 << len(all.Fixes) {
		query := api.ReviewQuery{Choose: true}
		var left []string
		for i, fix := range all.Fixes {
			if choice>>i&1 == 1 {
				query.Chosen = append(query.Chosen, fix.ID)
			} else {
				left = append(left, fix.Problem.Shown.Title)
			}
		}
		review := Resolve(s).Review(query)
		for i, line := range []int{1, 4, 10} {
			if fix := review.Fixes[i]; fix.ID != all.Fixes[i].ID || fix.Ticked != (choice>>i&1 == 1) || fix.Problem.Line != line {
				t.Errorf("choice %03b, row %d: %+v", choice, i, fix)
			}
		}
		var titles []string
		for _, p := range Resolve(patched(s, review)).Problems {
			titles = append(titles, p.Title)
		}
		if !slices.Equal(titles, left) {
			t.Errorf("choice %03b leaves %q, want %q", choice, titles, left)
		}
	}
}

func TestAReviewLeavesAHarmfulFixUnticked(t *testing.T) {
	review := Resolve(layered("dask", "jobqueue:\n  slurm:\n    corres: banana\n")).Review(api.ReviewQuery{})
	if len(review.Fixes) != 1 || review.Fixes[0].Ticked || review.Patch != nil {
		t.Errorf("%+v", review)
	}
}

func TestMinimizingOrphansNoComment(t *testing.T) {
	const base = "z: 0\n# theirs\na: 1 # too\nb: 2\nc: {d: 3, e: 4}\nf: 5\n"
	for text, want := range map[string]string{
		"f: 6\n# theirs\na: 1 # too\nz: 1\n": "f: 6\nz: 1\n",
		"# ours\na: 1\nb: 2\nf: 6\n":         "# ours\na: 1\nf: 6\n",
		"a: 1 # ours\nb: 2\n":                "a: 1 # ours\n",
		"# the file\n\na: 1\nf: 6\n":         "# the file\n\nf: 6\n",
		"a: 1\n# ours\nc:\n  d: 3\n  e: 4\n": "# ours\nc:\n  d: 3\n",
	} {
		if got, err := Resolve(layered("generic", base, text)).Minimize("l1.yaml"); err != nil || got.Text != want {
			t.Errorf("%q became %+v, %v", text, got, err)
		}
	}
}

func TestMinimizingRefusesAnUnknownLayer(t *testing.T) {
	s := layered("ramble", "variables:\n  n: 1\n")
	s.Sources = append(s.Sources, stack.Source{Kind: "workspace", Value: "ws"})
	s.SetText("ws/configs/ramble.yaml", "ramble:\n  include: [~/big.yaml]\n  variables:\n    n: 1\n")
	if got, err := Resolve(s).Minimize("ws/configs/ramble.yaml"); err == nil || !strings.Contains(err.Error(), "big.yaml is missing") {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, err := Resolve(layered("ramble", "variables: {n: 1}", "varaibles: {n: 64}\nconfig: 1", "variables: {n: 1}")).Minimize("l2.yaml"); err == nil {
		t.Errorf("got %+v beside a refused file", got)
	}
	s = layered("dask", "scheduler: sync", "scheduler: sync")
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Env, Value: "job.env"})
	s.SetText("job.env", "DASK_CONFIG=/etc/other\n")
	if got, err := Resolve(s).Minimize("l1.yaml"); err == nil || !strings.Contains(err.Error(), "DASK_CONFIG") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAllowHidesNoFailure(t *testing.T) {
	s := layered("dask", "jobqueue:\n  slurm:\n    cores: banana\n    ours: 1\n")
	s.Allow = []string{"jobqueue"}
	if got := Resolve(s).Listed(); len(got) != 1 || got[0].Line != 3 {
		t.Errorf("%+v", got)
	}
}

func hasSafeFix(p check.Problem) bool {
	return p.Fixes != nil && slices.ContainsFunc(p.Fixes(), func(f check.Fix) bool { return f.Safe })
}
