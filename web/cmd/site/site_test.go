package main

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestNpmVersion(t *testing.T) {
	for version, want := range map[string]string{
		"v1.2.3": "1.2.3", "v1.2.3-4-gabc1234": "1.2.3-4-gabc1234", "0123456": "0.0.0-g0123456", "abc-dirty": "0.0.0-gabc-dirty",
	} {
		if got := npmVersion(version); got != want {
			t.Errorf("npmVersion(%q) = %q, want %q", version, got, want)
		}
	}
}

func TestArchiveIsOrderedAndKeepsTheProgramExecutable(t *testing.T) {
	packed := archive{"top", files{"z": "1", programName: "22", "LICENSE": "333"}, time.Unix(1e9, 0)}.tarGzip()
	reader := tar.NewReader(must(gzip.NewReader(strings.NewReader(packed))))
	var got []string
	for header, err := reader.Next(); err == nil; header, err = reader.Next() {
		got = append(got, header.FileInfo().Mode().String()+" "+header.Name+" "+string(must(io.ReadAll(reader))))
	}
	want := []string{"-rw-r--r-- top/LICENSE 333", "-rwxr-xr-x top/confblame 22", "-rw-r--r-- top/z 1"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOverlay(t *testing.T) {
	dir := t.TempDir()
	check(files{"dask-a.yaml": "a: 1", "b c.YML": "b: 1", "notes.txt": "", ".hidden.yaml": ""}.write(dir))
	var out strings.Builder
	check(writeOverlay(&out, dir))
	var got struct{ Replace map[string]string }
	check(json.Unmarshal([]byte(out.String()), &got))
	want := map[string]string{
		filepath.FromSlash("templates/dask-a.yaml"): filepath.Join(dir, "dask-a.yaml"),
		filepath.FromSlash("templates/b c.yaml"):    filepath.Join(dir, "b c.YML"),
	}
	if diff := cmp.Diff(want, got.Replace); diff != "" {
		t.Error(diff)
	}
}

func TestOverlayRefusals(t *testing.T) {
	for reason, content := range map[string]files{
		"holds no .yaml":    {"notes.txt": ""},
		"the same template": {"a.yaml": "", "a.yml": ""},
		"save it as UTF-8":  {"a.yaml": "\xff\xfea\x00"},
	} {
		dir := t.TempDir()
		check(content.write(dir))
		if err := writeOverlay(io.Discard, dir); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want an error with %q", err, reason)
		}
	}
}
