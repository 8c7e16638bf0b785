package storage

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/confblame/confblame/web/session"
)

// withWork returns a tab whose saved work is one file.
func withWork(t *testing.T) (*world, *page) {
	w := newWorld(t)
	p := w.openTab()
	p.drop("mine.yaml", "a: 1")
	return w, p
}

func TestAnotherStackIsAnotherDocument(t *testing.T) {
	for name, leave := range map[string]func(*page){
		"start empty": func(p *page) { p.StartEmpty(); p.rest(); p.drop("b.yaml", "b: 1") },
		"example":     func(p *page) { p.OpenExample(p.Catalog().Examples[0]); p.rest(); p.drop("b.yaml", "b: 1") },
		"saved stack": func(p *page) {
			p.Paste(`{"dialect":"generic","sources":[{"kind":"config","value":"b.yaml"}],"files":{"b.yaml":"b: 1"}}`)
			p.rest()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, p := withWork(t)
			p.press("a: 2")
			leave(p)
			p.reload().expectShown("b: 1")
			w.expectStored("a: 2", "b: 1")
		})
	}
}

func TestUndoReturnsToTheSameDocument(t *testing.T) {
	w, p := withWork(t)
	p.StartEmpty()
	p.rest()
	p.Undo()
	p.rest()
	p.edit("a: 2")
	w.expectStored("a: 2")
}

func TestAnEmptyStartLastsButIsNoDocument(t *testing.T) {
	w, p := withWork(t)
	p.StartEmpty()
	if p.rest(); !p.reload().IsEmpty() {
		t.Error("a reload brought layers back")
	}
	w.expectStored("a: 1")
}

func TestNothingIsEvicted(t *testing.T) {
	w, p := withWork(t)
	want := []string{"a: 1"}
	for i := range 40 {
		p.visit(fmt.Sprint("link: ", i))
		want = append(want, fmt.Sprint("edited: ", i))
		p.edit(want[i+1])
	}
	w.expectStored(want...)
	w.openTab().expectShown("a: 1")
}

func TestTabsForkOnlyWhenBothEdit(t *testing.T) {
	for _, deaf := range []bool{false, true} {
		w, first := withWork(t)
		w.deaf = deaf
		second := w.openTab()
		second.edit("a: 2")
		second.edit("a: 3")
		first.ShowTab(session.TabBlame)
		first.rest()
		w.expectStored("a: 3")

		first.edit("a: 4")
		second.edit("a: 5")
		w.expectStored("a: 4", "a: 5")
		first.reload().expectShown("a: 4")
		second.reload().expectShown("a: 5")
		if !slices.ContainsFunc(w.tabs[0].list(), func(r Record) bool { return r.Name == "mine.yaml (copy)" }) {
			t.Error("the fork is not named as a copy")
		}
	}
}

func TestAnIdleTabCatchesUp(t *testing.T) {
	w, first := withWork(t)
	second := w.openTab()
	for _, text := range []string{"a: 2", "a: 3"} {
		second.edit(text)
		first.keeper.CatchUp()
		first.rest()
		first.expectShown(text)
	}
	first.Undo()
	first.rest()
	w.expectStored("a: 1")

	// A key press while the record is being read is kept, and so is the other tab's text.
	second.keeper.CatchUp()
	second.press("a: 4")
	second.rest()
	second.expectShown("a: 4")
	w.expectStored("a: 1", "a: 4")
}

func TestCatchingUpWritesNothing(t *testing.T) {
	w := newWorld(t)
	first := w.openTab()
	first.Paste("DASK_A=1\n")
	first.rest()
	second := w.openTab()
	second.edit("DASK_A=2\n")
	before := maps.Clone(w.entries)
	first.keeper.CatchUp()
	first.rest()
	first.expectShown("DASK_A=2\n")
	if !maps.Equal(w.entries, before) {
		t.Errorf("the store went from %q to %q", before, w.entries)
	}
}

func TestCatchingUpKeepsAVariableThatIsNotScreenedYet(t *testing.T) {
	w := newWorld(t)
	first := w.openTab()
	first.Paste("DASK_A=1\n")
	first.rest()
	w.openTab().edit("DASK_A=2\n")
	first.keeper.CatchUp()
	first.press("DASK_A=3\n")
	first.rest()
	first.expectShown("DASK_A=3\n")
	w.expectStored("DASK_A=2\n", "DASK_A=3\n")
}

