package rail

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// card is one layer. It is drawn again only when one of its fields changes.
type card struct {
	app.Compo
	Session                   *session.Session
	Layer                     api.Layer
	Colour                    int
	Open, Renaming, Draggable bool
	// Refusal says why the file could not be read.
	Refusal string

	wasRenaming bool
}

func (c *card) OnMount(ctx app.Context) { c.OnUpdate(ctx) }

// OnUpdate gives the focus to a name that is to be edited.
func (c *card) OnUpdate(app.Context) {
	if c.Renaming && !c.wasRenaming {
		c.Session.Drawn(func() {
			if input := c.JSValue().Call("querySelector", "input"); input.Truthy() {
				input.Call("focus")
				input.Call("select")
			}
		})
	}
	c.wasRenaming = c.Renaming
}

func (c *card) Render() app.UI {
	layer := c.Layer
	item := app.Li().Class("card", ui.ColourClass(c.Colour)).DataSet("testid", "layer").DataSet("name", layer.Name).
		Draggable(c.Draggable && !c.Renaming).OnClick(c.onClick).OnKeyDown(c.onKey)
	for _, state := range []struct {
		class string
		holds bool
	}{{"open", c.Open}, {"off", layer.Off}, {"skipped", layer.Skipped != ""}, {"missing", layer.Missing}} {
		if state.holds {
			item.Class(state.class)
		}
	}
	var name app.UI = app.Button().Class("card-name").Title(layer.Name).Aria("current", c.Open).OnDblClick(c.onRename).
		Body(ui.Chip(layer, c.Colour), app.Strong().Text(layer.Label))
	if c.Renaming {
		name = app.Input().Class("field").Aria("label", "New name of "+layer.Label).Value(path.Base(layer.Name)).
			Spellcheck(false).OnKeyDown(c.onNameKey).OnBlur(c.onNameDone)
	}
	var grip, use app.UI
	if c.Draggable {
		grip = ui.Icon(ui.IconGrip)
	}
	if layer.Skipped == "" && !isDefaults(layer) && !isAccessory(layer) {
		use = toggle(layer.Label, !layer.Off).OnClick(c.onToggle)
	}
	// The counts stand beside the subtitle if there is one, else with the tally.
	var sub app.UI
	var counts app.UI = app.Span().Class("counts").Body(count(layer.Errors, "error"), count(layer.Warnings, "warning"))
	if subtitle := c.subtitle(); subtitle != "" {
		sub, counts = app.P().Class("card-sub").Body(ui.Prose(subtitle).Class("sp"), counts), nil
	}
	return item.Body(
		app.Div().Class("card-top").Body(
			name,
			ui.Menu(ui.Trigger{Icon: ui.IconMore, Label: "Actions for " + layer.Label}, func() []ui.Item { return Actions(c.Session, c.Layer) }),
			use,
		),
		sub,
		app.Span().Class("grip").Body(grip),
		renderTally(layer, counts),
	)
}

func (c *card) subtitle() string {
	switch layer := c.Layer; {
	case layer.Skipped != "":
		return layer.Skipped
	case layer.Unused != "":
		return layer.Unused
	case c.Refusal != "":
		return c.Refusal
	case layer.Missing:
		return "Missing. Drop the file here."
	case layer.Document > 0:
		return "Document " + ui.Number(layer.Document) + ", from line " + ui.Number(layer.Line)
	case layer.Origin == api.FromTemplate:
		return "Bundled template"
	case layer.Shadows:
		return "Your copy of a template"
	case layer.Origin == api.FromDefaults:
		return cmp.Or(layer.Folder, "Built in")
	case layer.Origin == api.FromChecks && c.Session.Source(layer).Kind == stack.Schema:
		return "JSON Schema"
	case layer.Origin == api.FromChecks:
		return "Known keys"
	case layer.Language == "env" && layer.Label != layer.Name:
		return layer.Name
	case layer.Language == "env":
		return "Environment variables"
	case layer.Scope != "" || layer.Member:
		return "" // its slot or its group says where it is
	}
	return c.Layer.Folder
}

// isAccessory reports whether a layer is a file of a read-only source that holds no values.
func isAccessory(layer api.Layer) bool {
	return layer.ReadOnly && !layer.Off && layer.InEffect+layer.Overridden+layer.Unknown+layer.Errors+layer.Warnings == 0
}

