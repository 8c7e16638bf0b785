package result

import (
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/ui"
)

// likelyOtherVersion returns the release that Diff compares with until the user picks one, or "" if there is no other.
func likelyOtherVersion(dialect api.Dialect) string {
	if len(dialect.Versions) < 2 {
		return ""
	}
	switch own := slices.Index(dialect.Versions, dialect.Version); own {
	case 0:
		return dialect.Versions[1]
	case -1: // newer than any that is known
		return dialect.Versions[len(dialect.Versions)-2]
	default:
		return dialect.Versions[own-1]
	}
}

// baselineVersions chooses the release of a baseline that is one.
func (p *Pane) baselineVersions(chosen baseline) app.UI {
	if chosen.version == "" {
		return nil
	}
	var options []app.UI
	for _, version := range slices.Backward(p.Session.Dialect().Versions) {
		options = append(options, app.Option().Value(version).Selected(version == chosen.version).Text(version))
	}
	return app.Select().Class("pill").Aria("label", "Release of the baseline").DataSet("testid", "baseline-version").Body(options...).
		OnChange(func(ctx app.Context, _ app.Event) {
			p.choices.baseline = p.choices.baselineIn(p.Session)
			p.choices.baseline.version = ctx.JSSrc().Get("value").String()
			p.refilter()
		})
}

func (c *whyCard) otherVersions() app.UI {
	if len(c.Why.OtherVersions) == 0 {
		return nil
	}
	parts := []app.UI{app.H4().Text("Other releases")}
	for _, sentence := range c.Why.OtherVersions {
		parts = append(parts, app.P().Body(ui.Prose(sentence)))
	}
	return app.Div().Class("releases").DataSet("testid", "other-versions").Body(parts...)
}
