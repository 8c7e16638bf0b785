package view_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
)

func shown(rows []api.Row) string {
	var text strings.Builder
	for i, row := range rows {
		if row.Wrapped {
			row.Lead = ""
		} else if i > 0 {
			text.WriteString("\n")
		}
		text.WriteString(row.Lead + row.Name + row.Mid + row.Value + row.Tail)
	}
	return text.String()
}

func TestMergedShowsATextBlockAsLines(t *testing.T) {
	const text = "job:\n  script: |\n    one\n      two\n  steps:\n    - |-\n      a\n      b\n  key: !vault |\n    c\n    d\n  last: 1"
	expect(t, "the rows", shown(resolve("generic", "a", text).Rows(api.RowsQuery{View: api.ViewYAML, Window: everything}).Rows), text)
}

func TestBlameShowsTheStartAndSizeOfATextBlock(t *testing.T) {
	rows := resolve("generic", "a", "script: |\n  one\n  two\n").Rows(api.RowsQuery{View: api.ViewBlame, Window: everything}).Rows
	expect(t, "the value", rows[0].Value, "one … (2 lines)")
}

func TestMergedCutsNoValue(t *testing.T) {
	long := strings.Repeat("aé€", 3000)
	r := resolve("generic", "a", "k: "+long+"\nz: 1\n")
	for view, want := range map[string]string{api.ViewYAML: "k: " + long + "\nz: 1", api.ViewJSON: "{\n  \"k\": \"" + long + "\",\n  \"z\": 1\n}"} {
		whole := r.Rows(api.RowsQuery{View: view, Window: everything})
		expect(t, view, shown(whole.Rows), want)
		part := r.Rows(api.RowsQuery{View: view, Window: api.Window{From: 100, Count: 5}, Reveal: "z"})
		expect(t, "a window inside the value", part.Rows, whole.Rows[100:105])
		expect(t, "the row of the next key", whole.Rows[part.Revealed].Key, "z")
	}
}

func TestTheCardHasEveryValueInFull(t *testing.T) {
	long, huge := strings.Repeat("x", 1000), strings.Repeat("y", 10000)
	r := resolve("generic", "low", "a: "+long+"\nb: {c: "+long+"}\n", "top", "a: |\n  one\n  two\nb: 1\nhuge: "+huge+"\n")
	a := r.Why("a")
	expect(t, "a text block, and what it beat", []string{a.Definitions[0].Text, a.Definitions[1].Text}, []string{"|\none\ntwo", long})
	expect(t, "a replaced mapping", r.Why("b").Definitions[1].Text, "c: "+long)
	expect(t, "which are cut at first", []bool{a.Cut, r.Why("huge").Cut, r.History("huge", true).Cut}, []bool{false, true, false})
	expect(t, "a huge value in full", r.History("huge", true).Definitions[0].Text, huge)
}

func TestAnEditDoesNotLayOutAnotherLayersTextAgain(t *testing.T) {
	cost := func(lines int) uint64 {
		engine, s := core.New(), resolve("generic", "low", "script: |\n"+strings.Repeat("  line\n", lines), "top", "").Stack
		var before, after runtime.MemStats
		for typed := range 3 {
			s = s.Clone()
			s.SetText("top", fmt.Sprintln("a:", typed))
			runtime.ReadMemStats(&before)
			engine.Answer(api.Request{Stack: s, Summary: true, Rows: &api.RowsQuery{View: api.ViewYAML, Window: api.Window{Count: 20}}})
			runtime.ReadMemStats(&after)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if short, long := cost(100), cost(10000); long > 2*short {
		t.Errorf("a key press allocates %v bytes above 100 lines, and %v above 10,000", short, long)
	}
}
