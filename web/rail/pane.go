// Package rail is the list of layers, with every way to add and arrange them.
package rail

import (
	"path"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// Cards beyond these are drawn on request: a thousand at once would stall the page.
const (
	maxCards        = 60
	maxSkippedCards = 10
)

// Pane lists the layers, highest first. On small screens its style sheet folds it into a strip.
type Pane struct {
	app.Compo
	Session *session.Session
	// OfflineReady says that the page can open with no network.
	OfflineReady bool

	// dragged is the layer whose card or folder is being dragged.
	dragged                   *api.Layer
	showOptions, showDefaults bool
	// unfolded is the read-only source whose files are listed.
	unfolded string
	// extra is how many more cards were asked for since the last of the session's loads.
	extra, loads int
}

// OnMount makes the whole page take drops and pastes.
func (p *Pane) OnMount(app.Context) {
	p.Session.Watch(p, session.OnSummary|session.OnOpen|session.OnStack|session.OnScreen|session.OnSaving)
	p.Session.On(p, session.OnOpen|session.OnScreen, func() { p.Session.WhenAnswered(func() { p.Session.Drawn(p.revealOpen) }) })
	p.Session.Drawn(p.revealOpen)
	p.listenForDrops()
	listenForPastes(p.Session)
}

// revealOpen scrolls the list alone: scrollIntoView would also move where Tab starts from.
func (p *Pane) revealOpen() {
	list, card := p.JSValue().Call("querySelector", ".cards"), p.JSValue().Call("querySelector", ".card.open")
	if !card.Truthy() {
		return
	}
	frame, box := list.Call("getBoundingClientRect"), card.Call("getBoundingClientRect")
	beyond := func(start, end string) float64 {
		return min(box.Get(start).Float()-frame.Get(start).Float(), max(0, box.Get(end).Float()-frame.Get(end).Float()))
	}
	list.Call("scrollBy", beyond("left", "right"), beyond("top", "bottom"))
}

// Render implements app.Composer.
func (p *Pane) Render() app.UI {
	s := p.Session
	promise := "Nothing is uploaded."
	if p.OfflineReady {
		promise += " Works offline."
	}
	var options app.UI
	if p.showOptions {
		options = &OptionsDialog{Session: s, close: func() { p.showOptions = false }}
	}
	return app.Nav().ID("layers").Class("rail").Aria("label", "Layers").Body(
		app.Div().Class("head").Body(
			app.H2().Text("Layers"),
			app.Span().Class("sp"),
			app.Span().Class("hint").Body(ui.Icon(ui.IconUp), app.Text("higher wins")),
			app.Button().Class("ghost").Aria("label", "Options").Title("Options").OnClick(p.onOptions).Body(ui.Icon(ui.IconOptions)),
		),
		app.Button().Class("btn unfold").Aria("expanded", s.View().Screen == session.ScreenLayers).OnClick(p.onUnfold).
			Body(ui.Icon(ui.IconLayers), app.Text("Layers")),
		p.stackChooser(),
		app.Div().Class("rail-body").Body(
			app.Ol().Class("cards").Body(p.renderLayers()...),
			&adder{Session: s},
		),
		app.P().Class("unsaved").DataSet("testid", "unsaved").Hidden(s.Unsaved() == "").Title(s.Unsaved()).Body(
			ui.Icon(ui.IconWarning), app.Span().Body(app.B().Text("Not saved"), app.Span().Text(s.Unsaved())),
		),
		app.P().Class("safe").Body(
			ui.Icon(ui.IconLock),
			app.Span().Body(app.B().Text("Your files stay in this browser"), app.Text(promise)),
		),
		fileInput("add-files", "Add files").OnChange(p.onChosen),
		fileInput("add-folder", "Add a folder").Attr("webkitdirectory", "").OnChange(p.onChosen),
		options,
	)
}

func (p *Pane) onOptions(ctx app.Context, _ app.Event) {
	p.showOptions = true
	ui.Flush(ctx)
}

func (p *Pane) onUnfold(app.Context, app.Event) {
	if p.Session.View().Screen == session.ScreenLayers {
		p.Session.ShowScreen(session.ScreenEditor)
	} else {
		p.Session.ShowScreen(session.ScreenLayers)
	}
}

func (p *Pane) onChosen(ctx app.Context, _ app.Event) {
	p.Session.AddFiles(takeChosen(ctx.JSSrc()), session.Target{})
}

// renderLayers draws the dialect's slots, if it has any, and then the layers that are in none.
func (p *Pane) renderLayers() []app.UI {
	rest, hidden := p.layersToDraw()
	take := func(wanted func(api.Layer) bool) (taken []api.Layer) {
		rest = slices.DeleteFunc(rest, func(layer api.Layer) bool {
			if wanted(layer) {
				taken = append(taken, layer)
			}
			return wanted(layer)
		})
		return taken
	}
	checks := take(func(layer api.Layer) bool { return layer.Origin == api.FromChecks })
	var items []app.UI
	for _, scope := range slices.Backward(p.Session.Dialect().Scopes) {
		items = append(items, p.renderSlot(scope, take(func(layer api.Layer) bool { return layer.Scope == scope.Name })))
	}
	items = append(items, p.renderRuns(rest)...)
	if hidden > 0 {
		items = append(items, app.Li().Class("more").Body(
			app.Button().Class("ghost").Disabled(p.extra >= stack.MaxFiles).OnClick(p.onMore).Text(ui.Count(hidden, "more file")),
		))
	}
	if p.Session.Dialect().Defaults != "" && !slices.ContainsFunc(p.Session.Summary().Layers, isDefaults) {
		items = append(items, p.renderDefaults(nil)) // they are off, and so not listed
	}
	if len(checks) > 0 {
		items = append(items, group("checks", app.Div().Class("group-head").Text("Checked against"), p.renderCards(checks)))
	}
	return items
}

// layersToDraw returns layers highest first, leaving out those past the limits.
func (p *Pane) layersToDraw() (layers []api.Layer, hidden int) {
	s := p.Session
	if p.loads != s.Loads() {
		p.loads, p.extra = s.Loads(), 0
	}
	read, skipped := maxCards+p.extra, maxSkippedCards+p.extra
	for _, layer := range slices.Backward(s.Summary().Layers) {
		room := &read
		if layer.Skipped != "" && layer.Warnings == 0 {
			room = &skipped
		}
		if *room--; *room >= 0 || layer.Name == s.View().Open && layer.Document <= 1 || isDefaults(layer) || layer.ReadOnly {
			layers = append(layers, layer)
		} else {
			hidden++
		}
	}
	return layers, hidden
}

func (p *Pane) onMore(app.Context, app.Event) { p.extra += maxCards }

func isDefaults(layer api.Layer) bool { return layer.Origin == api.FromDefaults }

func group(class string, head app.UI, items []app.UI) app.HTMLLi {
	return app.Li().Class("group", class).Body(head, app.Ol().Body(items...))
}

func (p *Pane) renderSlot(scope api.Scope, layers []api.Layer) app.UI {
	s := p.Session
	class, items := "slot", p.renderRuns(layers)
	if chosen := s.Dialect().ContextOf(s.Stack()); chosen != "" && scope.Name == s.Dialect().Context.Scope {
		items = append(items, app.Li().Class("chosen").Title(chosen).Text(chosen))
	}
	if len(items) == 0 {
		class += " vacant"
	}
	var add app.UI
	if scope.Movable {
		add = app.Button().Class("ghost").Aria("label", "Add files to "+scope.Title).Title("Add files to "+scope.Title).
			OnClick(func(app.Context, app.Event) {
				chooseFiles(s, func(list func() []content.File) { s.AddFiles(list, session.Target{Scope: scope.Name}) })
			}, scope.Name).Body(ui.Icon(ui.IconPlus))
	}
	slot := group(class, app.Div().Class("group-head").Title(scope.Where).Body(
		app.Span().Class("sp").Text(scope.Title), add,
	), items).DataSet("slot", scope.Name)
	if scope.Movable {
		slot.DataSet("scope", scope.Name)
	}
	return slot
}

// renderRuns draws cards, with those of one folder, or several of defaults, as a group.
func (p *Pane) renderRuns(layers []api.Layer) []app.UI {
	var items []app.UI
	for len(layers) > 0 {
		first, size := layers[0], 1
		for size < len(layers) && layers[size].Source == first.Source {
			size++
		}
		run := layers[:size]
		layers = layers[size:]
		switch {
		case isDefaults(first):
			items = append(items, p.renderDefaults(run))
		case first.ReadOnly:
			items = append(items, p.renderReadOnly(run))
		case first.Member && p.Session.Ordered(p.Session.Source(first)):
			items = append(items, group("folder", &folderHead{Session: p.Session, Member: first, Source: p.Session.Source(first)}, p.renderCards(run)).
				DataSet("folder", first.Name))
		default:
			items = append(items, p.renderCards(run)...)
		}
	}
	return items
}

// renderDefaults folds the tool's own files into one line, but for one that is open.
func (p *Pane) renderDefaults(layers []api.Layer) app.UI {
	s := p.Session
	all := api.Layer{Label: s.Dialect().Defaults, Origin: api.FromDefaults, Off: len(layers) == 0 || layers[0].Off}
	class := "defaults"
	if all.Off {
		class += " off"
	}
	head := app.Div().Class("group-head").Body(
		app.Button().Class("sp").Aria("expanded", p.showDefaults).Disabled(len(layers) == 0).OnClick(p.onShowDefaults).
			Body(ui.Chip(all, 0), app.Strong().Text(all.Label), ui.Icon(ui.IconRight)),
		toggle(all.Label, !all.Off).OnClick(func(app.Context, app.Event) { s.Toggle(all) }, all.Off, all.Label),
	)
	if !p.showDefaults {
		layers = slices.DeleteFunc(layers, func(layer api.Layer) bool { return layer.Name != s.View().Open })
	}
	return group(class, head, p.renderCards(layers))
}

// renderReadOnly folds the files of a source that is someone else's into one line, but for one that is open.
func (p *Pane) renderReadOnly(layers []api.Layer) app.UI {
	s, member := p.Session, layers[0]
	source := s.Source(member)
	name, class := s.Location(source), "defaults"
	if source.Off {
		class += " off"
	}
	unfolded, errors := p.unfolded == name, 0
	for _, layer := range layers {
		errors += layer.Errors
	}
	head := app.Div().Class("group-head").Body(
		app.Button().Class("sp").Title(name).Aria("expanded", unfolded).OnClick(func(app.Context, app.Event) {
			if p.unfolded = name; unfolded {
				p.unfolded = ""
			}
		}, name, unfolded).Body(ui.Chip(member, s.Colour(member)), app.Strong().Text(path.Base(name)), ui.Icon(ui.IconRight)),
		count(errors, "error"),
		app.Button().Class("ghost").Aria("label", "Remove "+name).Title("Remove").
			OnClick(func(app.Context, app.Event) { s.RemoveFolder(member) }, name, member.Source).Body(ui.Icon(ui.IconClose)),
		toggle(name, !source.Off).OnClick(func(app.Context, app.Event) { s.ToggleFolder(member) }, name, member.Source),
	)
	if !unfolded {
		layers = slices.DeleteFunc(layers, func(layer api.Layer) bool { return layer.Name != s.View().Open })
	}
	return group(class, head, p.renderCards(layers))
}

func (p *Pane) onShowDefaults(app.Context, app.Event) { p.showDefaults = !p.showDefaults }

func (p *Pane) renderCards(layers []api.Layer) []app.UI {
	s, view := p.Session, p.Session.View()
	cards := make([]app.UI, len(layers))
	for i, layer := range layers {
		cards[i] = &card{
			Session: s, Layer: layer, Colour: s.Colour(layer), Draggable: draggable(s, layer), Refusal: s.Refusal(layer),
			Open: layer.Name == view.Open, Renaming: layer.Name == view.Renaming && layer.Document <= 1,
		}
	}
	return cards
}

func toggle(label string, on bool) app.HTMLButton {
	return app.Button().Class("switch").Role("switch").Aria("checked", on).Aria("label", "Use "+label)
}
