package rail

import (
	"cmp"
	"errors"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

func fileInput(id, label string) app.HTMLInput {
	return app.Input().ID(id).Type("file").Multiple(true).Hidden(true).Aria("label", label).DataSet("testid", id)
}

func clickInput(id string) { app.Window().GetElementByID(id).Call("click") }

// chooseFiles opens the browser's file picker for a special purpose.
func chooseFiles(s *session.Session, chosen func(list func() []content.File)) {
	input := ui.Document().Call("createElement", "input")
	input.Set("type", "file")
	input.Set("multiple", true)
	ui.Listen(input, "change", func(app.Event) { s.Later(func() { chosen(takeChosen(input)) }) })
	input.Call("click")
}

// takeChosen empties a file input, so that the same file can be chosen again.
func takeChosen(input app.Value) func() []content.File {
	chosen := app.Window().Get("Array").Call("from", input.Get("files"))
	input.Set("value", "")
	return func() []content.File {
		var files []content.File
		for i := range chosen.Length() {
			file := chosen.Index(i)
			name := cmp.Or(file.Get("webkitRelativePath").String(), file.Get("name").String())
			files = append(files, readable(name, func() (app.Value, error) { return file, nil }))
		}
		return files
	}
}

// takeDropped returns nil if a drop or a paste holds no files. The browser hands them
// out only while its event is being handled.
func takeDropped(transfer app.Value) func() []content.File {
	var loose []content.File
	var folders []app.Value
	items := transfer.Get("items")
	for i := range items.Length() {
		item := items.Index(i)
		if entry := item.Call("webkitGetAsEntry"); entry.Truthy() && entry.Get("isDirectory").Bool() {
			folders = append(folders, entry)
		} else if file := item.Call("getAsFile"); file.Truthy() {
			loose = append(loose, readable(file.Get("name").String(), func() (app.Value, error) { return file, nil }))
		}
	}
	if len(loose)+len(folders) == 0 {
		return nil
	}
	return func() []content.File { return append(listFolders(folders), loose...) }
}

func listFolders(queue []app.Value) []content.File {
	var files []content.File
	for seen, dropped := 0, len(queue); len(queue) > 0 && (seen < content.MaxListed || dropped > 0); queue, dropped = queue[1:], dropped-1 {
		entries := entriesOf(queue[0])
		if len(entries) == 0 && dropped > 0 {
			files = append(files, content.File{Path: pathOf(queue[0]) + "/"})
		}
		seen += len(entries)
		for _, entry := range entries {
			if name := pathOf(entry); !entry.Get("isDirectory").Bool() {
				files = append(files, readable(name, func() (app.Value, error) { return await(entry, "file") }))
			} else if !strings.HasSuffix(name, "/.git") {
				queue = append(queue, entry)
			}
		}
	}
	return files
}

func pathOf(entry app.Value) string { return strings.TrimPrefix(entry.Get("fullPath").String(), "/") }

// entriesOf lists a folder, which the browser does a hundred entries at a time.
func entriesOf(folder app.Value) []app.Value {
	var entries []app.Value
	for reader := folder.Call("createReader"); ; {
		some, err := await(reader, "readEntries")
		if err != nil || some.Length() == 0 {
			return entries
		}
		for i := range some.Length() {
			entries = append(entries, some.Index(i))
		}
	}
}

func readable(name string, open func() (app.Value, error)) content.File {
	return content.File{Path: name, Read: func(limit int) ([]byte, error) {
		file, err := open()
		if err != nil || file.Get("size").Float() > float64(limit) {
			return nil, err
		}
		buffer, err := await(file.Call("arrayBuffer"), "then")
		if err != nil {
			return nil, err
		}
		data := make([]byte, buffer.Get("byteLength").Int())
		app.CopyBytesToGo(data, app.Window().Get("Uint8Array").New(buffer))
		return data, nil
	}}
}

// await calls a method that takes a success and a failure callback, and blocks until one is called.
func await(object app.Value, method string) (result app.Value, err error) {
	done := make(chan struct{})
	succeed := ui.Callback(func(args []app.Value) {
		result = args[0]
		close(done)
	})
	defer succeed.Release()
	fail := ui.Callback(func(args []app.Value) {
		err = errors.New(strings.TrimSuffix(args[0].Get("message").String(), "."))
		close(done)
	})
	defer fail.Release()
	object.Call(method, succeed, fail)
	<-done
	return result, err
}
