// Package editor is the pane in which a layer is edited, with each line's fate beside it.
// The TypeScript in this folder connects it to CodeMirror.
package editor

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// spareLines are marked beyond those in view, so that a short scroll needs no request.
const spareLines = 30

// Pane shows the open layer, or for a moment the one that a previewed fix would change.
type Pane struct {
	app.Compo
	Session *session.Session

	code  *codeMirror
	layer api.Layer
	marks api.Marks
	// lines are the lines to mark, and caret is the line of the caret.
	lines api.MarksQuery
	caret int
	// described is what screen readers are told of that line.
	described string
	// following says that the caret's key is to be selected when its mark arrives.
	following bool
	jumped    *api.Place
	loads     int
	minimized *minimized
}

// OnMount starts CodeMirror.
func (p *Pane) OnMount(app.Context) {
	s := p.Session
	later := func(handle func(args []app.Value)) func([]app.Value) {
		return func(args []app.Value) { s.Later(func() { handle(args) }) }
	}
	p.code = newCodeMirror(p.JSValue().Call("querySelector", ".code"), map[string]func([]app.Value){
		"typed":    later(func(args []app.Value) { p.onTyped(args[0].Int()) }),
		"pasted":   later(func(args []app.Value) { p.onPasted(args[0].String()) }),
		"moved":    later(func(args []app.Value) { p.onMoved(args[0].Int()) }),
		"scrolled": later(func(args []app.Value) { p.onScrolled(args[0].Int(), args[1].Int()) }),
		"followed": later(func(args []app.Value) { p.onFollowed(args[0].Int()) }),
		"complete": later(func(args []app.Value) { p.complete(args[0].Int(), args[1].Int(), args[2]) }),
	})
	s.On(p, session.OnStack|session.OnOpen, func() { p.minimized = nil })
	s.On(p, session.OnStack|session.OnSummary|session.OnOpen|session.OnPreview|session.OnJump, func() { s.Later(p.sync) })
	s.On(p, session.OnKey, func() {
		p.drawMargin()
		p.Update()
	})
	// A key press belongs to the open layer, not to one that is only being previewed.
	ui.Listen(p.JSValue(), "keydown", func(app.Event) {
		if s.Previewed() != nil {
			s.Later(func() { s.Preview(nil) })
		}
	})
	ui.Listen(p.JSValue(), "click", func(app.Event) { s.Later(p.stopAwaiting) })
	s.Attach(p)
	p.sync()
}

// sync makes CodeMirror show what the session holds.
func (p *Pane) sync() {
	s := p.Session
	layer, found := s.OpenLayer()
	fix := s.Previewed()
	if p.minimized != nil {
		fix = &p.minimized.fix
	}
	if fix != nil && len(fix.Edits) > 0 {
		layer, found = s.LayerNamed(fix.File)
	}
	if !found && s.State() != session.Ready && s.View().Open != "" {
		return // it was only just added
	}
	text := p.textOf(layer)
	if p.loads != s.Loads() {
		p.loads = s.Loads()
		p.code.forget()
	}
	p.layer = layer
	if p.code.show(s.ID(layer), text, p.setup()) {
		p.caret, p.following = 0, false
		p.onScrolled(1, spareLines)
		s.Refresh(p)
	}
	p.code.showPreview(fix)
	// A place in the defaults has to wait for their text.
	if jump := s.Jumped(); jump != p.jumped && jump.File == layer.Name && (text != "" || layer.Origin != api.FromDefaults) {
		p.jumped, p.caret = jump, jump.Line
		s.Drawn(func() {
			p.code.reveal(*jump)
			p.code.focus()
		})
	}
	p.Update()
}

// textOf returns the text to show for a layer. That is the one which CodeMirror last had, where it needs no change.
func (p *Pane) textOf(layer api.Layer) string {
	s := p.Session
	isShown := s.ID(layer) == p.code.id
	if isShown && s.IsAhead(layer) {
		return p.code.text // asking the session would copy the whole text within the key press
	}
	text, known := s.Text(layer)
	if !known && p.marks.File == layer.Name && p.marks.Text != nil {
		text = *p.marks.Text
	}
	if isShown && session.SameText(layer, text, p.code.text) {
		return p.code.text
	}
	return text
}

func (p *Pane) setup() setup {
	how := setup{Label: "Text of " + p.layer.Label, Language: p.layer.Language, ReadOnly: !p.Session.Editable(p.layer)}
	how.Screens = !how.ReadOnly && (session.HoldsVariables(p.layer) || p.Session.AwaitsPaste(p.layer))
	switch {
	case how.ReadOnly:
	case session.HoldsVariables(p.layer):
		how.Placeholder = "Paste the output of env"
	case p.layer.Language == "settings":
		how.Placeholder = "section:key:value, one setting a line"
	default:
		how.Placeholder = "Type or paste YAML"
	}
	return how
}

