package main

import (
	"os"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestAWrongFlagValueIsAWrongCallInEveryCommand(t *testing.T) {
	inFolder(t, map[string]string{"fine.yaml": "a: 1\n", "broken.yaml": "a: [\n"})
	everywhere := [][]string{{"--dialect", "nope"}, {"--var", "nope"}, {"--allow", `"nope`}, {"--skip", "nope.yaml"}, {"--format", "nope"}, {"--stack", "nope.json"}, {"--schema", "nope.json"}}
	for _, command := range []string{"merge", "blame", "check", "explain a", "diff", "minimize", "link", "templates"} {
		for _, file := range []string{"fine.yaml", "broken.yaml"} {
			for _, flag := range everywhere {
				if got := confblame(append(append(strings.Fields(command), "--config", file), flag...)...); got.status != call.StatusWrongCall {
					t.Errorf("%s %s %s: exit status %d", command, file, flag, got.status)
				}
			}
		}
	}
	for _, line := range []string{"completion nope", "templates --dialect nope", "link fine.yaml --key nope", "link fine.yaml --base nope", "diff broken.yaml --against nope.json"} {
		if got := confblame(strings.Fields(line)...); got.status != call.StatusWrongCall {
			t.Errorf("%s: exit status %d", line, got.status)
		}
	}
}

func TestCheckOfNothingFails(t *testing.T) {
	inFolder(t, map[string]string{"notes/todo.txt": "a", "deep/er/a.yaml": "a: 1\n", "blank.yaml": ""})
	if err := os.Mkdir("empty", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"empty", "empty --json", "notes", "deep", "--dialect ramble", "--defaults empty", "blank.yaml --skip blank.yaml"} {
		if got := confblame(strings.Fields("check " + line)...); got.status != call.StatusWrongCall || !strings.Contains(got.stdout, "nothing to check") {
			t.Errorf("check %s: %+v", line, got)
		}
	}
	if got := confblame("check", "empty", "blank.yaml"); got.status != call.StatusOK {
		t.Errorf("one file beside an empty folder: %+v", got)
	}
}
