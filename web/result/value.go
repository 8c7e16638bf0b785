package result

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/ui"
)

// valueEdit is the state of the card's field for a new value.
type valueEdit struct {
	// key is the one whose field is open, and refusal why its last value was not taken.
	key, refusal string
}

// canChange reports whether the key has one value that could be typed anew.
func (c *whyCard) canChange() bool {
	all := c.Why.Definitions
	return len(all) > 0 && all[0].Type != "mapping" && c.Session.Summary().Broken == nil && c.edit.key != c.Why.Key
}

func (c *whyCard) onChangeValue(ctx app.Context, _ app.Event) {
	c.edit = valueEdit{key: c.Why.Key}
	now := c.Why.Definitions[0].Value
	if strings.HasSuffix(now, "…") {
		now = ""
	}
	ui.Flush(ctx)
	c.Session.Drawn(func() {
		if field := c.JSValue().Call("querySelector", ".new-value input"); field.Truthy() {
			field.Set("value", now)
			field.Call("focus")
			field.Call("select")
		}
	})
}

func (c *whyCard) valueForm() app.UI {
	if c.edit.key != c.Why.Key {
		return app.Text("")
	}
	return app.Div().Class("why-actions new-value").Body(
		app.Input().Class("field").DataSet("testid", "new-value").Aria("label", "New value of "+c.Why.Dotted).
			Spellcheck(false).Attr("autocapitalize", "off").OnKeyDown(c.onValueKey),
		app.Button().Type("button").Class("btn sm").Text("Set").OnClick(func(app.Context, app.Event) { c.setValue() }),
		app.Button().Type("button").Class("btn sm").Text("Cancel").OnClick(func(app.Context, app.Event) { c.endEdit() }),
		app.P().Role("alert").Body(ui.Prose(c.edit.refusal)),
	)
}

func (c *whyCard) onValueKey(_ app.Context, e app.Event) {
	if e.Get("key").String() == "Enter" && !e.Get("isComposing").Truthy() {
		c.setValue()
	}
}

func (c *whyCard) setValue() {
	query := api.SetQuery{Key: c.Why.Key, Value: c.JSValue().Call("querySelector", ".new-value input").Get("value").String()}
	c.Session.SetValue(query, func(refusal string) {
		if c.edit.refusal = refusal; refusal == "" {
			c.endEdit()
		}
		c.Update()
	})
}

func (c *whyCard) endEdit() {
	c.edit = valueEdit{}
	focusRows() // the field is about to go
}
