package storage

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
)

// TestRandomWalk has a user act at random in several tabs. No typed text may be lost, no layer
// may get another's text, and Diff may show no change that no action made.
func TestRandomWalk(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &walk{world: newWorld(t), random: rand.New(rand.NewPCG(seed, 0)), touched: map[string]bool{}, seen: map[*page][]layers{}}
			w.deaf = seed%2 == 1
			w.page = w.openTab()
			for range 80 {
				w.step()
			}
		})
	}
}

// walk is the user. Each text that they make has a key of its own, which marks its layer,
// and a key that all have.
type walk struct {
	*world
	random *rand.Rand
	page   *page
	count  int
	// touched holds the marks of the layers that were typed in, moved or switched.
	touched map[string]bool
	// seen holds what each tab has shown, which is all that undo may bring back.
	seen map[*page][]layers
}

// layers holds texts by the identity of their layer.
type layers map[string]string

func (w *walk) text(mark string) string {
	w.count++
	return fmt.Sprintf("%s: %d\nshared: %d\n", mark, w.count, w.count)
}

func (w *walk) newText() string { return w.text(fmt.Sprint("layer", w.count)) }

func markOf(text string) string {
	mark, _, _ := strings.Cut(text, ":")
	return mark
}

// name picks from so few that names collide, and come back after a removal.
func (w *walk) name() string {
	return []string{"a.yaml", "b.yaml", "c.yaml", "pasted.yaml", "pasted-2.yaml"}[w.random.IntN(5)]
}

func (w *walk) id(layer api.Layer) string { return fmt.Sprint(w.page.ID(layer)) }

func (w *walk) shown() layers {
	shown := layers{}
	for _, layer := range w.page.Summary().Layers {
		if text, known := w.page.Text(layer); known && !w.page.IsExample() {
			shown[w.id(layer)] = text
		}
	}
	return shown
}

func (w *walk) expect(want layers) {
	w.Helper()
	if w.page.rest(); !maps.Equal(w.shown(), want) {
		w.Fatalf("the layers are %q, want %q", w.shown(), want)
	}
}

func (w *walk) step() {
	edits := []func(){w.drop, w.paste, w.rename, w.move, w.toggle, w.remove, w.typeIn, w.typeIn, w.undo, w.undo}
	moves := []func(){w.followLink, w.backToOwn, w.startEmpty, w.reload, w.otherTab, w.catchUp}
	w.seen[w.page] = append(w.seen[w.page], w.shown())
	stored, document, was := w.stored(), w.page.keeper.current, w.page.Work()
	if pick := w.random.IntN(2*len(edits) + len(moves)); pick < len(moves) {
		moves[pick]()
		w.expectOthersUntouched(stored, "")
	} else {
		edits[(pick-len(moves))/2]()
		// A document may be overwritten only by a tab that was showing just what it held.
		own := ""
		if old, found := stored[document.ID]; found && old.Work.Same(was) {
			own = document.ID
		}
		w.expectOthersUntouched(stored, own)
		if now := w.page.Work(); now.Serial == was.Serial && !now.Same(was) {
			w.expectSaved()
		}
	}
	w.expectNoInventedChange()
}

func (w *walk) expectOthersUntouched(before map[string]Record, own string) {
	now := w.stored()
	for id, old := range before {
		if record, found := now[id]; !found || id != own && !record.Work.Same(old.Work) {
			w.Fatalf("the document with %q was lost or overwritten", textOf(old.Work.Stack))
		}
	}
}

func (w *walk) expectSaved() {
	record, found := w.stored()[w.page.keeper.current.ID]
	link, _ := w.page.keeper.Link()
	isWork := found || !w.page.IsEmpty() && !w.page.IsExample() && textOf(w.page.Stack()) != link
	if isWork && !record.Work.Stack.Equal(w.page.Stack()) {
		w.Fatalf("the edit to %q was not saved", w.shown())
	}
}

func (w *walk) expectNoInventedChange() {
	allowed := map[string]bool{}
	for _, text := range w.shown() {
		if mark := markOf(text); w.touched[mark] {
			allowed[mark], allowed["shared"] = true, true
		}
	}
	baseline, _ := w.page.Baseline()
	var diff *api.Diff
	w.page.Ask(api.Request{Diff: &api.DiffQuery{Against: baseline, Window: api.Window{Count: 100}}}, func(reply api.Reply) { diff = reply.Diff })
	w.settle()
	for _, change := range diff.Changes {
		if !allowed[change.Dotted] {
			w.Fatalf("Diff says %s %s, from %+v to %+v", change.Dotted, change.Group, change.Old, change.New)
		}
	}
}

