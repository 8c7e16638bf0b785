package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/stack"
)

// tgz packs pairs of a name and a content. A content `-> X` makes a link.
func tgz(t *testing.T, pairs ...string) string {
	t.Helper()
	var out bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	files := tar.NewWriter(zipped)
	for pair := range slices.Chunk(pairs, 2) {
		header, content := &tar.Header{Name: pair[0], Size: int64(len(pair[1]))}, pair[1]
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			header, content = &tar.Header{Name: pair[0], Typeflag: tar.TypeSymlink, Linkname: target}, ""
		}
		err := files.WriteHeader(header)
		if _, unwritten := files.Write([]byte(content)); errors.Join(err, unwritten) != nil {
			t.Fatal(err, unwritten)
		}
	}
	if err := errors.Join(files.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func zipOf(t *testing.T, pairs ...string) string {
	t.Helper()
	var out bytes.Buffer
	files := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		file, err := files.Create(pair[0])
		if err == nil {
			_, err = file.Write([]byte(pair[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := files.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnArchiveIsTheFolderThatWasPacked(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.tgz", tgz(t, "site/a.yaml", "1", "site/sub/b.yaml", "2"), "site a.yaml=1 sub/b.yaml=2"},
		{"a.tar.gz", tgz(t, "./", "", "./sub/", "", "./sub/b.yaml", "2"), ". sub/b.yaml=2"},
		{"a.tgz", tgz(t, "/etc/site/", "", "/etc/site/a.yaml", "1", "/etc/site/._a.yaml", "x"), "etc/site a.yaml=1"},
		{"a.tgz", tgz(t, "s/a", "old", "s/a", "1", "s/in", "-> a", "s/out", "-> /etc/hosts", "s/ring", "-> ring"), "s a=1 in=1 out=! ring=!"},
		{"A.ZIP", zipOf(t, `site\a.yaml`, "1", "__MACOSX/", "", "__MACOSX/site/._a.yaml", "x"), "site a.yaml=1"},
		{"a.tgz", tgz(t, "s/..1/a", "1", "s/..data", "-> ..1", "s/a", "-> ..data/a"), "s ..1/a=1 ..data=! a=1"},
		{"a.tgz", tgz(t, "site/a.yaml", "1") + strings.Repeat("\x00", 512), "site a.yaml=1"},
		{"a.zip", zipOf(t, ".DS_Store", "x", "site/a.yaml", "1"), "site a.yaml=1"},
		{"a.zip", zipOf(t, "a.yaml", "1", "sub/b.yaml", "2"), ". a.yaml=1 sub/b.yaml=2"},
	} {
		folder, err := new(Unpacker).Unpack(c.name, c.data)
		if err != nil {
			t.Fatal(c.want, err)
		}
		got := folder.Name
		for _, name := range slices.Sorted(maps.Keys(folder.Files)) {
			if got += " " + name + "=" + string(folder.Files[name].Data); folder.Files[name].Err != nil {
				got += "!"
			}
		}
		if got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestABadArchiveIsRefusedWithItsCause(t *testing.T) {
	var many []string
	for i := range MaxEntries + 1 {
		many = append(many, fmt.Sprint(i), "")
	}
	whole := tgz(t, "a.yaml", "a: 1\n")
	for _, c := range []struct{ name, data, want string }{
		{"a.tgz", tgz(t, "site/../../a.yaml", "1"), "leads out"},
		{"a.zip", zipOf(t, `..\a.yaml`, "1"), "leads out"},
		{"a.tgz", tgz(t, "big", strings.Repeat("0", stack.MaxStackBytes+1)), "limit of 64 MiB"},
		{"a.tgz", tgz(t, many...), "limit of 10000 files"},
		{"a.tgz", whole[:len(whole)-4], "damaged"},
		{"a.zip", whole, "damaged"},
		{"a.tgz", "", "damaged"},
	} {
		if _, err := new(Unpacker).Unpack(c.name, c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestWhatWasReadFromNestedArchivesResolvesAgainAsText(t *testing.T) {
	outer := &stack.Stack{}
	outer.SetText("in/app.tgz", tgz(t, "app/values.yaml", "a: 1", "app/charts/db.tgz", tgz(t, "db/values.yaml", "b: 2")))
	recorder := stack.Record(Mount(outer.FS()))
	for _, files := range []func() stack.FS{func() stack.FS { return recorder }, (&stack.Stack{Files: recorder.Seen}).FS} {
		entries, _ := files().List("in/app.tgz/charts")
		isFolder, _ := files().Stat("in/app.tgz/charts/db.tgz")
		text, err := files().Read("in/app.tgz/charts/db.tgz/values.yaml")
		if len(entries) != 1 || !isFolder || text != "b: 2" {
			t.Errorf("got %v, %v, %q, %v", entries, isFolder, text, err)
		}
	}
	if recorder.Seen["in/app.tgz"] != nil {
		t.Error("the archive's bytes were recorded")
	}
}
