package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// stackOf takes names and texts in turn, lowest first.
func stackOf(dialect string, files ...string) *stack.Stack {
	s := &stack.Stack{Dialect: dialect}
	for i := 0; i < len(files); i += 2 {
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: files[i]})
		s.SetText(files[i], files[i+1])
	}
	return s
}

func TestEachLineHasItsFate(t *testing.T) {
	s := stackOf("dask",
		"low", "jobqueue:\n  slurm:\n    cores: 4\n    scheduler-options: {port: 1}\n",
		"mid", "jobqueue:\n  slurm:\n    cores: 4\n    queue: a\n    account: x\n    scheduler-options: ~\nworker:\n  daemon: false\n",
		"top", "jobqueue: {slurm: {queue: b}}\n")
	reply := New().Answer(api.Request{Stack: s, Summary: true, Marks: &api.MarksQuery{File: "mid", FromLine: 3, ToLine: 99}})
	var got []string
	for _, mark := range reply.Marks.Lines {
		if mark.Other != nil {
			mark.Label += " " + mark.Other.File
		}
		got = append(got, strings.TrimSpace(fmt.Sprint(mark.Line, " ", mark.Fate, " ", mark.Label)))
	}
	want := []string{"3 same same as low", "4 overridden overridden by top", "5 in-effect", "6 ignored cannot replace low", "7 ignored never read", "8 ignored never read"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if card := reply.Summary.Layers[1]; card.InEffect != 2 || card.Overridden != 2 || card.Unknown != 1 {
		t.Errorf("got %+v", card)
	}
}

func TestTheLastGoodMergeStaysWhileALayerIsBroken(t *testing.T) {
	values := func(engine *Engine, top string) (string, *api.Reply) {
		reply := engine.Answer(api.Request{
			Stack: stackOf("generic", "low", "a: 1\n", "top", top), Summary: true,
			Rows: &api.RowsQuery{View: api.ViewYAML, Window: everything}, Export: &api.ExportQuery{Format: api.FormatYAML},
		})
		return reply.Rows.Rows[0].Value, &reply
	}
	engine := New()
	values(engine, "a: 2\n")
	if value, reply := values(engine, "a: [3\n"); value != "2" || reply.Summary.Broken.File != "top" || reply.Export != nil {
		t.Errorf("shows %s with %+v", value, reply)
	}
	if value, _ := values(New(), "a: [3\n"); value != "1" {
		t.Errorf("with no earlier merge it shows %s", value)
	}
}

func TestAKeyDroppedWithItsParentKeepsItsHistory(t *testing.T) {
	why := Resolve(stackOf("generic", "low", "cache: {size: 1}\n", "top", "cache: off\n")).Why("cache.size")
	if why == nil || len(why.Definitions) != 1 || why.Definitions[0].Fate != api.FateOverridden {
		t.Errorf("got %+v", why)
	}
}

func TestFind(t *testing.T) {
	r := Resolve(stackOf("dask", "low", "jobqueue: {slurm: {queue: debug, procesess: 1, local-directory: x}}\n", "top", "jobqueue: {slurm: {queue: gpu}}\n"))
	for text, want := range map[string]string{
		"debug": "queue", "processes": "procesess", "LOCAL_dir": "local-directory", "DASK_JOBQUEUE__SLURM__QUEUE": "queue",
	} {
		if rows := r.Rows(api.RowsQuery{View: api.ViewBlame, Find: text, Window: everything}).Rows; len(rows) != 1 || rows[0].Name != want {
			t.Errorf("%s finds %+v", text, rows)
		}
	}
}

func TestNearestKeysStartWithThoseThatALayerSets(t *testing.T) {
	s := stackOf("dask", "site", "jobqueue: {slurm: {walltime: '1:00:00'}}\n")
	s.Defaults = new(true)
	if nearest := Resolve(s).NearestKeys("waltme"); len(nearest) == 0 || nearest[0] != "jobqueue.slurm.walltime" {
		t.Errorf("got %v", nearest)
	}
}

func TestSourcesThatDoNotExist(t *testing.T) {
	s := stackOf("generic", "there", "a: 1\n")
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: "gone.yaml"}, stack.Source{Kind: "konfig", Value: "x"})
	r := Resolve(s)
	var codes []string
	for _, problem := range r.Listed() {
		codes = append(codes, problem.Code)
	}
	if !cmp.Equal(codes, []string{"bad-stack", "missing-source"}) || r.Merged.Get("a") == nil {
		t.Errorf("got %v", codes)
	}
}

func TestAliasesInManyFilesCountTogether(t *testing.T) {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 6; i++ {
		text += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	var files []string
	for i := range 100 {
		files = append(files, fmt.Sprint(i), text)
	}
	if problems := Resolve(stackOf("generic", files...)).Listed(); len(problems) != 1 || problems[0].Code != "limit" {
		t.Errorf("got %+v", problems)
	}
}
