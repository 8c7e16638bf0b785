package result

import (
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/ui"
)

// whyCard shows a key's whole history.
type whyCard struct {
	app.Compo
	Pane    *Pane
	Session *session.Session
	Why     *api.Why
	// Changes are what Diff says of the key.
	Changes []api.ChangeDetail
	// Badges is here so that the card is redrawn when a layer's number or colour changes.
	Badges []badge

	edit valueEdit
}

// Render implements app.Composer.
func (c *whyCard) Render() app.UI {
	why := c.Why
	var about app.UI
	if why.About != "" {
		about = app.P().Class("about").Body(ui.Prose(why.About))
	}
	return app.Div().Class("why-frame", ui.ColourClass(c.colour())).Body(
		app.Section().Class("why").DataSet("testid", "why").Aria("label", "Why "+why.Dotted+" has this value").Body(
			app.Div().Class("why-head").Body(
				app.H3().Body(dottedKey(why.Dotted, "")),
				ui.Menu(ui.Trigger{Text: "Copy as", Label: "Copy as", Icon: ui.IconCopy, Chevron: true}, c.copies),
				app.Button().Type("button").Class("ghost").Aria("label", "Link").Title("Copy a link that opens this history").OnClick(c.onLink).
					Body(ui.Icon(ui.IconLink), app.Span().Text("Link")),
				app.Button().Type("button").Class("ghost").Aria("label", "Close").OnClick(c.onClose).Body(ui.Icon(ui.IconClose)),
			),
			c.changes(),
			app.P().Body(ui.Prose(why.Rule)),
			c.definitions("", why.Definitions),
			c.definitions("Items", why.Items),
			c.references(),
			c.readers(),
			c.definitions(capitalized(contextNoun(c.Session))+"s that differ", why.Variations),
			c.otherVersions(),
			c.rest(),
			about,
			c.actions(),
			c.valueForm(),
		),
	)
}

// winner returns the layer whose definition is in effect, or a zero one.
func (c *whyCard) winner() api.Layer {
	if all := c.Why.Definitions; len(all) > 0 && !lost(all[0]) {
		return c.Session.Layer(all[0].Layer)
	}
	return api.Layer{}
}

func (c *whyCard) colour() int { return c.Session.Colour(c.winner()) }

func lost(definition api.Definition) bool {
	return definition.Fate == api.FateOverridden || definition.Fate == api.FateIgnored
}

func (c *whyCard) definitions(title string, definitions []api.Definition) app.UI {
	lines := make([]app.UI, len(definitions))
	for i, definition := range definitions {
		lines[i] = c.definition(definition)
	}
	return part(title, lines)
}

func part(title string, lines []app.UI) app.UI {
	if len(lines) == 0 {
		return nil
	}
	var heading app.UI
	if title != "" {
		heading = app.H4().Text(title)
	}
	return app.Div().Body(heading, app.Ol().Body(lines...))
}

func (c *whyCard) definition(d api.Definition) app.UI {
	text, said := d.Value, app.Code().Class("said").Title(d.Type)
	if d.Text != "" {
		text = d.Text
		said.Class("whole")
	}
	item, value, fate := app.Li().DataSet("fate", d.Fate), app.Text(text), app.Span().Class("verdict")
	switch {
	case d.Context != "":
		fate.Body(app.Button().Type("button").Class("jump").Title("Show this "+contextNoun(c.Session)).Disabled(c.Session.ReadOnly()).Text(d.Context).
			OnClick(func(app.Context, app.Event) { c.Session.ChooseContext(d.Context) }, d.Context))
	case lost(d):
		value = app.S().Text(text)
		fate.Body(ui.Prose(d.Label))
	case d.Fate == api.FateInEffect, d.Fate == api.FateSame:
		item.Class("won")
		fate.Body(ui.Icon(ui.IconCheck), ui.Prose(d.Label))
	default:
		fate.Body(ui.Prose(d.Label))
	}
	var written app.UI
	if d.Written != "" {
		written = app.Small().Title(d.Written).Body(app.Text("written as"), dottedKey(d.Written, ""))
	}
	return item.Body(c.source(d.Place), said.Body(value), fate, written)
}

func (c *whyCard) source(place api.Place) app.UI {
	from := sourceOf(c.Session, place, "")
	if _, found := c.Session.LayerNamed(place.File); !found {
		return app.Span().Class("source").Body(from.chip(), from.where())
	}
	return app.Button().Type("button").Class("source jump").Title(place.File).Body(from.chip(), from.where()).
		OnClick(func(app.Context, app.Event) { c.Session.Jump(place) }, place)
}

