package session

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// The tabs of the result, as links name them.
const (
	TabMerged = "merged"
	TabBlame  = "blame"
	TabDiff   = "diff"
	TabScript = "script"
)

// The panes, of which a phone shows one at a time.
const (
	ScreenLayers   = "layers"
	ScreenEditor   = "editor"
	ScreenResult   = "result"
	ScreenProblems = "problems"
)

// View is what the user is looking at. Undo leaves it alone, but for Open.
type View struct {
	// BaselineVersion is the release that Diff starts by comparing with, if a link says so.
	BaselineVersion string `json:"-"`
	// Open names the layer in the editor.
	Open string
	// Renaming names the layer whose name is being edited.
	Renaming string
	// Key is the selected key, and Why says that its card is open. A link or an example
	// may give it in any form that api.Request.Why takes.
	Key string
	Why bool
	Tab string
	// Find is the text of the Find box.
	Find   string
	Screen string
}

// View returns what the user is looking at.
func (s *Session) View() View { return s.view }

// SetView changes several parts of the view at once.
func (s *Session) SetView(view View) {
	if view.Tab != TabBlame && view.Tab != TabDiff && view.Tab != TabScript {
		view.Tab = TabMerged
	}
	if view.Screen == "" {
		view.Screen = ScreenResult
	}
	old := s.view
	s.view = view
	var topics Topic
	for topic, differs := range map[Topic]bool{
		OnOpen:   old.Open != view.Open || old.Renaming != view.Renaming,
		OnKey:    old.Key != view.Key || old.Why != view.Why,
		OnTab:    old.Tab != view.Tab,
		OnFind:   old.Find != view.Find,
		OnScreen: old.Screen != view.Screen,
	} {
		if differs {
			topics |= topic
		}
	}
	if topics != 0 {
		s.notify(topics)
	}
}

func (s *Session) changeView(edit func(*View)) {
	view := s.view
	edit(&view)
	s.SetView(view)
}

// Open puts the named layer in the editor.
func (s *Session) Open(name string) { s.changeView(func(v *View) { v.Open = name }) }

// Select makes a key the selected one in all panes, with its why card open or closed.
func (s *Session) Select(key string, why bool) {
	s.changeView(func(v *View) { v.Key, v.Why = key, why })
}

// ShowTab brings up a tab of the result.
func (s *Session) ShowTab(tab string) {
	s.changeView(func(v *View) { v.Tab, v.Screen = tab, ScreenResult })
}

// SetFind sets the text of the Find box.
func (s *Session) SetFind(text string) { s.changeView(func(v *View) { v.Find = text }) }

// ShowScreen brings up a pane, on a screen too small for all of them.
func (s *Session) ShowScreen(screen string) { s.changeView(func(v *View) { v.Screen = screen }) }

// Jump opens a place in the editor, with the caret on it.
func (s *Session) Jump(place api.Place) {
	// A layer that was just added is not in the summary yet.
	if _, found := s.LayerNamed(place.File); !found && s.answered == s.revision {
		return
	}
	s.jump = &place
	s.notify(OnJump) // before the view changes, so that the way back can be recorded
	s.changeView(func(v *View) { v.Open, v.Screen = place.File, ScreenEditor })
}

// Jumped returns the place of the last Jump, a new pointer for each; nil before the first.
func (s *Session) Jumped() *api.Place { return s.jump }

// StartRenaming brings up a layer's card with its name ready to edit. An empty name ends that.
func (s *Session) StartRenaming(name string) {
	s.changeView(func(v *View) {
		if v.Renaming = name; name != "" {
			v.Screen = ScreenLayers
		}
	})
}

// Preview shows in the editor what a fix would do. Nil ends that.
func (s *Session) Preview(fix *api.Fix) {
	if s.preview != fix {
		s.preview = fix
		s.notify(OnPreview)
	}
}

// Previewed returns the fix that is being previewed, or nil.
func (s *Session) Previewed() *api.Fix { return s.preview }

// Baseline returns what Diff compares with unless the user picks another, and its title.
func (s *Session) Baseline() (*stack.Stack, string) {
	if s.compared != nil {
		return s.compared.work.Stack, s.compared.title
	}
	return s.work.Baseline, "As loaded"
}

// Comparisons counts the times that Diff was given something new to show: other work, or one action.
func (s *Session) Comparisons() int { return s.loads + s.comparisons }

func (s *Session) compareWith(title string, work content.Work) {
	s.comparisons++
	s.view.BaselineVersion = ""
	s.compared = &step{title: title, work: work}
	s.changed()
	s.notify(OnStack)
	s.ShowTab(TabDiff)
}