func count(n int, severity string) app.UI {
	if n == 0 {
		return nil
	}
	return app.Span().Class("cnt", severity).Role("img").Aria("label", ui.Count(n, severity)).Body(ui.SeverityIcon(severity), app.Text(ui.Number(n)))
}

func renderTally(layer api.Layer, counts app.UI) app.UI {
	if layer.Number == 0 || layer.Off || isAccessory(layer) {
		return nil
	}
	var segments []app.UI
	var words []string
	for _, part := range []struct {
		n    int
		fate string
	}{{layer.InEffect, "in effect"}, {layer.Overridden, "overridden"}, {layer.Unknown, "unknown"}} {
		if part.n > 0 {
			segments = append(segments, app.I().Class(strings.ReplaceAll(part.fate, " ", "-")).Style("flex", strconv.Itoa(part.n)))
			words = append(words, ui.Number(part.n)+" "+part.fate)
		}
	}
	shown := []app.UI{app.Text(cmp.Or(cmp.Or(words...), "Sets nothing"))}
	if len(words) > 1 {
		shown = append(shown, app.Text(" · "), app.Span().Text(words[1])) // a narrow card wraps it whole
	}
	return app.Div().Class("tally").Title(strings.Join(words, " · ")).Body(
		app.Div().Class("bar").Body(segments...),
		app.P().Body(shown...),
		counts,
	)
}

func (c *card) onClick(_ app.Context, e app.Event) {
	if !e.Get("target").Call("closest", ".switch, .anchor, input").Truthy() {
		c.Session.StopAwaiting()
		c.Session.Open(c.Layer.Name)
		c.Session.ShowScreen(session.ScreenEditor)
		if c.Layer.Document > 0 {
			c.Session.Jump(api.Place{File: c.Layer.Name, Line: c.Layer.Line, Column: 1})
		}
	}
}

func (c *card) onToggle(app.Context, app.Event) { c.Session.Toggle(c.Layer) }

func (c *card) onRename(app.Context, app.Event) {
	if c.Session.CanRename(c.Layer) {
		c.Session.StartRenaming(c.Layer.Name)
	}
}

func (c *card) onKey(ctx app.Context, e app.Event) {
	if c.Renaming {
		return
	}
	key := e.Get("key").String()
	direction := map[string]int{"ArrowUp": 1, "ArrowDown": -1}[key]
	switch {
	case direction != 0 && e.Get("altKey").Bool() && c.Layer.Fixed != "":
		c.Session.Say(c.Layer.Fixed)
	case direction != 0 && e.Get("altKey").Bool():
		shift(c.Session, c.Layer, direction)
	case direction != 0:
		focusNeighbour(c.JSValue(), direction)
	case key == "F2":
		c.onRename(ctx, e)
	case key == "Delete" || key == "Backspace" && e.Get("metaKey").Bool():
		remove(c.Session, c.Layer)
	default:
		return
	}
	e.PreventDefault()
}

func (c *card) onNameKey(ctx app.Context, e app.Event) {
	e.Call("stopPropagation")
	switch key := e.Get("key").String(); {
	case e.Get("isComposing").Bool():
		return
	case key == "Enter":
		c.Session.Open(c.Layer.Name)
		c.onNameDone(ctx, e)
	case key == "Escape":
		c.Session.StartRenaming("")
	default:
		return
	}
	e.PreventDefault()
	focusCard(c.Session, "")
}

func (c *card) onNameDone(ctx app.Context, _ app.Event) {
	if c.Session.View().Renaming == c.Layer.Name {
		c.Session.StartRenaming("")
		c.Session.Rename(c.Layer, ctx.JSSrc().Get("value").String())
	}
}

func focusNeighbour(card app.Value, direction int) {
	cards := app.Window().Get("Array").Call("from", ui.Document().Call("querySelectorAll", ".card"))
	if next := cards.Index(max(0, cards.Call("indexOf", card).Int()-direction)); next.Truthy() {
		next.Call("querySelector", ".card-name, input").Call("focus")
	}
}

// focusCard waits for the rail to show a change, and puts the focus on the named layer's
// card, or else on the open one's. Cards are reused by position, so the focus would stay behind.
func focusCard(s *session.Session, name string) {
	s.WhenAnswered(func() {
		s.Drawn(func() {
			escaped := app.Window().Get("CSS").Call("escape", cmp.Or(name, s.View().Open)).String()
			if button := ui.Document().Call("querySelector", `.card[data-name="`+escaped+`"] .card-name`); button.Truthy() {
				button.Call("focus")
			}
		})
	})
}
