// Package session holds the state that the page's components share, and keeps it
// in step with the engine. It is plain Go, to be called on the UI goroutine only.
package session

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// Host is what a session needs from the page around it.
type Host struct {
	// Ask sends a request to the engine. The answer may come on any goroutine.
	Ask func(api.Request, func(api.Reply))
	// Later runs a function on the UI goroutine, after whatever is running now.
	Later func(func())
	// Drawn runs a function on the UI goroutine once what has changed so far is drawn.
	Drawn func(func())
	// ReadOnly ignores every change but Load, as an embed does.
	ReadOnly bool
	// Follow opens a link, given from its "#" on.
	Follow func(fragment string)
}

// Session is the one store of a page.
type Session struct {
	host     Host
	watchers []watcher

	work content.Work
	// loads and comparisons are counted for Loads and Comparisons.
	loads, comparisons int
	documents
	history
	exchange
	messages

	catalog api.Catalog
	summary api.Summary
	view    View
	jump    *api.Place
	preview *api.Fix
	allKeys bool

	awaited awaited
	// reading says that files of Work.Unread are being read.
	reading bool
	// kept holds, by ID, what may be stored of each environment.
	kept map[string]screened
}

// New returns a session that is loading until its first Load has been answered.
func New(host Host) *Session {
	s := &Session{host: host, kept: map[string]screened{}, work: content.Work{Stack: &stack.Stack{}}, view: View{Tab: TabMerged, Screen: ScreenResult}}
	s.work.Baseline = s.work.Stack
	return s
}

// Start fetches the catalog, and then calls ready, which is to Load something.
func (s *Session) Start(ready func()) {
	s.host.Ask(api.Request{Catalog: true}, func(reply api.Reply) {
		s.host.Later(func() {
			if reply.Catalog == nil {
				s.fail(reply.Error, func() { s.Start(ready) })
				return
			}
			s.catalog = *reply.Catalog
			ready()
		})
	})
}

// Later runs a function on the UI goroutine and then draws. It may be called from anywhere.
func (s *Session) Later(run func()) { s.host.Later(run) }

// Drawn runs a function once what has changed so far is in the document, as a move of the focus needs.
func (s *Session) Drawn(run func()) { s.host.Drawn(run) }

// ReadOnly reports whether changes are ignored.
func (s *Session) ReadOnly() bool { return s.host.ReadOnly }

// Topic is a set of things that can change.
type Topic uint

// The topics that a component can watch.
const (
	// OnStack fires when the stack changes, other than by typing.
	OnStack Topic = 1 << iota
	// OnSummary fires when the summary differs from the last one.
	OnSummary
	// OnState fires when State changes, which is twice for each key press.
	OnState
	OnOpen
	// OnKey covers View.Key and View.Why.
	OnKey
	OnTab
	OnFind
	OnScreen
	OnJump
	OnPreview
	// OnMessage covers toasts, notices and announcements.
	OnMessage
	// OnLeave fires while the work is still there that another document is about to replace.
	OnLeave
	// OnSaving fires when Unsaved changes.
	OnSaving
)

// Component is the part of app.Compo that a session uses.
type Component interface {
	Mounted() bool
	Update()
}

type watcher struct {
	owner   Component
	topics  Topic
	changed func()
}

// Watch redraws a component on each of the topics, for as long as it is mounted.
func (s *Session) Watch(c Component, topics Topic) { s.On(c, topics, c.Update) }

// On calls changed at once on each of the topics, for as long as owner is mounted.
func (s *Session) On(owner Component, topics Topic, changed func()) {
	s.watchers = append(s.watchers, watcher{owner, topics, changed})
}

func (s *Session) notify(topics Topic) {
	// A fresh slice, since a watcher may notify in its turn.
	s.watchers = slices.DeleteFunc(slices.Clone(s.watchers), func(w watcher) bool { return !w.owner.Mounted() })
	for _, w := range s.watchers {
		if w.topics&topics != 0 {
			w.changed()
		}
	}
}
