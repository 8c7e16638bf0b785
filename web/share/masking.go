package share

import (
	"maps"
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/ui"
)

const (
	// firstPieces and firstBytes bound what is drawn of the outgoing text before Show more.
	firstPieces = 1500
	firstBytes  = 100_000
	// maxListed bounds the list of masked values. The text shows them all.
	maxListed = 100
)

// masking shows the exact text that leaves, with what is masked in it and the switch that keeps secrets.
func (c *card) masking() app.UI {
	text, whole := c.outgoingText()
	var more app.UI
	if !whole {
		more = app.Button().Type("button").Class("btn sm").Text("Show more").OnClick(c.onMore)
	}
	return app.Div().Class("masking").DataSet("testid", "masked").Body(
		c.secrets(),
		app.Div().Class("split").Body(app.H3().Text("What leaves"), note("Click a value to mask or unmask it.")),
		app.Div().Class("outgoing").DataSet("testid", "share-outgoing").TabIndex(0).Role("group").
			Aria("label", "The text that leaves. Arrow keys move among its values.").
			OnClick(c.onPiece).OnKeyDown(moveAmongValues).Body(append(text, more)...),
		maskedList(c.shared.Masked),
	)
}

func (c *card) onMore(ctx app.Context, _ app.Event) {
	c.wanted.TextBytes *= 2
	c.ask(ctx)
}

func (c *card) secrets() app.UI {
	masked, exposed := c.shared.Masked, exposedSecrets(c.shared.Texts)
	if len(masked)+exposed == 0 {
		return app.P().Class("note assured").Body(ui.Icon(ui.IconLock), app.Text("No value looks like a secret, so none is masked."))
	}
	title, class := ui.Count(len(masked), "secret")+" masked", ""
	if exposed > 0 {
		title, class = ui.Count(exposed, "secret")+" readable by anyone with the link", "exposed"
	}
	return app.Div().Class("split").Body(
		app.H3().Class(class).Text(title),
		app.Label().Body(
			app.Text("Keep secrets"),
			app.Button().Type("button").Class("switch").Role("switch").Aria("checked", c.answered.KeepSecrets).OnClick(c.onKeep),
		),
	)
}

// maskedList stands below the text, so that a click does not move the value that it masks.
func maskedList(masked []api.Masked) app.UI {
	if len(masked) == 0 {
		return nil
	}
	var items []app.UI
	for _, secret := range masked[:min(len(masked), maxListed)] {
		items = append(items, app.Li().Body(app.Code().Text(secret.Key), app.Em().Text(ui.Place(secret.File, secret.Line))))
	}
	return app.Div().Class("masking").Body(
		app.H3().Text("Masked"),
		app.Ul().Class("listing").TabIndex(0).Aria("label", "Masked values").Body(items...),
	)
}

// exposedSecrets counts the values that look secret and leave as they are.
func exposedSecrets(texts []api.SharedText) int {
	values := map[string]bool{}
	for _, text := range texts {
		for _, piece := range text.Pieces {
			if piece.Reason != "" && !piece.Masked {
				values[piece.Value] = true
			}
		}
	}
	return len(values)
}

// onKeep moves every secret with the switch. What was masked by hand stays masked.
func (c *card) onKeep(ctx app.Context, _ app.Event) {
	c.wanted.KeepSecrets = !c.answered.KeepSecrets
	c.wanted.Choices = maps.Clone(c.wanted.Choices)
	maps.DeleteFunc(c.wanted.Choices, func(_ string, masked bool) bool { return !masked })
	c.ask(ctx)
}

// outgoingText draws the texts up to the present bound, and reports whether that is all of them.
func (c *card) outgoingText() (drawn []app.UI, whole bool) {
	bytes := c.answered.TextBytes
	pieces := bytes / firstBytes * firstPieces
	for t, text := range c.shared.Texts {
		var body []app.UI
		for p, piece := range text.Pieces {
			if pieces--; pieces < 0 || bytes <= 0 {
				break
			}
			length := len(piece.Text)
			piece.Text = piece.Text[:min(length, bytes)]
			bytes -= length
			body = append(body, drawPiece(piece, t, p))
		}
		drawn = append(drawn, app.Section().Body(app.H4().Text(text.Name), app.Pre().Body(body...)))
		if pieces < 0 || bytes <= 0 {
			return drawn, false
		}
	}
	return drawn, true
}

// drawPiece makes a value a span with a button's role, since a real button cannot wrap within a line.
func drawPiece(piece api.Piece, text, index int) app.UI {
	if piece.Value == "" {
		return app.Text(piece.Text)
	}
	class, title := "", "Mask this value"
	if piece.Masked {
		title = "Unmask this value"
	} else if piece.Reason != "" {
		class = "exposed"
	}
	return app.Span().Class(class).Role("button").TabIndex(-1).Aria("pressed", piece.Masked).Title(title).
		DataSet("text", text).DataSet("piece", index).Text(piece.Text)
}

const valueSelector = "[data-piece]"

func (c *card) onPiece(ctx app.Context, e app.Event) {
	target := e.Get("target").Call("closest", valueSelector)
	if !target.Truthy() || c.shared == nil {
		return
	}
	number := func(name string) int {
		n, _ := strconv.Atoi(target.Get("dataset").Get(name).String())
		return n
	}
	// The answer may be a frame ahead of what is drawn.
	if texts, t, p := c.shared.Texts, number("text"), number("piece"); t < len(texts) && p < len(texts[t].Pieces) {
		choices := map[string]bool{}
		maps.Copy(choices, c.wanted.Choices)
		choices[texts[t].Pieces[p].Value] = !texts[t].Pieces[p].Masked
		c.wanted.Choices = choices
		c.ask(ctx)
	}
}

// moveAmongValues makes the whole text one tab stop.
func moveAmongValues(ctx app.Context, e app.Event) {
	values := app.Window().Get("Array").Call("from", ctx.JSSrc().Call("querySelectorAll", valueSelector))
	at := values.Call("indexOf", e.Get("target")).Int()
	switch e.Get("key").String() {
	case "ArrowDown", "ArrowRight":
		at++
	case "ArrowUp", "ArrowLeft":
		at--
	case "Home":
		at = 0
	case "End":
		at = values.Length() - 1
	case "Enter", " ":
		if at >= 0 {
			e.PreventDefault()
			e.Get("target").Call("click")
		}
		return
	default:
		return
	}
	if at >= 0 && at < values.Length() {
		e.PreventDefault()
		values.Index(at).Call("focus")
	}
}
