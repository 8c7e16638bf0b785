package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view/diff"
)

// stackWith takes sources as "kind value", and files as names and texts in turn.
func stackWith(dialect string, sources []string, vars map[string]string, files ...string) *stack.Stack {
	s := &stack.Stack{Dialect: dialect, Vars: vars}
	for _, source := range sources {
		kind, value, _ := strings.Cut(source, " ")
		s.Sources = append(s.Sources, stack.Source{Kind: kind, Value: value})
	}
	for i := 0; i < len(files); i += 2 {
		s.SetText(files[i], files[i+1])
	}
	return s
}

// answerOf is a result's values and problems, without the names of files.
func answerOf(t *testing.T, r *Result) string {
	t.Helper()
	export, err := r.Export(api.ExportQuery{Format: api.FormatJSON})
	if err != nil {
		t.Fatal(err)
	}
	answer := export.Text
	for _, problem := range r.Listed() {
		answer += fmt.Sprintln(problem.Severity, problem.Code, problem.Line)
	}
	return answer
}

func TestWhatLeavesHoldsOnlyWhatTheAnswerUses(t *testing.T) {
	workspace := func(includes string) string { return "ramble:\n  include: [" + includes + "]\n" }
	const variables = "variables:\n  a: 1\n"
	for name, c := range map[string]struct {
		stack        *stack.Stack
		home         string
		hidden, kept string
	}{
		"other files": {
			stack: stackWith("dask", []string{"config conf"}, nil, "conf/a.yaml", "{}", "conf/diary.md", "dear", "conf/keys/account.json", "owl",
				"conf/site.yaml.txt", "lark", "elsewhere.yaml", "wren"),
			hidden: "diary dear keys account owl lark elsewhere wren", kept: "conf/a.yaml conf/site.yaml.txt",
		},
		"a folder whose configs lie deeper": {
			stack:  stackWith("generic", []string{"config top"}, nil, "top/icons/x.png", "", "top/conf/a.yaml", "owl: 1", "top/conf/b.yaml", ""),
			hidden: "icons owl b.yaml", kept: "top/conf/",
		},
		"another dialect's source": {
			stack:  stackWith("generic", []string{"config a.yaml", "env job.env"}, nil, "a.yaml", "a: 1", "job.env", "KEY=owl"),
			hidden: "owl job.env",
		},
		"other variables": {
			stack:  stackWith("dask", []string{"env job.env"}, nil, "job.env", "CLOUD=owl\nDASK_JOBQUEUE__SLURM__QUEUE=gpu\nDASK_ARAY__X=1\n"),
			hidden: "CLOUD owl", kept: "QUEUE=gpu",
		},
		"settings that are switched off": {
			stack:  &stack.Stack{Dialect: "ramble", Sources: []stack.Source{{Kind: stack.Set, Value: "variables:a:1"}}, Off: []string{"command_line", "gone/owl.yaml"}},
			hidden: "owl", kept: "variables:a:1",
		},
		"usual homes": {
			stack: stackWith("generic", []string{"config /home/ann/.config/a.yaml", "config /global/homes/b/bob/b.yaml", "config /scratch/ann/c.yaml", "config /etc/d.yaml"}, nil,
				"/home/ann/.config/a.yaml", "a: 1", "/global/homes/b/bob/b.yaml", "a: 2", "/scratch/ann/c.yaml", "c: 3", "/etc/d.yaml", "d: 4"),
			hidden: "ann bob", kept: "~/.config/a.yaml /etc/d.yaml",
		},
		"a home that only the machine knows": {
			stack: stackWith("generic", []string{"config /u/ann/conf/"}, nil, "/u/ann/conf/a.yaml", "a: 1"), home: "/u/ann",
			hidden: "ann", kept: "~/conf/a.yaml",
		},
		"includes from the user's scope": {
			stack: stackWith("ramble", []string{"scope user=/home/ann/.ramble", "workspace /home/ann/ws"}, map[string]string{"spare": "owl"},
				"/home/ann/.ramble/config.yaml", "config: {}", "/home/ann/ws/configs/ramble.yaml", workspace("~/v.yaml"), "/home/ann/v.yaml", variables),
			hidden: "ann owl spare", kept: "~/v.yaml",
		},
		"includes through variables": {
			stack: stackWith("ramble", []string{"workspace ws"}, map[string]string{"SITE": "/home/ann/site", "user": "ann", "a": "owl", "z": "wren"},
				"ws/configs/ramble.yaml", workspace("$SITE/v.yaml, /home/$user/w.yaml, people/$user.yaml"),
				"/home/ann/site/v.yaml", variables, "/home/ann/w.yaml", variables, "ws/people/ann.yaml", variables),
			hidden: "ann owl wren", kept: "SITE",
		},
		"an include that spells out a home": {
			stack: stackWith("ramble", []string{"workspace ws"}, nil, "ws/configs/ramble.yaml", workspace("/home/ann/v.yaml"), "/home/ann/v.yaml", variables),
			kept:  "/home/ /v.yaml",
		},
	} {
		t.Run(name, func(t *testing.T) {
			engine := New()
			engine.Home = c.home
			sender := engine.Resolve(c.stack)
			saved, _ := sender.Export(api.ExportQuery{Format: api.FormatStack})
			texts := []string{saved.Text}
			for _, keep := range []bool{false, true} {
				link, err := stack.ParseLink(sender.Link(api.ShareQuery{KeepSecrets: keep}).URL)
				if err != nil {
					t.Fatal(err)
				}
				texts = append(texts, string(link.Stack.Marshal(false)))
			}
			report := sender.Share(api.ShareQuery{}).Markdown
			report = report[:strings.LastIndex(report, "#v1=")]
			for _, text := range texts {
				for word := range strings.FieldsSeq(c.hidden) {
					if strings.Contains(text, word) || strings.Contains(report, word) {
						t.Errorf("%q leaves in\n%s\n%s", word, text, report)
					}
				}
				for word := range strings.FieldsSeq(c.kept) {
					if !strings.Contains(text, word) {
						t.Errorf("%q is not in %s", word, text)
					}
				}
				read, _ := stack.Parse(text)
				if diff := cmp.Diff(answerOf(t, sender), answerOf(t, Resolve(read))); diff != "" {
					t.Errorf("the reader's answer differs:\n%s", diff)
				}
			}
		})
	}
}

func TestALinkMadeOnDiffCarriesItsBaseline(t *testing.T) {
	version := func(text string) *stack.Stack {
		return stackWith("generic", []string{"config /home/ann/a.yaml"}, nil, "/home/ann/a.yaml", text, "diary.md", "dear")
	}
	now, before := version("port: 2\n"), version("port: 1\npassword: hunter2\n")
	share := Resolve(now).Share(api.ShareQuery{Diff: &api.DiffQuery{Against: before}})
	link, err := stack.ParseLink(share.URL)
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range []string{"ann", "hunter2", "diary"} {
		if text := string(link.Baseline.Marshal(false)); strings.Contains(text, word) {
			t.Errorf("%q leaves in %s", word, text)
		}
	}
	if changes := diff.Between(Resolve(link.Baseline).View, Resolve(link.Stack).View); len(changes) != 2 {
		t.Errorf("the reader sees %d changes, want 2", len(changes))
	}
	if !strings.HasPrefix(share.Command, "confblame diff --stack '#v1=") {
		t.Errorf("the command is %s", share.Command)
	}
	if url := Resolve(now).Link(api.ShareQuery{Diff: &api.DiffQuery{Against: now}}).URL; strings.Contains(url, "baseline=") {
		t.Error("a baseline that equals the stack doubles the link")
	}
}
