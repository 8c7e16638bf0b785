package result

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
)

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
