package share

import (
	"html"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/stack"
)

func (c *card) embedURL() string {
	return c.shared.URL + "&" + (&stack.Link{Theme: c.theme, Embed: true}).Fragment()
}

// previewURL opens the embed in this very copy, since the page loads nothing from another.
func (c *card) previewURL() string {
	_, fragment, _ := strings.Cut(c.embedURL(), "#")
	return Base() + "#" + fragment
}

// frameCode is the HTML that puts an embed into another page.
func frameCode(url string) string {
	return `<iframe src="` + html.EscapeString(url) + `" title="Merged configuration" width="100%" height="400" loading="lazy" style="border: 0"></iframe>`
}

func (c *card) embed() []app.UI {
	var themes []app.UI
	for _, theme := range [...]struct{ name, title string }{{"", "System"}, {"light", "Light"}, {"dark", "Dark"}} {
		themes = append(themes, app.Button().Type("button").Aria("pressed", c.theme == theme.name).Text(theme.title).
			OnClick(func(app.Context, app.Event) { c.theme = theme.name }, theme.name))
	}
	return []app.UI{
		app.Div().Class("split").Body(
			note("A read-only view for a docs page."),
			app.Div().Class("seg sm").Role("group").Aria("label", "Theme of the embed").Body(themes...),
		),
		// Raw makes a new frame for each address. A changed src would add to the page's history.
		app.Raw(`<iframe class="preview" title="Preview of the embed" src="` + html.EscapeString(c.previewURL()) + `"></iframe>`),
		c.snippet("HTML", 3),
	}
}