// Query implements session.Pane.
func (p *Pane) Query(request *api.Request) {
	if _, stillThere := p.Session.LayerNamed(p.layer.Name); stillThere {
		query := p.lines
		query.File = p.layer.Name
		request.Marks = &query
	}
}

// Receive implements session.Pane.
func (p *Pane) Receive(_ *api.Request, reply *api.Reply) {
	p.marks = api.Marks{}
	if reply.Marks != nil && reply.Marks.File == p.layer.Name {
		p.marks = *reply.Marks
	}
	if p.marks.Text != nil && p.layer.Origin == api.FromDefaults {
		p.sync()
	}
	if p.following {
		p.following = false
		p.selectCaretKey(false)
	}
	p.drawMargin()
}

func (p *Pane) drawMargin() {
	if p.marks.File == p.layer.Name || p.marks.File == "" {
		p.code.showMargin(marginOf(p.Session, p.marks))
		p.describeCaret()
	}
}

func (p *Pane) describeCaret() {
	if fate := describe(p.Session, p.marks, p.caret); fate != p.described {
		p.described = fate
		app.Window().GetElementByID("editor-fate").Set("textContent", fate)
	}
}

func (p *Pane) onTyped(line int) {
	p.caret, p.following = line, true
	if p.minimized != nil {
		p.minimized = nil
		p.Update()
	}
	p.Session.Typed(p.layer.Name, p.code.read)
}

// onPasted takes a whole file as a layer, and of many variables those that the tool reads.
func (p *Pane) onPasted(text string) {
	s, id := p.Session, p.code.id
	switch {
	case s.AwaitsPaste(p.layer):
		s.PasteInto(p.layer, text)
	case !session.HoldsVariables(p.layer) || strings.Contains(strings.TrimSpace(text), "\n"):
		s.Screen(p.layer, text, func(kept string) {
			if p.code.id == id {
				p.code.insert(kept)
			}
		})
	default:
		p.code.insert(text)
	}
}

func (p *Pane) stopAwaiting() {
	if p.Session.AwaitsPaste(p.layer) {
		p.Session.StopAwaiting()
		p.sync()
	}
}

func (p *Pane) onMoved(line int) {
	p.stopAwaiting()
	p.caret = line
	p.following = p.Session.State() != session.Ready
	if !p.following {
		p.selectCaretKey(p.Session.View().Why)
		p.describeCaret()
	}
}

func (p *Pane) selectCaretKey(why bool) {
	if mark, found := markAt(p.marks, p.caret); found && mark.Key != "" && mark.Key != p.Session.View().Key {
		p.Session.Select(mark.Key, why)
	}
}

func (p *Pane) onScrolled(from, to int) {
	if from < p.lines.FromLine || to > p.lines.ToLine {
		p.lines = api.MarksQuery{FromLine: max(1, from-spareLines), ToLine: to + spareLines}
		p.Session.Refresh(p)
	}
}

func (p *Pane) onFollowed(line int) {
	if mark, found := markAt(p.marks, line); found && mark.Other != nil {
		p.Session.Select(mark.Key, p.Session.View().Why)
		p.Session.Jump(*mark.Other)
	}
}

func (p *Pane) complete(line, column int, answer app.Value) {
	query := api.CompleteQuery{File: p.layer.Name, Line: line, Column: column}
	p.Session.Ask(api.Request{Complete: &query}, func(reply api.Reply) { answer.Invoke(asJSON(reply.Completions)) })
}

// FixAtCaret applies the first fix of the problem at the caret, and reports whether there was one.
func (p *Pane) FixAtCaret() bool {
	for _, problem := range p.marks.Problems {
		if problem.Line == p.caret && problem.Shown != nil && len(problem.Shown.Fixes) > 0 {
			p.Session.ApplyFix(problem.Shown.Fixes[0])
			return true
		}
	}
	return false
}

// Render implements app.Composer. CodeMirror's element must keep its place among its siblings.
func (p *Pane) Render() app.UI {
	return app.Section().ID("editor").Class("pane editor", ui.ColourClass(p.Session.Colour(p.layer))).Aria("label", "Editor").Body(
		p.renderHead(),
		app.Div().Body(p.renderBar()),
		app.Div().Class("code").DataSet("testid", "editor").Body(p.stillText()...),
		app.Div().ID("editor-fate").Class("sr"),
	)
}
