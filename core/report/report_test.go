package report_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// merged takes names and texts in turn, lowest first.
func merged(t *testing.T, files ...string) *tree.Node {
	t.Helper()
	var roots []*tree.Node
	for i := 0; i < len(files); i += 2 {
		doc, err := yaml.Parse(&tree.File{Name: files[i], Text: files[i+1]}, yaml.Core)
		if err != nil {
			t.Fatalf("%q: %v", files[i+1], err)
		}
		roots = append(roots, doc.Root)
	}
	return merge.Layers(merge.Plain, roots...)
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

var asYAML = report.YAML{Syntax: yaml.Core}

func TestBlockYAMLIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range []string{
		"{}\n",
		"a:\n  b: 1\n  c: []\nd: {}\n",
		"a:\n  - - 1\n    - b: 2\n      c:\n        - 3\n  - \"x\\ny\"\n",
		"a: !If\n  - !Equals\n    - !Ref b\n    - c\n  - - !Sub\n      d: !reset []\n  - e: !m\n      f: !reset\n",
		"!top\na: 1\n",
		"? " + strings.Repeat("k", 2000) + "\n: !t\n  a: 1\n",
	} {
		expect(t, written(t, func(w io.Writer) error { return report.WriteDocument(w, asYAML, merged(t, "f", text)) }), text)
	}
}

func TestJSONQuotesWhatAReaderWouldRoundOrRefuse(t *testing.T) {
	root := merged(t, "f", "1: [9007199254740992, 9007199254740993, .inf, 0x10, !Ref a]\n\"é\\\"\": {}")
	expect(t, written(t, func(w io.Writer) error { return report.WriteDocument(w, report.JSON{}, root) }), `{
  "1": [
    9007199254740992,
    "9007199254740993",
    ".inf",
    16,
    "a"
  ],
  "é\"": {}
}
`)
}

func TestEachFormOfBlameNamesWinnersAndLosers(t *testing.T) {
	root := merged(t, "low", "a:\n  b: 1\n  é: [x]", "high", "\na: {b: !t 22}")
	expect(t, written(t, func(w io.Writer) error { return report.WriteTable(w, yaml.Core, root, report.Style{}, 0) }), ""+
		"Key    Value  Set by  Overrides\n"+
		"a.b    !t 22  high:2  1 (low:2)\n"+
		"a.é.0  x      low:3\n")
	expect(t, written(t, func(w io.Writer) error { return report.WriteAnnotated(w, yaml.Core, root) }),
		"a:\n  b: !t 22  # high:2\n  é:\n    - x     # low:3\n")
	expect(t, written(t, func(w io.Writer) error { return report.WriteLabelled(w, yaml.Core, root) }),
		"---     a:\nhigh:2    b: !t 22\nlow:3     é:\nlow:3       - x\n")
	expect(t, written(t, func(w io.Writer) error { return report.WriteCSV(w, yaml.Core, root) }),
		"key,value,type,file,line,column,overrides\na.b,!t 22,string,high,2,5,1 (low:2)\na.é.0,x,string,low,3,7,\n")

	var got, want struct{ Blame any }
	expect(t, json.Unmarshal([]byte(written(t, func(w io.Writer) error { return report.WriteBlameJSON(w, "d", root, []byte("[]")) })), &got), nil)
	expect(t, json.Unmarshal([]byte(`{"blame": [
		{"path": ["a", "b"], "type": "string", "value": "22", "tag": "!t", "file": "high", "line": 2, "column": 5,
		 "overrides": [{"value": 1, "file": "low", "line": 2, "column": 3}]},
		{"path": ["a", "é", 0], "type": "string", "value": "x", "file": "low", "line": 3, "column": 7, "overrides": []}]}`), &want), nil)
	expect(t, got, want)
}

