package problems

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// A review shows this many fixes, and this many lines on either side of each edit.
const (
	maxReviewed  = 200
	maxHunkLines = 8
)

// reviewDialog shows the best fix of every problem as one patch, to apply in one step.
type reviewDialog struct {
	app.Compo
	Session *session.Session
	close   func()

	problems []api.Problem
	chosen   []bool
	// beyond counts the fixes that are left for another review.
	beyond int
	note   string
}

func (r *reviewDialog) OnMount(app.Context) {
	r.note = "Working out the fixes…"
	r.Session.Ask(api.Request{FixAll: true}, func(reply api.Reply) {
		r.problems = reply.FixAll[:min(len(reply.FixAll), maxReviewed)]
		r.beyond, r.note = len(reply.FixAll)-len(r.problems), reply.Error
		for _, problem := range r.problems {
			r.chosen = append(r.chosen, problem.Shown.Fixes[0].Safe)
		}
		if len(r.problems) == 0 && r.note == "" {
			r.note = "None of these problems has a fix."
		}
		r.Update()
	})
}

func (r *reviewDialog) Render() app.UI {
	return &ui.Dialog{Title: "Review all fixes", Class: "review", Content: r.renderPatch, Actions: r.renderActions, OnClose: func(app.Context) { r.close() }}
}

func (r *reviewDialog) renderPatch() app.UI {
	if r.note != "" {
		return app.P().Text(r.note)
	}
	items := make([]app.UI, len(r.problems))
	for i, problem := range r.problems {
		fix := problem.Shown.Fixes[0]
		about := problem.Shown.Title
		if !fix.Safe {
			about += ". This is the likeliest reading, so check it."
		}
		layer, _ := r.Session.LayerNamed(fix.File)
		text, _ := r.Session.Text(layer)
		var lines []app.UI
		for _, hunk := range hunks(text, fix.Edits) {
			lines = append(append(lines, renderLines(hunk.before, "del")...), renderLines(hunk.after, "ins")...)
		}
		items[i] = app.Li().Body(
			app.Label().Body(
				app.Input().Type("checkbox").Checked(r.chosen[i]).OnChange(func(ctx app.Context, _ app.Event) {
					r.chosen[i] = ctx.JSSrc().Get("checked").Bool()
				}),
				app.Span().Class("sp").Body(app.B().Body(ui.Prose(fix.Title)), app.Small().Body(ui.Prose(about))),
				app.Span().Class("problem-place").Body(where(r.Session, problem)...),
			),
			app.Pre().Body(lines...),
		)
	}
	return app.Ul().Body(items...)
}

func renderLines(text, tag string) []app.UI {
	var lines []app.UI
	for line := range strings.Lines(text) {
		if len(lines) == maxHunkLines {
			return append(lines, app.Elem(tag).Text("…"))
		}
		lines = append(lines, app.Elem(tag).Text(strings.TrimRight(line, "\r\n")))
	}
	return lines
}

// hunk is whole lines of a file, before and after the edits that touch them.
type hunk struct{ before, after string }

func hunks(text string, edits []api.Edit) []hunk {
	var all []hunk
	for len(edits) > 0 && edits[len(edits)-1].End <= len(text) {
		start := strings.LastIndexByte(text[:edits[0].Start], '\n') + 1
		after, done, end := "", start, start+1
		for ; len(edits) > 0 && (edits[0].Start < end || done == start && after == ""); edits = edits[1:] {
			after, done = after+text[done:edits[0].Start]+edits[0].Text, edits[0].End
			end = done
			if wholeLines := (done == start || text[done-1] == '\n') && (after == "" || strings.HasSuffix(after, "\n")); !wholeLines {
				rest, _, _ := strings.Cut(text[done:], "\n")
				end = min(len(text), done+len(rest)+1)
			}
		}
		all = append(all, hunk{text[start:end], after + text[done:end]})
	}
	return all
}

func (r *reviewDialog) fixes() []api.Fix {
	var fixes []api.Fix
	for i, problem := range r.problems {
		if r.chosen[i] {
			fixes = append(fixes, problem.Shown.Fixes[0])
		}
	}
	return fixes
}

func (r *reviewDialog) title() string {
	if n := len(r.fixes()); n != 1 {
		return "Apply " + ui.Number(n) + " fixes"
	}
	return "Apply 1 fix"
}

func (r *reviewDialog) renderActions() []app.UI {
	more := ""
	if r.beyond > 0 {
		more = ui.Number(r.beyond) + " more follow in the next review."
	}
	return []app.UI{
		app.Em().Class("sp").Text(more),
		app.Button().Class("btn").OnClick(func(app.Context, app.Event) { r.close() }).Text("Cancel"),
		app.Button().Class("btn pri").Disabled(len(r.fixes()) == 0).OnClick(r.onApply).Text(r.title()),
	}
}

func (r *reviewDialog) onApply(app.Context, app.Event) {
	r.Session.ApplyFixes(r.title(), r.fixes())
	r.close()
}
