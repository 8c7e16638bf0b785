package core

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// TestMain seeds the laws, so that CI is repeatable. -rapid.seed=0 explores.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	someKeys    = []string{"a", "b", "c", "x-y", "x_y", "x-y_z", "x-y-z", "k.d", "é", "'on'", "cores"}
	someScalars = []string{
		"1", "2", "1.0", "1e3", "010", "true", "no", "null", "text", "'4:00:00'", "4:00:00", "''", `"a\nb"`, `" a\n\n"`, `[{a: "\n\ta\n"}]`, `"#: x"`, "'end:'",
		"2024-01-02", ".inf", "123456789012345678901234567890", "{}", "[]", "[1, 2]", "[2, 3]", "[[1], {a: 1, b: [2]}]",
	}
	// wrappers put the drawn keys where each dialect takes any, beside keys that have defaults.
	wrappers = map[string][]string{"generic": {"top"}, "helm": {"top", "global"}, "dask": {"annotations", "array"}, "ramble": {"variables", "config"}, "spack": {"config", "ci"}}
)

func drawMapping(t *rapid.T, dialect string, depth int) string {
	var text strings.Builder
	indent := strings.Repeat("  ", depth)
	keys := rapid.SliceOfNDistinct(rapid.SampledFrom(someKeys), 1, 5, rapid.ID).Draw(t, "keys")
	if depth < 3 && rapid.IntRange(0, 7).Draw(t, "wide") == 0 {
		for i := range rapid.IntRange(30, 150).Draw(t, "width") {
			fmt.Fprintf(&text, "%sw%d: %d\n", indent, i, i%len(keys))
		}
	}
	for _, key := range keys {
		if (dialect == "ramble" || dialect == "spack") && key[0] != '\'' && rapid.IntRange(0, 7).Draw(t, "override") == 0 {
			key += ":"
		}
		if depth < 4 && rapid.IntRange(0, 2).Draw(t, "nest") == 0 {
			fmt.Fprintf(&text, "%s%s:\n%s", indent, key, drawMapping(t, dialect, depth+1))
		} else {
			fmt.Fprintf(&text, "%s%s: %s # note\n", indent, key, rapid.SampledFrom(someScalars).Draw(t, "value"))
		}
	}
	return text.String()
}

func drawLayer(t *rapid.T, dialect string) string {
	return rapid.SampledFrom(wrappers[dialect]).Draw(t, "wrapper") + ":\n" + drawMapping(t, dialect, 1)
}

func drawStack(t *rapid.T) *stack.Stack {
	s := &stack.Stack{Dialect: rapid.SampledFrom(DialectNames()).Draw(t, "dialect"), Defaults: new(rapid.Bool().Draw(t, "defaults"))}
	s.SetOption("replace", s.Dialect == "dask" && rapid.Bool().Draw(t, "replace"))
	for i := range rapid.IntRange(1, 4).Draw(t, "layers") {
		name := fmt.Sprintf("l%d.yaml", i)
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: name})
		s.SetText(name, drawLayer(t, s.Dialect))
	}
	return s
}

var everything = api.Window{Count: 1 << 30}

func TestOutputReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Resolve(drawStack(t))
		format := rapid.SampledFrom([]string{api.FormatYAML, api.FormatAnnotated}).Draw(t, "format")
		export, err := r.Export(api.ExportQuery{Format: format})
		if err != nil {
			t.Skip(err)
		}
		s := &stack.Stack{Dialect: r.Dialect.Name, Defaults: new(false), Sources: []stack.Source{{Kind: stack.Config, Value: "out"}}}
		s.SetText("out", export.Text)
		if again := Resolve(s); !tree.Equal(again.Merged, r.Merged) {
			t.Fatalf("%s\nreads back as\n%s", export.Text, report.AppendJSON(nil, again.Merged))
		}
	})
}

func TestBlamedPositionsHoldTheirKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		merge.Leaves(Resolve(drawStack(t)).Merged, func(path tree.Path, c merge.Cursor) {
			for _, d := range append([]tree.Definition{{Node: c.Node}}, c.Beaten()...) {
				n := d.Node.Written()
				text := strings.TrimLeft(n.File.Text[n.File.Offset(n.Blamed()):], `'"`)
				want := n.Key
				if n.Parent.Is(tree.List) {
					want = strings.TrimRight(n.Raw, ":")
				}
				if !strings.HasPrefix(text, want) && n.File.Name[0] == 'l' {
					t.Fatalf("%s is blamed on %s, which holds %.20q", path, report.Source(n), text)
				}
			}
		})
	})
}

func askEverything(s *stack.Stack, file string) api.Request {
	return api.Request{
		Stack: s, Summary: true, Problems: &everything, Why: "annotations.a",
		Rows:  &api.RowsQuery{View: api.ViewBlame, Window: everything},
		Marks: &api.MarksQuery{File: file, ToLine: 1 << 30},
		Diff:  &api.DiffQuery{Without: file, Window: everything},
	}
}

func TestEditsEqualAFreshStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, engine := drawStack(t), New()
		for range 6 {
			i := rapid.IntRange(0, len(s.Sources)-1).Draw(t, "layer")
			name := s.Sources[i].Value
			switch rapid.IntRange(0, 4).Draw(t, "action") {
			case 0:
				s.SetText(name, drawLayer(t, s.Dialect))
			case 1:
				s.Sources[i].Off = !s.Sources[i].Off
			case 2:
				s.Sources[0], s.Sources[i] = s.Sources[i], s.Sources[0]
			default:
				s.SetText(name, strings.Replace(*s.Files[name], ": "+rapid.SampledFrom([]string{"0\n", "1\n"}).Draw(t, "old"), ": [7]\n", 1))
			}
			request := askEverything(s, name)
			if got, want := engine.Answer(request), New().Answer(request); want.Summary.Broken == nil && !reflect.DeepEqual(got, want) {
				t.Fatal(cmp.Diff(want, got))
			}
		}
	})
}

