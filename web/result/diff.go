package result

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// groups are the parts of a diff in the engine's order.
var groups = [...]struct{ name, title string }{
	{api.GroupStops, "Lines that stop working"},
	{api.GroupStarts, "Lines that start working"},
	{api.GroupChanged, "Changed"},
	{api.GroupAdded, "Added"},
	{api.GroupRemoved, "Removed"},
	{api.GroupMoved, "Same value from a new source"},
	{api.GroupMasked, "Edited but masked"},
	{api.GroupDefault, "Changed defaults"},
}

func groupTitle(name string) string {
	for _, group := range groups {
		if group.name == name {
			return group.title
		}
	}
	return name
}

// The entries of line.over in a diff.
const (
	oldSide = iota
	winnerSide
)

// diffList puts a heading before each group. The window that was asked for counts changes
// only, which is off by fewer rows than are drawn to spare.
func diffList(s *session.Session, query *api.DiffQuery, diff *api.Diff) list {
	l := list{tab: session.TabDiff, total: diff.Total, from: diff.From, find: query.Find}
	side := func(side *api.Side) sourced {
		if side == nil {
			return sourced{}
		}
		value := sourceOf(s, side.Place, side.Value)
		value.gone = side.Gone
		return value
	}
	start := 0
	for _, group := range groups {
		count := diff.Counts[group.name]
		if count == 0 {
			continue
		}
		l.total++
		if start < diff.From {
			l.from++
		} else if start < diff.From+len(diff.Changes) {
			l.lines = append(l.lines, &line{tab: l.tab, group: group.name, name: group.title, more: count})
		}
		for _, change := range diff.Changes {
			if change.Group == group.name {
				l.lines = append(l.lines, &line{
					tab: l.tab, group: group.name, name: group.title, key: change.Key, dotted: change.Dotted, sourced: side(change.New),
					over: [maxOver]sourced{oldSide: side(change.Old), winnerSide: side(change.Winner)}, reason: change.Reason,
				})
			}
		}
		start += count
	}
	return l
}

func (r *row) change(element app.HTMLDiv) app.UI {
	l := r.Line
	if l.more > 0 {
		return element.Class("heading").Body(cell("").Body(app.Text(l.name), app.Small().Text(ui.Number(l.more))))
	}
	old, winner := l.over[oldSide], l.over[winnerSide]
	spoken := l.name + ": " + l.dotted + ", was " + old.spokenSide() + ", now " + l.spokenSide()
	before, now := old.side("cell-old", oldSide), l.side("cell-new", actSource)
	if l.reason != "" {
		spoken = l.name + ": " + l.dotted + ", " + l.reason
		before, now = old.failing("cell-old", oldSide, l.reason), l.failing("cell-new", actSource, l.reason)
	}
	var masked app.UI
	if winner.known() && l.group == api.GroupRemoved {
		spoken += ", deleted by " + winner.spokenSide()
		masked = app.Span().Class("masked").Body(app.Text("deleted by"), app.Code().Text(winner.Value), app.Text("from"), winner.link(winnerSide))
	} else if winner.known() {
		spoken += ", masked by " + winner.spokenSide()
		masked = app.Span().Class("masked").Body(
			app.Text("stays"), app.Code().Text(winner.Value), app.Text("from"), winner.link(winnerSide),
		)
	}
	return element.Aria("label", spoken).DataSet("testid", "diff-row").DataSet("path", l.dotted).DataSet("group", l.group).Body(
		cell("cell-key").Title(l.dotted).Body(dottedKey(l.dotted, ""), masked),
		before, now,
	)
}

func (s sourced) side(class string, act any) app.UI {
	if !s.known() {
		return cell(class).Body(app.Em().Text("not set"))
	}
	return cell(class).Body(app.Code().Title(s.Value).Text(s.Value), s.link(act))
}

func (s sourced) failing(class string, act any, reason string) app.UI {
	if !s.known() {
		return cell(class).Body(app.Em().Text("works"))
	}
	return cell(class).Body(app.Span().Class("reason").Title(ui.Plain(reason)).Body(ui.Prose(reason)), s.link(act))
}

func (s sourced) spokenSide() string {
	if !s.known() {
		return "not set"
	}
	return s.Value + " " + s.spokenSource()
}

// changes draws what Diff's row has no room for: the lines that differ, and the baseline's
// text where the editor no longer has it.
func (c *whyCard) changes() app.UI {
	var parts []app.UI
	for _, change := range c.Changes {
		if len(change.Lines) > 0 {
			parts = append(parts, app.H4().Text(groupTitle(change.Group)), comparison(change.Lines))
		}
		if change.Earlier != nil {
			old := sourceOf(c.Session, change.Old.Place, "")
			parts = append(parts, app.H4().Text(old.Label+" before"), excerpt(change.Earlier, old.Line))
		}
	}
	if parts == nil {
		return nil
	}
	return app.Div().Body(append(parts, app.H4().Class("now").Text("Now"))...)
}

func comparison(lines []api.DiffLine) app.UI {
	drawn := make([]app.UI, len(lines))
	for i, line := range lines {
		switch line.Sign {
		case api.SignRemoved:
			drawn[i] = app.Del().Text(line.Text)
		case api.SignAdded:
			drawn[i] = app.Ins().Text(line.Text)
		case api.SignGap:
			drawn[i] = app.Em().Text(line.Text)
		default:
			drawn[i] = app.Span().Text(line.Text)
		}
	}
	return app.Code().Class("lines").DataSet("testid", "comparison").Body(drawn...)
}

func excerpt(text *api.Excerpt, here int) app.UI {
	drawn := make([]app.UI, len(text.Lines))
	for i, line := range text.Lines {
		number := text.FirstLine + i
		if drawn[i] = app.Span().DataSet("line", strconv.Itoa(number)).Text(line); number == here {
			drawn[i] = app.Mark().DataSet("line", strconv.Itoa(number)).Text(line)
		}
	}
	return app.Code().Class("lines numbered").DataSet("testid", "earlier").Body(drawn...)
}