func TestAReloadKeepsTheLastKeyPressAndTheView(t *testing.T) {
	w, p := withWork(t)
	p.press("a: 2")
	p = p.reload()
	p.ShowTab(session.TabBlame)
	if p = p.reload(); p.View().Tab != session.TabBlame {
		t.Errorf("the tab is %q", p.View().Tab)
	}
	w.expectStored("a: 2")

	p.press("a: 3")
	p.keeper.Save() // the page ends before it hears how this went
	p.press("a: 4")
	p.reload().expectShown("a: 4")
}

func TestAnEditedLinkIsACopy(t *testing.T) {
	w, p := withWork(t)
	p.visit("b: 1")
	w.expectStored("a: 1")
	p.edit("b: 2")
	p.visit("")
	p.expectShown("a: 1")
	p.visit("b: 1")
	p = p.reload()
	p.expectShown("b: 2")
	if _, edited := p.keeper.Link(); !edited {
		t.Error("the copy is not marked")
	}
	p.keeper.LeaveDraft()
	p.visit("b: 1")
	p.reload().expectShown("b: 1")
	w.expectStored("a: 1", "b: 2")
}

func TestRenamingIsNoEdit(t *testing.T) {
	w, p := withWork(t)
	other := w.openTab()
	other.keeper.Rename(other.list()[0].ID, "Cluster", func() {})
	p.edit("a: 2")
	if got := p.list(); len(got) != 1 || got[0].Title() != "Cluster" || got[0].Dialect != "generic" || !slices.Equal(got[0].Files(), []string{"mine.yaml"}) {
		t.Errorf("listed are %+v", got)
	}
}

func TestDeletingTakesOneDocument(t *testing.T) {
	for _, deaf := range []bool{false, true} {
		w, p := withWork(t)
		w.deaf = deaf
		p.StartEmpty()
		p.drop("b.yaml", "b: 1\n", "c.yaml", "c: 1\n")
		other := w.openTab()
		p.keeper.Delete(p.keeper.current.ID, func() {})
		p.rest()
		other.rest()
		if w.expectStored("a: 1"); !p.IsExample() {
			t.Error("the deleted stack is still on the page")
		}
		other.Open("c.yaml")
		other.edit("c: 2\n")
		w.expectStored("a: 1", "b: 1\nc: 2\n")
	}
}

func TestForgettingReachesEveryTab(t *testing.T) {
	w, p := withWork(t)
	other := w.openTab()
	p.keeper.Forget()
	other.press("a: 2")
	other.keeper.Save() // before it has heard
	p.rest()
	other.ShowTab(session.TabBlame)
	other.rest()
	if len(w.entries) > 0 || p.notes+other.notes != "" || !p.IsExample() || !other.IsExample() {
		t.Errorf("left are %q and the notes %q", slices.Collect(maps.Keys(w.entries)), p.notes+other.notes)
	}
}

func TestWorkThatIsNotSavedStaysInItsTab(t *testing.T) {
	for reason, stop := range map[string]func(*world, *page, bool){
		"Do not remember is on": func(_ *world, p *page, on bool) { p.keeper.SetForgetful(on) },
		errFull.Error():         func(w *world, _ *page, on bool) { w.refusal = map[bool]error{true: errFull}[on] },
	} {
		t.Run(reason, func(t *testing.T) {
			w, p := withWork(t)
			stop(w, p, true)
			p.rest()
			before := maps.Clone(w.entries)
			p.edit("a: 2")
			p.visit("b: 1")
			p.edit("b: 2")
			p.visit("")
			p.expectShown("a: 2")
			if p.Unsaved() != reason || !p.keeper.AtRisk() || !maps.Equal(before, w.entries) {
				t.Errorf("the rail says %q, at risk is %v, stored is %q", p.Unsaved(), p.keeper.AtRisk(), w.entries)
			}
			stop(w, p, false)
			p.rest()
			if w.expectStored("a: 2", "b: 2"); p.Unsaved() != "" || p.keeper.AtRisk() {
				t.Errorf("the rail still says %q", p.Unsaved())
			}
		})
	}
}

func TestDoNotRememberReachesEveryTab(t *testing.T) {
	w, p := withWork(t)
	other := w.openTab()
	p.keeper.SetForgetful(true)
	p.rest()
	other.expectShown("a: 1")
	if len(w.entries) > 0 || p.notes+other.notes != "" || other.Unsaved() == "" || !other.keeper.AtRisk() {
		t.Errorf("stored is %q, the notes are %q, the rail says %q", w.entries, p.notes+other.notes, other.Unsaved())
	}
}

func TestForgettingOutrunsAnotherTabsFirstWrite(t *testing.T) {
	w := newWorld(t)
	p, other := w.openTab(), w.openTab()
	other.Paste("b: 1")
	w.settle()
	p.keeper.Forget()
	other.keeper.Save() // before it has heard
	other.rest()
	w.expectStored()
}
