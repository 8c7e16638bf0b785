package web

import (
	"cmp"
	"path"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// savedWorkDialog lists the records of all tabs, so that a closed tab's work can be found again.
type savedWorkDialog struct {
	app.Compo
	opener *opener
	close  func()

	records []storage.Record
	listed  bool
}

func (d *savedWorkDialog) OnMount(app.Context) {
	d.opener.keeper.List(func(records []storage.Record) {
		d.records, d.listed = records, true
		d.Update()
	})
}

func (d *savedWorkDialog) Render() app.UI {
	return &ui.Dialog{Title: "Saved work", Class: "saved", Content: d.renderList, OnClose: func(app.Context) { d.close() }}
}

func (d *savedWorkDialog) renderList() app.UI {
	if d.listed && len(d.records) == 0 {
		return app.P().Text("Nothing is saved in this browser.")
	}
	return app.Ul().Body(app.Range(d.records).Slice(func(i int) app.UI {
		record := d.records[i]
		var names []string
		for _, source := range record.Work.Stack.Sources {
			names = append(names, path.Base(source.Value))
		}
		about := app.Window().Get("Date").New(record.Saved.UnixMilli()).Call("toLocaleString").String()
		if record.FromLink {
			about += " · changes to a link"
		}
		open := func(app.Context, app.Event) {
			d.close()
			d.opener.openRecord(record.ID)
		}
		return app.Li().Body(app.Button().OnClick(open, record.ID).Body(
			app.B().Text(cmp.Or(strings.Join(names, ", "), "No layers")), app.Small().Text(about),
		))
	}))
}
