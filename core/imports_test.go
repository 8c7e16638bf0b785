package core

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/confblame/confblame/"

// ranks orders the packages: each may import only those of a lower rank.
var ranks = [][]string{
	{"core/yaml/scan"},
	{"core/tree", "core/stack"},
	{"core/yaml/scalar", "core/merge", "core/disk"},
	{"core/yaml/edit"},
	{"core/yaml/diagnose", "core/api"},
	{"core/yaml"},
	{"core/report", "templates"},
	{"core/check", "core/share/redact"},
	{"core/shape"},
	{"core/dialect", "core/schema"},
	{"core/dialect/scoped", "core/dialect/ramble/expand"},
	{"core/dialect/ramble/sections"},
	{"core/dialect/ramble/experiment"},
	{"core/dialect/", "core/view", "core/guess"},
	{"core/fix", "core/share"},
	{"core"},
}

func rankOf(name string) int {
	for rank, names := range ranks {
		if slices.ContainsFunc(names, func(n string) bool { return n == name || strings.HasSuffix(n, "/") && strings.HasPrefix(name, n) }) {
			return rank
		}
	}
	return len(ranks)
}

func TestImportsRunOneWay(t *testing.T) {
	for _, target := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-f", "{{.Name}} {{.ImportPath}} {{join .Imports \" \"}}", module+"...")
		list.Env = append(os.Environ(), target...)
		lines, err := list.Output()
		if err != nil || len(lines) == 0 {
			t.Fatalf("go list: %v", err)
		}
		for line := range strings.Lines(string(lines)) {
			fields := strings.Fields(line)
			isProgram, name := fields[0] == "main", strings.TrimPrefix(fields[1], module)
			for _, path := range fields[2:] {
				imported, isOurs := strings.CutPrefix(path, module)
				switch {
				case isProgram:
				case path == "gopkg.in/yaml.v3" && name != "core/yaml":
					t.Errorf("%s imports yaml.v3; go through core/yaml", name)
				case !isOurs:
				case strings.HasPrefix(name, "web") && strings.HasPrefix(imported, "core") && imported != "core/api" && imported != "core/stack":
					t.Errorf("%s imports %s; ask the engine through core/api", name, imported)
				case rankOf(name) < len(ranks) && rankOf(imported) >= rankOf(name):
					t.Errorf("%s imports %s, which is not below it", name, imported)
				}
			}
		}
	}
}

// Only a dialect's own folder, and the Go API that is made for one, may know its name.
func TestNothingElseNamesADialect(t *testing.T) {
	checked := 0
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if slices.Contains([]string{"node_modules", "dialect", "daskconfig", "bench", ".cache"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		checked++
		for _, name := range DialectNames() {
			if strings.Contains(string(text), `"`+name+`"`) {
				t.Errorf("%s names the %s dialect", path, name)
			}
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
