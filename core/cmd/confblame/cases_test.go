package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/stack"
)

// The recorded cases: testdata/cases/README.md has the format.

type finding struct {
	Path                                   []any
	File                                   *string
	Line                                   *int
	Suggest, Suggestion, Severity, Message string
}

type expectation struct {
	Merged, Sections          map[string]any
	Ignore                    [][]any
	Origins, Errors, Warnings []finding
	Clean                     bool
	NoWarnings                bool `json:"no_warnings"`
	Dialect                   string
	Kept, Hidden              []string
}

type answer struct {
	Dialect         string
	Merged          map[string]any
	Blame, Problems []finding
}

func TestRecordedCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			args := strings.FieldsFunc(files["args"], func(r rune) bool { return r == '\n' })
			wantJSON, wantText := files["want.json"], files["want.txt"]
			delete(files, "args")
			delete(files, "want.json")
			delete(files, "want.txt")
			if inFolder(t, files); args[0] == "script" {
				judgeScript(t, args[1:], wantText, wantJSON)
				return
			}
			want := decode[expectation](t, wantJSON)

			args, content := runStep(t, args)
			judgeContent(t, want, content)
			got := confblame(append([]string{"blame", "--json"}, args...)...)
			judge(t, want, decode[answer](t, got.stdout), got.status)

			// The same stack, carried by a link, must give the same answer with no disk.
			if link := confblame(append([]string{"link", "--keep-secrets"}, args...)...); link.status != call.StatusWrongCall {
				t.Chdir(t.TempDir())
				if again := confblame("blame", "--json", "--stack", strings.TrimSpace(link.stdout)); again.stdout != got.stdout {
					t.Errorf("through a link:\n%s", cmp.Diff(got.stdout, again.stdout))
				}
			}
		})
	}
}

// judgeScript compares the job script, or the reasons why there is none, from the files and through a link.
func judgeScript(t *testing.T, args []string, wantText, wantJSON string) {
	link := strings.TrimSpace(confblame(append([]string{"link"}, args...)...).stdout)
	for _, source := range [][]string{args, {"--stack", link}} {
		got := confblame(append([]string{"script"}, source...)...)
		if got.stdout != wantText || wantText != "" && got.status != call.StatusOK {
			t.Errorf("exit status %d, %s\n%s", got.status, got.stderr, cmp.Diff(wantText, got.stdout))
		}
		if wantJSON != "" {
			got = confblame(append([]string{"script", "--json"}, source...)...)
			judge(t, decode[expectation](t, wantJSON), decode[answer](t, got.stdout), got.status)
		}
	}
}

// runStep runs the `fix` or `link` that a case may start with. It returns the
// arguments that name the resulting stack, and all the text that the step left.
func runStep(t *testing.T, args []string) (stackArgs []string, content string) {
	switch args[0] {
	case "fix":
		confblame(append([]string{"check", "--fix"}, args[1:]...)...)
		return args[1:], textInFolder(t)
	case "link":
		link := strings.TrimSpace(confblame(args...).stdout)
		return []string{"--stack", link}, textInLink(t, link)
	}
	return args, ""
}

func textInFolder(t *testing.T) (text string) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text += read(t, path) + "\n"
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// textInLink returns the names, settings and files that a link holds.
func textInLink(t *testing.T, address string) string {
	link, err := stack.ParseLink(address)
	if err != nil || link.Stack == nil {
		t.Fatalf("no stack in the link %q: %v", address, err)
	}
	texts := append([]string{string(link.Stack.Marshal(false))}, link.Stack.Masked...)
	for _, text := range link.Stack.Files {
		if text != nil {
			texts = append(texts, *text)
		}
	}
	return strings.Join(texts, "\n")
}

func judgeContent(t *testing.T, want expectation, content string) {
	for _, text := range want.Kept {
		if !strings.Contains(content, text) {
			t.Errorf("lost: %q", text)
		}
	}
	for _, text := range want.Hidden {
		if strings.Contains(content, text) {
			t.Errorf("still there: %q", text)
		}
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}

func judge(t *testing.T, want expectation, got answer, status int) {
	if want.Dialect != "" && got.Dialect != want.Dialect {
		t.Errorf("dialect %s, want %s", got.Dialect, want.Dialect)
	}
	if want.NoWarnings && slices.ContainsFunc(got.Problems, func(p finding) bool { return p.Severity == "warning" }) {
		t.Errorf("a false warning among %+v", got.Problems)
	}
	for _, path := range want.Ignore {
		for _, tree := range []map[string]any{want.Merged, want.Sections, got.Merged} {
			for _, step := range path[:len(path)-1] {
				tree, _ = tree[step.(string)].(map[string]any)
			}
			delete(tree, path[len(path)-1].(string))
		}
	}
	if diff := cmp.Diff(want.Merged, got.Merged); want.Merged != nil && diff != "" {
		t.Errorf("merged:\n%s", diff)
	}
	for name, section := range want.Sections {
		if diff := cmp.Diff(nilIfEmpty(section), nilIfEmpty(got.Merged[name])); diff != "" {
			t.Errorf("section %s:\n%s", name, diff)
		}
	}
	for _, origin := range want.Origins {
		i := slices.IndexFunc(got.Blame, func(row finding) bool { return startsWith(row.Path, origin.Path) })
		if i >= 0 && len(got.Blame[i].Path) > len(origin.Path) {
			origin.Line = nil
		}
		if i < 0 || !samePlace(origin, got.Blame[i]) {
			t.Errorf("%v is not blamed on %s", origin.Path, *origin.File)
		}
	}
	for severity, wanted := range map[string][]finding{"error": want.Errors, "warning": want.Warnings} {
		for _, w := range wanted {
			if !slices.ContainsFunc(got.Problems, func(p finding) bool {
				return p.Severity == severity && samePlace(w, p) && strings.Contains(p.Suggestion, w.Suggest) &&
					(startsWith(p.Path, w.Path) || startsWith(w.Path, p.Path))
			}) {
				t.Errorf("no %s at %v suggesting %q", severity, w.Path, w.Suggest)
			}
		}
	}
	if len(want.Errors) > 0 && status != call.StatusErrors || want.Clean && status != call.StatusOK {
		t.Errorf("exit status %d with %+v", status, got.Problems)
	}
}

func nilIfEmpty(value any) any {
	if text := fmt.Sprint(value); text == "map[]" || text == "[]" {
		return nil
	}
	return value
}

func startsWith(path, prefix []any) bool {
	return len(path) >= len(prefix) && slices.EqualFunc(path[:len(prefix)], prefix, func(a, b any) bool { return fmt.Sprint(a) == fmt.Sprint(b) })
}

func samePlace(want, got finding) bool {
	return (want.File == nil || *want.File == *got.File) && (want.Line == nil || *want.Line == *got.Line)
}
