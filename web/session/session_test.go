package session

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestKeyPressesWhileBusyMakeOneRequest(t *testing.T) {
	p, shown := newPage(t, "a.yaml", "0"), &pane{}
	p.Attach(shown)
	p.settle()
	p.requests = nil

	copies := 0
	for i := 1; i <= 5; i++ {
		p.Typed("a.yaml", func() string { copies++; return fmt.Sprint(i) })
		p.run()
	}
	equal(t, "requests in flight", len(p.waiting), 1)
	p.answer()
	equal(t, "state after a stale answer", p.State(), Busy)
	p.answer()
	equal(t, "state", p.State(), Ready)
	equal(t, "texts answered about", shown.seen, []string{"0", "5"})
	equal(t, "copies of the text", copies, 2)
	equal(t, "question of the pane", p.requests[1].Why, "a")
}

func TestLargeTextIsNotCopiedUntilTypingPauses(t *testing.T) {
	p := newPage(t, "a.yaml", strings.Repeat("#", largeText+1))
	p.typeIn("a.yaml", "a: 1")
	p.run()
	equal(t, "requests before the pause", len(p.requests), 0)
	p.settle()
	equal(t, "text sent", *p.requests[0].Stack.Files["a.yaml"], "a: 1")
}

func TestQuestionIsAskedAgainAfterAChange(t *testing.T) {
	p := newPage(t, "a.yaml", "old")
	var answers []string
	p.Ask(api.Request{Minimize: "a.yaml"}, func(api.Reply) { answers = append(answers, *p.requests[len(p.requests)-1].Stack.Files["a.yaml"]) })
	p.run()
	p.typeIn("a.yaml", "new")
	p.settle()
	equal(t, "answers", answers, []string{"new"})
}

func TestEveryActionCanBeUndoneAndRedone(t *testing.T) {
	for name, act := range map[string]func(p *page){
		"type":   func(p *page) { p.typeIn("a.yaml", "x"); p.typeIn("a.yaml", "xy") },
		"toggle": func(p *page) { p.Toggle(p.layer("a.yaml")) },
		"shift":  func(p *page) { p.Shift(p.layer("a.yaml"), 1) },
		"move":   func(p *page) { p.Move(p.layer("b.yaml"), Gap{Layer: p.layer("a.yaml")}) },
		"rename": func(p *page) { p.Rename(p.layer("a.yaml"), "c.yaml") },
		"remove": func(p *page) { p.Remove(p.layer("a.yaml")) },
		"add":    func(p *page) { p.AddFiles(files("c.yaml", "c: 1"), Target{}) },
		"empty":  func(p *page) { p.StartEmpty() },
		"allow":  func(p *page) { p.ApplyFix(api.Fix{Allow: "a"}) },
		"amend": func(p *page) {
			p.Amend("Allow", func(next *stack.Stack) { next.Allow = []string{"a"} })
			p.Amend("Allow", func(next *stack.Stack) { next.Allow = []string{"ab"} })
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPage(t, "a.yaml", "a: 1", "b.yaml", "b: 1")
			before := p.Work().Stack.Clone()
			act(p)
			p.settle()
			after := p.Work().Stack.Clone()
			equal(t, "unchanged", after.Equal(before), false)
			p.Undo()
			equal(t, "undone", p.Work().Stack, before)
			p.Redo()
			equal(t, "redone", p.Work().Stack, after)
		})
	}
}

func TestColourStaysWithItsLayer(t *testing.T) {
	p := newPage(t, "a.yaml", "", "b.yaml", "")
	p.Shift(p.layer("a.yaml"), 1)
	p.settle()
	p.Rename(p.layer("a.yaml"), "z.yaml")
	equal(t, "layers", p.names(), []string{"b.yaml", "z.yaml"})
	equal(t, "colours", []int{p.Colour(p.layer("b.yaml")), p.Colour(p.layer("z.yaml"))}, []int{2, 1})
}

func TestTwoMovesBeforeTheAnswerMoveOneLayer(t *testing.T) {
	p := newPage(t, "a.yaml", "", "b.yaml", "", "c.yaml", "")
	layer := p.layer("a.yaml")
	p.Shift(layer, 1)
	p.Shift(layer, 1)
	equal(t, "layers", p.names(), []string{"b.yaml", "c.yaml", "a.yaml"})
	equal(t, "announcement", p.Announcement(), "a.yaml moved to position 3 of 3")
}

func TestRenameNeverOverwrites(t *testing.T) {
	p := newPage(t, "a.yaml", "a", "b.yaml", "b")
	p.Rename(p.layer("a.yaml"), "b.yaml")
	equal(t, "layers", p.names(), []string{"a.yaml", "b.yaml"})
	equal(t, "text", p.text("b.yaml"), "b")
}

func TestFixIsRefusedOnceItsTextHasChanged(t *testing.T) {
	fix := api.Fix{File: "a.yaml", Edits: []api.Edit{{Start: 0, End: 3, Text: "key"}}}
	p := newPage(t, "a.yaml", "kye: 1\r\n")
	p.typeIn("a.yaml", "#\r\nkye: 1\r\n")
	p.ApplyFix(fix)
	equal(t, "after a stale fix", p.text("a.yaml"), "#\r\nkye: 1\r\n")
	p.Undo()
	p.settle()
	p.ApplyFix(fix)
	equal(t, "after the fix", p.text("a.yaml"), "key: 1\r\n")
}

func TestTypingInATemplateMakesACopy(t *testing.T) {
	p := newPage(t)
	p.AddTemplate(p.Catalog().Templates[0])
	p.settle()
	p.typeIn("starter", "a: 2\n")
	p.AddBlank(stack.Config, "more.yaml")
	p.settle()
	equal(t, "origin", p.layer("starter").Origin, api.FromFile)
	baseline, _ := p.Baseline()
	equal(t, "the copy in the baseline", baseline.Files["starter"], nil)
	p.Restore(p.layer("starter"))
	equal(t, "restored", p.text("starter"), "a: 1\n")
}

func TestReadOnlyIgnoresChanges(t *testing.T) {
	p := newPage(t, "a.yaml", "a")
	p.host.ReadOnly = true
	p.typeIn("a.yaml", "b")
	p.Remove(p.layer("a.yaml"))
	equal(t, "layers", p.names(), []string{"a.yaml"})
	equal(t, "text", p.text("a.yaml"), "a")
}
