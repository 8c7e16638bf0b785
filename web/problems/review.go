package problems

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// maxHunkLines is how many lines are shown on either side of each edit.
const maxHunkLines = 8

// reviewDialog shows the best fix of every problem as one patch, to apply in one step.
type reviewDialog struct {
	app.Compo
	Session *session.Session
	close   func()

	review api.Review
	note   string
	// doubted holds the ID of each fix that the engine did not tick by itself.
	doubted map[string]bool
	// pending counts the questions that have no answer yet. Until then the patch is not what is ticked.
	pending int
}

func (r *reviewDialog) OnMount(app.Context) {
	r.note = "Working out the fixes…"
	r.ask(api.ReviewQuery{})
}

func (r *reviewDialog) ask(query api.ReviewQuery) {
	r.pending++
	r.Session.Ask(api.Request{Review: &query}, func(reply api.Reply) {
		if r.pending--; r.pending > 0 {
			return
		}
		r.review, r.note = *cmp.Or(reply.Review, &api.Review{}), reply.Error
		if len(r.review.Fixes) == 0 && r.note == "" {
			r.note = "None of these problems has a fix."
		}
		if !query.Choose {
			r.doubted = map[string]bool{}
			for _, fix := range r.review.Fixes {
				r.doubted[fix.ID] = !fix.Ticked
			}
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
	items := make([]app.UI, len(r.review.Fixes))
	for i, reviewed := range r.review.Fixes {
		problem, fix := reviewed.Problem, reviewed.Problem.Shown.Fixes[0]
		about := problem.Shown.Title
		if !fix.Safe {
			about += ". This is the likeliest reading, so check it."
		} else if r.doubted[reviewed.ID] {
			about += ". This may add an error or change another value, so check it."
		}
		var lines []app.UI
		for _, hunk := range reviewed.Hunks {
			lines = append(append(lines, renderLines(hunk.Before, "del")...), renderLines(hunk.After, "ins")...)
		}
		onTick := func(ctx app.Context, _ app.Event) { r.tick(r.review.Fixes[i].ID, ctx.JSSrc().Get("checked").Bool()) }
		items[i] = app.Li().Body(
			app.Label().Body(
				app.Input().Type("checkbox").Checked(reviewed.Ticked).OnChange(onTick),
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

// chosen returns the ID of each fix that is ticked.
func (r *reviewDialog) chosen() []string {
	var ids []string
	for _, fix := range r.review.Fixes {
		if fix.Ticked {
			ids = append(ids, fix.ID)
		}
	}
	return ids
}

// tick asks for the review anew, since a fix may change or uncover others.
func (r *reviewDialog) tick(id string, ticked bool) {
	for i, fix := range r.review.Fixes {
		if fix.ID == id {
			r.review.Fixes[i].Ticked = ticked
		}
	}
	r.ask(api.ReviewQuery{Choose: true, Chosen: r.chosen()})
}

func (r *reviewDialog) title() string {
	if n := len(r.chosen()); n != 1 {
		return "Apply " + ui.Number(n) + " fixes"
	}
	return "Apply 1 fix"
}

func (r *reviewDialog) renderActions() []app.UI {
	more := ""
	if r.review.More > 0 {
		more = ui.Number(r.review.More) + " more follow in the next review."
	}
	return []app.UI{
		app.Em().Class("sp").Text(more),
		app.Button().Class("btn").OnClick(func(app.Context, app.Event) { r.close() }).Text("Cancel"),
		app.Button().Class("btn pri").Disabled(r.pending > 0 || len(r.review.Patch) == 0).OnClick(r.onApply).Text(r.title()),
	}
}

func (r *reviewDialog) onApply(app.Context, app.Event) {
	r.Session.ApplyFixes(r.title(), r.review.Patch)
	r.close()
}
