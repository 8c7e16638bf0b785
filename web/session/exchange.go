package session

import (
	"reflect"
	"slices"
	"time"

	"github.com/confblame/confblame/core/api"
)

const typingPause = 200 * time.Millisecond

// State is how far what is shown has caught up with what was typed.
type State string

// The values of the root's data-state.
const (
	Loading State = "loading"
	Busy    State = "busy"
	Ready   State = "ready"
)

// Pane is a component that shows answers of the engine. All panes share one round
// trip, so no two may fill the same field of a request.
type Pane interface {
	Component
	// Query adds the pane's questions to the next request.
	Query(*api.Request)
	// Receive gets the answers, always for the current stack, after Summary has been
	// updated. The pane calls Update itself if it has something new to draw.
	Receive(asked *api.Request, reply *api.Reply)
}

type attached struct {
	Pane
	due bool
}

type question struct {
	request api.Request
	answer  func(api.Reply)
}

type exchange struct {
	panes     []*attached
	questions []question
	turns     []func()
	// revision counts the changes to the stack; answered is the one that is shown.
	revision, answered int
	// rested is the last revision at which the user paused.
	rested              int
	holds, pauses       int
	scheduled, inFlight bool
	state               State
}

// Attach asks the pane's questions now and after every change to the stack, for as
// long as it is mounted.
func (s *Session) Attach(p Pane) {
	s.panes = append(s.panes, &attached{p, true})
	s.schedule()
}

// Refresh asks the pane's questions again, as after a scroll.
func (s *Session) Refresh(p Pane) {
	for _, pane := range s.panes {
		if pane.Pane == p {
			pane.due = true
		}
	}
	s.schedule()
}

// Rest says that the stack has not changed for a while. Until it does, answers
// have the notes on other releases, which take too long for a key press.
func (s *Session) Rest() {
	if !s.IsAnswered() || len(s.Dialect().Versions) < 2 {
		return
	}
	if s.rested = s.revision; s.view.Why || s.summary.Errors+s.summary.Warnings > 0 {
		for _, pane := range s.panes {
			s.Refresh(pane.Pane)
		}
	}
}

// Ask sends one request of its own. Where that names no stack, the answer is about
// the stack as it is when answer is called.
func (s *Session) Ask(request api.Request, answer func(api.Reply)) {
	s.questions = append(s.questions, question{request, answer})
	s.schedule()
}

// IsAnswered reports whether the summary and the panes have caught up with the stack.
func (s *Session) IsAnswered() bool { return s.answered == s.revision }

// WhenAnswered runs then once the summary and the panes have caught up with the stack.
func (s *Session) WhenAnswered(then func()) { s.Ask(api.Request{}, func(api.Reply) { then() }) }

// InTurn runs an action once all that came before it is done, the reading of files included.
func (s *Session) InTurn(action func()) {
	s.turns = append(s.turns, action)
	s.schedule()
}

// Hold keeps the session busy during other work, such as reading files.
func (s *Session) Hold() (release func()) {
	s.holds++
	s.schedule()
	return func() {
		s.holds--
		s.schedule()
	}
}

// State returns Ready only when every pane has its answer for the current text.
func (s *Session) State() State {
	if s.answered == 0 {
		return Loading
	}
	return s.state
}

func (s *Session) setState(state State) {
	if s.state != state {
		s.state = state
		s.notify(OnState)
	}
}

func (s *Session) changed() {
	s.revision++
	s.schedule()
}

// pause holds back the next request until typing has stopped for a moment.
func (s *Session) pause() {
	s.pauses++
	time.AfterFunc(typingPause, func() {
		s.host.Later(func() {
			s.pauses--
			s.schedule()
		})
	})
}

func (s *Session) schedule() {
	s.setState(Busy)
	if !s.scheduled && !s.inFlight {
		s.scheduled = true
		s.host.Later(s.sendNext)
	}
}

func (s *Session) sendNext() {
	s.scheduled = false
	s.panes = slices.DeleteFunc(s.panes, func(p *attached) bool { return !p.Mounted() })
	switch {
	case s.revision == 0, s.pauses > 0:
	case !s.IsAnswered() || slices.ContainsFunc(s.panes, func(p *attached) bool { return p.due }):
		s.askPanes()
	case len(s.questions) > 0:
		s.askQuestion()
	case s.holds > 0:
	case len(s.turns) > 0:
		action := s.turns[0]
		s.turns = s.turns[1:]
		action()
		s.schedule()
	default:
		s.setState(Ready)
	}
}

func (s *Session) askPanes() {
	s.takeTyped()
	request := api.Request{Stack: s.work.Stack, Summary: !s.IsAnswered(), OtherVersions: s.rested == s.revision}
	var asking []*attached
	for _, pane := range s.panes {
		if pane.due || request.Summary {
			pane.due = false
			pane.Query(&request)
			asking = append(asking, pane)
		}
	}
	s.send(request, func(reply api.Reply, stale bool) {
		if stale {
			return
		}
		s.answered = s.revision
		s.shown = request.Stack
		if request.Summary {
			s.receiveSummary(reply)
		}
		for _, pane := range asking {
			if pane.Mounted() {
				pane.Receive(&request, &reply)
			}
		}
	})
}

func (s *Session) receiveSummary(reply api.Reply) {
	if reply.Summary == nil {
		s.fail(reply.Error, s.changed)
		return
	}
	s.Dismiss(noticeEngine)
	differs := !reflect.DeepEqual(s.summary, *reply.Summary)
	s.summary = *reply.Summary
	differs = s.identifyLayers() || differs
	if s.noteKept(); differs {
		s.notify(OnSummary)
	}
	if _, found := s.OpenLayer(); !found {
		s.Open(s.topLayer())
	}
	s.readWanted()
	s.settleDialect()
}

func (s *Session) askQuestion() {
	next := s.questions[0]
	request := next.request
	if request.Stack == nil {
		request.Stack = s.work.Stack
	}
	s.send(request, func(reply api.Reply, stale bool) {
		if !stale || next.request.Stack != nil {
			s.questions = s.questions[1:]
			next.answer(reply)
		}
	})
}

func (s *Session) send(request api.Request, receive func(reply api.Reply, stale bool)) {
	revision := s.revision
	s.inFlight = true
	s.host.Ask(request, func(reply api.Reply) {
		s.host.Later(func() {
			receive(reply, revision != s.revision)
			s.inFlight = false
			// Later rather than now, so that panes which this answer mounts can attach first.
			s.schedule()
		})
	})
}

// Failed reports whether the engine gave no answer to the last request.
func (s *Session) Failed() bool {
	return slices.ContainsFunc(s.notices, func(n Notice) bool { return n.ID == noticeEngine })
}

func (s *Session) fail(reason string, retry func()) {
	s.Notify(Notice{ID: noticeEngine, Error: true, Lasting: true, Text: "No result: " + reason, Actions: []Action{{"Retry", retry}}})
}

// Comparison returns what Diff is asking about, or nil if it is not up.
func (s *Session) Comparison() *api.DiffQuery {
	var request api.Request
	for _, pane := range s.panes {
		if pane.Mounted() {
			pane.Query(&request)
		}
	}
	return request.Diff
}

// AskAside asks about a stack other than the open one. Unlike Ask, it works before any is loaded.
func (s *Session) AskAside(request api.Request, answer func(api.Reply)) {
	s.host.Ask(request, func(reply api.Reply) { s.host.Later(func() { answer(reply) }) })
}