func TestWindowsAreSlicesOfTheWholeView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Resolve(drawStack(t))
		query := api.RowsQuery{
			View: rapid.SampledFrom([]string{api.ViewYAML, api.ViewJSON, api.ViewBlame}).Draw(t, "view"),
			All:  rapid.Bool().Draw(t, "all"), Find: rapid.SampledFrom([]string{"", "", "x_y", "w1"}).Draw(t, "find"),
			Window: everything,
		}
		keys := []string{""}
		for _, row := range r.Rows(query).Rows {
			if row.Parent {
				keys = append(keys, row.Key)
			}
		}
		query.Folded = rapid.SliceOfN(rapid.SampledFrom(keys), 0, 2).Draw(t, "folded")
		query.Opened = rapid.SliceOfN(rapid.SampledFrom(keys), 0, 2).Draw(t, "opened")
		whole := r.Rows(query)
		if whole.Total != len(whole.Rows) {
			t.Fatalf("%d rows, but a total of %d", len(whole.Rows), whole.Total)
		}
		if whole.Total == 0 {
			return
		}
		query.Window = api.Window{From: rapid.IntRange(0, whole.Total-1).Draw(t, "from"), Count: rapid.IntRange(1, 9).Draw(t, "count")}
		wanted := rapid.IntRange(0, whole.Total-1).Draw(t, "wanted")
		if row := whole.Rows[wanted]; row.More == 0 && row.Part == 0 {
			query.Reveal = row.Key
		}
		part := r.Rows(query)
		if want := whole.Rows[query.From:min(query.From+query.Count, whole.Total)]; part.Total != whole.Total || !reflect.DeepEqual(part.Rows, want) {
			t.Fatalf("total %d, want %d\n%s", part.Total, whole.Total, cmp.Diff(want, part.Rows))
		}
		if query.Reveal != "" && part.Revealed != wanted {
			t.Fatalf("%s is revealed at %d, not %d", query.Reveal, part.Revealed, wanted)
		}
	})
}

func TestRowsReadBackAsTheExport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Resolve(drawStack(t))
		format := rapid.SampledFrom([]string{api.FormatYAML, api.FormatJSON}).Draw(t, "format")
		export, err := r.Export(api.ExportQuery{Format: format})
		if err != nil {
			t.Skip(err)
		}
		var shown strings.Builder
		for _, row := range r.Rows(api.RowsQuery{View: format, All: true, Window: everything}).Rows {
			shown.WriteString(row.Lead + row.Name + row.Mid + row.Value + row.Tail + "\n")
		}
		read := func(text string) *tree.Node {
			s := stackOf(r.Dialect.Name, "out", text)
			s.Defaults = new(false)
			return Resolve(s).Merged
		}
		if got, want := report.AppendJSON(nil, read(shown.String())), report.AppendJSON(nil, read(export.Text)); !bytes.Equal(got, want) {
			t.Fatalf("%s\nreads back as\n%s\nand not as\n%s", &shown, got, want)
		}
	})
}

func TestMinimizingKeepsTheResult(t *testing.T) {
	removed := 0
	rapid.Check(t, func(t *rapid.T) {
		s := drawStack(t)
		name := rapid.SampledFrom(s.Sources).Draw(t, "layer").Value
		if rapid.Bool().Draw(t, "copy") {
			s.SetText(name, strings.Replace(*s.Files["l0.yaml"], "# note", "# changed", 1))
		}
		before := Resolve(s)
		minimized, err := before.Minimize(name)
		if err != nil {
			t.Skip(err)
		}
		removed += minimized.Removed
		s.SetText(name, minimized.Text)
		if after := Resolve(s); after.Broken != nil || !tree.Equal(after.Merged, before.Merged) {
			t.Fatalf("the result changes with\n%s", minimized.Text)
		}
	})
	if removed == 0 {
		t.Error("nothing was ever removed")
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("a: &x {b: [1]}\nc: {<<: *x}\n", "a: {b: 2}\n", "a.b", uint8(0))
	f.Add("jobqueue:\n  slrum: {walltime: 4:00:00}\nshuffle: x\n", "distributed.worker: 1\n", "DASK_JOBQUEUE__SLURM", uint8(1))
	f.Add("variables::\n  a: '{b}'\n", "config: {n_repeets: 1}\nrepos: [a]\n", "variables:a", uint8(2))
	f.Fuzz(func(t *testing.T, low, high, key string, dialect uint8) {
		s := &stack.Stack{Dialect: Dialects[int(dialect)%len(Dialects)].Name}
		for _, layer := range [][2]string{{"low", low}, {"high", high}} {
			s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: layer[0]})
			s.SetText(layer[0], layer[1])
		}
		request := askEverything(s, "high")
		request.Why, request.Rows.Find, request.Rows.Reveal, request.Rows.View = key, key, key, api.ViewYAML
		request.Review, request.Minimize, request.Share = &api.ReviewQuery{}, "high", &api.ShareQuery{Key: key}
		request.Complete = &api.CompleteQuery{File: "high", Line: 2, Column: 3}
		engine := New()
		engine.Answer(request)
		var out bytes.Buffer
		if err := engine.current.WriteJSON(&out); err != nil || !json.Valid(out.Bytes()) {
			t.Fatalf("%v in %s", err, out.Bytes())
		}
		if fixed, _ := engine.current.Fix(func(api.Layer) bool { return true }); fixed.Broken != nil && engine.current.Broken == nil {
			t.Fatalf("fixes broke %s:\n%s", fixed.Broken.File, fixed.Named(fixed.Broken.File).Text)
		}
	})
}
