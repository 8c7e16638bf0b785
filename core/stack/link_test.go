package stack

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func readFixture(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decoded(t *testing.T, text []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// The fixtures are what users have stored. Add to them; never change one.
func TestFrozenLinksAndStacksOpen(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.link")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for _, path := range paths {
		link, err := ParseLink(readFixture(t, path))
		if err != nil {
			t.Fatal(err)
		}
		text := readFixture(t, strings.TrimSuffix(path, ".link")+".json")
		saved, err := Parse(text)
		if err == nil && saved.Masked == nil {
			link.Stack.Masked = nil // The first saved stacks did not keep it.
		}
		if err != nil || !saved.Equal(link.Stack) {
			t.Errorf("%s: %v\n%s", path, err, cmp.Diff(saved, link.Stack))
		}
		if diff := cmp.Diff(decoded(t, []byte(text)), decoded(t, link.Stack.Marshal(true))); diff != "" {
			t.Errorf("%s does not open whole:\n%s", path, diff)
		}
	}
	link, _ := ParseLink(readFixture(t, "testdata/v1-dask.link"))
	if link.Key != "jobqueue.slurm.cores" || !cmp.Equal(link.Stack.Masked, []string{"conf/site.yaml:5"}) {
		t.Errorf("key %q, masked %q", link.Key, link.Stack.Masked)
	}
}

func TestLinksReadBack(t *testing.T) {
	want := &Link{Configs: []string{"dask-local", "a b+c&d.yaml"}, Key: `"a.b".c#`, Tab: "blame", Theme: "dark", Embed: true}
	if got, err := ParseLink("https://example.org/#" + want.Fragment()); err != nil || !cmp.Equal(got, want) {
		t.Errorf("%v\n%s", err, cmp.Diff(want, got))
	}
}

func TestALinkOfSeveralPiecesReadsBack(t *testing.T) {
	want := &Stack{Dialect: "generic", Sources: []Source{}}
	want.SetText("a.yaml", strings.Repeat("- é\n", pieceBytes/2))
	if got, err := ParseLink((&Link{Stack: want}).Fragment()); err != nil || !got.Stack.Equal(want) {
		t.Errorf("the stack differs: %v", err)
	}
}

func TestPunctuationAfterALinkIsNotPartOfIt(t *testing.T) {
	s := &Stack{Dialect: "generic", Sources: []Source{}}
	for _, want := range []*Link{{Stack: s}, {Stack: s, Key: "f(x)?"}, {Configs: []string{"a.yaml"}}, {Stack: s, Embed: true}} {
		for _, after := range []string{"", ".", ")", ").", ",", ">", "%3E"} {
			if got, err := ParseLink("#" + want.Fragment() + after); err != nil || !cmp.Equal(got, want) {
				t.Errorf("after %q: %v\n%s", after, err, cmp.Diff(want, got))
			}
		}
	}
}

func TestFrozenLinkWithABaselineOpens(t *testing.T) {
	link, err := ParseLink(readFixture(t, "testdata/v1-diff.link"))
	if err != nil || *link.Baseline.Files["a.yaml"] != "port: 1\n" || link.Tab != "diff" {
		t.Fatalf("%+v, %v", link, err)
	}
}

func TestBadLinks(t *testing.T) {
	whole, _, _ := strings.Cut(readFixture(t, "testdata/v1-dask.link"), "&")
	huge := &Stack{Dialect: "generic"}
	huge.SetText("a", strings.Repeat(" ", MaxStackBytes))
	bad := map[string]string{
		"#v1=!!!A": "damaged", "#v1=____": "damaged", "#key=%zz": "damaged", "#v1=q64FAA": "damaged", "#v2=AAAA": "newer confblame",
		"#" + (&Link{Stack: huge}).Fragment(): "64 MiB",
	}
	for cut := range 8 {
		bad[whole[:len(whole)-20-cut]] = "cut short"
	}
	for address, want := range bad {
		if _, err := ParseLink(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", address, err, want)
		}
	}
}
