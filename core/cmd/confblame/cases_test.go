package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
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
}

type answer struct {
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
			want := decode[expectation](t, files["want.json"])
			delete(files, "args")
			delete(files, "want.json")
			inFolder(t, files)

			got := confblame(append([]string{"blame", "--json"}, args...)...)
			judge(t, want, decode[answer](t, got.stdout), got.status)

			// The same stack, carried by a link, must give the same answer with no disk.
			if link := confblame(append([]string{"link", "--keep-secrets"}, args...)...); link.status != statusWrongCall {
				t.Chdir(t.TempDir())
				if again := confblame("blame", "--json", "--stack", strings.TrimSpace(link.stdout)); again.stdout != got.stdout {
					t.Errorf("through a link:\n%s", cmp.Diff(got.stdout, again.stdout))
				}
			}
		})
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
	if len(want.Errors) > 0 && status != statusErrors || want.Clean && status != statusOK {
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
