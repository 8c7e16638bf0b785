package session

import (
	"maps"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

const (
	// maxUndo is how many actions can be undone.
	maxUndo = 200
	// largeText is the size from which copying a text would be felt between two key presses.
	largeText = 256 << 10
)

type step struct {
	title string
	work  content.Work
	open  string
}

type history struct {
	undo, redo []step
	// shown is the stack that the panes' answers are about.
	shown *stack.Stack
	// typing names the layer whose key presses are being gathered into the last undo step.
	typing string
	// typed stores the editor's text in a stack. It is nil when the stack is up to date.
	typed func(*stack.Stack)
	// compared stands in for the baseline until the next change.
	compared *step
}

// Stack returns the current stack, which must not be changed. It is cheap, and so
// lacks what was typed since the last request; Text and Work have that.
func (s *Session) Stack() *stack.Stack { return s.work.Stack }

// Work returns everything worth keeping. That leaves out the variables that the tool does not read.
func (s *Session) Work() content.Work {
	work := s.current()
	work.Stack = s.keptOf(work)
	return work
}

func (s *Session) current() content.Work {
	s.takeTyped()
	return s.work
}

// draft returns a copy of the work to change and then commit.
func (s *Session) draft() content.Work { return s.current().Clone() }

// Load starts afresh with other work, and forgets what could be undone.
func (s *Session) Load(work content.Work, view View) {
	s.history = history{}
	clear(s.kept)
	s.Dismiss(noticeRefused)
	s.loads++
	s.install(work)
	s.SetView(view)
}

// Loads counts the times that other work took the place of the user's.
func (s *Session) Loads() int { return s.loads }

// Replace puts other work in the place of this, as one action to undo.
func (s *Session) Replace(title string, work content.Work, view View) {
	if s.begin(title) {
		s.loads++
		s.Dismiss(noticeRefused)
		s.markEdit(&work)
		s.install(work)
		s.SetView(view)
	}
}

// CatchUp takes a later state of the open work, as one action to undo. Several in a row are one.
func (s *Session) CatchUp(later content.Work) {
	const title = "Another tab's changes"
	again := s.UndoTitle() == title
	later.Serial, later.Unread = s.work.Serial, s.work.Unread
	if s.advance(title, later); again {
		s.undo = s.undo[:len(s.undo)-1]
	}
	// It comes from storage, so its environments are screened already.
	for name, identity := range later.Layers {
		if _, noted := s.kept[identity.ID]; noted && later.Stack.Files[name] != nil {
			s.kept[identity.ID] = screened{*later.Stack.Files[name], *later.Stack.Files[name]}
		}
	}
}

// Change edits a copy of the stack as one action to undo. The title names the
// action: "Remove site.yaml".
func (s *Session) Change(title string, edit func(*stack.Stack)) {
	s.changeWork(title, func(work *content.Work) {
		edit(work.Stack)
		work.Example = false
	})
}

// Amend is Change for a text field: calls in a row with one title are one action to undo.
func (s *Session) Amend(title string, edit func(*stack.Stack)) {
	before, again := s.revision, s.UndoTitle() == title
	if s.Change(title, edit); again && s.revision != before {
		s.undo = s.undo[:len(s.undo)-1]
	}
}

// changeLayers is Change for adding and removing layers, which Diff does not count as edits.
func (s *Session) changeLayers(title string, edit func(*content.Work)) {
	s.changeWork(title, func(work *content.Work) {
		edit(work)
		work.FollowLayers(s.work.Stack)
		work.Example = false
	})
}

func (s *Session) changeWork(title string, edit func(*content.Work)) {
	draft := s.draft()
	edit(&draft)
	s.commit(title, draft)
}

func (s *Session) commit(title string, draft content.Work) {
	if draft.Stack.Equal(s.work.Stack) {
		s.work.Chosen = draft.Chosen
	} else {
		s.advance(title, draft)
	}
}

// advance makes a draft the work, as one action to undo.
func (s *Session) advance(title string, draft content.Work) {
	if s.begin(title) {
		s.markEdit(&draft)
		s.install(draft)
	}
}

// begin records the present as an undo step, and reports whether a change may follow.
func (s *Session) begin(title string) bool {
	if s.host.ReadOnly {
		return false
	}
	s.undo = append(s.undo[max(0, len(s.undo)+1-maxUndo):], s.present(title))
	s.redo, s.typing = nil, ""
	s.DismissToast() // its Undo would now undo something else
	return true
}

func (s *Session) present(title string) step { return step{title, s.current(), s.view.Open} }

func (s *Session) install(work content.Work) {
	work.Serial = s.enter(work.Serial)
	if work.Baseline == nil {
		work.Baseline = work.Stack
	}
	work.FollowOptions()
	layers := work.Layers
	work.Layers = map[string]content.Identity{}
	maps.Copy(work.Layers, layers)
	for name, text := range work.Stack.Files {
		if text != nil {
			work.Identify(name, nil)
		}
	}
	if work.Serial != s.work.Serial {
		s.summary.Layers = nil // another document's layers may have the same names
	}
	s.work, s.typing, s.compared = work, "", nil
	s.StopAwaiting()
	s.Preview(nil)
	s.changed()
	s.notify(OnStack)
}

// Typed says that the editor's text for a layer has changed. It calls text only when
// the engine is free, so a key press costs the same in a file of any size.
func (s *Session) Typed(name string, text func() string) {
	layer, found := s.LayerNamed(name)
	if !found || !s.Editable(layer) {
		return
	}
	if s.typing != name {
		s.begin("Typing in " + layer.Label)
		s.typing, s.compared, s.work.Example = name, nil, false
		defer s.notify(OnStack)
	}
	s.StopAwaiting()
	old, _ := s.textIn(s.work.Stack, layer)
	s.typed = func(next *stack.Stack) {
		now := text()
		storeText(next, layer, now)
		// A whole file pasted into the first blank layer picks the dialect, as a dropped one does.
		if old == "" && len(next.Sources) == 1 && !s.work.Chosen && strings.Contains(now, "\n") {
			undecide(next)
		}
	}
	s.Preview(nil)
	if len(old) > largeText {
		s.pause()
	}
	s.changed()
}

// IsAhead reports whether the editor holds key presses in a layer that the stack still lacks.
func (s *Session) IsAhead(layer api.Layer) bool { return s.typed != nil && s.typing == layer.Name }

func (s *Session) takeTyped() {
	if store := s.typed; store != nil {
		s.typed = nil
		s.work.Stack = s.work.Stack.Clone()
		store(s.work.Stack)
		s.markEdit(&s.work)
		s.work.FollowOptions()
	}
}

// UndoTitle names the action that Undo takes back. It is empty if there is none.
func (s *Session) UndoTitle() string { return lastTitle(s.undo) }

// RedoTitle names the action that Redo repeats. It is empty if there is none.
func (s *Session) RedoTitle() string { return lastTitle(s.redo) }

func lastTitle(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].title
}

