package result

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// toolbar draws the filters and column titles of Blame and Diff.
func (p *Pane) toolbar() app.UI {
	switch p.list.tab {
	case session.TabBlame:
		layer, _ := p.Session.LayerNamed(p.choices.file)
		trigger := ui.Trigger{Text: cmp.Or(layer.Label, "All layers"), Class: "pill", Chevron: true, TestID: "layer-filter"}
		if layer.Name != "" {
			trigger.Class = "pill on"
		}
		// With no defaults underneath, every value would count as differing from its default.
		var changed app.UI
		if p.choices.only == api.OnlyChanged || slices.ContainsFunc(p.mergedLayers(), api.Layer.Underlies) {
			changed = p.filter(api.OnlyChanged, "Differs from default")
		}
		return app.Div().Class("toolbar shows-blame").Body(
			app.Div().Class("filters").Role("group").Aria("label", "Filters").Body(
				ui.Menu(trigger, p.layerFilters),
				p.filter(api.OnlyOverridden, "Overridden"),
				changed,
				p.filter(api.OnlyProblem, "Has problem"),
			),
			app.Div().Class("columns").Body(
				p.sorter(api.SortKey, "Key", "Sort by key"), app.Span().Text("Value"),
				p.sorter(api.SortLayer, "Set by", "Set by: sort by layer"), app.Span().Text("Overrides"),
			),
		)
	case session.TabScript:
		return p.scriptChoices()
	case session.TabDiff:
		chosen := p.choices.baselineIn(p.Session)
		title, before, now := p.baselineTitle(chosen), "Before", "Now"
		if dialect := p.Session.Dialect(); chosen.version != "" {
			before, now = dialect.Title+" "+chosen.version, dialect.Title+" "+dialect.Version
		}
		return app.Div().Class("toolbar shows-diff").Body(
			app.Div().Class("filters").Body(
				app.Span().Text("Compared with"),
				ui.Menu(ui.Trigger{Text: title, Label: "Baseline: " + title, Class: "pill", Chevron: true, TestID: "baseline"}, p.baselines),
				p.baselineVersions(chosen),
			),
			p.scriptChanges(),
			app.Div().Class("columns").Body(app.Span().Text("Key"), app.Span().Text(before), app.Span().Text(now)),
		)
	}
	return app.Text("")
}

// toggle sets a choice, or clears it if it is set already.
func (p *Pane) toggle(choice *string, value string) {
	if *choice == value {
		value = ""
	}
	*choice = value
	p.refilter()
}

func (p *Pane) filter(only, title string) app.UI {
	return app.Button().Type("button").Class("pill").Aria("pressed", p.choices.only == only).
		Body(app.Text(title+" "), app.Small().Text(ui.Number(p.list.counts[only]))).
		OnClick(func(app.Context, app.Event) { p.toggle(&p.choices.only, only) }, only)
}

func (p *Pane) sorter(sort, title, label string) app.UI {
	return app.Button().Type("button").Aria("pressed", p.choices.sort == sort).Aria("label", label).
		Body(app.Text(title), ui.Icon(ui.IconDown)).
		OnClick(func(app.Context, app.Event) { p.toggle(&p.choices.sort, sort) }, sort)
}

// mergedLayers returns the layers that take part in the merge, highest first.
func (p *Pane) mergedLayers() []api.Layer {
	layers := slices.DeleteFunc(slices.Clone(p.Session.Summary().Layers), func(layer api.Layer) bool {
		return layer.Off || layer.Document > 1 || layer.Number == 0 && layer.Origin != api.FromDefaults
	})
	slices.Reverse(layers)
	return layers
}

func (p *Pane) layerFilters() []ui.Item {
	item := func(file, title, hint string) ui.Item {
		return ui.Item{Text: title, Hint: hint, Choice: true, Checked: p.choices.file == file, Do: func(app.Context) {
			p.choices.file = file
			p.refilter()
		}}
	}
	items := []ui.Item{item("", "All layers", "")}
	for _, layer := range p.mergedLayers() {
		items = append(items, item(layer.Name, layer.Label, "Layer "+ui.ChipText(layer)+", "+ui.Number(layer.InEffect)+" in effect"))
	}
	return items
}

func (p *Pane) baselineTitle(b baseline) string {
	layer, without := p.Session.LayerNamed(b.without)
	switch {
	case b.stack != "":
		return "Stack " + b.stack
	case b.version != "":
		return "Another release"
	case b.defaults:
		return "Defaults only"
	case without:
		return "Without " + layer.Label
	}
	_, title := p.Session.Baseline()
	return title
}

func (p *Pane) baselines() []ui.Item {
	chosen := p.choices.baselineIn(p.Session)
	options := []baseline{{}}
	names, shown := p.Session.StackNames()
	for _, name := range names {
		if name != shown {
			options = append(options, baseline{stack: name})
		}
	}
	for _, layer := range p.mergedLayers() {
		if layer.Origin != api.FromDefaults {
			options = append(options, baseline{without: layer.Name})
		}
	}
	if p.Session.Dialect().Defaults != "" {
		options = append(options, baseline{defaults: true})
	}
	if version := cmp.Or(chosen.version, likelyOtherVersion(p.Session.Dialect())); version != "" {
		options = append(options, baseline{version: version})
	}
	items := make([]ui.Item, len(options))
	for i, option := range options {
		option.chosenOver = chosen.chosenOver
		items[i] = ui.Item{Text: p.baselineTitle(option), Choice: true, Checked: option == chosen, Do: func(app.Context) {
			p.choices.baseline = option
			p.refilter()
		}}
	}
	return items
}

// likelyOtherVersion returns the release that Diff compares with until the user picks one, or "" if there is no other.
func likelyOtherVersion(dialect api.Dialect) string {
	if len(dialect.Versions) < 2 {
		return ""
	}
	switch own := slices.Index(dialect.Versions, dialect.Version); own {
	case 0:
		return dialect.Versions[1]
	case -1: // newer than any that is known
		return dialect.Versions[len(dialect.Versions)-2]
	default:
		return dialect.Versions[own-1]
	}
}

// baselineVersions chooses the release of a baseline that is one.
func (p *Pane) baselineVersions(chosen baseline) app.UI {
	if chosen.version == "" {
		return nil
	}
	var options []app.UI
	for _, version := range slices.Backward(p.Session.Dialect().Versions) {
		options = append(options, app.Option().Value(version).Selected(version == chosen.version).Text(version))
	}
	return app.Select().Class("pill").Aria("label", "Release of the baseline").DataSet("testid", "baseline-version").Body(options...).
		OnChange(func(ctx app.Context, _ app.Event) {
			p.choices.baseline = p.choices.baselineIn(p.Session)
			p.choices.baseline.version = ctx.JSSrc().Get("value").String()
			p.refilter()
		})
}
