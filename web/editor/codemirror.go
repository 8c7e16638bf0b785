package editor

import (
	"encoding/json"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/ui"
)

// setup is how a layer is edited.
type setup struct {
	Label       string `json:"label"`
	Language    string `json:"language"`
	ReadOnly    bool   `json:"readOnly"`
	Placeholder string `json:"placeholder"`
	// Screens hands each paste to the listener, instead of inserting it.
	Screens bool `json:"screens"`
}

// codeMirror is the Editor class of main.ts. It is told only what it does not know yet.
type codeMirror struct {
	js       app.Value
	id, text string
	opened   bool
	setup    setup
	preview  *api.Fix
}

// newCodeMirror puts an editor into an element that go-app must leave childless.
// Its calls to the listener's functions last as long as the page.
func newCodeMirror(parent app.Value, listener map[string]func(args []app.Value)) *codeMirror {
	callbacks := app.Window().Get("Object").New()
	for name, callback := range listener {
		callbacks.Set(name, ui.Callback(callback))
	}
	return &codeMirror{js: app.Window().Get("confblameEditor").New(parent, callbacks)}
}

// show reports whether the layer is another than before.
func (c *codeMirror) show(id, text string, how setup) (switched bool) {
	switched = !c.opened || id != c.id
	if switched || text != c.text {
		c.js.Call("open", id, text)
	}
	if switched || how != c.setup {
		c.js.Call("configure", asJSON(how))
	}
	c.id, c.text, c.setup, c.opened = id, text, how, true
	return switched
}

func (c *codeMirror) forget() {
	c.js.Call("forget")
	c.opened = false
}

// read returns the text as it is now. Only the lines that changed are copied out of JavaScript.
func (c *codeMirror) read() string {
	typed := c.js.Call("typed")
	c.text = splice(c.text, typed.Get("head").Int(), typed.Get("tail").Int(), typed.Get("text").String())
	return c.text
}

// splice puts middle in the place of all but the first head and the last tail lines of a text.
// What follows the last line feed counts as a line, even if it is empty.
func splice(text string, head, tail int, middle string) string {
	from, to := 0, len(text)
	for range head {
		from += strings.IndexByte(text[from:], '\n') + 1
	}
	for end := to; tail > 0; tail-- {
		end = strings.LastIndexByte(text[:end], '\n')
		to = end + 1
	}
	return text[:from] + middle + text[to:]
}

// insert types a text over the selection.
func (c *codeMirror) insert(text string) { c.js.Call("insert", text) }

func (c *codeMirror) showPreview(fix *api.Fix) {
	if fix == c.preview {
		return
	}
	var edits []api.Edit
	if c.preview = fix; fix != nil {
		edits = fix.Edits
	}
	c.js.Call("preview", asJSON(edits))
}

func (c *codeMirror) showMargin(m margin) { c.js.Call("margin", asJSON(m)) }

func (c *codeMirror) reveal(place api.Place) { c.js.Call("reveal", place.Line, place.Column) }

func (c *codeMirror) focus() { c.js.Call("focus") }

func asJSON(value any) string {
	data, _ := json.Marshal(value) // plain structs cannot fail
	return string(data)
}
