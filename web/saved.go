package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

const (
	// maxFilesNamed is how many of a stack's files the list names.
	maxFilesNamed = 6
	maxNameLength = 120
)

// savedWorkDialog lists the documents of all tabs, to open, rename and delete.
type savedWorkDialog struct {
	app.Compo
	opener *opener
	close  func()

	records []storage.Record
	listed  bool
	// renaming and deleting are the IDs of the rows that are asking for a name, or for consent.
	renaming, deleting string
}

func (d *savedWorkDialog) OnMount(app.Context) { d.list() }

func (d *savedWorkDialog) list() {
	release := d.opener.session.Hold()
	d.opener.keeper.List(func(records []storage.Record) {
		defer release()
		// Undoing a stack's first paste, or removing its last layer, leaves a record with nothing to open.
		d.records = slices.DeleteFunc(records, func(r storage.Record) bool { return r.Name == "" && len(r.Work.Stack.Sources) == 0 })
		d.listed = true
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
		row := app.Li().DataSet("testid", "saved-stack")
		switch record.ID {
		case d.renaming:
			return row.Body(d.renderRenaming(record))
		case d.deleting:
			return row.Body(d.renderDeleting(record))
		}
		return row.Body(d.renderRecord(record)...)
	}))
}

// button calls do for a record. The scope makes go-app replace a handler whose row now shows another.
func button(class string, record storage.Record, scope string, do func()) app.HTMLButton {
	return app.Button().Type("button").Class(class).OnClick(func(app.Context, app.Event) { do() }, record.ID, scope)
}

func (d *savedWorkDialog) renderRecord(record storage.Record) []app.UI {
	isOpen := d.opener.keeper.IsOpen(record.ID)
	open := func() {
		d.close()
		d.opener.openRecord(record.ID)
	}
	files := fileList(record.Files())
	return []app.UI{
		button("saved-open", record, "open", open).Aria("current", isOpen).Body(
			app.B().Text(record.Title()), app.If(files != record.Title(), app.Small().Text(files)), app.Small().Text(d.about(record, isOpen)),
		),
		button("ghost", record, "rename", func() { d.ask(record.ID, "") }).Aria("label", "Rename "+record.Title()).Title("Rename").Body(ui.Icon(ui.IconEdit)),
		button("ghost", record, "delete", func() { d.ask("", record.ID) }).Aria("label", "Delete "+record.Title()).Title("Delete").Body(ui.Icon(ui.IconTrash)),
	}
}

func fileList(files []string) string {
	if more := len(files) - maxFilesNamed; more > 0 {
		return strings.Join(files[:maxFilesNamed], ", ") + " and " + ui.Count(more, "other")
	}
	return strings.Join(files, ", ")
}

func (d *savedWorkDialog) about(record storage.Record, isOpen bool) string {
	style := map[string]any{"dateStyle": "medium", "timeStyle": "short"}
	parts := []string{
		d.opener.session.DialectNamed(record.Dialect).Title,
		app.Window().Get("Date").New(record.Saved.UnixMilli()).Call("toLocaleString", app.Undefined(), style).String(),
	}
	if record.FromLink {
		parts = append(parts, "edited copy of a link")
	}
	if record.Unsaved {
		parts = append(parts, "only in this tab")
	}
	if isOpen {
		parts = append(parts, "open")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// ask turns one row into a question, or with no IDs turns it back. The focus stays in that row.
func (d *savedWorkDialog) ask(renaming, deleting string) {
	id := cmp.Or(renaming, deleting, d.renaming, d.deleting)
	index := slices.IndexFunc(d.records, func(r storage.Record) bool { return r.ID == id })
	d.renaming, d.deleting = renaming, deleting
	d.Update()
	d.opener.session.Drawn(func() {
		if !d.Mounted() {
			return
		}
		if row := d.JSValue().Call("querySelectorAll", "li").Index(index); row.Truthy() {
			row.Call("querySelector", "input, button").Call("focus")
		}
	})
}

func (d *savedWorkDialog) renderRenaming(record storage.Record) app.UI {
	rename := func(ctx app.Context, e app.Event) {
		e.PreventDefault()
		name := strings.TrimSpace(ctx.JSSrc().Call("querySelector", "input").Get("value").String())
		d.opener.keeper.Rename(record.ID, name, d.list)
		d.ask("", "")
	}
	return app.Form().OnSubmit(rename, record.ID).Body(
		app.Input().Class("field").Aria("label", "Name").Value(record.Name).Placeholder(record.Title()).MaxLength(maxNameLength),
		button("btn", record, "cancel", func() { d.ask("", "") }).Text("Cancel"),
		app.Button().Class("btn").Text("Rename"),
	)
}

func (d *savedWorkDialog) renderDeleting(record storage.Record) app.UI {
	remove := func() {
		d.JSValue().Call("querySelector", ".dialog-body").Call("focus")
		d.opener.keeper.Delete(record.ID, d.list)
	}
	return app.Div().Body(
		app.P().Body(app.Text("Delete "), app.B().Text(record.Title()), app.Text("? That cannot be undone.")),
		button("btn", record, "cancel", func() { d.ask("", "") }).Text("Cancel"),
		button("btn danger", record, "confirm", remove).Text("Delete"),
	)
}
