package result

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/ui"
)

// TabTitle names a tab of the result.
func TabTitle(tab string) string {
	switch tab {
	case session.TabBlame:
		return "Blame"
	case session.TabDiff:
		return "Diff"
	case session.TabScript:
		return "Script"
	}
	return "Merged"
}

// head is the row of tabs and tools. It is a component so that a key press, which
// changes none of its fields, skips it.
type head struct {
	app.Compo
	Pane              *Pane
	Tab               string
	Count             int
	All, JSON, Broken bool
	// Defaults says that there are defaults to show or fold.
	Defaults bool
	// HasScript says that there is a Script tab, and ScriptText that it has a text to copy.
	HasScript, ScriptText bool
}

func (p *Pane) head() app.UI {
	summary := p.Session.Summary()
	h := &head{
		Pane: p, Tab: p.Session.View().Tab, Count: summary.Set, All: p.Session.AllKeys(), JSON: p.choices.json,
		Broken: summary.Broken != nil, Defaults: summary.Leaves > summary.Set,
		HasScript: summary.HasScript, ScriptText: p.list.tab == session.TabScript && p.script.Text != "" && summary.Broken == nil,
	}
	if h.All {
		h.Count = summary.Leaves
	}
	return h
}

// Render implements app.Composer.
func (h *head) Render() app.UI {
	var tools []app.UI
	if h.Defaults && h.Tab != session.TabDiff && h.Tab != session.TabScript {
		tools = append(tools, app.Div().Class("seg sm").Role("group").Aria("label", "Keys to show").Body(
			h.keysButton("Set by layers", false), h.keysButton("All keys", true),
		))
	}
	if h.Tab == session.TabMerged {
		format, title := api.FormatYAML, "YAML"
		if h.JSON {
			format, title = api.FormatJSON, "JSON"
		}
		tools = append(tools,
			ui.Menu(ui.Trigger{Text: title, Label: title + ": change the format", Chevron: true, TestID: "format"}, h.formats),
			share.CopyButton(h.Pane.Session, format),
		)
	}
	if h.ScriptText {
		tools = append(tools, h.Pane.copyScript())
	}
	var script app.UI
	if h.HasScript {
		script = h.tab(session.TabScript, nil)
	}
	return app.Div().Class("head").Body(
		ui.Tabs("Views of the result",
			h.tab(session.TabMerged, nil),
			h.tab(session.TabBlame, app.Small().Text(ui.Number(h.Count))),
			h.tab(session.TabDiff, nil),
			script,
		),
		app.Div().Class("tools").Body(tools...),
	)
}

func (h *head) tab(name string, count app.UI) app.UI {
	return ui.Tab(h.Tab == name).DataSet("testid", "tab-"+name).Body(app.Text(TabTitle(name)), count).
		OnClick(func(app.Context, app.Event) { h.Pane.Session.ShowTab(name) }, name)
}

func (h *head) keysButton(title string, all bool) app.UI {
	return app.Button().Type("button").Aria("pressed", h.All == all).Text(title).
		OnClick(func(app.Context, app.Event) { h.Pane.showAll(all) }, all)
}

func (p *Pane) showAll(all bool) {
	p.Session.ShowAllKeys(all)
	p.choices.opened = nil
	p.refresh()
}

func (h *head) formats() []ui.Item {
	item := func(title string, json bool) ui.Item {
		return ui.Item{Text: title, Choice: true, Checked: h.JSON == json, Do: func(app.Context) {
			h.Pane.choices.json = json
			h.Pane.refresh()
		}}
	}
	items := []ui.Item{item("YAML", false), item("JSON", true)}
	if h.Defaults { // a narrow pane has no room for the switch beside this menu
		items = append(items, ui.Item{}, ui.Item{Text: "All keys", Hint: "With the untouched defaults", Toggle: true, Checked: h.All,
			Do: func(app.Context) { h.Pane.showAll(!h.All) }})
	}
	return items
}
