package share

import (
	"path"
	"slices"
	"strings"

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
			OnClick(func(app.Context, app.Event) { save(d.Session, api.ExportQuery{Format: api.FormatYAML}) }).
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
				download(s, &api.Export{Name: fileName(layer), MIME: "application/octet-stream", Text: text}) // any text type invites a new extension
			}})
		}
	}
	for _, format := range slices.Concat(api.Formats, s.Dialect().Formats) {
		item := ui.Item{Text: format.Title, TestID: "download-" + format.Name, Do: func(app.Context) { save(s, api.ExportQuery{Format: format.Name}) }}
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

func save(s *session.Session, query api.ExportQuery) {
	export(s, query, func(file *api.Export) { download(s, file) })
}

// download says if the stack holds placeholders, since not every format has room for a comment.
func download(s *session.Session, file *api.Export) {
	ui.Download(file.Name, file.MIME, file.Text)
	if warning := Placeholders(s); warning != "" {
		s.Say("Downloaded `" + file.Name + "`. " + warning)
	}
}

// maxPlaceholdersNamed is how many places Placeholders names.
const maxPlaceholdersNamed = 3

// Placeholders warns of the values that a sender masked in the stack. It is empty if there are none.
func Placeholders(s *session.Session) string {
	masked := s.Summary().Masked
	if len(masked) == 0 {
		return ""
	}
	places := "`" + strings.Join(masked[:min(len(masked), maxPlaceholdersNamed)], "`, `") + "`"
	if len(masked) > maxPlaceholdersNamed {
		places += " and others"
	}
	return "This stack holds placeholders where the sender masked values: " + places + "."
}
