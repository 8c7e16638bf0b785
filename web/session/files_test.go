package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

func files(pairs ...string) func() []content.File {
	var all []content.File
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, content.File{Path: pair[0], Read: func(limit int) ([]byte, error) {
			if len(pair[1]) > limit {
				return nil, nil
			}
			return []byte(pair[1]), nil
		}})
	}
	return func() []content.File { return all }
}

func TestFirstFilesReplaceOnlyAnUntouchedExample(t *testing.T) {
	for _, touched := range []bool{false, true} {
		p, want := newPage(t, "example.yaml", ""), []string{"mine.yaml"}
		p.work.Example = true
		if touched {
			p.typeIn("example.yaml", "a: 1")
			want = []string{"example.yaml", "mine.yaml"}
		}
		p.AddFiles(files("mine.yaml", ""), Target{})
		equal(t, "layers", p.names(), want)
	}
}

func TestFileOfATakenNameKeepsItsNameAndBothTexts(t *testing.T) {
	p := newPage(t, "config.yaml", "first")
	p.AddFiles(files("config.yaml", "second"), Target{})
	equal(t, "layers", p.names(), []string{"config.yaml", "added-2/config.yaml"})
	equal(t, "texts", p.text("config.yaml")+" "+p.text("added-2/config.yaml"), "first second")
}

func TestFilesGoIntoTheGap(t *testing.T) {
	p := newPage(t, "a.yaml", "", "d.yaml", "")
	p.AddFiles(files("b.yaml", "", "c.yaml", ""), Target{Gap: &Gap{Layer: p.layer("a.yaml"), Above: true}})
	equal(t, "layers", p.names(), []string{"a.yaml", "b.yaml", "c.yaml", "d.yaml"})
}

func TestTypingWhileFilesAreAddedIsKept(t *testing.T) {
	p := newPage(t, "a.yaml", "old")
	p.AddFiles(files("b.yaml", ""), Target{})
	for len(p.waiting) == 0 {
		(<-p.queue)()
	}
	p.typeIn("a.yaml", "new")
	equal(t, "layers", p.names(), []string{"a.yaml", "b.yaml"})
	equal(t, "text", p.text("a.yaml"), "new")
	baseline, _ := p.Baseline()
	equal(t, "as loaded", *baseline.Files["a.yaml"], "old")
}

func TestFolderIsReadOnlyAsFarAsTheEngineNeeds(t *testing.T) {
	large := strings.Repeat("#", content.EagerBytes+1)
	listed := files("ws/large.yaml", large)()
	for _, name := range []string{"ws/notes.txt", "ws/results/run/1/out.json"} {
		listed = append(listed, content.File{Path: name, Read: func(int) ([]byte, error) {
			t.Errorf("%s was read", name)
			return nil, nil
		}})
	}
	p := newPage(t)
	p.AddFiles(func() []content.File { return listed }, Target{})
	equal(t, "layers", p.names(), []string{"ws/large.yaml"})
	equal(t, "bytes read", len(p.text("ws/large.yaml")), len(large))
	p.Undo()
	equal(t, "layers after one undo", p.names(), nil)
}

func TestRefusalsNameTheFileAndTheReason(t *testing.T) {
	var many []string
	for i := range stack.MaxFiles + 1 {
		many = append(many, fmt.Sprintf("conf/%d.yaml", i), "")
	}
	huge := strings.Repeat("#", stack.MaxFileBytes+1)
	for _, test := range []struct {
		files, layers []string
		says          string
	}{
		{[]string{"logo.png", "\x89PNG\x00", "b.yaml", ""}, []string{"a.yaml", "b.yaml"}, "`logo.png` holds a NUL byte"},
		{[]string{"huge.yaml", huge}, []string{"a.yaml"}, "`huge.yaml` is larger than the limit of 16 MiB"},
		{[]string{"conf/huge.yaml", huge}, []string{"a.yaml", "conf/huge.yaml"}, "`conf/huge.yaml` is larger than the limit of 16 MiB"},
		{[]string{"project/conf/b.yaml", ""}, []string{"a.yaml"}, "`project` holds no config files"},
		{many, []string{"a.yaml"}, "past the limit of 1000"},
	} {
		p := newPage(t, "a.yaml", "")
		p.AddFiles(files(test.files...), Target{})
		equal(t, "layers", p.names(), test.layers)
		if notices := p.Notices(); len(notices) != 1 || !strings.Contains(notices[0].Text, test.says) {
			t.Errorf("want a notice with %q, got %v", test.says, notices)
		}
	}
}

func TestSavedStackReplacesTheWork(t *testing.T) {
	p := newPage(t, "a.yaml", "")
	p.AddFiles(files("stack.json", `{"dialect":"plain","sources":[{"kind":"config","value":"b.yaml"}],"files":{"b.yaml":""}}`), Target{})
	equal(t, "layers", p.names(), []string{"b.yaml"})
	p.Toast().Actions[0].Do()
	equal(t, "layers after Undo", p.names(), []string{"a.yaml"})
}

func TestRemovingAFolderLeavesNoneOfItsFiles(t *testing.T) {
	p := newPage(t, "a.yaml", "")
	p.AddFiles(files("conf/b.yaml", "", "conf/c.yaml", "", "conf/notes.txt", ""), Target{})
	p.settle()
	p.Remove(p.layer("conf/b.yaml"))
	equal(t, "layers", p.names(), []string{"a.yaml", "conf/c.yaml"})
	p.RemoveFolder(p.layer("conf/c.yaml"))
	equal(t, "files", len(p.Stack().Files), 1)
}
