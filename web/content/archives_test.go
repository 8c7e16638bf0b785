package content

import (
	"archive/zip"
	"bytes"
	"slices"
	"testing"
)

func zipOf(t *testing.T, name, text string) []byte {
	t.Helper()
	var out bytes.Buffer
	files := zip.NewWriter(&out)
	file, err := files.Create(name)
	if err == nil {
		_, err = file.Write([]byte(text))
	}
	if err != nil || files.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAnArchiveInAFolderKeepsItsNameAndADroppedOneBecomesItsFolder(t *testing.T) {
	inner := zipOf(t, "db/values.yaml", "a: 1")
	file := func(name string, data []byte) File {
		return File{Path: name, Read: func(int) ([]byte, error) { return data, nil }}
	}
	files, refusals := withArchivesUnpacked([]File{
		file("one.zip", zipOf(t, "app/db.zip", string(inner))), file("two.zip", zipOf(t, "app/a.yaml", "")), file("flat.zip", zipOf(t, "a.yaml", "")),
		file("site/parts/db.zip", inner), file("site/damaged.zip", []byte("text")), file("out.zip", zipOf(t, "../a.yaml", "")),
	})
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	want := []string{"app/db.zip/values.yaml", "two.zip/a.yaml", "flat.zip/a.yaml", "site/parts/db.zip/values.yaml", "site/damaged.zip"}
	if !slices.Equal(paths, want) || !slices.Equal(refusals, []string{"`out.zip` cannot be read: the path \"../a.yaml\" leads out of it."}) {
		t.Errorf("got %q and %q", paths, refusals)
	}
}
