package session

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/web/ui"
)

// Action is a button in a toast or a notice.
type Action struct {
	Title string
	Do    func()
}

// Toast is a passing message on what just happened. `Backquotes` mark code.
type Toast struct {
	Text    string
	Actions []Action
}

// Notice is a bar that stays until it is dismissed. `Backquotes` mark code.
type Notice struct {
	// ID names its subject: a notice replaces an earlier one on the same subject.
	ID      string
	Error   bool
	Text    string
	Actions []Action
	// Lasting leaves out the button that closes it.
	Lasting bool
}

// The subjects of the session's own notices.
const (
	noticeEngine  = "engine"
	noticeRefused = "refused"
)

type messages struct {
	toast        *Toast
	notices      []Notice
	announcement string
}

// ShowToast replaces the toast. Screen readers hear it too.
func (s *Session) ShowToast(toast Toast) {
	s.toast = &toast
	s.Announce(toast.Text)
	s.notify(OnMessage)
}

// Say shows a toast that has no button.
func (s *Session) Say(text string) { s.ShowToast(Toast{Text: text}) }

// Toast returns the toast that is showing, or nil.
func (s *Session) Toast() *Toast { return s.toast }

// DismissToast takes the toast away.
func (s *Session) DismissToast() {
	if s.toast != nil {
		s.toast = nil
		s.notify(OnMessage)
	}
}

// Notify shows a notice.
func (s *Session) Notify(notice Notice) {
	s.Dismiss(notice.ID)
	s.notices = append(s.notices, notice)
	s.notify(OnMessage)
}

// Dismiss takes away the notice on a subject, if there is one.
func (s *Session) Dismiss(id string) {
	if index := slices.IndexFunc(s.notices, func(n Notice) bool { return n.ID == id }); index >= 0 {
		s.notices = slices.Delete(s.notices, index, index+1)
		s.notify(OnMessage)
	}
}

// Notices returns the notices, oldest first.
func (s *Session) Notices() []Notice { return s.notices }

// Announce says something to screen readers only.
func (s *Session) Announce(text string) {
	if s.announcement != text {
		s.announcement = text
		s.notify(OnMessage)
	}
}

// Announcement returns what was last announced.
func (s *Session) Announcement() string { return s.announcement }

func (s *Session) toastWithUndo(text string) {
	s.ShowToast(Toast{text, []Action{{"Undo", s.Undo}}})
}

// maxRefusals is how many refused files a notice names.
const maxRefusals = 5

func (s *Session) refuse(reasons []string) {
	if more := len(reasons) - maxRefusals; more > 0 {
		reasons = append(reasons[:maxRefusals], ui.Count(more, "more file")+" cannot be used either.")
	}
	if len(reasons) > 0 {
		s.Notify(Notice{ID: noticeRefused, Error: true, Text: strings.Join(reasons, " ")})
	}
}

// refuseAll says why none of an arrival was added.
func (s *Session) refuseAll(reason string) { s.refuse([]string{"Nothing was added: " + reason + "."}) }