func (c *whyCard) references() app.UI {
	var lines []app.UI
	for _, reference := range c.Why.References {
		name := app.Code().Text("{" + reference.Name + "}")
		if reference.Source == nil && reference.Value != "" {
			lines = append(lines, app.Li().Body(name, app.Code().Class("said").Text(reference.Value), app.Span().Class("verdict").Text("derived")))
			continue
		}
		if reference.Source == nil {
			lines = append(lines, app.Li().Body(name, app.Em().Class("wide").Text("not set in these files")))
			continue
		}
		lines = append(lines, app.Li().Body(
			app.Button().Type("button").Class("jump variable").Body(name).OnClick(func(app.Context, app.Event) {
				c.Session.SetFind("")
				c.Session.Select(reference.Key, true)
				focusRows()
			}, reference.Key),
			app.Code().Class("said").Text(reference.Value),
			c.source(*reference.Source),
		))
	}
	if expanded := c.Why.Expanded; expanded != nil {
		lines = append(lines, app.Li().Class("won").Body(app.Em().Text("Expands to"), app.Code().Class("said wide").Text(*expanded)))
	}
	return part("Variables", lines)
}

func (c *whyCard) readers() app.UI {
	lines := make([]app.UI, len(c.Why.Readers))
	for i, reader := range c.Why.Readers {
		lines[i] = app.Li().Body(c.source(reader.Place), app.Code().Class("said wide").Text(reader.Text))
	}
	return part("Read by", lines)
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

// rest offers what was cut from a very long value or list.
func (c *whyCard) rest() app.UI {
	if !c.Why.Cut && !slices.ContainsFunc(c.Changes, func(change api.ChangeDetail) bool { return change.Cut }) {
		return nil
	}
	return app.Div().Class("why-actions").Body(app.Button().Type("button").Class("btn sm").Text("Show in full").OnClick(c.onInFull))
}

func (c *whyCard) onInFull(app.Context, app.Event) {
	c.Pane.choices.inFull = c.Why.Key
	c.Pane.refresh()
	focusRows() // the button is about to go
}

// actions offers another value, the list's fixes and, for a value that cannot be edited where it stands, a new layer.
func (c *whyCard) actions() app.UI {
	s := c.Session
	var buttons []app.UI
	if c.canChange() {
		buttons = append(buttons, app.Button().Type("button").Class("btn sm").Text("Change value").OnClick(c.onChangeValue))
	}
	for i, fix := range c.Why.Actions {
		// go-app keeps a handler while its scope is the same, so the fix is looked up afresh.
		preview := func(app.Context, app.Event) { s.Preview(&c.Why.Actions[i]) }
		end := func(app.Context, app.Event) { s.Preview(nil) }
		buttons = append(buttons, app.Button().Type("button").Class("btn sm").Body(ui.Prose(fix.Title)).
			OnMouseEnter(preview, i).OnFocus(preview, i).OnMouseLeave(end).OnBlur(end).
			OnClick(func(app.Context, app.Event) { s.ApplyFix(c.Why.Actions[i]) }, i))
	}
	if winner := c.winner(); c.Why.Override != "" && (winner.Underlies() || winner.Origin == api.FromTemplate) {
		buttons = append(buttons, app.Button().Type("button").Class("btn sm").OnClick(c.onOverride).
			Body(ui.Icon(ui.IconPlus), app.Text("Override in a new layer")))
	}
	if len(buttons) == 0 || s.ReadOnly() {
		return app.Text("")
	}
	return app.Div().Class("why-actions").Body(buttons...)
}

func (c *whyCard) copies() []ui.Item {
	items := make([]ui.Item, len(c.Why.Copies))
	for i, form := range c.Why.Copies {
		items[i] = ui.Item{Text: form.Title, Sample: form.Text, Do: func(app.Context) { share.Copy(c.Session, form.Text, "Copied: "+form.Title) }}
	}
	return items
}

func (c *whyCard) onLink(app.Context, app.Event)     { share.CopyLink(c.Session) }
func (c *whyCard) onClose(app.Context, app.Event)    { closeCard(c.Session) }
func (c *whyCard) onOverride(app.Context, app.Event) { c.Session.Override(c.Why.Override) }