func TestNoCellIsAFormula(t *testing.T) {
	root := merged(t, "@f", `{"+k": " =1", n: -1}`)
	rows, err := csv.NewReader(strings.NewReader(written(t, func(w io.Writer) error { return report.WriteCSV(w, yaml.Core, root) }))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	expect(t, [][]string{rows[1][:4], rows[2][:4]}, [][]string{{"'+k", "' =1", "string", "'@f"}, {"n", "-1", "integer", "'@f"}})
}

func TestAFileNameCannotLeaveItsComment(t *testing.T) {
	const name = "f\nadmin: true\u2028\x1b[2J"
	root := merged(t, name, "a: 1")
	text := written(t, func(w io.Writer) error {
		return errors.Join(report.WriteHeader(w, name, []string{name}), report.WriteAnnotated(w, yaml.Core, root))
	})
	if !tree.Equal(merged(t, "out", text), root) {
		t.Errorf("%q reads back as something else", text)
	}
}

func TestTheStreamedTableEscapesAsAnyOther(t *testing.T) {
	for c := range rune(0x100) {
		name := "f" + string(c)
		var want report.Markdown
		want.Paragraph("## Blame")
		want.Table("Key", "Value", "Set by", "Overrides")
		want.Row("`a`", "`1`", report.Code(report.Place(name, 1)), "")
		root := merged(t, name, "a: 1")
		expect(t, written(t, func(w io.Writer) error { return report.WriteMarkdownBlame(w, yaml.Core, root) }), want.String())
	}
}

func TestTextCannotBecomeMarkdown(t *testing.T) {
	var m report.Markdown
	m.Paragraph(report.Prose("<b>@you</b> `[a]` *x*"))
	m.Fenced("yaml", "a: ```\n")
	m.Table("H")
	m.Row(report.Code("a|`b\n"))
	expect(t, m.String(), "\\<b\\>\\@you\\</b\\> `[a]` \\*x\\*\n\n````yaml\na: ```\n````\n\n| H |\n| --- |\n| `` a\\|`b\\n `` |\n")
}

func TestAShellReadsAWordBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no sh")
	}
	for _, text := range []string{"", "a.yaml", "it's", "$HOME `echo x` *", "a\nb", "~root", "~/~", "#c"} {
		got, err := exec.Command("sh", "-c", "printf '<%s>' "+report.ShellWord(text)).Output()
		if err != nil || string(got) != "<"+text+">" {
			t.Errorf("%q comes back as %q (%v)", text, got, err)
		}
	}
	expect(t, report.ShellWord("~/my file"), "~/'my file'")
}

func TestBriefCutsBetweenCharacters(t *testing.T) {
	root := merged(t, "f", "a: !t ["+strings.Repeat("é, ", 100)+"]\nb: [1]")
	expect(t, report.Brief(yaml.Core, root.Get("a"), 9), "!t [é, é…")
	expect(t, report.Brief(yaml.Core, root.Get("b"), 9), "[1]")
}

func TestShortenKeepsToItsLimit(t *testing.T) {
	for text, want := range map[string]string{"abcd": "abcd", "abcde": "abc…", "éééé": "éééé", "ééééé": "ééé…"} {
		expect(t, report.Shorten(text, 4), want)
	}
}

// A search of the whole line for each value would read 64 TB, and outlast the limit of `go test`.
func TestEachValueOfAPipedLineOfJSONLooksOnlyAtItsStart(t *testing.T) {
	piped := &tree.File{Name: "-", Text: `{"a": "` + strings.Repeat("x", 64<<20) + `=1"}` + "\nexport NAME=1\n"}
	for range 1 << 20 {
		if name := report.Variable(piped, 1); name != "" {
			t.Fatalf("JSON sets the variable %.20q", name)
		}
	}
	expect(t, report.Variable(piped, 2), "NAME")
}

func TestALongTableIsInOrderAndAligned(t *testing.T) {
	var text, want strings.Builder
	want.WriteString("Key      Value  Set by  Overrides\n")
	for parent := 10; parent < 50; parent++ {
		fmt.Fprintf(&text, "%d: {", parent)
		for key := 1000; key < 1200; key++ {
			fmt.Fprintf(&text, "%d: x, ", key)
			fmt.Fprintf(&want, "%d.%d  x      f:%d\n", parent, key, parent-9)
		}
		text.WriteString("}\n")
	}
	root := merged(t, "f", text.String())
	expect(t, written(t, func(w io.Writer) error { return report.WriteTable(w, yaml.Core, root, report.Style{}, 0) }), want.String())
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	expect(t, reader.Close(), nil)
	if err := report.WriteDocument(writer, asYAML, merged(t, "f", "a: 1")); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestTheTableFitsAWidth(t *testing.T) {
	root := merged(t, "low", "a: 1\nb: something that was overridden", "high",
		"a: 2\nb: 3\nc: a value that is far longer than the line has room for\na-key-that-leaves-no-room-beside: its value")
	expect(t, written(t, func(w io.Writer) error { return report.WriteTable(w, yaml.Core, root, report.Style{}, 40) }), ""+
		"Key                    Value      Set by\n"+
		"a                      2          high:1\n"+
		"  overrides 1 (low:1)\n"+
		"b                      3          high:2\n"+
		"  overrides something that was overridd…\n"+
		"c                      a value …  high:3\n"+
		"a-key-that-leaves-no-room-beside\n"+
		"                       its value  high:4\n")
}
