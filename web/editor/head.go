package editor

import (
	"path"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/rail"
	"github.com/confblame/confblame/web/ui"
)

// minimized is a Minimize that waits for the user's word.
type minimized struct {
	fix            api.Fix
	removed, lines int
}

func (p *Pane) renderHead() app.UI {
	s, layer := p.Session, p.layer
	if layer.Name == "" {
		return app.Div().Class("head").Body(app.H2().Text("Editor"))
	}
	name, folder := layer.Label, ""
	if layer.Path != "" {
		name = path.Base(layer.Name)
		folder = strings.TrimSuffix(layer.Name, name)
	}
	var minimize app.UI
	if s.Editable(layer) && layer.Number > 0 && !layer.Off && layer.Language == "yaml" {
		minimize = app.Button().Class("ghost").DataSet("testid", "minimize").Title("Remove the lines that repeat lower layers").
			OnClick(p.onMinimize).Body(ui.Icon(ui.IconMinimize), app.Text("Minimize"))
	}
	return app.Div().Class("head").Body(
		ui.Chip(layer, s.Colour(layer)),
		app.H2().Title(layer.Name).Body(app.Em().Text(folder), app.Span().Text(name)),
		app.Span().Class("sp").Body(minimize),
		ui.Menu(ui.Trigger{Icon: ui.IconMore, Label: "Actions for the open layer"}, func() []ui.Item { return rail.Actions(s, p.layer) }),
	)
}

// renderBar says what is special about the layer, if anything is.
func (p *Pane) renderBar() app.UI {
	layer := p.layer
	override := app.Button().Class("btn sm").Disabled(p.Session.View().Key == "").Title("Writes the selected key, with its parents").
		OnClick(p.onOverride).Text("Override in a new layer")
	switch {
	case p.minimized != nil:
		return bar("Removes "+ui.Number(p.minimized.removed)+" of "+ui.Count(p.minimized.lines, "line")+"; the merged result is identical.",
			app.Button().ID("minimize-apply").Class("btn sm").OnClick(p.onApplyMinimized).Text("Apply"),
			app.Button().Class("ghost").OnClick(p.onCancelMinimized).Text("Cancel"),
		).OnKeyDown(p.onBarKey)
	case p.Session.Refusal(layer) != "":
		return bar(p.Session.Refusal(layer))
	case layer.Missing:
		return bar("This file is missing. Drop it on its card, or type its text here.")
	case layer.Skipped != "":
		return bar("Never read: " + layer.Skipped)
	case layer.Off:
		return bar("Switched off: this layer is left out of the merge.", app.Button().Class("btn sm").OnClick(p.onSwitchOn).Text("Switch on"))
	case layer.Origin == api.FromDefaults:
		return bar("Defaults are read-only.", override)
	case layer.ReadOnly:
		return bar("This file is read-only.", override)
	case layer.Origin == api.FromTemplate:
		return bar("A template. Typing makes your own copy.", override)
	case layer.Shadows:
		return bar("Your copy shadows the template.", app.Button().Class("btn sm").OnClick(p.onRestore).Text("Restore"))
	}
	return nil
}

func bar(text string, buttons ...app.UI) app.HTMLDiv {
	return app.Div().Class("editor-bar").Body(append([]app.UI{ui.Prose(text)}, buttons...)...)
}

func (p *Pane) onSwitchOn(app.Context, app.Event) { p.Session.Toggle(p.layer) }

func (p *Pane) onRestore(app.Context, app.Event) {
	p.Session.Restore(p.layer)
	p.code.focus()
}

func (p *Pane) onOverride(app.Context, app.Event) {
	s := p.Session
	s.Ask(api.Request{Why: s.View().Key}, func(reply api.Reply) {
		if reply.Why == nil {
			s.Say("Put the caret on the key to override")
			return
		}
		s.Override(reply.Why.Override)
	})
}

func (p *Pane) onMinimize(app.Context, app.Event) {
	s, layer := p.Session, p.layer
	s.Ask(api.Request{Minimize: layer.Name}, func(reply api.Reply) {
		switch result := reply.Minimized; {
		case result == nil:
			s.Say("`" + layer.Label + "` cannot be minimized: " + reply.Error)
		case len(result.Edits) == 0:
			s.Say("`" + layer.Label + "` repeats nothing from the layers below it")
		case layer.Name == p.layer.Name:
			p.minimized = &minimized{api.Fix{Title: "Minimize " + layer.Label, File: layer.Name, Edits: result.Edits}, result.Removed, result.Lines}
			p.sync()
			s.Announce("Minimize removes " + ui.Count(result.Removed, "line"))
			s.Drawn(func() { app.Window().GetElementByID("minimize-apply").Call("focus") })
		}
	})
}

func (p *Pane) onApplyMinimized(ctx app.Context, e app.Event) {
	if p.minimized != nil {
		p.Session.ApplyFix(p.minimized.fix)
	}
	p.onCancelMinimized(ctx, e)
}

func (p *Pane) onCancelMinimized(app.Context, app.Event) {
	p.minimized = nil
	p.sync()
	p.JSValue().Call("querySelector", "[data-testid=minimize]").Call("focus")
}

func (p *Pane) onBarKey(ctx app.Context, e app.Event) {
	if e.Get("key").String() == "Escape" {
		p.onCancelMinimized(ctx, e)
	}
}
