package session

import (
	"maps"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

const (
	// maxUndo is how many actions can be undone.
	maxUndo = 200
	// largeText is the size from which copying a text would be felt between two key presses.
	largeText = 256 << 10
)

// Work is what undo restores and storage keeps. Its stacks are never changed in place.
type Work struct {
	// Serial tells this page's documents apart. It lasts through edits and undo; work
	// that has none is another document, and gets one when it is opened.
	Serial int `json:"-"`

	Stack *stack.Stack `json:"stack"`
	// Baseline is the stack as it was loaded. Nil in a Load means Stack.
	Baseline *stack.Stack `json:"baseline"`
	// Colours maps a layer's name to its colour.
	Colours map[string]int `json:"colours,omitempty"`
	// Example says that the layers are an untouched example, which the first files replace.
	Example bool `json:"-"`
	// Chosen says that the dialect is the user's choice, and is never switched for them.
	Chosen bool `json:"chosen,omitempty"`
}

type step struct {
	title string
	work  Work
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

// Work returns everything worth keeping.
func (s *Session) Work() Work {
	s.takeTyped()
	work := s.work
	work.Colours = maps.Clone(work.Colours)
	return work
}

// IsExample reports whether the layers are an untouched example.
func (s *Session) IsExample() bool { return s.work.Example }

// Baseline returns what Diff compares with unless the user picks another, and its title.
func (s *Session) Baseline() (*stack.Stack, string) {
	if s.compared != nil {
		return s.compared.work.Stack, s.compared.title
	}
	return s.work.Baseline, "As loaded"
}

// Load starts afresh with other work, and forgets what could be undone.
func (s *Session) Load(work Work, view View) {
	s.history = history{}
	s.Dismiss(noticeRefused)
	s.loads++
	s.install(work)
	s.SetView(view)
}

// Loads counts the times that other work took the place of the user's.
func (s *Session) Loads() int { return s.loads }

// Replace puts other work in the place of this, as one action to undo.
func (s *Session) Replace(title string, work Work, view View) {
	if s.begin(title) {
		s.loads++
		s.Dismiss(noticeRefused)
		s.install(work)
		s.SetView(view)
	}
}

// Change edits a copy of the stack as one action to undo. The title names the
// action: "Remove site.yaml".
func (s *Session) Change(title string, edit func(*stack.Stack)) {
	s.changeWork(title, func(work *Work) {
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

func (s *Session) changeWork(title string, edit func(*Work)) {
	work := s.Work()
	work.Stack = work.Stack.Clone()
	edit(&work)
	if work.Stack.Equal(s.work.Stack) {
		s.work.Chosen = work.Chosen
	} else if s.begin(title) {
		s.install(work)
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

func (s *Session) present(title string) step { return step{title, s.Work(), s.view.Open} }

func (s *Session) install(work Work) {
	work.Serial = s.enter(work.Serial)
	if work.Baseline == nil {
		work.Baseline = work.Stack
	}
	if work.Colours == nil {
		s.summary.Layers = nil // so that the next summary counts as new, and is given colours
	}
	s.work, s.typing, s.compared = work, "", nil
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
	old, _ := s.textIn(s.work.Stack, layer)
	s.typed = func(next *stack.Stack) {
		now := text()
		storeText(next, layer, now)
		// A whole file pasted into the first blank layer picks the dialect, as a dropped one does.
		if old == "" && len(next.Sources) == 1 && !s.work.Chosen && strings.Contains(now, "\n") {
			next.Dialect = ""
		}
	}
	s.Preview(nil)
	if len(old) > largeText {
		s.pause()
	}
	s.changed()
}

func (s *Session) takeTyped() {
	if store := s.typed; store != nil {
		s.typed = nil
		s.work.Stack = s.work.Stack.Clone()
		store(s.work.Stack)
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