// Undo takes back the last action.
func (s *Session) Undo() { s.travel(&s.undo, &s.redo, "Undone: ") }

// Redo repeats the last action that was undone.
func (s *Session) Redo() { s.travel(&s.redo, &s.undo, "Redone: ") }

func (s *Session) travel(from, to *[]step, verb string) {
	if len(*from) == 0 {
		return
	}
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, s.present(last.title))
	s.install(last.work)
	s.Open(last.open)
	s.Say(verb + last.title)
}

// documents says whose work is open, and whether it is being kept.
type documents struct {
	serials, edits int
	unsaved        string
}

// enter returns the serial of work that is about to be installed.
func (s *Session) enter(serial int) int {
	if serial == 0 {
		s.serials++
		serial = s.serials
	}
	if serial != s.work.Serial {
		s.notify(OnLeave)
	}
	return serial
}

// Serial returns the serial of the open work.
func (s *Session) Serial() int { return s.work.Serial }

func (s *Session) markEdit(work *content.Work) {
	s.edits++
	work.Edit = s.edits
}

// Unsaved says why nothing is being saved. It is empty while all is well.
func (s *Session) Unsaved() string { return s.unsaved }

// SetUnsaved sets what Unsaved returns.
func (s *Session) SetUnsaved(reason string) {
	if s.unsaved != reason {
		s.unsaved = reason
		s.notify(OnSaving)
	}
}
