package rail

import (
	"path"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Actions lists what can be done with a layer.
func Actions(s *session.Session, layer api.Layer) []ui.Item {
	items := moveItems(s, layer, layer.Fixed)
	if s.CanRename(layer) {
		items = append(items, ui.Item{Text: "Rename", Keys: "F2", Do: func(app.Context) { s.StartRenaming(layer.Name) }})
	}
	if s.Editable(layer) {
		text := "Replace the text with a file…"
		if layer.Missing {
			text = "Choose the file…"
		}
		items = append(items, ui.Item{Text: text, Do: func(app.Context) {
			chooseFiles(s, func(list func() []content.File) { s.ReplaceText(layer, list) })
		}})
	}
	if text, known := s.Text(layer); known {
		items = append(items, ui.Item{Text: "Download", Do: func(app.Context) { ui.Download(path.Base(layer.Name), "application/octet-stream", text) }})
	}
	if layer.Shadows {
		items = append(items, ui.Item{Text: "Restore the template", Do: func(app.Context) { s.Restore(layer) }})
	}
	if s.CanRemove(layer) {
		items = append(items, ui.Item{Text: "Remove", Keys: "Delete", Do: func(app.Context) { remove(s, layer) }})
	}
	if layer.Member {
		items = append(items, removeFolderItem(s, layer))
	}
	return append(items, scopeItems(s, layer)...)
}

func moveItems(s *session.Session, layer api.Layer, fixed string) []ui.Item {
	if fixed != "" {
		return []ui.Item{{Text: "Move up or down", Hint: fixed, Disabled: true, Do: func(app.Context) {}}}
	}
	item := func(text, keys string, direction int, end string) ui.Item {
		move := ui.Item{Text: text, Keys: keys, Disabled: !s.CanShift(layer, direction), Do: func(app.Context) { shift(s, layer, direction) }}
		if move.Disabled {
			move.Hint = "Already the " + end + " of its kind"
		}
		return move
	}
	return []ui.Item{item("Move up", "Alt+↑", 1, "highest"), item("Move down", "Alt+↓", -1, "lowest")}
}

func removeFolderItem(s *session.Session, member api.Layer) ui.Item {
	return ui.Item{Text: "Remove all of `" + s.Location(s.Source(member)) + "`", Do: func(app.Context) { s.RemoveFolder(member) }}
}

func scopeItems(s *session.Session, layer api.Layer) []ui.Item {
	var items []ui.Item
	for _, scope := range s.Dialect().Scopes {
		if scope.Movable && rescopable(s, layer) {
			items = append([]ui.Item{{
				Text: scope.Title, Choice: true, Checked: scope.Name == layer.Scope,
				Do: func(app.Context) { s.MoveToScope(layer, scope.Name) },
			}}, items...)
		}
	}
	if len(items) == 0 {
		return nil
	}
	return append([]ui.Item{{}, {Text: "Scope"}}, items...)
}

func rescopable(s *session.Session, layer api.Layer) bool {
	return len(s.Dialect().Scopes) > 0 && layer.Origin == api.FromFile && !layer.Missing && !layer.ReadOnly
}

func orderable(s *session.Session, layer api.Layer) bool {
	return layer.Fixed == "" && s.Ordered(s.Source(layer))
}

func draggable(s *session.Session, layer api.Layer) bool {
	return orderable(s, layer) || rescopable(s, layer)
}

func shift(s *session.Session, layer api.Layer, direction int) {
	s.Shift(layer, direction)
	focusCard(s, layer.Name)
}

func remove(s *session.Session, layer api.Layer) {
	s.Remove(layer)
	focusCard(s, "")
}

// folderHead names a folder whose files are a group of cards, and moves or switches them as one.
type folderHead struct {
	app.Compo
	Session *session.Session
	Member  api.Layer
	Source  stack.Source
}

func (f *folderHead) Render() app.UI {
	name := f.Session.Location(f.Source)
	return app.Div().Class("group-head").Draggable(true).Body(
		ui.Icon(ui.IconFolder),
		app.Span().Class("sp").Title(name).Text(name),
		ui.Menu(ui.Trigger{Icon: ui.IconMore, Label: "Actions for the folder " + name}, func() []ui.Item {
			items := moveItems(f.Session, f.Member, "")
			items[0].Keys, items[1].Keys = "", ""
			return append(items, removeFolderItem(f.Session, f.Member))
		}),
		toggle("the folder "+name, !f.Source.Off).OnClick(func(app.Context, app.Event) { f.Session.ToggleFolder(f.Member) }),
	)
}
