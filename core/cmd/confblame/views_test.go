package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestExplainSaysWhatTheToolUses(t *testing.T) {
	long := strings.Repeat("x", 5000)
	inFolder(t, map[string]string{"site.yaml": "jobqueue:\n  slurm:\n    project: old\n    account: null\n    name: " + long + "\n    shebang: |\n      one\n      two\n"})
	explain := func(key string, want ...string) {
		confblame("explain", key, "site.yaml").expect(t, call.StatusOK, want...)
	}
	explain("distributed.worker.memory.terminate", "0.95  in effect")
	explain("jobqueue.slurm.account", "old   in effect", "null  loses to `project`", "null  default")
	explain("jobqueue.slurm.name", long)
	explain("jobqueue.slurm.shebang", "\n      one\n      two\n")
}

func TestDiffShowsItemsAndHiddenDeletions(t *testing.T) {
	inFolder(t, map[string]string{"site.yaml": "account: a\nargs: [x, old]\n", "user.yaml": "account: b\n"})
	link := strings.TrimSpace(confblame("link", "site.yaml", "user.yaml").stdout)
	inFolder(t, map[string]string{"site.yaml": "args: [x, new]\n", "user.yaml": "account: b\n"})
	confblame("diff", "site.yaml", "user.yaml", "--against", link).expect(t, call.StatusOK,
		"  args  (site.yaml:2)  -> (site.yaml:1)\n        - x\n      - - old\n      + - new\n",
		"Edited but masked\n  account  a (site.yaml:1)  -> deleted  but b (user.yaml:1) wins")
}

func TestExplainAsJSONListsTheItemsOfListsThatMet(t *testing.T) {
	inFolder(t, map[string]string{"low.yaml": "args: [a]\nalone: [b]\n", "top.yaml": "args: [c, '<d>']\n"})
	for key, want := range map[string]string{"args": "c in effect; <d> in effect; a dropped; ", "alone": ""} {
		var why api.Why
		if err := json.Unmarshal([]byte(confblame("explain", key, "low.yaml", "top.yaml", "--json").stdout), &why); err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, item := range why.Items {
			got += item.Value + " " + item.Label + "; "
		}
		if got != want || why.Key != key {
			t.Errorf("%s: got %q of %q, want %q", key, got, why.Key, want)
		}
	}
}
