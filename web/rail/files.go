package rail

import (
	"cmp"
	"errors"
	"fmt"
	"path"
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

// filesOf returns nil if a drop or a paste brought no files.
func filesOf(brought app.Value) func() []content.File {
	entries := brought.Get("entries")
	if entries.Length() == 0 {
		return nil
	}
	return func() []content.File {
		loose, folders := sortOut("", entries)
		return append(listFolders(folders), loose...)
	}
}

type droppedFolder struct {
	path  string
	entry app.Value
}

// sortOut parts the entries at a path into files and folders.
func sortOut(parent string, entries app.Value) (files []content.File, folders []droppedFolder) {
	for i := range entries.Length() {
		entry := entries.Index(i)
		if name := path.Join(parent, entry.Get("name").String()); entry.Get("open").Truthy() {
			files = append(files, readable(name, func() (app.Value, error) { return await(entry.Call("open")) }))
		} else if !strings.HasSuffix(name, "/.git") {
			folders = append(folders, droppedFolder{name, entry})
		}
	}
	return files, folders
}

func listFolders(queue []droppedFolder) []content.File {
	var files []content.File
	for seen, dropped := 0, len(queue); len(queue) > 0 && (seen < content.MaxListed || dropped > 0); queue, dropped = queue[1:], dropped-1 {
		folder := queue[0]
		entries, err := await(folder.entry.Call("list"))
		switch {
		case err == nil && entries.Length() > 0:
			members, below := sortOut(folder.path, entries)
			files, queue, seen = append(files, members...), append(queue, below...), seen+entries.Length()
		case err == nil && dropped > 0:
			files = append(files, content.File{Path: folder.path + "/"})
		case dropped > 0:
			// It is refused like a file that cannot be read, with the reason.
			files = append(files, readable(folder.path, func() (app.Value, error) { return nil, fmt.Errorf("%w. Try Add layer, Folder", err) }))
		}
	}
	return files
}

func readable(name string, open func() (app.Value, error)) content.File {
	return content.File{Path: name, Read: func(limit int) ([]byte, error) {
		file, err := open()
		if err != nil || file.Get("size").Float() > float64(limit) {
			return nil, err
		}
		buffer, err := await(file.Call("arrayBuffer"))
		if err != nil {
			return nil, err
		}
		data := make([]byte, buffer.Get("byteLength").Int())
		app.CopyBytesToGo(data, app.Window().Get("Uint8Array").New(buffer))
		return data, nil
	}}
}

// await blocks until a promise settles.
func await(promise app.Value) (result app.Value, err error) {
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
	promise.Call("then", succeed, fail)
	<-done
	return result, err
}
