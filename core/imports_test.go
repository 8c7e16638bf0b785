package core

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/confblame/confblame/"

// ranks orders the packages: each may import only those of a lower rank.
var ranks = [][]string{
	{"core/livetest", "core/yaml/scan", "core/lazy", "core/lazy/library", "core/parallel"},
	{"core/tree", "core/stack"},
	{"core/yaml/scalar", "core/merge", "core/disk", "core/archive"},
	{"core/yaml/edit"},
	{"core/yaml/diagnose", "core/api"},
	{"core/yaml"},
	{"core/report", "templates"},
	{"core/check", "core/share/redact"},
	{"core/shape", "core/view/multiline"},
	{"core/dialect", "core/schema"},
	{"core/dialect/shellword", "core/dialect/scoped"},
	{"core/dialect/", "core/view", "core/guess"},
	{"core/view/diff", "core/fix", "core/share"},
	{"core/repo"},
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

// dialectOf returns the folder of core/dialect that a package is in, or "". Inside one, the order is its own affair.
func dialectOf(name string) string {
	rest, found := strings.CutPrefix(name, "core/dialect/")
	if !found {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "/")
	return folder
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
				case !isOurs, dialectOf(name) != "" && dialectOf(name) == dialectOf(imported):
				case strings.HasPrefix(name, "web") && strings.HasPrefix(imported, "core") && !slices.Contains([]string{"core/api", "core/stack", "core/archive"}, imported):
					t.Errorf("%s imports %s; ask the engine through core/api", name, imported)
				case rankOf(name) < len(ranks) && rankOf(imported) >= rankOf(name):
					t.Errorf("%s imports %s, which is not below it", name, imported)
				}
			}
		}
	}
}

// toolsOwn are the places that may speak of a tool: its dialect, the list, the Go API made for one, and the benchmark.
var toolsOwn = regexp.MustCompile(`^core/(dialect/[^/]+/|dialects\.go|daskconfig/|cmd/bench/)`)

// releasedNames are JSON fields that stay as they were released.
var releasedNames = strings.NewReplacer(`json:"experiment,`, "", "experiment?: string;", "")

func TestSharedCodeSpeaksOfNoTool(t *testing.T) {
	words := []string{"experiment", "workspace"}
	for _, d := range Dialects[1:] {
		words = append(words, d.Name)
	}
	// In an identifier a word starts with a capital, so "scramble" and "overwhelm" are no finds.
	for i, word := range words {
		words[i] = `(?:^|[^A-Za-z])(?i:` + word + `)|` + strings.ToUpper(word[:1]) + word[1:]
	}
	toolWord, checked := regexp.MustCompile(strings.Join(words, "|")), map[string]bool{}
	root := os.DirFS("..")
	for _, top := range []string{"core", "web", "wasm", "public"} {
		err := fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && slices.Contains([]string{"node_modules", "testdata", "e2e"}, entry.Name()) {
				return fs.SkipDir
			}
			if err != nil || !slices.Contains([]string{".go", ".ts", ".css"}, path.Ext(name)) || strings.HasSuffix(name, "_test.go") || toolsOwn.MatchString(name) {
				return err
			}
			text, err := fs.ReadFile(root, name)
			checked[path.Ext(name)] = true
			for i, line := range strings.Split(releasedNames.Replace(string(text)), "\n") {
				if toolWord.MatchString(line) {
					t.Errorf("%s:%d speaks of one tool: %s", name, i+1, strings.TrimSpace(line))
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(checked) != 3 {
		t.Fatalf("checked only %v", checked)
	}
}
