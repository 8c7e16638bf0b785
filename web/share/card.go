package share

import (
	"cmp"
	"strconv"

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

	form        string
	keepSecrets bool
	theme       string
	// shared is nil until the engine has answered.
	shared *api.Share
	// secrets are what masking last found, which stay listed while they are kept.
	secrets []api.Masked
	failure string
}

// OnInit implements app.Initializer.
func (c *card) OnInit() { c.form = formLink }

// OnMount implements app.Mounter.
func (c *card) OnMount(ctx app.Context) { c.ask(ctx, false) }

// ask moves the switch only with the answer, so the card never calls a link masked that is not.
func (c *card) ask(ctx app.Context, keep bool) {
	first := c.shared == nil
	c.Session.Ask(api.Request{Share: query(c.Session, keep)}, func(reply api.Reply) {
		if !c.Mounted() {
			return
		}
		c.shared, c.failure, c.keepSecrets = reply.Share, reply.Error, keep
		if c.shared != nil && !keep {
			c.secrets = c.shared.Masked
		}
		c.Update()
		if first {
			ctx.Defer(func(app.Context) { c.selectLink() })
		}
	})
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
		tabs = append(tabs, ui.Tab(c.form == form).Text(form).OnClick(func(app.Context, app.Event) { c.form = form }, form))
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
	case c.form == formMarkdown:
		return []app.UI{
			note("A report for a ticket: the files, the open key's history, the problems and the link."),
			c.snippet("Markdown", 12), c.masking(),
		}
	case c.form == formEmbed:
		return append(c.embed(), c.masking())
	case c.form == formCommand:
		return []app.UI{note("The same result in a terminal, where these files are."), c.snippet("command", 4)}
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
	files := make([]app.UI, len(c.shared.Files))
	for i, file := range c.shared.Files {
		files[i] = app.Li().Body(app.Code().Text(file))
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
		long,
		app.H3().Text(ui.Count(len(files), "file") + " in the link"),
		listing("Files in the link", files),
		c.masking(),
	}
}

func listing(label string, items []app.UI) app.UI {
	if len(items) == 0 {
		return nil
	}
	return app.Ul().Class("listing").TabIndex(0).Aria("label", label).Body(items...)
}

func (c *card) caution(text string, remedy app.UI) app.UI {
	return app.Div().Class("caution").Body(
		app.P().Body(ui.Prose(text)),
		remedy,
		app.Button().Type("button").Class("btn sm").Text("Download the stack").Title("As one file, with nothing masked").
			OnClick(func(app.Context, app.Event) { save(c.Session, api.FormatStack) }),
	)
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
		c.ask(ctx, c.keepSecrets)
	})
}

// masking lists what looks secret, with the switch that keeps it.
func (c *card) masking() app.UI {
	if len(c.secrets) == 0 {
		return app.P().Class("note assured").Body(ui.Icon(ui.IconLock), app.Text("No value looks like a secret, so none is masked."))
	}
	title, class := ui.Count(len(c.secrets), "secret")+" masked", ""
	if c.keepSecrets {
		title, class = ui.Count(len(c.secrets), "secret")+" readable by anyone with the link", "exposed"
	}
	secrets := make([]app.UI, len(c.secrets))
	for i, secret := range c.secrets {
		secrets[i] = app.Li().Body(app.Code().Text(secret.Key), app.Em().Text(secret.File+":"+strconv.Itoa(secret.Line)))
	}
	return app.Div().Class("masking").DataSet("testid", "masked").Body(
		app.Div().Class("split").Body(
			app.H3().Class(class).Text(title),
			app.Label().Body(
				app.Text("Keep secrets"),
				app.Button().Type("button").Class("switch").Role("switch").Aria("checked", c.keepSecrets).OnClick(c.onKeep),
			),
		),
		listing("Values that look secret", secrets),
	)
}

func (c *card) onKeep(ctx app.Context, _ app.Event) { c.ask(ctx, !c.keepSecrets) }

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

func (c *card) copyButton(name string) app.UI {
	return app.Button().Type("button").Class("btn").Body(ui.Icon(ui.IconCopy), app.Text("Copy "+name)).
		OnClick(func(app.Context, app.Event) { Copy(c.Session, c.text(), "Copied the "+name) }, name)
}
