package share

import (
	"path"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Download is a button that saves the effective config, with a menu of the other formats.
type Download struct {
	app.Compo
	Session *session.Session
}

// OnMount implements app.Mounter.
func (d *Download) OnMount(app.Context) { d.Session.Watch(d, session.OnSummary) }

// Render implements app.Composer.
func (d *Download) Render() app.UI {
	title := "Download " + d.Session.Dialect().OutputName
	if broken(d.Session) {
		title = unparsed
	}
	return app.Div().Class("download").Body(
		app.Button().Type("button").Class("btn").DataSet("testid", "download").Title(title).Disabled(broken(d.Session)).
			OnClick(func(app.Context, app.Event) { save(d.Session, api.FormatYAML) }).
			Body(ui.Icon(ui.IconDownload), app.Span().Text("Download")),
		ui.Menu(ui.Trigger{Label: "More downloads", Icon: ui.IconDown, Class: "btn", TestID: "download-menu"}, d.items),
	)
}

const unparsed = "The result cannot be saved until every layer parses"

func (d *Download) items() []ui.Item {
	s := d.Session
	result, inputs := []ui.Item{{Text: "The result"}}, []ui.Item{{}, {Text: "Your files"}}
	if broken(s) {
		result[0].Text = unparsed
	}
	if layer, open := s.OpenLayer(); open {
		if _, known := s.Text(layer); known {
			inputs = append(inputs, ui.Item{Text: "The open layer", Sample: fileName(layer), Do: func(app.Context) {
				text, _ := s.Text(layer)
				ui.Download(fileName(layer), "application/octet-stream", text) // any text type invites a new extension
			}})
		}
	}
	for _, format := range slices.Concat(api.Formats, s.Dialect().Formats) {
		item := ui.Item{Text: format.Title, TestID: "download-" + format.Name, Do: func(app.Context) { save(s, format.Name) }}
		if format.Name == api.FormatStack {
			item.Hint = "Every layer, unmasked, to drop back in"
			inputs = append(inputs, item)
		} else {
			item.Disabled = broken(s)
			result = append(result, item)
		}
	}
	return append(result, inputs...)
}

func fileName(layer api.Layer) string {
	name := path.Base(layer.Name)
	switch {
	case path.Ext(name) != "":
		return name
	case layer.Language == "yaml":
		return name + ".yaml"
	}
	return name + ".txt"
}

func save(s *session.Session, format string) {
	export(s, format, func(file *api.Export) { ui.Download(file.Name, file.MIME, file.Text) })
}
