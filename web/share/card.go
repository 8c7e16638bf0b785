package share

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// longLink is the length above which mail and chat programs start to cut links.
const longLink = 8000

// The forms in which a stack can be shared, by their titles.
const (
	formLink     = "Link"
	formMarkdown = "Markdown"
	formEmbed    = "Embed"
	formCommand  = "Command"
)

// card is the content of the Share popover. It is made anew at each opening, so
// secrets are always masked to begin with.
type card struct {
	app.Compo
	Session *session.Session

	form, theme string
	// wanted is the masking that the user has asked for, and answered the one that shared has.
	wanted, answered api.ShareQuery
	// pending counts the questions that the engine has yet to answer.
	pending int
	// shared is nil until the engine has answered.
	shared  *api.Share
	failure string
}

// OnInit implements app.Initializer.
func (c *card) OnInit() { c.form = formLink }

// OnMount implements app.Mounter.
func (c *card) OnMount(ctx app.Context) {
	c.wanted = *query(c.Session)
	c.wanted.TextBytes = firstBytes
	c.ask(ctx)
}

// ask changes what is shown only with the answer, so the card never calls a link masked that is not.
func (c *card) ask(ctx app.Context) {
	first, asked := c.shared == nil, c.wanted
	c.pending++
	c.Session.Ask(api.Request{Share: &asked}, func(reply api.Reply) {
		if c.pending--; !c.Mounted() {
			return
		}
		c.shared, c.failure, c.answered = reply.Share, reply.Error, asked
		c.Update()
		if first {
			ctx.Defer(func(app.Context) { c.selectLink() })
		}
	})
}

// needsMore reports whether the form on show is more than the link, which is all that is asked for at first.
func (c *card) needsMore() bool { return c.form == formMarkdown || c.form == formCommand }

func (c *card) show(ctx app.Context, form string) {
	if c.form = form; c.needsMore() && c.wanted.LinkOnly {
		c.wanted.LinkOnly = false
		c.ask(ctx)
	}
}

func (c *card) selectLink() {
	if input := c.JSValue().Call("querySelector", "[data-testid=share-url]"); input.Truthy() {
		input.Call("focus")
		input.Call("select")
		input.Set("scrollLeft", 0)
	}
}

// Render implements app.Composer.
func (c *card) Render() app.UI {
	var tabs []app.UI
	for _, form := range [...]string{formLink, formMarkdown, formEmbed, formCommand} {
		tabs = append(tabs, ui.Tab(c.form == form).Text(form).OnClick(func(ctx app.Context, _ app.Event) { c.show(ctx, form) }, form))
	}
	return app.Div().Body(
		app.Div().Class("head").Body(ui.Tabs("Ways to share", tabs...)),
		app.Div().Class("share-body").Role("tabpanel").Aria("label", c.form).Body(c.body()...),
	)
}

func (c *card) body() []app.UI {
	switch {
	case c.failure != "":
		return []app.UI{c.caution("No link was made: "+c.failure, nil)}
	case c.shared == nil:
		return []app.UI{note("Making the link…")}
	case c.needsMore() && c.answered.LinkOnly:
		return []app.UI{note("Writing it…")}
	case c.form == formMarkdown:
		return []app.UI{
			note("A report for a ticket: the files, the open key's history, the problems and the link."),
			c.snippet("Markdown", 8), c.masking(),
		}
	case c.form == formEmbed:
		return append(c.embed(), c.masking())
	case c.form == formCommand:
		return []app.UI{note("The same result in any terminal. The command carries the layers, so it needs no files."), c.snippet("command", 4), c.masking()}
	}
	return c.link()
}

func note(text string) app.UI { return app.P().Class("note").Body(ui.Prose(text)) }

func (c *card) link() []app.UI {
	url := c.shared.URL
	var long app.UI
	if len(url) > longLink {
		long = c.caution("Mail and chat programs may cut a link this long.", c.minimizeButton())
	}
	var homeless app.UI
	if c.answered.Base == singleFileName {
		homeless = note("This copy has no public address. The reader pastes the link into any copy of confblame.")
	}
	return []app.UI{
		app.Div().Class("share-line").Body(
			app.Input().Class("field").Type("text").ReadOnly(true).DataSet("testid", "share-url").Aria("label", "Link").Value(url).
				OnClick(func(app.Context, app.Event) { c.selectLink() }),
			c.copyButton("link"),
		),
		app.P().Class("note split").Body(
			app.Span().Text("Anyone with this link can read these files. No server sees them."),
			app.Span().Text(ui.Count(len(url), "character")),
		),
		homeless,
		long,
		c.masking(),
	}
}

func (c *card) caution(text string, remedy app.UI) app.UI {
	return app.Div().Class("caution").Body(
		app.P().Body(ui.Prose(text)),
		remedy,
		app.Button().Type("button").Class("btn sm").Text("Download the stack").Title("As one file, masked like the link").OnClick(c.onDownload),
	)
}

func (c *card) onDownload(app.Context, app.Event) {
	save(c.Session, api.ExportQuery{Format: api.FormatStack, Mask: true, KeepSecrets: c.wanted.KeepSecrets, Choices: c.wanted.Choices})
}

func (c *card) minimizeButton() app.UI {
	layer, _ := c.Session.OpenLayer()
	if layer.Origin != api.FromFile || layer.Language != "yaml" {
		return nil
	}
	return app.Button().Type("button").Class("btn sm").Text("Minimize " + layer.Label).OnClick(c.onMinimize)
}

func (c *card) onMinimize(ctx app.Context, _ app.Event) {
	s := c.Session
	layer, _ := s.OpenLayer()
	s.Ask(api.Request{Minimize: layer.Name}, func(reply api.Reply) {
		if reply.Minimized == nil || reply.Minimized.Removed == 0 {
			s.Say(cmp.Or(reply.Error, "No line of `"+layer.Label+"` repeats a lower layer."))
			return
		}
		s.ApplyFix(api.Fix{Title: "Minimize " + layer.Label, File: layer.Name, Edits: reply.Minimized.Edits})
		c.shared = nil
		c.ask(ctx)
	})
}

// maxPreview is how much of a long text is drawn. Its button copies all of it.
const maxPreview = 100_000

func (c *card) snippet(name string, rows int) app.UI {
	shown := c.text()
	if len(shown) > maxPreview {
		shown = shown[:maxPreview] + "\n… Copy takes the whole text."
	}
	return app.Div().Class("snippet").Body(
		app.Textarea().Class("field").ReadOnly(true).Rows(rows).Aria("label", name).DataSet("testid", "share-text").Attr("value", shown),
		c.copyButton(name),
	)
}

// text returns what the form on show shares.
func (c *card) text() string {
	switch c.form {
	case formMarkdown:
		return c.shared.Markdown
	case formEmbed:
		return frameCode(c.embedURL())
	case formCommand:
		return c.shared.Command
	}
	return c.shared.URL
}

// copyButton waits for the engine, so that it never copies a value that was just masked.
func (c *card) copyButton(name string) app.UI {
	return app.Button().Type("button").Class("btn").Disabled(c.pending > 0).Body(ui.Icon(ui.IconCopy), app.Text("Copy "+name)).
		OnClick(func(app.Context, app.Event) { Copy(c.Session, c.text(), "Copied the "+name) }, name)
}
