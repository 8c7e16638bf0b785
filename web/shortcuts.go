package web

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// paneStops says where F6 puts the focus in each pane: on the first match of the first selector that has one.
var paneStops = []struct {
	pane      string
	selectors []string
}{
	{".top", []string{"select"}},
	{"#layers", []string{".card.open .card-name", ".adder button"}},
	{"#start", []string{"button"}},
	{"#editor", []string{".cm-content"}},
	{"#problems", []string{".problem-list"}},
	{"#result", []string{"[role=tree], [role=treegrid]", "[role=tab][aria-selected=true]"}},
}

// modifier is how this platform's users know the key that goes with Z.
func modifier() string {
	if strings.HasPrefix(app.Window().Get("navigator").Get("platform").String(), "Mac") {
		return "⌘"
	}
	return "Ctrl+"
}

func (w *workbench) listenForShortcuts() {
	ui.Listen(ui.Document(), "keydown", func(e app.Event) {
		if action := w.shortcut(e); action != nil && !e.Get("defaultPrevented").Bool() {
			e.PreventDefault()
			w.Session.Later(action)
		}
	})
}

func (w *workbench) shortcut(e app.Event) func() {
	s, key := w.Session, e.Get("key").String()
	command, shift := e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy(), e.Get("shiftKey").Truthy()
	direction := 1
	if shift {
		direction = -1
	}
	inField := func() bool {
		return ui.Document().Get("activeElement").Call("matches", "input, textarea, [contenteditable]").Bool()
	}
	single := func() bool { return !command && !inField() && !storage.ReadPreferences().NoKeyShortcuts }
	switch {
	case key == "F6":
		return func() { focusPane(direction) }
	case key == "F8":
		return func() { w.problems.Step(direction) }
	case key == "." && command:
		return w.applyFirstFix
	case command && (strings.EqualFold(key, "z") && shift || key == "y") && !inField():
		return s.Redo
	case command && strings.EqualFold(key, "z") && !inField():
		return s.Undo
	case key == "/" && single():
		return func() {
			s.ShowScreen(session.ScreenResult)
			s.Drawn(func() { app.Window().GetElementByID("find").Call("focus") })
		}
	case key == "?" && single():
		return w.openShortcuts
	case key == "Escape" && s.View().Screen == session.ScreenLayers && !w.phone:
		return func() { s.ShowScreen(session.ScreenEditor) }
	}
	return nil
}

// applyFirstFix waits for the answer to what was just typed, whose problems it is about.
func (w *workbench) applyFirstFix() {
	w.Session.WhenAnswered(func() {
		if !w.editor.FixAtCaret() {
			w.problems.FixCurrent()
		}
	})
}

func focusPane(direction int) {
	var targets []app.Value
	at := -1
	for _, stop := range paneStops {
		pane := ui.Document().Call("querySelector", stop.pane)
		if !pane.Truthy() || pane.Call("getClientRects").Length() == 0 {
			continue
		}
		for _, selector := range stop.selectors {
			if target := pane.Call("querySelector", selector); target.Truthy() {
				if pane.Call("matches", ":focus-within").Bool() {
					at = len(targets)
				}
				targets = append(targets, target)
				break
			}
		}
	}
	targets[(max(at, -direction)+direction+len(targets))%len(targets)].Call("focus")
}

func shortcutsDialog(closed func()) app.UI {
	rows := [][2]string{
		{"/", "Find a key"},
		{"?", "This list"},
		{"F6 · Shift+F6", "Next, previous pane"},
		{"F8 · Shift+F8", "Next, previous problem"},
		{modifier() + ".", "Apply its first fix"},
		{"↑ · ↓ · ← · →", "Move, fold and unfold in the result"},
		{"Enter", "Why this value"},
		{"Esc", "Close a card or a menu"},
		{"Alt+↑ · Alt+↓", "Move a layer"},
		{"F2 · Delete", "Rename, remove a layer"},
		{modifier() + "Z · " + modifier() + "Shift+Z", "Undo, redo: in the editor its layer's edits, elsewhere any action"},
		{"Ctrl+Space", "Complete a key"},
		{modifier() + "F", "Search and replace in the editor"},
		{"Esc · Tab", "One after the other: leave the editor, where Tab indents"},
	}
	content := func() app.UI {
		var lines []app.UI
		for _, row := range rows {
			var keys []app.UI
			for key := range strings.SplitSeq(row[0], " · ") {
				keys = append(keys, app.Kbd().Text(key))
			}
			lines = append(lines, app.Dt().Body(keys...), app.Dd().Text(row[1]))
		}
		return app.Div().Body(app.Dl().Body(lines...), app.Label().Class("option tick").Body(
			app.Input().Type("checkbox").Checked(!storage.ReadPreferences().NoKeyShortcuts).OnChange(func(ctx app.Context, _ app.Event) {
				storage.ChangePreferences(func(p *storage.Preferences) { p.NoKeyShortcuts = !ctx.JSSrc().Get("checked").Bool() })
			}),
			ui.Prose("Use the single keys `/` and `?`"),
		))
	}
	return &ui.Dialog{Title: "Keyboard shortcuts", Class: "shortcuts", Content: content, OnClose: func(app.Context) { closed() }}
}
