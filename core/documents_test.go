package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
)

const threeDocuments = "port: 1\nname: a\n---\n# empty\n---\nport: 2\nversion: 1.10\n---\nname: a\n"

func expectSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mergedLine(r *Result) string { return r.Dialect.Syntax.Write(r.Merged) }

func problemPlaces(r *Result) (places []string) {
	for _, p := range r.Problems {
		places = append(places, fmt.Sprint(p.File.Name, ":", p.At.Line, " ", p.Code.Name))
	}
	return places
}

func TestEachDocumentIsALayerWithItsOwnMarks(t *testing.T) {
	s, engine := stackOf("generic", "app.yaml", threeDocuments, "end.yaml", "---\nlast: 1\n---\n"), New()
	reply := engine.Answer(api.Request{Stack: s, Summary: true, Marks: &api.MarksQuery{File: "app.yaml", FromLine: 1, ToLine: 7}})
	var cards, marks []string
	for _, l := range reply.Summary.Layers {
		cards = append(cards, fmt.Sprint(l.Number, " ", l.Name, " ", []int{l.Document, l.Line, l.InEffect, l.Overridden, l.Warnings}))
	}
	expectSame(t, "cards", cards, []string{"1 app.yaml [1 1 0 2 0]", "2 app.yaml [2 5 2 0 1]", "3 app.yaml [3 8 1 0 0]", "4 end.yaml [0 0 1 0 0]"})
	for _, m := range reply.Marks.Lines {
		marks = append(marks, fmt.Sprint(m.Line, " ", m.Fate))
	}
	expectSame(t, "marks", marks, []string{"1 " + api.FateOverridden, "2 " + api.FateOverridden, "6 " + api.FateInEffect, "7 " + api.FateInEffect})
	expectSame(t, "problems in the margin", len(reply.Marks.Problems), 1)
	expectSame(t, "without the file", mergedLine(Resolve(Resolve(s).Without("app.yaml"))), "{last: 1}")
}

func TestABrokenDocumentLeavesTheOthers(t *testing.T) {
	r := Resolve(stackOf("generic", "app.yaml", "a: 1\n---\nb: 'open\n---\nc: 3\n"))
	expectSame(t, "merged", mergedLine(r), "{a: 1, c: 3}")
	expectSame(t, "problems", problemPlaces(r), []string{"app.yaml:3 syntax"})
}

func TestFixesReachEveryDocument(t *testing.T) {
	fixed, _ := Resolve(stackOf("generic", "app.yaml", "version: 1.10\n---\ntag: 2.20 # é\n---\nx: 1\nx: 1\n")).Fix(func(api.Layer) bool { return true })
	expectSame(t, "text", fixed.Named("app.yaml").Text, "version: \"1.10\"\n---\ntag: \"2.20\" # é\n---\nx: 1\n")
}

func TestMinimizeTakesDocumentsInOrderAndTaggedValuesWhole(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: 2\n---\nb: 1\nc: 1\n---\nc: 1\n":   "b: 2\n---\nb: 1\nc: 1\n---\n",
		"a: !Ref 1\nm: !override {k: 1, other: 2}\n": "a: !Ref 1\nm: !override {k: 1, other: 2}\n",
		"m: !reset {}\nt: !Ref x\n":                  "m: !reset {}\n",
	} {
		minimized, err := Resolve(stackOf("generic", "base.yaml", "{a: 1, b: 1, m: {k: 1}, t: !Ref x}", "app.yaml", text)).Minimize("app.yaml")
		if err != nil {
			t.Fatal(err)
		}
		expectSame(t, text, minimized.Text, want)
	}
}

func TestDocumentsCountAsFiles(t *testing.T) {
	for count, want := range map[int]int{stack.MaxFiles: 0, stack.MaxFiles + 1: 1} {
		r := Resolve(stackOf("generic", "app.yaml", strings.Repeat("---\na: 1\n", count)))
		if len(r.Problems) != want || want > 0 && r.Problems[0].Code != check.Limit {
			t.Errorf("%d documents: %v", count, problemPlaces(r))
		}
	}
}

func TestATaggedValueReplacesAndIsShown(t *testing.T) {
	s := stackOf("generic", "a.yaml", "env: {A: 1}\nlist: [1]", "b.yaml", "env: !override {B: 2}\nlist: [!If [x]]", "c.yaml", "env: {C: 3}")
	rows := Resolve(s).Rows(api.RowsQuery{View: api.ViewYAML, Window: api.Window{Count: 99}})
	var lines []string
	for _, row := range rows.Rows {
		lines = append(lines, row.Lead+row.Name+row.Mid+row.Value)
	}
	expectSame(t, "rows", lines, []string{"env: !override", "  B: 2", "  C: 3", "list:", "  - !If", "    - x"})
	expectSame(t, "rows when all are skipped", Resolve(s).Rows(api.RowsQuery{View: api.ViewYAML}).Total, len(lines))
}

func TestAReferenceKnowsAllItsDocumentsAndSpellings(t *testing.T) {
	s := stackOf("generic", "app.yaml", "max_size: 1\na_b: 1\nm: !If {any: 1}\nt: {any: 1}\nother: 1")
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Reference, Value: "known.yaml"})
	s.SetText("known.yaml", "{max-size: 1, a-b: 1, a_b: 1}\n---\n{m: {k: 1}, t: !Env {k: 1}}")
	r := Resolve(s)
	expectSame(t, "problems", problemPlaces(r), []string{"app.yaml:5 unknown-key", "app.yaml:1 unknown-key"})
	expectSame(t, "warnings", r.Count(check.Warning), 1)
}
