package session

import (
	"regexp"
	"strings"
)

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

func (s *Session) markEdit(work *Work) {
	s.edits++
	work.Edit = s.edits
}

// Same reports whether no edit lies between two states of a document. What the page
// works out by itself, such as colours, is no edit.
func (w Work) Same(other Work) bool {
	if w.Serial == other.Serial && w.Edit == other.Edit {
		return true
	}
	for name, identity := range w.Layers {
		if identity.Refusal != other.Layers[name].Refusal {
			return false
		}
	}
	return w.Stack.Equal(other.Stack)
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

// pastedLink matches a link to any copy of the page, or its fragment alone.
var pastedLink = regexp.MustCompile(`^[^\s#]*(#(?:\S*&)?(?:v\d+|config)=\S+)$`)

// OpenLink reports whether a text is a link to a stack, and if so opens it in this page.
func (s *Session) OpenLink(text string) bool {
	match := pastedLink.FindStringSubmatch(strings.TrimSpace(text))
	if match != nil {
		s.host.Follow(match[1])
	}
	return match != nil
}