// withLayer acts on one of the user's layers, if there is any. act changes want to what must then be shown.
func (w *walk) withLayer(verb string, act func(layer api.Layer, want layers)) {
	want := w.shown()
	own := slices.DeleteFunc(slices.Clone(w.page.Summary().Layers), func(layer api.Layer) bool { return want[w.id(layer)] == "" })
	if len(own) > 0 {
		layer := own[w.random.IntN(len(own))]
		w.Log(verb, layer.Name)
		act(layer, want)
		w.expect(want)
	}
}

func (w *walk) touch(layer api.Layer) (mark string) {
	mark = markOf(w.shown()[w.id(layer)])
	w.touched[mark] = true
	return mark
}

func (w *walk) add(verb string, act func(text string)) {
	want, text := w.shown(), w.newText()
	w.Log(verb, markOf(text))
	act(text)
	w.page.rest()
	added, _ := w.page.OpenLayer()
	if _, taken := want[w.id(added)]; taken {
		w.Fatalf("%s has the identity of another layer", added.Name)
	}
	want[w.id(added)] = text
	w.expect(want)
}

func (w *walk) drop()  { w.add("drop", func(text string) { w.page.drop(w.name(), text) }) }
func (w *walk) paste() { w.add("paste", w.page.Paste) }

func (w *walk) rename() {
	w.withLayer("rename", func(layer api.Layer, _ layers) { w.page.Rename(layer, w.name()) })
}

func (w *walk) move() {
	w.withLayer("move", func(layer api.Layer, _ layers) {
		// Of two layers that change places, either can be called the one that moved.
		for _, other := range w.page.Summary().Layers {
			if max(other.Source-layer.Source, layer.Source-other.Source) <= 1 {
				w.touch(other)
			}
		}
		w.page.Shift(layer, 2*w.random.IntN(2)-1)
	})
}

func (w *walk) toggle() {
	w.withLayer("switch", func(layer api.Layer, _ layers) {
		w.touch(layer)
		w.page.Toggle(layer)
	})
}

func (w *walk) remove() {
	w.withLayer("remove", func(layer api.Layer, want layers) {
		delete(want, w.id(layer))
		w.page.Remove(layer)
	})
}

func (w *walk) typeIn() {
	w.withLayer("type in", func(layer api.Layer, want layers) {
		want[w.id(layer)] = w.text(w.touch(layer))
		w.page.Open(layer.Name)
		w.page.press(want[w.id(layer)])
	})
}

// undo also checks that redo gives back all that it took.
func (w *walk) undo() {
	if w.page.UndoTitle() == "" {
		return
	}
	w.Log("undo", w.page.UndoTitle())
	before := w.shown()
	w.page.Undo()
	w.page.rest()
	undone := w.shown()
	if !slices.ContainsFunc(w.seen[w.page], func(old layers) bool { return maps.Equal(old, undone) }) {
		w.Fatalf("undo gave %q, which the tab never showed", undone)
	}
	w.page.Redo()
	w.expect(before)
	w.page.Undo()
	w.expect(undone)
}

func (w *walk) followLink() {
	link := fmt.Sprintf("link%d: 0\nshared: 0\n", w.random.IntN(2))
	w.Log("open", markOf(link))
	w.page.visit(link)
}

func (w *walk) backToOwn() {
	w.Log("back to my layers")
	w.page.visit("")
}

func (w *walk) startEmpty() {
	w.Log("start empty")
	w.page.StartEmpty()
	w.expect(layers{})
}

func (w *walk) reload() {
	w.Log("reload")
	want, work := w.shown(), w.page.Work()
	record, found := w.stored()[w.page.keeper.current.ID]
	switch w.page = w.page.reload(); {
	case !found:
	case record.Work.Same(work):
		w.expect(want)
	default: // another tab has edited it since
		w.page.expectShown(textOf(record.Work.Stack))
	}
}

// otherTab goes to an open tab, a new one or a duplicate of this one.
func (w *walk) otherTab() {
	pick := w.random.IntN(3)
	w.Log("tab", pick)
	if pick < len(w.tabs) {
		w.page = w.tabs[pick]
	} else {
		w.page = w.start([]string{"", w.page.notes}[w.random.IntN(2)], "")
	}
}

func (w *walk) catchUp() {
	w.Log("catch up")
	w.page.keeper.CatchUp()
	w.page.rest()
	if record, found := w.stored()[w.page.keeper.current.ID]; found && !w.deaf {
		w.page.expectShown(textOf(record.Work.Stack))
	}
}
